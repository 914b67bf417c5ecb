import { groupBy } from '../core/collections'
import type { Address } from '../core/hex'
import { bpsOf, sum } from '../core/math'
import type { Action, Fee, Leg } from './types'

/** The most that interface fees take of a swap. More than this to strangers is a payment, not a fee. */
export const SWAP_FEE_CEILING_BPS = 500n
/** Royalties and marketplace fees together. */
export const ROYALTY_CEILING_BPS = 2500n

export const sizeOf = ({ amount, limit }: Leg): bigint => amount ?? limit ?? 0n

export function merged(legs: Leg[]): Leg[] {
  return [...groupBy(legs, ({ asset, tokenId, to }) => `${asset}${tokenId}${to}`).values()].map((same) => {
    const total = sum(same.map(sizeOf))
    const fixed = same.every(({ amount }) => amount !== undefined)
    return { ...(same[0] as Leg), amount: fixed ? total : undefined, limit: fixed ? undefined : total }
  })
}

/** Sorts the outputs of a trade into what the signer gets, fees, and what goes to someone else. */
export function splitProceeds(
  outputs: Leg[],
  signer: Address,
  ceiling = SWAP_FEE_CEILING_BPS,
): Pick<Action, 'get' | 'fees' | 'recipient'> {
  const get: Leg[] = []
  const fees: Fee[] = []
  const legs = merged(outputs.map((leg) => ({ ...leg, to: leg.to === signer ? undefined : leg.to })))
  for (const same of groupBy(legs, ({ asset }) => asset).values()) {
    const total = sum(same.map(sizeOf))
    const main = same.find(({ to }) => !to) ?? same.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a))
    const rest = same.filter((leg) => leg !== main)
    const areFees = !main.nft && rest.every((leg) => sizeOf(leg) > 0n) && bpsOf(total - sizeOf(main), total) <= ceiling
    get.push(main, ...(areFees ? [] : rest))
    if (areFees) fees.push(...rest.map((leg) => ({ to: leg.to ?? signer, bps: bpsOf(sizeOf(leg), total) })))
  }
  return { get, fees, recipient: get.find(({ to }) => to)?.to }
}
