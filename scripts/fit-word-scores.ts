// Refits the intent reader's word scores. Run it after a change to the examples, or to how a text is cut into cues.
import { writeFileSync } from 'node:fs'
import type { WordScores } from '../src/intent/word-scores'
import { demandExamples, LEAST_SCORES, operationExamples, readLabelled } from './word-scores/examples'
import { fitScores } from './word-scores/fit'

const write = (name: string, scores: WordScores) => writeFileSync(`assets/${name}.json`, `${JSON.stringify(scores)}\n`)

const orders = readLabelled('scripts/word-scores/orders.tsv')
const demands = readLabelled('scripts/word-scores/demands.tsv')
write('operation-scores', fitScores(operationExamples(orders), LEAST_SCORES.operation))
// With two meanings, one table is the other with its signs turned, so one is enough.
const { abusive = {} } = fitScores(demandExamples(demands, orders), LEAST_SCORES.demand)
write('demand-scores', { abusive })
