import type { Receipt } from '../src/entries/worker'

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
  /** The forecast got worse while the window was open. */
  warning?: string
  strict: boolean
  /** The intent that "I meant this" would state. */
  restated?: string
  /** The symbol of an unlimited approval that can be capped. */
  cappable?: string
  /** The chain, if no node answered for it. */
  needsRpc?: number
}
