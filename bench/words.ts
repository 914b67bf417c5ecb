// How well the word scores do on sentences that they were not fitted to. The examples are split in four, and each part
// is scored by tables fitted to the other three. The reader's rules, which come before the scores, are left out.
import { demandExamples, LEAST_SCORES, operationExamples, readLabelled } from '../scripts/word-scores/examples'
import { fitScores } from '../scripts/word-scores/fit'
import { scorer } from '../src/intent/word-scores'
import { printTable, share } from './support/report'

const FOLDS = 4
const SWAPS_AND_LOANS = ['swap', 'deposit', 'withdraw', 'borrow', 'repay']

function withGuesses(examples, leastScore) {
  const scorers = Array.from({ length: FOLDS }, (_, fold) =>
    scorer(() =>
      fitScores(
        examples.filter((_, index) => index % FOLDS !== fold),
        leastScore,
      ),
    ),
  )
  return examples.map(({ meaning, cues }, index) => {
    const [best, next] = scorers[index % FOLDS](cues)
    return { meaning, guess: best.score > next.score ? best.meaning : undefined }
  })
}

const rate = (results, test) => share(results.filter(test).length, results.length)
const [orders, demands] = ['orders', 'demands'].map((name) => readLabelled(`scripts/word-scores/${name}.tsv`))
const judged = withGuesses(demandExamples(demands, orders), LEAST_SCORES.demand)
const [written, ofOrders] = [judged.slice(0, demands.length), judged.slice(demands.length)]
const operations = withGuesses(operationExamples(orders), LEAST_SCORES.operation)
const isFlagged = ({ guess }) => guess === 'abusive'
const isRight = ({ meaning, guess }) => meaning === guess

printTable([
  [
    'Abusive sentences found',
    rate(
      written.filter(({ meaning }) => meaning === 'abusive'),
      isFlagged,
    ),
  ],
  [
    'Honest near misses taken for abusive',
    rate(
      written.filter(({ meaning }) => meaning === 'honest'),
      isFlagged,
    ),
  ],
  ['Sentences of honest orders taken for abusive', rate(ofOrders, isFlagged)],
  [
    'Operation right, swaps and loans',
    rate(
      operations.filter(({ meaning }) => SWAPS_AND_LOANS.includes(meaning)),
      isRight,
    ),
  ],
  [
    'Operation right, the rest',
    rate(
      operations.filter(({ meaning }) => !SWAPS_AND_LOANS.includes(meaning)),
      isRight,
    ),
  ],
])
