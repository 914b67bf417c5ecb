import { groupBy, largestFirst } from '../core/collections'
import { type Address, ZERO } from '../core/hex'
import { sum } from '../core/math'
import { listOf, type Sentence, say, timeSpan, type Words, withoutRepeats } from '../core/sentence'
import { plural } from '../core/text'
import type { GrantEffect } from '../effects/types'
import { isOfficialUpgrade, knownContract } from '../protocols/registry'
import type { ControlChange, Leg, Undertaking } from '../protocols/types'
import type { Observed } from './observed'

/** Several NFTs of one collection are told as a count, and several amounts of one token as their sum. */
function combined({ names }: Observed, legs: Leg[]): Leg[] {
  const keyOf = ({ asset, nft }: Leg) => (nft && !names.collection(asset) ? 'unnamed NFTs' : `${asset}${nft}`)
  return [...groupBy(legs, keyOf).values()].map((same) => {
    const [first] = same as [Leg]
    if (same.length === 1) return first
    const total = sum(same.map(({ amount, limit }) => amount ?? limit ?? 0n))
    const isFixed = same.every(({ amount }) => amount !== undefined)
    return { asset: first.asset, nft: first.nft, ...(isFixed || first.nft ? { amount: total } : { limit: total }) }
  })
}

/** "1 ETH and 2,000 USDC", or with more than `most` assets, "1 ETH and 3 other assets". */
export function legsPhrase(
  scene: Observed,
  legs: Leg[],
  side: 'pay' | 'get',
  most = 3,
  isForecast = (_: Leg) => false,
): Sentence {
  const all = combined(scene, legs)
  const told = all.length > most ? all.slice(0, Math.max(most - 1, 1)) : all
  const rest = all.length - told.length
  return listOf([
    ...told.map((leg) => scene.names.leg(leg, side, isForecast(leg))),
    ...(rest ? [plural(rest, 'other asset')] : []),
  ])
}

/** What a grant covers: "all your 2,000 USDC", "up to 100 USDC", "all your Azuki NFTs". */
export function grantScope({ names, evidence, account }: Observed, grant: GrantEffect): Words {
  const { kind, token, amount, unlimited, tokenId } = grant
  const collection = names.collection(token)
  const your = amount > 0n ? 'all your' : 'your'
  if (kind === 'allNfts') return collection ? `${your} ${collection} NFTs` : `${your} NFTs of one collection`
  if (kind === 'nft') return names.nfts(token, 1n, tokenId)
  if (kind === 'manager') return say`your whole position in ${names.party(token)}`
  if (!unlimited && amount > 0n) return say`up to ${names.amount(token, amount, 'up')}`
  if (kind === 'credit') return 'any amount'
  const held = grant.owner === account ? evidence.facts.balances[token === ZERO ? 'native' : token]?.before : undefined
  if (!names.symbol(token)) return 'all you hold of an unnamed token'
  return amount > 0n && held && held !== '0'
    ? say`all your ${names.amount(token, BigInt(held), 'down')}`
    : say`${your} ${names.asset(token)}`
}

const FOREVER = 50n * 31_536_000n

function grantLife({ evidence }: Observed, { expires, kind, unlimited }: GrantEffect): Words {
  const left = expires === undefined ? undefined : expires - BigInt(evidence.time)
  if (left !== undefined && left > 0n && left < FOREVER)
    return kind === 'pull' ? say` once, within ${timeSpan(left)}` : say` for ${timeSpan(left)}`
  if (left !== undefined && left <= 0n) return ''
  return kind === 'pull' ? ' once, at any time' : unlimited ? ', with no limit or end date' : ''
}

const GRANT_VERBS = { manager: 'manage', credit: 'borrow', nft: 'take', allNfts: 'take', pull: 'take' } as Record<
  string,
  string
>

/** A verb phrase for the grants to one spender: "let Uniswap spend up to 100 USDC". */
export function grantPhrase(scene: Observed, grants: GrantEffect[], spender: Words, most = 3): Sentence {
  const [first] = grants as [GrantEffect]
  const scopes = withoutRepeats(grants.map((grant) => grantScope(scene, grant)))
  const scope =
    scopes.length > most ? say`${scopes[0]} and ${plural(scopes.length - 1, 'other asset')}` : listOf(scopes)
  if (first.amount === 0n)
    return first.spender === ZERO
      ? say`cancel the approval on ${scope}`
      : say`take back the right of ${spender} to use ${scope}`
  const left = grants.length === 1 && first.left !== undefined ? leftOver(scene, first, first.left) : undefined
  const inYourName = first.kind === 'credit' ? ' in your name' : ''
  return say`let ${spender} ${GRANT_VERBS[first.kind] ?? 'spend'} ${scope}${inYourName}${left ?? grantLife(scene, first)}`
}

const leftOver = ({ names }: Observed, { token }: GrantEffect, left: bigint): Words =>
  left === 0n ? ' for this request only' : say` (${names.amount(token, left)} of that stays open)`

/** Groups grants so that each group makes one phrase. Rights that are given come before those that are taken back. */
export const grantGroups = (grants: GrantEffect[]): GrantEffect[][] => [
  ...groupBy(
    largestFirst(grants, ({ amount }) => (amount > 0n ? 1n : 0n)),
    ({ spender, amount, kind }) => `${spender}${amount === 0n}${GRANT_VERBS[kind]}`,
  ).values(),
]

/** A verb phrase for a change of control: "make the address ending in 9f3A an owner of your Safe". */
export function controlPhrase({ names, chain }: Observed, change: ControlChange): Words {
  const who = (address: Address = ZERO) => (address === names.account ? 'your account' : names.party(address))
  const [contract, to, isCleared] = [who(change.contract), who(change.to), change.to === ZERO]
  switch (change.kind) {
    case 'owner':
      return isCleared ? say`give up ownership of ${contract} for good` : say`hand ownership of ${contract} to ${to}`
    case 'admin':
      return say`make ${to} an administrator of ${contract}`
    case 'implementation':
      return say`replace the code of ${contract} with that of ${to}`
    case 'safeOwnerAdded':
      return say`make ${to} an owner of your Safe`
    case 'safeOwnerRemoved':
      return say`remove ${to} as an owner of your Safe`
    case 'threshold':
      return `set your Safe to need ${plural(change.threshold ?? 0n, 'signature')}`
    case 'module':
      return say`let ${to} move anything in your Safe with no signatures`
    case 'guard':
      return isCleared ? "remove your Safe's guard" : say`let ${to} block any transaction of your Safe`
    case 'fallbackHandler':
      return isOfficialUpgrade(chain.id, change)
        ? 'switch your Safe to an official handler'
        : say`let ${to} answer for your Safe`
    case 'singleton':
      return isOfficialUpgrade(chain.id, change)
        ? `upgrade your Safe to an official version (${knownContract(chain.id, change.to)?.name})`
        : say`replace your Safe's own code with that of ${to}`
    case 'delegatecall':
      return say`give ${to} full control of your Safe, including the power to replace its code`
    case 'delegation':
      if (isOfficialUpgrade(chain.id, change))
        return `turn your account into a smart account with official code (${knownContract(chain.id, change.to)?.name})`
      return isCleared ? 'turn your account back into a plain one' : say`give ${to} full control of your account`
  }
}

export const toldOf = ({ names, evidence }: Observed, { told }: Undertaking): Words =>
  told(names, BigInt(evidence.time))
