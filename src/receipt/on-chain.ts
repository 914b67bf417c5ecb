// What a receipt knows to have happened on the chain, as against its forecast.
import { isRecord, unique } from '../core/collections'
import { type Address, isAddress, isHex, lower, ZERO } from '../core/hex'
import { shortAddress } from '../core/text'
import type { Display, MinedComparison, MinedTransaction, Receipt } from './types'

export interface OnChain extends Pick<MinedComparison, 'effects'> {
  transactions: MinedTransaction[]
  display: Pick<Display, 'amounts' | 'fee' | 'parties' | 'rights' | 'othersRights'>
}

const refsOf = ({ transfers }: Receipt['effects']) => transfers.map(({ ref }) => ref)

function lookedUp({ request, evidence, effects, display }: Receipt): OnChain | undefined {
  const fields: unknown = Array.isArray(request.params) ? request.params[0] : undefined
  if (!evidence.subject.executed || !isRecord(fields) || !isHex(fields.hash) || !isAddress(fields.from))
    return undefined
  const sender = lower(fields.from)
  const transaction = {
    hash: lower(fields.hash),
    time: evidence.time,
    sender,
    fee: sender === display.account ? effects.fee : undefined,
    refs: refsOf(effects),
    innerMovesUnknown: evidence.simulation?.innerMovesUnknown,
  }
  return { transactions: [transaction], effects, display: { ...display, fee: transaction.fee && display.fee } }
}

export function onChainOf(receipt: Receipt): OnChain | undefined {
  if (!receipt.mined) return lookedUp(receipt)
  const { hash, time, effects, display, transactions } = receipt.mined
  return {
    transactions: transactions ?? [{ hash, time, fee: effects.fee, refs: refsOf(effects) }],
    effects,
    display: {
      amounts: display?.amounts ?? {},
      fee: display?.fee,
      parties: display?.parties ?? receipt.display.parties,
      rights: display?.rights ?? [],
    },
  }
}

export interface Movement {
  ref: string
  amount: string
  from: { name: string; address: Address }
  to: { name: string; address: Address }
  /** It is to or from the account whose story is told. */
  isOwn: boolean
}

/** Each transfer in words, in the order that they happen. */
export function movementsOf({ effects, display }: Pick<OnChain, 'effects' | 'display'>, account: Address): Movement[] {
  const party = (address: Address) => ({ name: display.parties[address] ?? shortAddress(address), address })
  return effects.transfers.map(({ ref, amount, from, to }) => ({
    ref,
    amount: display.amounts[ref] ?? `${amount} raw units`,
    from: party(from),
    to: party(to),
    isOwn: from === account || to === account,
  }))
}

/** The sender, then those whose balances or NFTs changed, or who gave a right. */
export function partiesOf({ transactions, effects, display }: OnChain): Address[] {
  const nfts = effects.transfers.filter(({ tokenId }) => tokenId !== undefined).flatMap(({ from, to }) => [from, to])
  const all = [
    transactions[0]?.sender,
    ...effects.netChanges.map(({ account }) => account),
    ...nfts,
    ...(display.othersRights ?? []).map(({ owner }) => owner),
  ]
  return unique(all.filter(isAddress)).filter((address) => address !== ZERO)
}

export const utcText = (seconds: number): string =>
  new Date(seconds * 1000).toISOString().slice(0, 19).replace('T', ' ')
