import { present } from '../core/collections'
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

export const tokensOf = (clauses: Clause[]): Token[] => clauses.flatMap(({ tokens }) => tokens)

export const inMood = (clauses: Clause[], wanted: Clause['mood']): Clause[] =>
  clauses.filter(({ mood }) => mood === wanted)

export const says = (tokens: Token[], pattern: RegExp): boolean => tokens.some(({ word }) => pattern.test(word))

/** The labels of the assets that no limit has taken. */
export const assetsIn = (tokens: Token[]): Set<string> =>
  new Set(present(tokens.map(({ tag, name, used }) => tag === 'asset' && !used && name?.label)))

export const holds = ({ tokens }: Clause, wanted: Token['tag']): boolean =>
  tokens.some(({ tag, used }) => tag === wanted && !used)
export const holdsOrder = (clause: Clause): boolean => holds(clause, 'asset') && holds(clause, 'number')

export const verbIn = (table: Map<string, Operation>, { tag, word }: Token): Operation | undefined =>
  tag === 'word'
    ? baseForms(word)
        .map((form) => table.get(form))
        .find(Boolean)
    : undefined

export const isComparing = ({ word }: Token): boolean => AT_MOST.has(word) || AT_LEAST.has(word)
const isPastForm = ({ word }: Token): boolean => /(ed|aid|wn)$/.test(word)

/** "the swap", "my Aave deposit", "from: Compound supply", "the staking pool". */
export function isNounUse(tokens: Token[], at: number): boolean {
  const word = (offset: number) => tokens[at + offset]?.word ?? ''
  const isPosition =
    /^(deposits?|supply|borrow|stake)$/.test(word(0)) &&
    ['asset', 'protocol'].includes(tokens[at - 1]?.tag ?? '') &&
    (/^(my|our)$/.test(word(-2)) || (word(-2) === ':' && /^(from|source)$/.test(word(-3))))
  const isAdjective =
    word(0).endsWith('ing') && /^(pool|contract|rewards?|market|protocol|position|platform|power|rate)$/.test(word(1))
  const isDescribed = DETERMINERS.has(word(-2)) && /^(unlimited|infinite|bad|last|previous)$/.test(word(-1))
  return (
    (DETERMINERS.has(word(-1)) && !(word(-1) === 'first' && !DETERMINERS.has(word(-2)))) ||
    (word(0).endsWith('ing') && word(-1) === 'pool') ||
    isDescribed ||
    /^(apr|apy|rates?)$/.test(word(1)) ||
    isPosition ||
    isAdjective
  )
}

/** Where the clause gives an order: a verb in the present that is not used as a noun. */
function orderAt(tokens: Token[]): number {
  return tokens.findIndex((token, at) => {
    const isVerb = verbIn(VERBS, token) ?? verbIn(LOOSE_VERBS, token)
    const isAsked = !isPastForm(token) || tokens.slice(0, at).some(({ word }) => /^(want|need|like|be|get)$/.test(word))
    return isVerb && isAsked && !isNounUse(tokens, at) && !BACKGROUND.has(token.word)
  })
}

const LIMIT_WORD = /^(slip\w*|gwei|gas|fees?|deadline|expir\w+|tolerance)$/
const TIME_UNIT = /^(secs?|seconds?|mins?|minutes?|h|hrs?|hours?)$/
/** "if not done in 20 minutes", "valid for 1 hour". */
const setsTime = (tokens: Token[]): boolean =>
  tokens.some(({ tag }, at) => tag === 'number' && TIME_UNIT.test(tokens[at + 1]?.word ?? '')) &&
  tokens.some(({ word }) =>
    /^(if|unless|cancel\w*|valid|expir\w+|lapse\w*|deadline|within|order|fill\w*|stale|clock)$/.test(word),
  )
/** "within 0.5% of the quote", "the price may slip 1%". */
const setsRate = (tokens: Token[]): boolean =>
  tokens.some(({ word }) => word === '%') && tokens.some(({ word }) => /^(within|slip\w*|tolerance)$/.test(word))
const TELLS_OF_PAST = /^(past|yesterday|ago|previously|originally|once|was|were|usually|normally)$/
const IS_HEARSAY = /^(said|says|told|telling|might|maybe|later)$/
const PUTS_OFF = /^(later|tomorrow)$/
/** Labels of lines that give context, not a part of the order. */
const CONTEXT_LABEL =
  /^(balance|price|note|context|background|owed|existing|current|quote|already|accrued|rate|now|reason|why|last|previous|holdings?|apy|apr|health)$/
const PLAIN_LIMIT = /^[≤≥]$|^(max|min|maximum|minimum|under|below|within|cap|exactly|atleast|atmost)$/

