import { groupBy, largestFirst, present, unique } from '../../core/collections'
import { type Address, type Asset, assetOf, MAX_UINT256 } from '../../core/hex'
import { BPS, max, sum } from '../../core/math'
import { handsOver } from '../../effects/controls'
import { isBystander } from '../../effects/effects'
import { deltaOf } from '../../effects/net-changes'
import type { GrantEffect } from '../../effects/types'
import { heldKey } from '../../evidence/facts'
import { chosenContacts } from '../../evidence/policy'
import { hasTrait, isOfficialUpgrade, knownContract } from '../../protocols/registry'
import { allParts } from '../../protocols/terms'
import type { ControlChange, GrantKind, Part } from '../../protocols/types'
import type { Observed } from '../observed'
import type { Scene } from '../scene'
import { isOnOwnSite, isSignInFor } from '../sites'
import { THRESHOLDS } from '../thresholds'
import { DOLLAR, isDust, isSmallFee, roughWorth, sizeOf, worthOf } from '../worth'
import type { AssetStake, Ground, Outlay, RightStake, Said, Stake } from './types'

// What a request puts at stake, each with its ground or the lack of one.

const isContact = ({ policy }: Observed, address: Address): boolean =>
  chosenContacts(policy).some((contact) => contact.address === address)

/** The ground that the user gives by knowing an address. */
function vouchedFor(scene: Observed, { named }: Said, addresses: Address[]): Ground | undefined {
  const isOwn = (address: Address) =>
    isContact(scene, address) ||
    (address === scene.request.from && !isBystander(scene)) ||
    scene.policy.trustedSpenders.includes(address)
  if (addresses.length === 0) return undefined
  if (addresses.every(isOwn)) return 'contact'
  return addresses.every((address) => isOwn(address) || named.includes(address)) ? 'intent' : undefined
}

/** An unknown contract that the user names or trusts answers for where it passes assets on. A known one serves anyone. */
const groundOfOutlay = (scene: Scene, said: Said, { ground, takers, part, isPayment }: Outlay): Ground | undefined =>
  ground ??
  vouchedFor(scene, said, takers) ??
  (!isPayment && !part?.contract ? vouchedFor(scene, said, present([part?.target])) : undefined)

/** `undefined` if a balance is not known. What arrives earlier in the request counts as held. */
function isMostOfBalance(
  { evidence: { facts }, account, effects }: Scene,
  asset: Asset,
  outlays: Outlay[],
): boolean | undefined {
  const shares = [...groupBy(outlays, ({ holder }) => holder)].map(([holder, own]) => {
    const legs = own.flatMap(({ pay }) => pay.filter((leg) => leg.asset === asset))
    if (legs.some(({ nft, all }) => nft || all)) return true
    const { before, after } = (holder === account ? facts.balances[asset] : facts.held?.[heldKey(holder, asset)]) ?? {}
    if (before === undefined) return undefined
    const total = sum(legs.map((leg) => sizeOf(leg) ?? 0n))
    const left = after === undefined ? BigInt(before) + deltaOf(effects.netChanges, holder, asset) : BigInt(after)
    const held = effects.status === 'success' ? max(BigInt(before), left + total) : BigInt(before)
    return total * BPS > held * THRESHOLDS.mostOfBalanceBps
  })
  return shares.includes(true) || (shares.includes(undefined) ? undefined : false)
}

function assetStakes(scene: Scene, said: Said): AssetStake[] {
  const items = scene.outlays.flatMap((outlay) => {
    const ground = groundOfOutlay(scene, said, outlay)
    return outlay.pay.filter((leg) => sizeOf(leg) !== 0n).map((leg) => ({ leg, outlay, ground }))
  })
  const summed = [
    ...groupBy(items, ({ leg, ground, outlay }) => `${leg.asset}${ground}${outlay.comesBack}`).values(),
  ].map((same): AssetStake => {
    const [{ leg, ground }] = same as [(typeof same)[number]]
    const [legs, outlays] = [same.map((item) => item.leg), unique(same.map(({ outlay }) => outlay))]
    if (ground) return { kind: 'assets', legs, outlays, ground }
    const total = { ...leg, amount: sum(legs.map((item) => sizeOf(item) ?? 0n)) }
    const isSmall = !legs.some(({ all }) => all) && (isSmallFee(scene, total) || isDust(scene, total))
    const isMost = isMostOfBalance(scene, leg.asset, outlays)
    const isPurchase = isMost === false && outlays.every(({ get }) => get.some(({ nft }) => nft))
    return { kind: 'assets', legs, outlays, isMost, ground: isSmall ? 'small' : isPurchase ? 'purchase' : undefined }
  })

  const open = summed.filter(({ ground }) => !ground)
  const [only, ...more] = unique(open.flatMap(({ outlays }) => outlays))
  const isOnePayment =
    only?.isPayment && !isBystander(scene) && more.length === 0 && open.length === 1 && !said.expectsReturn
  // Whoever holds a signature decides when it is used, and a wallet shows it as no payment. A Safe's own app is the exception.
  const needsShare = scene.request.body.kind !== 'transaction' && !isOnOwnSite(scene, scene.terms.parts[0])
  return summed.map((stake) => {
    if (stake.ground) return stake
    if (isOnePayment && (!needsShare || stake.isMost === false)) return { ...stake, ground: 'payment' }
    return { ...stake, isUnknown: stake.isMost === undefined || undefined }
  })
}

