// What the user must have seen, beside the buttons, before a request goes on.
import type { Receipt, Review } from '../src/entries/worker'
import type { Saved } from './saved-requests'

const REPEAT = 'You have just passed the same payment to your wallet. If both go through, you pay twice.'
const STALE = 'It could not be simulated again, since the node did not answer. The forecast may be out of date.'

/** Stands for what the account pays, and to whom. Two requests that differ only in a deadline have the same. */
export function paymentOf(receipt?: Receipt): string | undefined {
  const paid = receipt?.effects.transfers
    .filter(({ from }) => from === receipt.display.account)
    .map(({ to, token, tokenId, amount }) => [receipt.request.chainId, to, token, tokenId, amount])
  return paid?.length ? paid.join() : undefined
}

export function warningOf({ saved, review }: { saved: Saved; review: Review }): string | undefined {
  const isRepeat = saved.paidMeanwhile?.includes(paymentOf(review.receipt) ?? '')
  const warnings = [isRepeat && REPEAT, saved.warning, saved.mindsStale && review.isStale && STALE]
  return warnings.filter(Boolean).join(' ') || undefined
}
