import { perObject } from '../core/collections'
import { type Address, type Asset, ZERO } from '../core/hex'
import type { Facts } from '../evidence/facts'
import type { Chain } from '../knowledge/chains'
import { coinMirrorScale } from './transfers'
import { isNft, type NetChange, type Transfer } from './types'

/** Each account's net change in each fungible asset, by the events alone. */
export function tally(transfers: Transfer[]): NetChange[] {
  const changes = new Map<string, NetChange>()
  const add = (account: Address, asset: Asset, amount: bigint) => {
    const change = changes.get(account + asset) ?? { account, asset, delta: 0n }
    change.delta += amount
    if (account !== ZERO || asset === 'native') changes.set(account + asset, change)
  }
  for (const { from, to, asset, amount } of transfers.filter((transfer) => !isNft(transfer))) {
    add(from, asset, -amount)
    add(to, asset, amount)
  }
  return [...changes.values()].filter(({ delta }) => delta !== 0n)
}

const deltas = perObject(
  (changes: NetChange[]) => new Map(changes.map(({ account, asset, delta }) => [account + asset, delta])),
)

export const deltaOf = (changes: NetChange[], account: Address, asset: Asset): bigint =>
  deltas(changes).get(account + asset) ?? 0n

/** The tally, with the user's own changes taken from balance reads: events can lie, round or be missing. */
export function netChangesOf(transfers: Transfer[], account: Address, chain: Chain, facts: Facts): NetChange[] {
  const tallied = tally(transfers)
  const moved = (token: Address, nft: boolean) => transfers.some((item) => item.asset === token && isNft(item) === nft)
  const measured = new Map<Asset, bigint>()
  for (const [key, { before, after } = {}] of Object.entries(facts.balances)) {
    const token = key as Asset
    if (token === 'native' || before === undefined || after === undefined) continue
    const isFungible = moved(token, false) || (facts.tokens[token]?.decimals !== undefined && !moved(token, true))
    // A mirror's balance also falls by the gas fee, so it says nothing of the request.
    if (isFungible && !coinMirrorScale(token, chain, facts)) measured.set(token, BigInt(after) - BigInt(before))
  }
  const own = [
    ...tallied.filter((change) => change.account === account && !measured.has(change.asset)),
    ...[...measured].map(([asset, delta]) => ({ account, asset, delta })),
  ]
  return [...own.filter(({ delta }) => delta !== 0n), ...tallied.filter((change) => change.account !== account)]
}
