import { attempt, decode } from '../core/abi'
import { type Address, addressIn, toBigInt, wordsOf, ZERO } from '../core/hex'
import { pow10 } from '../core/math'
import type { Entry, Log, Outcome } from '../evidence/execution'
import type { Facts } from '../evidence/facts'
import type { Chain } from '../knowledge/chains'
import { TOPICS } from '../knowledge/topics'
import type { Transfer } from './types'

type Movement = Omit<Transfer, 'ref' | 'call' | 'entry'>

/** Contracts that show a chain's own coin as a token, and so log each of its moves again. */
const COIN_MIRRORS: Record<number, Address> = {
  137: '0x0000000000000000000000000000000000001010',
  324: '0x000000000000000000000000000000000000800a',
  42220: '0x471ece3750da237f93b8e339c536989b8978a438',
}

function standardMovements({ address: asset, topics, data }: Log): Movement[] {
  // Some early contracts index none of the fields, so topics and data are read as one list.
  const [topic, ...indexed] = topics
  const [first, second, third, fourth, fifth] = [...indexed, ...wordsOf(data).slice(0, 3)]
  if (!first || !second || !third) return []
  if (topic === TOPICS.transfer) {
    const parties = { asset, from: addressIn(first), to: addressIn(second) }
    if (topics.length === 4) return [{ ...parties, standard: 'erc721', tokenId: BigInt(third), amount: 1n }]
    return [{ ...parties, standard: 'erc20', amount: BigInt(third) }]
  }
  const item = { standard: 'erc1155', asset, from: addressIn(second), to: addressIn(third) } as const
  if (topic === TOPICS.transferSingle && fourth && fifth)
    return [{ ...item, tokenId: BigInt(fourth), amount: BigInt(fifth) }]
  if (topic !== TOPICS.transferBatch || topics.length !== 4) return []
  const [ids = [], amounts = []] = attempt(() => decode('uint256[],uint256[]', data)) ?? []
  return ids.map((tokenId, index) => ({ ...item, tokenId, amount: amounts[index] ?? 0n }))
}

/** WETH9 logs a wrap as its own event, not as a transfer. Any vault can log the same event, so the address decides. */
function wrapMovement({ address, topics: [topic, holder], data }: Log, chain: Chain): Movement | undefined {
  if (address !== chain.wrappedCoin || !holder || (topic !== TOPICS.wrap && topic !== TOPICS.unwrap)) return undefined
  const [from, to] = topic === TOPICS.wrap ? [ZERO, addressIn(holder)] : [addressIn(holder), ZERO]
  return { standard: 'erc20', asset: address, from, to, amount: toBigInt(wordsOf(data)[0]) }
}

const keyOf = ({ asset, from, to, amount }: Movement): string => `${asset}${from}${to}${amount}`

function movementsOf(entries: Entry[], chain: Chain): Movement[][] {
  const movements = entries.map((entry): Movement[] => {
    if ('log' in entry) return standardMovements(entry.log)
    const { from, to, value } = entry.move
    return [{ standard: 'native', asset: 'native', from, to, amount: BigInt(value) }]
  })
  // Some chains' wrapped coins log both the wrap and a transfer.
  const logged = new Set(movements.flat().map(keyOf))
  return entries.map((entry, index) => {
    const wrap = 'log' in entry ? wrapMovement(entry.log, chain) : undefined
    return wrap && !logged.has(keyOf(wrap)) ? [wrap] : (movements[index] ?? [])
  })
}

/** How many units of the coin one unit of `token` is, if the token is only another view of the coin. */
export function coinMirrorScale(token: Address, chain: Chain, facts?: Facts): bigint | undefined {
  if (COIN_MIRRORS[chain.id] === token) return 1n
  const { decimals } = facts?.tokens[token] ?? {}
  const [held, coin] = [facts?.balances[token]?.before, facts?.balances.native?.before]
  if (decimals === undefined || decimals > chain.coin.decimals || !held || !coin || token === chain.wrappedCoin)
    return undefined
  const scale = pow10(chain.coin.decimals - decimals)
  return BigInt(held) > 0n && BigInt(held) === BigInt(coin) / scale ? scale : undefined
}

/** Every transfer of the calls, in order, as their events and call trees show them. */
export function transfersOf(outcomes: Outcome[], chain: Chain, facts?: Facts): Transfer[] {
  const all = outcomes.flatMap(({ entries }, call) =>
    movementsOf(entries, chain).flatMap((movements, entry) =>
      movements.map((movement) => ({ ...movement, call, entry })),
    ),
  )
  const coinMoves = new Set(all.filter(({ asset }) => asset === 'native').map(keyOf))
  const repeatsCoinMove = (transfer: Movement) => {
    const scale = transfer.asset !== 'native' && coinMirrorScale(transfer.asset, chain, facts)
    return scale && coinMoves.has(keyOf({ ...transfer, asset: 'native', amount: transfer.amount * scale }))
  }
  return all
    .filter((transfer) => !repeatsCoinMove(transfer))
    .map((transfer, index) => ({ ref: `TT${index + 1}`, ...transfer }))
}
