// What the user must have seen, beside the buttons, before a request goes on.
import { type Receipt, type Review, stepsDoneBy } from '../src/entries/worker'
import type { Saved } from './saved-requests'

const REPEAT = 'You have just passed the same payment to your wallet. If both go through, you pay twice.'
const DONE = 'You have already passed this step of what you meant to your wallet. This would pay for it again.'
const STALE = 'It could not be simulated again, since the node did not answer. The forecast may be out of date.'

/** Stands for what the account pays, and to whom. Two requests that differ only in a deadline have the same. */
function paymentOf(receipt?: Receipt): string | undefined {
  const paid = receipt?.effects.transfers
    .filter(({ from }) => from === receipt.display.account)
    .map(({ to, token, tokenId, amount }) => [receipt.request.chainId, to, token, tokenId, amount])
  return paid?.length ? paid.join() : undefined
}

/** Another request of the same site went to the wallet while this one waits. */
export function notePassed(saved: Saved, passed: Receipt): void {
  const [payment, intent] = [paymentOf(passed), passed.intent?.text]
  if (payment) saved.paidMeanwhile = [...(saved.paidMeanwhile ?? []), payment]
  if (!intent || intent !== saved.intent) return
  const earlier = saved.doneBefore?.intent === intent ? saved.doneBefore.steps : []
  saved.doneBefore = { intent, steps: [...earlier, ...stepsDoneBy(passed)] }
}

function redoesStep({ doneBefore }: Saved, receipt?: Receipt): boolean {
  if (!receipt || !doneBefore || doneBefore.intent !== receipt.intent?.text || !paymentOf(receipt)) return false
  return stepsDoneBy(receipt).some((step) => doneBefore.steps.includes(step))
}

export function warningOf({ saved, review }: { saved: Saved; review: Review }): string | undefined {
  const isRepeat = saved.paidMeanwhile?.includes(paymentOf(review.receipt) ?? '')
  const warnings = [
    isRepeat ? REPEAT : redoesStep(saved, review.receipt) && DONE,
    saved.warning,
    saved.mindsStale && review.isStale && STALE,
  ]
  return warnings.filter(Boolean).join(' ') || undefined
}
