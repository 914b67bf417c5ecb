import { groupBy } from '../../src/core/collections'
import type { WordScores } from '../../src/intent/word-scores'

export interface Example {
  meaning: string
  cues: string[]
}

const ROUNDS = 25
const STEP = 0.07
/** Each time, this share of an example's cues is hidden, so that no one word decides alone. */
const HIDDEN_SHARE = 0.5
/** A cue in fewer examples than this says more about one sentence than about the language. */
const LEAST_EXAMPLES = 2

function seeded(): () => number {
  let state = 1
  return () => {
    state = (state * 48_271) % 2_147_483_647
    return state / 2_147_483_647
  }
}

/** Multinomial logistic regression, by AdaGrad with dropout. It is seeded, so the result is repeatable. */
export function fitScores(examples: Example[], leastScore: number): WordScores {
  const meanings = [...new Set(examples.map(({ meaning }) => meaning))].sort()
  const cueSets = examples.map(({ cues }) => [...new Set(['', ...cues])])
  const counts = new Map<string, number>()
  for (const cue of cueSets.flat()) counts.set(cue, (counts.get(cue) ?? 0) + 1)
  const cues = [...counts.keys()].filter((cue) => (counts.get(cue) ?? 0) >= LEAST_EXAMPLES).sort()
  const offsets = new Map(cues.map((cue, index) => [cue, index * meanings.length]))
  const rows = cueSets.map((set) => set.flatMap((cue) => offsets.get(cue) ?? []))
  const weights = new Float64Array(cues.length * meanings.length)
  const squares = new Float64Array(weights.length).fill(0.1)
  const random = seeded()

  for (let step = 0; step < ROUNDS * rows.length; step++) {
    const index = Math.floor(random() * rows.length)
    const row = (rows[index] ?? []).filter(() => random() >= HIDDEN_SHARE)
    const sumAt = (at: number) => row.reduce((sum, offset) => sum + (weights[offset + at] ?? 0), 0) / (1 - HIDDEN_SHARE)
    const odds = meanings.map((_, at) => Math.exp(sumAt(at)))
    const total = odds.reduce((sum, value) => sum + value)
    for (const [at, value] of odds.entries()) {
      const slope = value / total - Number(meanings[at] === examples[index]?.meaning)
      for (const place of row.map((offset) => offset + at)) {
        squares[place] = (squares[place] ?? 0) + slope * slope
        weights[place] = (weights[place] ?? 0) - (STEP * slope) / Math.sqrt(squares[place] ?? 1)
      }
    }
  }
  const tableOf = (at: number) =>
    cues
      .map((cue) => [cue, Math.round((weights[(offsets.get(cue) ?? 0) + at] ?? 0) * 10)] as const)
      .filter(([, score]) => Math.abs(score) >= leastScore)
  const packed = (at: number) =>
    [...groupBy(tableOf(at), ([, score]) => score)].map(([score, same]) => [score, same.map(([cue]) => cue).join('|')])
  return Object.fromEntries(meanings.map((meaning, at) => [meaning, Object.fromEntries(packed(at))]))
}
