// What must outlive the worker for each open request. The request itself is put again by the relay.
import type { Answer } from '../contents/isolated/messages'
import type { Cappable, Receipt } from '../src/entries/worker'
import { session } from './database'

export interface Saved {
  arrived: number
  intent?: string
  /** The request as the user changed it. */
  params?: unknown
  /** The approval that can be capped, and its cap in figures once there is one. */
  cap?: Cappable & { amount?: string }
  /** A node to use for this request only. */
  node?: string
  /** Counts the times that the user changed the request. */
  revision?: number
  earlierStop?: Receipt['earlierStop']
  wasShown?: boolean
  /** How the forecast got worse. */
  warning?: string
  /** Continue was pressed while the node did not answer. */
  mindsStale?: boolean
  /** The payments that went to the wallet while this request waited, as a double click makes them. */
  paidMeanwhile?: string[]
  /** The steps of its intent that other requests have taken to the wallet. */
  doneBefore?: { intent: string; steps: number[] }
  answer?: Answer
  /** Its tab did not put it again after a stop. A tab that was only asleep still may. */
  isOverdue?: boolean
}

const PREFIX = 'request:'

export const savedRequests = {
  get: (id: string) => session.get<Saved>(PREFIX + id),
  /** A request that cannot be saved still works for as long as the worker runs. */
  set: (id: string, saved: Saved) => session.set(PREFIX + id, saved).catch(() => {}),
  remove: (id: string) => session.remove(PREFIX + id),
  unanswered: async () => (await session.withPrefix<Saved>(PREFIX)).filter(([, { answer }]) => !answer),
}
