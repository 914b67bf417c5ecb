// Rebuilds the Arbiter paper's experiment. --seeds=N sets the local seeds for each protocol, --outside runs only the
// sets that others wrote, and --misses prints wrong pairs. Printing them spends the phrasings as a held-out set.

import { sceneOf } from '../src/analysis/scene'
import { arbitrate } from '../src/arbiter/arbiter'
import { intentOf } from '../src/review/judge'
import { localPairs } from './arbiter/local-pairs'
import { scorePaperSample, scorePhrasings } from './arbiter/outside'
import { STYLES } from './arbiter/pairs'
import { realPairs } from './arbiter/real-pairs'
import { DATA, hasData } from './support/data'
import { countsOf, flag, median, printTable, seeded } from './support/report'

const FAMILIES = ['aligned', 'intent', 'technical', 'adversarial', 'legal']
const percent = (items, test) => ((100 * items.filter(test).length) / items.length).toFixed(2)

function judged({ receipt: { evidence, policy }, intent: text, ...pair }) {
  const scene = sceneOf(evidence, policy)
  const intent = intentOf(scene, text)
  const start = performance.now()
  const { verdict } = arbitrate(scene, intent)
  const milliseconds = performance.now() - start
  const blamed = verdict.nodes.find(({ id }) => id === verdict.primaryNode)
  const result = {
    ...pair,
    milliseconds,
    right: (verdict.decision === 'ACCEPT') === (pair.family === 'aligned'),
    blamed: blamed?.family,
    primary: blamed?.id,
  }
  if (flag('misses') !== undefined && (!result.right || (blamed && blamed.family !== pair.family)))
    console.log(
      `${pair.protocol}, ${pair.kind}: ${JSON.stringify(text)}\n  ${verdict.primaryNode}: ${verdict.headline}`,
    )
  return result
}

function rowOf(name, results) {
  const [aligned, violations] = [
    results.filter(({ family }) => family === 'aligned'),
    results.filter(({ family }) => family !== 'aligned'),
  ]
  const count = (items, right) => items.filter((item) => item.right === right).length
  const errors = count(results, false)
  const f1 = (hits) => (2 * hits) / (2 * hits + errors)
  return [
    name,
    results.length,
    percent(results, ({ right }) => right),
    (50 * (f1(count(aligned, true)) + f1(count(violations, true)))).toFixed(2),
    ...FAMILIES.map((wanted) =>
      percent(
        results.filter(({ family }) => family === wanted),
        ({ right }) => right,
      ),
    ),
    percent(violations, ({ family, blamed }) => family === blamed),
    median(results.map(({ milliseconds }) => milliseconds)).toFixed(2),
  ]
}

if (flag('outside') === undefined) {
  const random = seeded(18_000)
  const results = []
  for await (const pair of localPairs(random, Number(flag('seeds') ?? 400))) results.push(judged(pair))
  if (hasData) for await (const pair of realPairs(random)) results.push(judged(pair))
  const by = (key, names) =>
    names
      .map((name) => [name, results.filter((result) => result[key] === name)])
      .filter(([, group]) => group.length > 0)
      .map((group) => rowOf(...group))
  printTable([
    ['', 'Pairs', 'Acc.', 'F1', 'Aligned', 'Intent', 'Technical', 'Adversarial', 'Legal', 'Match', 'Graph ms'],
    ...by('protocol', ['Compound', 'CoW Swap', 'Uniswap']),
    ...by('style', STYLES),
    ...by('source', ['local', 'mainnet']),
  ])
  const wrong = results.filter(({ right }) => !right)
  console.log(
    `Wrong, by change and check: ${
      countsOf(wrong.map(({ kind, primary }) => `${kind}/${primary ?? 'accepted'}`))
        .map((entry) => entry.join(' '))
        .join('; ') || 'none'
    }`,
  )
  console.log(
    `Templates behind the aligned pairs that were rejected: ${new Set(wrong.filter(({ family }) => family === 'aligned').map(({ template }) => template)).size}\n`,
  )
}
if (hasData) {
  await scorePaperSample()
  scorePhrasings()
} else console.log(`Mainnet pairs and the sets that others wrote: skipped, because the data sets are not at ${DATA}.`)
