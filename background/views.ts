import type { Receipt, Restatement } from '../src/entries/worker'

/** The review that the window shows. */
export interface ReviewView {
  id: string
  origin: string
  /** The tab's own origin, if the request comes from a frame of another. */
  topOrigin?: string
  /** How many more are waiting. */
  waiting: number
  receipt?: Receipt
  settled: boolean
  /** It reached the wallet already. */
  escaped: boolean
  /** The forecast got worse or is out of date, or the payment is a repeat. */
  warning?: string
  strict: boolean
  /** What "I meant this" would state and accept. */
  restated?: Restatement
  /** An unlimited approval that can be capped. `amount` is its cap, once it has one. */
  cap?: { symbol?: string; amount?: string }
  /** Counts the times that the user changed the request. */
  revision: number
  /** When the newest of the waiting requests came. */
  lastArrival: number
  /** No node answered for this chain. `saved` is the host of the user's own. */
  needsNode?: { chain: string; saved?: string }
}
