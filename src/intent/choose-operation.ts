import { unique } from '../core/collections'
import type { Operation } from '../protocols/types'
import { type Clause, holds, holdsOrder, inMood, isNounUse, tokensOf, verbIn } from './clauses'
import { findVerbs, type Verb } from './find-verbs'
import { operationCues } from './operation-cues'
import { scoreTables } from './score-tables'
import type { Token } from './types'
import { scorer } from './word-scores'
import { ABOUT, ALL, EXCHANGES, FILLERS, GETS, isIn, PAYS, UNLIMITED, VERBS } from './words'

/** The leads, in tenths of log odds, at which word scores stand for a missing verb, or overrule one that was found. */
const LEADS = { noVerb: 6, impliedVerb: 8, typedVerb: 16 }

const meaningsOf = scorer(() => scoreTables().operations)

/** The verbs of each step. A step after "then" has one of its own, even if only an everyday one. */
export function verbsIn(clauses: Clause[]): Verb[] {
  const order = inMood(clauses, 'order')
  const verbs = findVerbs(order, tokensOf(inMood(clauses, 'background')))
  return order.flatMap((clause, at) => {
    const own = verbs.filter((verb) => verb.clause === clause)
    const followsAStep = verbs.some((verb) => order.indexOf(verb.clause) < at && hasObject(verb.clause))
    if (own.length > 0 || clause.link !== 'then' || !holds(clause, 'number') || !followsAStep) return own
    const opensIt = ({ token }: Verb) =>
      clause.tokens[0] === token && token.tag === 'word' && !isIn(PAYS, token.word) && !isIn(GETS, token.word)
    return findVerbs(order.slice(at)).filter(opensIt)
  })
}

const hasObject = (clause: Clause): boolean =>
  (['asset', 'number', 'party'] as const).some((tag) => holds(clause, tag)) ||
  (clause.link === 'then' && clause.tokens.some(({ word, protocol }) => protocol || /^(it|them)$/.test(word)))

/** The operation's own name is in the text, and was not put there for a phrase or a Chinese word. */
const isTyped = ({ token }: Verb, text: string): boolean =>
  Boolean(verbIn(VERBS, token)) && !/^(approval|allowance)/.test(token.word) && text.toLowerCase().includes(token.word)

/** "repay all my DAI", "please transfer the NFT to Bob": a typed verb that opens an order or leads to what it acts on. */
function isPlain(verb: Verb, text: string, clauses: Clause[]): boolean {
  const { token, clause } = verb
  const at = clause.tokens.indexOf(token)
  const next = clause.tokens
    .slice(at + 1)
    .find(({ word }) => ![FILLERS, ABOUT, ALL, UNLIMITED].some((words) => words.has(word)) && !/^[:≤≥]$/.test(word))
  const opens =
    VERBS.has(token.word) &&
    /^(|to|please|\w+ly)$/.test(clause.tokens[at - 1]?.word ?? '') &&
    !/\p{Script=Han}/u.test(text)
  const acts =
    ['number', 'asset', 'party'].includes(next?.tag ?? '') || (opens && (clauses.length === 1 || hasObject(clause)))
  return isTyped(verb, text) && !isNounUse(clause.tokens, at) && acts
}

/** Beside a plain verb, one that acts on nothing and is linked to no other: "I thought of withdrawing. Borrow 5 DAI." */
function isRemark(verbs: Verb[], at: number): boolean {
  const isLinked = verbs
    .slice(at, at + 2)
    .some(({ clause, token }) => /^(and|then|&|\+)$/.test(clause.link) && clause.tokens.indexOf(token) < 2)
  return !isLinked && !hasObject((verbs[at] as Verb).clause)
}

/** Where no verb names the operation, the clause with the amount stands for one. */
function standIn(operation: Operation, clauses: Clause[]): Verb[] {
  const order = inMood(clauses, 'order')
  const hasFigure = order.some((clause) => holds(clause, 'number'))
  const clause =
    order.find(holdsOrder) ??
    clauses.findLast((item) => item.mood === 'background' && holdsOrder(item) && !hasFigure) ??
    order.find(hasObject) ??
    order[0]
  if (!clause) return []
  // What was taken for a story may turn out to hold the order: "I return 5 USDC that I borrowed".
  clause.mood = 'order'
  return [{ operation, token: clause.tokens[0] as Token, clause }]
}

/** The verbs of the order. Where none is plain, the whole wording decides, and a near tie is not guessed at. */
export function chooseVerbs(text: string, clauses: Clause[]): Verb[] {
  const verbs = verbsIn(clauses)
  const acting = unique(verbs.map(({ clause }) => clause)).filter(hasObject)
  if (acting.slice(1).some(({ link }) => link === 'then')) return verbs
  if (tokensOf(acting).some(({ word }) => EXCHANGES.has(word)) && verbs[0]?.operation === 'send') return verbs
  const plain = verbs.filter((verb) => isPlain(verb, text, clauses))
  if (plain.length > 0) return verbs.filter((verb, at) => plain.includes(verb) || !isRemark(verbs, at))

  const symbols = tokensOf(clauses).flatMap(({ tag, name }) =>
    tag === 'asset' && name ? name.label.toUpperCase() : [],
  )
  const isOneAsset = symbols.every((a) => symbols.every((b) => a.endsWith(b) || b.endsWith(a)))
  const meanings = meaningsOf(operationCues(text, clauses, verbs)).filter(
    ({ meaning }) => isOneAsset || !meaning.endsWith('wrap'),
  )
  const [best, next] = meanings
  const agreeing = verbs.filter(({ operation }) => operation === best?.meaning)
  if (agreeing.length > 0) return agreeing
  const rival = meanings.find(({ meaning }) => verbs.some(({ operation }) => operation === meaning)) ?? next
  const isNamed =
    best?.meaning === 'none' ||
    verbs.some((verb) => isTyped(verb, text) && !isNounUse(verb.clause.tokens, verb.clause.tokens.indexOf(verb.token)))
  const lead = LEADS[verbs.length === 0 ? 'noVerb' : isNamed ? 'typedVerb' : 'impliedVerb']
  if (!best || !rival || best.score - rival.score < lead) return verbs
  return best.meaning === 'none' ? [] : standIn(best.meaning as Operation, clauses)
}
