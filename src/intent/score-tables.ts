import demands from '../../assets/demand-scores.json'
import operations from '../../assets/operation-scores.json'
import type { WordScores } from './word-scores'

/** Behind a function, so that the extension's worker can leave them unread until an intent is typed. */
export const scoreTables = (): Record<'demands' | 'operations', WordScores> => ({ demands, operations })
