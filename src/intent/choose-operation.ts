import scores from '../../assets/operation-scores.json'
import { unique } from '../core/collections'
import type { Operation } from '../protocols/types'
import { type Clause, holds, holdsOrder, isNounUse, tokensOf, verbIn } from './clauses'
import { findVerbs, type Verb } from './find-verbs'
import { operationCues } from './operation-cues'
import type { Token } from './types'
import { ranked, type WordScores } from './word-scores'
import { ABOUT, ALL, FILLERS, UNLIMITED, VERBS } from './words'

/** The leads, in tenths of log odds, at which word scores overrule a verb, and stand for a missing one. */
const LEAD_OVER_A_VERB = 8
const LEAD_WITH_NO_VERB = 6

export const verbsIn = (clauses: Clause[]): Verb[] =>
  findVerbs(
    clauses.filter(({ mood }) => mood === 'order'),
    tokensOf(clauses.filter(({ mood }) => mood === 'background')),
  )

/** "repay all my DAI": the operation's own name, as typed, straight before what it acts on. */
function isPlain({ token, clause: { tokens } }: Verb, text: string, clauses: Clause[]): boolean {
  const at = tokens.indexOf(token)
  const object = tokens
    .slice(at + 1)
    .find(({ word }) => ![FILLERS, ABOUT, ALL, UNLIMITED].some((words) => words.has(word)) && !/^[:≤≥]$/.test(word))
  const opensText = text.trimStart().toLowerCase().startsWith(token.word) && clauses.length === 1
  return (
    Boolean(verbIn(VERBS, token)) &&
    text.toLowerCase().includes(token.word) &&
    !isNounUse(tokens, at) &&
    (opensText || ['number', 'asset', 'party'].includes(object?.tag ?? ''))
  )
}

/** Beside a plain verb, one that acts on nothing and is linked to no other: "I thought of withdrawing. Borrow 5 DAI." */
function isRemark(verbs: Verb[], at: number): boolean {
  const isLinked = verbs
    .slice(at, at + 2)
    .some(({ clause, token }) => /^(and|then|&|\+)$/.test(clause.link) && clause.tokens.indexOf(token) < 2)
  const { clause } = verbs[at] as Verb
  return !isLinked && !(['asset', 'number', 'party'] as const).some((tag) => holds(clause, tag))
}

/** The verbs of the order. Where none is plain, the whole wording decides, and a near tie is not guessed at. */
export function chooseVerbs(text: string, clauses: Clause[], wordScores: WordScores = scores): Verb[] {
  const verbs = verbsIn(clauses)
  const isSequence = unique(verbs.filter(({ clause }) => holds(clause, 'asset')).map(({ clause }) => clause)).some(
    ({ link }, index) => index > 0 && link === 'then',
  )
  if (isSequence) return verbs
  if (verbs.some((verb) => isPlain(verb, text, clauses))) return verbs.filter((_, at) => !isRemark(verbs, at))
  const meanings = ranked(wordScores, operationCues(text, clauses, verbs))
  const [best, next] = meanings
  const agreeing = verbs.filter(({ operation }) => operation === best?.meaning)
  if (agreeing.length > 0) return agreeing
  const rival = meanings.find(({ meaning }) => verbs.some(({ operation }) => operation === meaning)) ?? next
  const isSure = best && rival && best.score - rival.score >= (verbs.length > 0 ? LEAD_OVER_A_VERB : LEAD_WITH_NO_VERB)
  if (!isSure) return verbs
  const order = clauses.filter(({ mood }) => mood === 'order')
  const clause =
    order.find(holdsOrder) ??
    clauses.findLast(
      (item) => item.mood === 'background' && holdsOrder(item) && !order.some((other) => holds(other, 'number')),
    ) ??
    order.find((item) => holds(item, 'asset') || holds(item, 'number')) ??
    order[0]
  if (best.meaning === 'none' || !clause) return []
  // What was taken for a story turns out to hold the order: "I return 5 USDC that I borrowed".
  clause.mood = 'order'
  return [{ operation: best.meaning as Operation, token: clause.tokens[0] as Token, clause }]
}
