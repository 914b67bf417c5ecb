import type { Clause } from './clauses'
import type { Token } from './types'
import { NEGATIONS, UNLIMITED } from './words'

const SAYS_NO = /^(no|not|false|off|disabled|never|forbidden)$/
/** "I do not mind", "no problem with". */
const UNDOES_A_DENIAL = /^(mind|problem|objection|issue|worries)$/

function isDenied(clauses: Clause[], test: (word: string) => boolean): boolean {
  const denies = (before: Token[]) =>
    before.some(({ word }, at) => NEGATIONS.has(word) && !UNDOES_A_DENIAL.test(before[at + 1]?.word ?? ''))
  return clauses.some(({ tokens }) =>
    tokens.some(
      ({ word }, at) =>
        test(word) &&
        (denies(tokens.slice(0, at)) || tokens.slice(at + 1, at + 4).some((item) => SAYS_NO.test(item.word))),
    ),
  )
}

/** The terms that a text rules out: "no unlimited approval", "partial fills: off". */
export const refusedTerms = (clauses: Clause[]): { unlimited: boolean; partialFills: boolean } => ({
  unlimited: isDenied(clauses, (word) => UNLIMITED.has(word)),
  partialFills: isDenied(clauses, (word) => word.startsWith('partial')),
})
