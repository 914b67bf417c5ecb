// Free wording outruns any list of patterns. So each word, and each pair of neighbours, also has a score for each
// meaning, fitted to example sentences by `scripts/fit-word-scores.ts`. A text's score is the sum over its cues.
import { lazy, unique } from '../core/collections'

/** For each meaning and each score, in tenths of log odds: the cues that have it, joined by "|". */
export type WordScores = Record<string, Record<string, string>>

const STEM_LETTERS = 6

const stemOf = (word: string): string =>
  (word.length > 4 ? word.replace(/(ing|ed|es|e|s)$/, '') : word.replace(/(?<=..[^s])[es]$/, '')).slice(0, STEM_LETTERS)

/** Words cut to their stems, and Chinese by the character. Of a figure, only whether it is 0 or 100 is kept. */
export function stemsOf(text: string): string[] {
  const pieces = text
    .toLowerCase()
    .replace(/\b(?:can'?t|cannot|won'?t|dont)\b|n't\b/g, ' not')
    .match(/0x\w+|\d+(?:[.,]\d+)*|[a-z]+|\p{Script=Han}|[,;:%]/gu)
  return (pieces ?? []).map((piece) => (/^\d/.test(piece) && !/^(0|100)$/.test(piece) ? '#' : stemOf(piece)))
}

/** Each item, and each pair of neighbours. */
export const withPairs = (items: string[]): string[] =>
  items.flatMap((item, at) => [item, `${items[at - 1] ?? '^'} ${item}`])

/**
 * Finds the parts that words play, such as "<debt>" for "loan" and "owe", so that an example with one word teaches the
 * rest. The table gives a pattern for each part, and the first that matches wins.
 */
export function partsFinder(table: Record<string, string>): (text: string) => string[] {
  const groups = Object.entries(table).map(
    ([part, words]) => `(?<${part}>(?<![a-z])(?:${words})(?![a-z])|(?=\\p{Script=Han})(?:${words}))`,
  )
  const pattern = lazy(() => new RegExp(groups.join('|'), 'giu'))
  return (text) =>
    [...text.matchAll(pattern())].map(({ groups: found = {} }) => `<${Object.keys(table).find((part) => found[part])}>`)
}

/** Each item before each of the next few. */
export const inOrder = (items: string[]): string[] =>
  items.flatMap((item, at) => items.slice(at + 1, at + 5).map((later) => `${item}…${later}`))

/** Gives the meanings of a text, best first. The tables are unpacked on first use. */
export function scorer(scores: () => WordScores): (cues: string[]) => { meaning: string; score: number }[] {
  const unpacked = (packed: Record<string, string>) =>
    new Map(
      Object.entries(packed).flatMap(([score, cues]) => cues.split('|').map((cue) => [cue, Number(score)] as const)),
    )
  const tables = lazy(() => Object.entries(scores()).map(([meaning, packed]) => ({ meaning, table: unpacked(packed) })))
  return (cues) => {
    const present = unique(['', ...cues])
    return tables()
      .map(({ meaning, table }) => ({ meaning, score: present.reduce((sum, cue) => sum + (table.get(cue) ?? 0), 0) }))
      .sort((a, b) => b.score - a.score)
  }
}
