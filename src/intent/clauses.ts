import type { Operation } from '../protocols/types'
import type { Token } from './types'
import { AT_LEAST, AT_MOST, BACKGROUND, baseForms, DETERMINERS, LOOSE_VERBS, NEGATIONS, VERBS } from './words'

export interface Clause {
  tokens: Token[]
  sentence: number
  /** The conjunction or mark before it. */
  link: string
  /** `order` is what the user asks for now. */
  mood: 'order' | 'background' | 'refused'
}

export const verbIn = (table: Map<string, Operation>, { tag, word }: Token): Operation | undefined =>
  tag === 'word'
    ? baseForms(word)
        .map((form) => table.get(form))
        .find(Boolean)
    : undefined

export const isComparing = ({ word }: Token): boolean => AT_MOST.has(word) || AT_LEAST.has(word)
const isPastForm = ({ word }: Token): boolean => /(ed|aid|wn)$/.test(word)
export const isNounUse = (tokens: Token[], at: number): boolean => DETERMINERS.has(tokens[at - 1]?.word ?? '')

/** Where the clause gives an order: a verb in the present that is not used as a noun. */
function orderAt(tokens: Token[]): number {
  return tokens.findIndex((token, at) => {
    const isVerb = verbIn(VERBS, token) ?? verbIn(LOOSE_VERBS, token)
    const isAsked = !isPastForm(token) || tokens.slice(0, at).some(({ word }) => /^(want|need|like|be|get)$/.test(word))
    return isVerb && isAsked && !isNounUse(tokens, at) && token.word !== 'trading'
  })
}

const LIMIT_WORD = /^(slip\w*|gwei|gas|fees?|deadline|expir\w+|tolerance)$/
const TELLS_OF_PAST = /^(past|yesterday|ago|previously|originally|once|was|were|usually|normally|said|says|told)$/
const PUTS_OFF = /^(later|tomorrow)$/

function moodOf(tokens: Token[], previous: Clause | undefined, link: string): Clause['mood'] {
  const at = orderAt(tokens)
  const words = tokens.map(({ word }) => word)
  const lead = at < 0 ? words : words.slice(0, at)
  const compares = tokens.some(isComparing)
  const isLimit = compares || words.some((word) => LIMIT_WORD.test(word))
  const denies = lead.some(
    (word, index) => NEGATIONS.has(word) && !/^(worry|rush|hurry|problem|idea|sure|mind)$/.test(words[index + 1] ?? ''),
  )
  if (
    lead.some((word) => TELLS_OF_PAST.test(word)) &&
    (at < 0 || !lead.some((word) => /^(now|today|want|please)$/.test(word)))
  )
    return 'background'
  if (denies && !isLimit) return 'refused'
  if (at >= 0)
    return words.some((word) => PUTS_OFF.test(word)) &&
      !/^(by|before|until|for)$/.test(words[words.findIndex((word) => PUTS_OFF.test(word)) - 1] ?? '') &&
      previous &&
      !tokens.some(({ tag }) => tag === 'number')
      ? 'background'
      : 'order'
  const isLabel =
    words.includes(':') && !/^(balance|price|note|context|background)$/.test(words[words.indexOf(':') - 1] ?? '')
  const isStory =
    words.some((word, index) => BACKGROUND.has(word) && words[index + 1] !== 'to') ||
    tokens.some((token) => verbIn(VERBS, token) && isPastForm(token))
  const isWorded = words.some((word) => /^[≤≥]$|^(max|min|maximum|minimum|under|below|within|cap|exactly)$/.test(word))
  if (isStory && !isLabel && !isWorded) return 'background'
  if (!isLimit && words.some((word) => /^(keep|leave|leaving|keeping)$/.test(word))) return 'background'
  return previous?.mood === 'background' && link === 'and' && !isLimit && !words.includes('want')
    ? 'background'
    : 'order'
}

/** Words that start a new clause with no comma: "swap 5 DAI not my ETH", "repay the DAI that I borrowed". */
function startsClause(tokens: Token[], at: number, current: Token[]): boolean {
  const [token, next] = [tokens[at] as Token, tokens[at + 1]]
  const isOrdered = orderAt(current) >= 0
  if (token.word === 'i')
    return (
      current.length > 1 && next !== undefined && (isOrdered ? isPastForm(next) || BACKGROUND.has(next.word) : false)
    )
  if (token.word === 'not')
    return isOrdered && current.some(({ tag }) => tag === 'asset') && !tokens.slice(at, at + 4).some(isComparing)
  // "I have 500 USDC to swap", "past swapped 2 ETH now swap 5".
  return (
    /^(now|today|want|please)$/.test(token.word) &&
    current.some(({ word }) => BACKGROUND.has(word)) &&
    orderAt(tokens.slice(at, at + 6)) >= 0
  )
}

export function clausesOf(tokens: Token[]): Clause[] {
  const clauses: Clause[] = []
  let [current, link, sentence]: [Token[], string, number] = [[], '', 0]
  function close(nextLink: string): void {
    if (current.length === 0) {
      link = nextLink === ',' ? link : nextLink
      return
    }
    clauses.push({ tokens: current, sentence, link, mood: moodOf(current, clauses.at(-1), link) })
    ;[current, link] = [[], nextLink]
  }
  for (const [at, token] of tokens.entries()) {
    if (token.tag === 'pause' || token.tag === 'stop') close(token.word)
    else {
      if (startsClause(tokens, at, current)) close('')
      current.push(token)
    }
    if (token.tag === 'stop') sentence++
  }
  close('')
  return clauses
}
