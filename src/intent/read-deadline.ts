// Deadlines that are a word, a date or a time of day. Durations are read with the other figures, in `read-limits.ts`.
import { type Clause, verbIn } from './clauses'
import type { Limits, Token } from './types'
import { LOOSE_VERBS, VERBS } from './words'

const LOOSE_DEADLINES: Record<string, bigint> = { now: 3600n, asap: 3600n, today: 86_400n }
const TELLS_OF_THE_ORDER =
  /^(done|complete\w*|fill\w*|execut\w+|settle\w*|finish\w*|do|need|want|through|slip\w*|gas|gwei|fees?|deadline|expir\w+|valid\w*)$/
const NAMES_A_DAY =
  /^(date|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)$/

/** "My landlord takes DAI now" sets no time. */
const isOfOrder = (tokens: Token[]): boolean =>
  tokens.length <= 3 ||
  tokens.some(
    (item) =>
      verbIn(VERBS, item) ?? verbIn(LOOSE_VERBS, item) ?? (item.tag === 'number' || TELLS_OF_THE_ORDER.test(item.word)),
  )

/** The deadline that the word at `at` sets, given the one found so far. */
export function deadlineAt(
  { tokens }: Clause,
  at: number,
  known: Limits['deadline'],
  problems: string[],
): Limits['deadline'] {
  const { word, raw, moment } = tokens[at] as Token
  const loose = Object.hasOwn(LOOSE_DEADLINES, word) ? LOOSE_DEADLINES[word] : undefined
  if (loose && isOfOrder(tokens) && (at > 0 || word !== 'now')) return known ?? { seconds: loose, loose: true }
  const lead = at - (tokens[at - 1]?.word === ':' ? 2 : 1)
  if (!/^(by|before|until|till|deadline|expir\w+)$/.test(tokens[lead]?.word ?? '')) return known
  if (word === 'tomorrow') return { seconds: 172_800n, loose: true }
  // "I must pay the rent by March" is about the rent.
  const isFirm = lead === 0 || tokens.some((item) => /^(valid|deadline|expir\w+)$/.test(item.word))
  if (moment && (isFirm || isOfOrder(tokens))) return { seconds: 0n, loose: false, at: moment }
  if (word === 'clocktime')
    problems.push(`The deadline "${raw}" depends on a time zone. Give it as "within 30 minutes".`)
  else if (isFirm && NAMES_A_DAY.test(word))
    problems.push('The date could not be read. Give it as "2027-01-31", or as "within 2 days".')
  return known
}