export const isTrustedSpender = ({ chain, names, policy }: Observed, spender: Address, kind: GrantKind): boolean =>
  hasTrait(chain.id, spender, 'spender') ||
  Boolean(names.register(spender)?.grants.includes(kind)) ||
  Boolean(names.list.at(spender)?.major) ||
  policy.trustedSpenders.includes(spender)

/** A session key that can take only a small sum, or a small share of what the user holds. */
function isTightSession(scene: Scene, { isSession, unlimited, token, amount }: GrantEffect): boolean {
  if (!isSession || unlimited) return false
  const asset = assetOf(token)
  const [worth, held] = [worthOf(scene, [{ asset, amount }]), scene.evidence.facts.balances[asset]?.before]
  return (
    (worth !== undefined && worth <= THRESHOLDS.tightSessionDollars * DOLLAR) ||
    (held !== undefined && amount * BPS <= BigInt(held) * THRESHOLDS.tightSessionBps)
  )
}

function rightStake(scene: Scene, said: Said, grant: GrantEffect): RightStake {
  const { chain, evidence, trials } = scene
  const { spender, left } = grant
  const code = evidence.facts.code[spender]
  const isSpender = isTrustedSpender(scene, spender, grant.kind)
  const tried = trials.spender?.found?.find((one) => one.spender === spender && one.token === grant.token)
  const isOpen =
    hasTrait(chain.id, spender, 'obeysAnyone') ||
    code === 'open' ||
    evidence.lists.scams?.hits.includes(spender) ||
    tried?.taking
  function groundOf(): Ground | undefined {
    if (isOpen) return undefined
    if (isSpender) return 'spender'
    if (isContact(scene, spender)) return 'contact'
    // Naming a person does not make them an app, and a site can dictate an address to type.
    if (code !== 'contract') return undefined
    return said.named.includes(spender) ? 'intent' : left === 0n ? 'usedUp' : undefined
  }
  const ground = groundOf()
  return {
    kind: 'right',
    grant,
    ground,
    tried,
    isTight: isTightSession(scene, grant) || undefined,
    isUnknown: (!ground && !isOpen && !code && !knownContract(chain.id, spender)) || undefined,
  }
}

function controlStake({ chain }: Scene, change: ControlChange): Stake {
  const ground = isOfficialUpgrade(chain.id, change) ? 'officialCode' : handsOver(change) ? undefined : 'noHandover'
  return { kind: 'control', change, ground }
}

function undertakingStakes(scene: Scene, said: Said): Stake[] {
  return scene.terms.parts.flatMap((part): Stake[] => {
    const { undertaking } = part
    if (!undertaking || undertaking.askedBy.startsWith('anyone')) return []
    const isForMaker = undertaking.askedBy !== 'nobody'
    const ground =
      isForMaker && isOnOwnSite(scene, part) ? 'ownSite' : vouchedFor(scene, said, present([undertaking.party]))
    const isUnknown = (!ground && isForMaker && !scene.evidence.subject.origin) || undefined
    return [{ kind: 'undertaking', part, undertaking, ground, isUnknown }]
  })
}

function unreadStakes({ terms, effects, request }: Scene): Stake[] {
  const isOpen = ({ read, hidden, garbled, call, actions }: Part) =>
    hidden ||
    garbled ||
    ((!read || actions.some(({ isOpenEnded }) => isOpenEnded)) &&
      (call ? effects.status === 'unknown' : request.body.kind !== 'message'))
  return allParts(terms.parts)
    .filter(isOpen)
    .map((part) => ({ kind: 'unread', part }))
}

/** Only for the order of the list. Control and unlimited rights can cost everything. */
function weightOf(scene: Scene, stake: Stake): bigint {
  if (stake.kind === 'assets') return sum(stake.legs.map((leg) => roughWorth(scene, leg)))
  if (stake.kind !== 'right') return stake.ground ? 0n : MAX_UINT256
  const { token, amount, unlimited, kind } = stake.grant
  return unlimited ? MAX_UINT256 : roughWorth(scene, { asset: assetOf(token), amount, nft: kind === 'nft' })
}

/** The largest first. */
export function stakesOf(scene: Scene, said: Said): Stake[] {
  const { effects, terms, evidence } = scene
  const { signIn } = terms
  const stakes: Stake[] = [
    ...effects.controls.map((change) => controlStake(scene, change)),
    ...scene.strangers.map((stake) => {
      const ground = stake.ground ?? vouchedFor(scene, said, [stake.stranger.address])
      return ground ? { ...stake, ground, isUnknown: undefined } : stake
    }),
    ...effects.grants
      .filter(({ amount, spender, owner }) => amount > 0n && spender !== owner)
      .map((grant) => rightStake(scene, said, grant)),
    ...assetStakes(scene, said),
    ...(signIn
      ? [
          {
            kind: 'session' as const,
            site: signIn.domain,
            ground: isSignInFor(signIn, evidence.subject.origin) ? ('ownSite' as const) : undefined,
          },
        ]
      : []),
    ...(isBystander(scene) ? [] : [...undertakingStakes(scene, said), ...unreadStakes(scene)]),
  ]
  return largestFirst(stakes, (stake) => weightOf(scene, stake))
}
