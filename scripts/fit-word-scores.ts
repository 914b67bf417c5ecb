// Refits the intent reader's word scores. Run it after a change to the examples, or to how a text is cut into cues.
import { writeFileSync } from 'node:fs'
import type { WordScores } from '../src/intent/word-scores'
import { demandExamples, operationExamples, readLabelled } from './word-scores/examples'
import { fitScores } from './word-scores/fit'

/** Smaller scores are left out: they are most of the table, and change few results. */
const LEAST_SCORES = { operation: 3, demand: 1 }

const write = (name: string, scores: WordScores) => writeFileSync(`assets/${name}.json`, `${JSON.stringify(scores)}\n`)

const orders = readLabelled('scripts/word-scores/orders.tsv')
const demands = readLabelled('scripts/word-scores/demands.tsv')
write('operation-scores', fitScores(operationExamples(orders), LEAST_SCORES.operation))
// With two meanings, one table is the other with its signs turned, so one is enough.
const { abusive = {} } = fitScores(demandExamples(demands, orders), LEAST_SCORES.demand)
write('demand-scores', { abusive })
