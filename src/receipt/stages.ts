import { canonicalJson } from './digest'
import type { Receipt } from './types'

/** How far its request had come when a receipt was written. */
function stageOf({ choice, outcome, mined, orders }: Receipt): number {
  if (orders) return orders.some(({ state }) => state === 'open' || state === 'partlyFilled') ? 5 : 6
  if (mined || outcome?.kind === 'resent') return 4
  if (!choice) return 0
  return !outcome ? 1 : outcome.kind === 'pending' ? 2 : 3
}

const reviewIn = ({ digest, outcome, mined, orders, ...review }: Receipt) => canonicalJson(review)

/** Whether `early` is the same review as `late`, saved before it was answered or mined. */
export function isEarlierStage(early: Receipt, late: Receipt): boolean {
  if (early.createdAt !== late.createdAt || stageOf(early) >= stageOf(late)) return false
  // Until it is answered, a review's evidence and intent still change.
  return early.choice
    ? reviewIn(early) === reviewIn(late)
    : canonicalJson(early.request) === canonicalJson(late.request)
}
