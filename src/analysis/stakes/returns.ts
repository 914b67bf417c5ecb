import { groupBy, present, unique } from '../../core/collections'
import { type Address, type Hex, isBurnAddress, toWord, ZERO } from '../../core/hex'
import { BPS, bpsOf, max, sum } from '../../core/math'
import type { Transfer } from '../../effects/types'
import type { Log } from '../../evidence/execution'
import { bundledEvent } from '../../knowledge/signatures'
import { TOPICS } from '../../knowledge/topics'
import { has } from '../../protocols/define'
import { knownContract } from '../../protocols/registry'
import type { Leg } from '../../protocols/types'
import type { Observed } from '../observed'
import { THRESHOLDS } from '../thresholds'
import { familyOf, isDust, worthAtExtreme, worthOf } from '../worth'
import type { Ground, Outlay } from './types'

// What the effects alone show in return for a payment that no module has read.

const LEAST_PACKED_MARK = 0x100000n
const PLAIN_EVENTS: (Hex | undefined)[] = [
  TOPICS.transfer,
  TOPICS.approval,
  TOPICS.transferSingle,
  TOPICS.transferBatch,
]

export const isPerson = ({ evidence }: Observed, address: Address): boolean =>
  evidence.facts.code[address] === 'none' || evidence.facts.code[address] === 'delegated'

/** Those who end up with the assets that were paid, the largest first. A small cut on the way is left out. */
export function takersOf(scene: Observed, transfers: Transfer[], pay: Leg[], holder: Address): Address[] {
  const paid = new Set(pay.map(({ asset }) => familyOf(scene, asset)))
  const gains = [...groupBy(transfers, ({ asset }) => familyOf(scene, asset))].flatMap(([asset, same]) => {
    if (!paid.has(asset)) return []
    const gained = new Map<Address, bigint>()
    for (const { from, to, amount } of same) {
      gained.set(from, (gained.get(from) ?? 0n) - amount)
      gained.set(to, (gained.get(to) ?? 0n) + amount)
    }
    // Wrapping and unwrapping only change the coin's form.
    const isForm = (party: Address) => asset === 'native' && (party === ZERO || party === scene.chain.wrappedCoin)
    const takers = [...gained].filter(([party, gain]) => gain > 0n && party !== holder && !isForm(party))
    takers.sort(([, a], [, b]) => Number(b - a))
    let rest = sum(takers.map(([, gain]) => gain))
    const cuts = (rest * THRESHOLDS.tokenReturnBps) / BPS
    return takers.filter(([, gain]) => {
      rest -= gain
      return rest + gain > cuts
    })
  })
  return unique(gains.map(([party]) => party))
}

/** The events that name the payer or an amount that was paid. */
function recordsOf({ holder, pay }: Pick<Outlay, 'holder' | 'pay'>, logs: Log[]): Log[] {
  const marks = unique([BigInt(holder), ...pay.slice(0, 16).map(({ tokenId, amount = 0n }) => tokenId ?? amount)])
    .filter((mark) => mark > 1n)
    // A long figure is found even where an event packs several fields into one word.
    .map((mark) => (mark >= LEAST_PACKED_MARK ? mark.toString(16) : toWord(mark).slice(2)))
  return logs.filter(
    ({ topics, data }) =>
      !PLAIN_EVENTS.includes(topics[0]) &&
      marks.some((mark) => data.includes(mark) || topics.some((topic) => topic.includes(mark))),
  )
}

export const isCrossing = (logs: Log[]): boolean =>
  logs.some(({ topics: [topic] }) => topic && bundledEvent(topic)?.role === 'bridge')

/** An exchange keeps no positions, so its event of a trade that paid nothing is no record of one. */
export function isRecorded(
  scene: Observed,
  outlay: Pick<Outlay, 'holder' | 'pay' | 'part' | 'takers'>,
  logs: Log[],
): boolean {
  const kind = outlay.part?.contract?.protocol.kind
  if ((kind === 'exchange' || kind === 'market') && !isCrossing(logs)) return false
  return !outlay.takers.some((taker) => isPerson(scene, taker)) && recordsOf(outlay, logs).length > 0
}

/** The return as a share of the payment. With no price for ETH, it is the most that any likely price would make it. */
export function returnBps(scene: Observed, { pay, get }: Pick<Outlay, 'pay' | 'get'>): bigint | undefined {
  if (get.every((leg) => isDust(scene, leg))) return 0n
  const [paid, got] = [worthOf(scene, pay), worthOf(scene, get)]
  if (paid && got !== undefined) return bpsOf(got, paid)
  // What has no price only adds to a payment.
  const priced = pay.filter((leg) => worthAtExtreme(scene, [leg], 'least') !== undefined)
  const ratios = (['least', 'most'] as const).map((extreme) => {
    const [least, most] = [worthAtExtreme(scene, priced, extreme), worthAtExtreme(scene, get, extreme)]
    return least && most !== undefined ? bpsOf(most, least) : undefined
  })
  return ratios.includes(undefined) ? undefined : present(ratios).reduce((a, b) => max(a, b))
}

/** Whether a token is one that can be seen to have worth: listed, a known protocol's own, or taken back by its pool. */
function hasWorth({ names, chain, trials }: Observed, { asset }: Leg): boolean {
  const isSold = trials.sellBack?.found?.some(({ token, arrived }) => token === asset && arrived !== undefined)
  return (
    names.isListed(asset) || Boolean(isSold) || (asset !== 'native' && knownContract(chain.id, asset) !== undefined)
  )
}

/** A known protocol owes what its own contracts keep or destroy, if one of them says so in an event. */
function isOwed({ chain, names }: Observed, outlay: Outlay, logs: Log[]): boolean {
  const keeps = (address: Address) => {
    const contract = knownContract(chain.id, address)
    return contract !== undefined && !has(contract, 'keepsNoAccounts') && contract.protocol.kind !== 'exchange'
  }
  const isKept = outlay.takers.every((taker) => keeps(taker) || isBurnAddress(taker) || names.isListed(taker))
  const isAcknowledged = recordsOf(outlay, logs).some(({ address }) => keeps(address))
  const isBridge = outlay.part?.contract?.protocol.kind === 'bridge' && outlay.takers.every(keeps)
  return outlay.part?.contract !== undefined && isKept && (isAcknowledged || isBridge)
}

export function groundByEffects(scene: Observed, outlay: Outlay, logs: Log[]): Ground | undefined {
  const { pay, get, part } = outlay
  const bps = returnBps(scene, outlay)
  if (bps !== undefined && bps >= THRESHOLDS.poorReturnBps) return 'return'
  const real = get.filter((leg) => !isDust(scene, leg))
  if (bps === undefined) {
    // A marketplace or a token of no listed worth is the user's own choice, if what is paid is of no listed worth either.
    const isLikeForLike = pay.every(({ asset, nft }) => !nft && !scene.names.isListed(asset))
    const isBought = part?.contract?.protocol.kind === 'market' && real.some(({ nft }) => nft)
    if (real.some((leg) => hasWorth(scene, leg)) || isLikeForLike || isBought) return 'return'
  }
  return isOwed(scene, outlay, logs) ? 'owed' : undefined
}