/** A clause with no verb of its own is a part of the order unless it tells of something else. */
function isAside(tokens: Token[], isLimit: boolean): boolean {
  const words = tokens.map(({ word }) => word)
  const label = words.slice(0, Math.max(words.indexOf(':'), 0))
  if (label.length > 0 && words[label.length + 1] === 'already') return true
  // "Price floor:" and "Note: at least 5 ETH" hold limits.
  if (label.some((word) => /^(floor|limit|tolerance|valid|slippage|deviation)$/.test(word))) return false
  if (label.includes('note') && words.some((word) => PLAIN_LIMIT.test(word))) return false
  if (label.length > 0)
    return (
      label.some((word) => CONTEXT_LABEL.test(word)) &&
      !label.some((word) => PLAIN_LIMIT.test(word) || (word === 'gas' && !label.includes('now')))
    )
  if (words.some((word) => PLAIN_LIMIT.test(word)) || tokens.some(({ tag }) => tag === 'party')) return false
  if (isLimit && words.some((word) => /^(not|more|over|above|exceed|less)$/.test(word))) return false
  // "I need 300 of the USDC that is sitting there": a wish for an amount is an order, whatever follows it.
  if (
    words.some(
      (word, at) => /^(want|need)$/.test(word) && tokens.slice(at + 1, at + 3).some(({ tag }) => tag === 'number'),
    )
  )
    return false
  const isStory = words.some(
    (word, at) =>
      BACKGROUND.has(word) && words[at + 1] !== 'to' && words[at - 1] !== 'by' && !(word === 'price' && isLimit),
  )
  const keeps = !isLimit && words.some((word) => /^(keep|leave|leaving|keeping|stays?)$/.test(word))
  return isStory || keeps || tokens.some((token) => verbIn(VERBS, token) && isPastForm(token))
}

function moodOf(tokens: Token[], previous: Clause | undefined, link: string): Clause['mood'] {
  const at = orderAt(tokens)
  const words = tokens.map(({ word }) => word)
  const lead = at < 0 ? words : words.slice(0, at)
  const isLimit = tokens.some(isComparing) || words.some((word) => LIMIT_WORD.test(word))
  // "last trade: 200M" has a verb only in its label.
  if (
    /^(last|previous|current|existing)$/.test(words[0] ?? '') &&
    words.slice(0, 4).includes(':') &&
    !/^(step|thing|action)$/.test(words[1] ?? '')
  )
    return 'background'
  if ((setsTime(tokens) || setsRate(tokens)) && !words.some((word) => TELLS_OF_PAST.test(word))) return 'order'
  const isPresent = at >= 0 && lead.some((word) => /^(now|today|want|please)$/.test(word))
  const isPast =
    lead.some((word) => TELLS_OF_PAST.test(word)) ||
    (at >= 0 &&
      words.some((word) => /^(ago|yesterday)$/.test(word)) &&
      (lead.length > 0 || isPastForm(tokens[at] as Token)))
  if (!isPresent && (isPast || (!isLimit && lead.some((word) => IS_HEARSAY.test(word))))) return 'background'
  const denies = lead.some(
    (word, index) =>
      NEGATIONS.has(word) &&
      !/^(worry|rush|hurry|problem|idea|sure|mind|brainer|now|time)$/.test(words[index + 1] ?? ''),
  )
  if (denies && !isLimit) return 'refused'
  if (at < 0)
    return isAside(tokens, isLimit) ||
      (previous?.mood === 'background' &&
        link === 'and' &&
        !isLimit &&
        !words.some((word) => /^(want|need|like|going|goes|should)$/.test(word)))
      ? 'background'
      : 'order'
  const putOff = words.findIndex((word) => PUTS_OFF.test(word))
  const isDeferred =
    putOff >= 0 &&
    !/^(by|before|until|for)$/.test(words[putOff - 1] ?? '') &&
    !tokens.some(({ tag }) => tag === 'number')
  return isDeferred && previous ? 'background' : 'order'
}

/** Words are weighed against their whole clause, so a text with no punctuation is cut to keep that quick. */
const LONGEST_CLAUSE = 48

/** Words that start a new clause with no comma: "swap 5 DAI not my ETH", "repay the DAI that I borrowed". */
function startsClause(tokens: Token[], at: number, current: Token[]): boolean {
  const [token, next] = [tokens[at] as Token, tokens[at + 1]]
  const isOrdered = /^(i|not)$/.test(token.word) && orderAt(current) >= 0
  if (token.word === 'i')
    return (
      current.length > 1 && next !== undefined && (isOrdered ? isPastForm(next) || BACKGROUND.has(next.word) : false)
    )
  // "USDT not USDC: 900 of it into ETH".
  if (token.word === ':' && current[0]?.word === 'not') return true
  if (token.word === 'not' && next?.tag === 'asset') return current.length > 0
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
      if (current.length >= LONGEST_CLAUSE || startsClause(tokens, at, current)) close('')
      current.push(token)
    }
    if (token.tag === 'stop') sentence++
  }
  close('')
  return clauses
}
