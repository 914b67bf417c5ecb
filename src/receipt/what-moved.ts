// The transfers that a receipt leads with once it is mined, and what is not sure about them.
import { present, unique } from '../core/collections'
import type { Address } from '../core/hex'
import { abs, bpsOf, sum } from '../core/math'
import { listed, shortAddress } from '../core/text'
import { exactAmountsIn } from './exact-amounts'
import { type Movement, movementsOf, type OnChain } from './on-chain'
import type { Receipt } from './types'

/** A balance may differ from its events by rounding, but not by this share. */
const MISREPORTED_BPS = 10n

/** The user's own, and what the request was to pay out to others. Of a looked-up transaction, or if there are none, all. */
export function whatMoved({ mined, display }: Receipt, onChain: OnChain): Movement[] {
  const payees = display.arrives.map(({ toAddress }) => toAddress)
  const all = movementsOf(onChain, display.account)
  const own = all.filter(({ isOwn, to }) => isOwn || payees.includes(to.address))
  return mined && own.length > 0 ? own : all
}

/** Mined amounts come from events. These tokens' events disagreed with the account's balance in the forecast. */
export function misreportedTokens({ effects: { transfers, netChanges }, display: { account } }: Receipt): Address[] {
  const fungible = transfers.filter(({ tokenId }) => tokenId === undefined)
  return unique(present([...fungible, ...netChanges].map(({ token }) => token))).filter((token) => {
    const total = (end: 'from' | 'to') =>
      sum(fungible.filter((item) => item.token === token && item[end] === account).map(({ amount }) => BigInt(amount)))
    const measured = BigInt(netChanges.find((item) => item.token === token && item.account === account)?.delta ?? 0)
    const [logged, volume] = [total('to') - total('from'), total('to') + total('from') + abs(measured)]
    return abs(logged - measured) > 2n && bpsOf(abs(logged - measured), volume) >= MISREPORTED_BPS
  })
}

export function caveatsOf(receipt: Receipt, { transactions, effects }: OnChain): string[] {
  const { leaves, arrives } = receipt.display
  const nameOf = (token: Address) => exactAmountsIn(receipt)({ token, amount: '0' }).symbol ?? shortAddress(token)
  const misreported = effects.status === 'success' ? misreportedTokens(receipt).map(nameOf) : []
  const hasUnlisted = effects.transfers.length > 0 && [...leaves, ...arrives].some(({ unlisted }) => unlisted)
  return present([
    transactions.some(({ innerMovesUnknown }) => innerMovesUnknown) &&
      'Coin that contracts passed on could not be traced, so some may be missing here.',
    misreported.length > 0
      ? `Do not rely on the figures for ${listed(misreported)}. They are the token’s own word, and the forecast had your balance change by another amount.`
      : hasUnlisted &&
        'The figures for an unlisted token are its own word. The balances may have changed by other amounts.',
  ])
}
