import { lower } from '../core/hex'
import { visible } from '../core/text'
import { glossed, simplified } from './chinese'
import { DECIMAL_COMMA, readNumber, shifted } from './decimal'
import { withDigits } from './number-words'
import { PHRASES } from './phrases'
import type { Lexicon, Token } from './types'
import { MISSPELLABLE, oneTypoApart } from './words'

const MULTIPLIERS: Record<string, number> = {
  k: 3,
  thousand: 3,
  grand: 3,
  hundred: 2,
  w: 4,
  tenthousand: 4,
  m: 6,
  mm: 6,
  mil: 6,
  mn: 6,
  million: 6,
  millions: 6,
  hundredmillion: 8,
  b: 9,
  bn: 9,
  billion: 9,
}
const DOLLAR_WORDS = /^(\$|usd|dollars?|bucks?|u)$/
const CONJUNCTIONS = /^(and|but|so|then|because|since|while|although|though|&|\+|plus|however)$/

const PIECES = new RegExp(
  [
    /(?<address>0x[0-9a-z]{3,}(?:(?:\.{2,3}|…)[0-9a-f]+)?)/,
    /(?<ens>[a-z0-9][a-z0-9-]{0,62}(?:\.[a-z0-9-]{1,63}){0,4}\.eth\b)/,
    /(?<moment>\b20\d\d-\d\d-\d\d(?:[ t]\d\d:\d\d(?::\d\d)?(?: ?utc|z)?)?\b|(?<=(?:deadline|until|by|expir\w{1,3}) ?:? )[12]\d{9}\b(?! ?[a-z]{3}))/,
    /(?<clock>\b\d{1,2}(?::\d\d\b(?![.,]?\d)(?: ?[ap]m\b)?| ?[ap]m\b))/,
    /(?<date>\b\d{1,4}[/-]\d{1,2}[/-]\d{1,4}\b|\b\d+(?:st|nd|rd|th)\b)/,
    /(?<named>\b1inch\b|\b[a-z]+\.e\b|\berc-?\d+\b)/,
    /(?<number>\d{1,3}(?:[ '’_]\d{3})+(?:[.,]\d+)?(?!\d)|(?:\d+(?:[.,]\d+)*|(?<![a-z\d.])\.\d+)(?:e[+-]?\d{1,3}\b)?)/,
    /(?<word>[a-z][a-z0-9]*(?:'[a-z]+)?)/,
    /(?<mark>[\n.!?;,|()$%#:=~≤≥<>&+/@]| - )/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
)

/** Text as people paste it: full-width forms, invisible characters, curly quotes, list markers. */
export function tidied(text: string): string {
  return simplified(text)
    .normalize('NFKC')
    .replace(/\p{Cf}|\uFE0F/gu, '')
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/[^\S\n]+/g, ' ')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/。/g, '. ')
    .replace(/^([^\d\n:|]{1,24}?)(?: [—–-] | ?\.{3,} ?(?=[\w$])| \| (?=[^|\n]*$))/gm, '$1: ')
    .replace(/ ?\((bps|min(?:ute)?s?|gwei|%|eth)\) ?[:=] ?([\d.,]+)/gi, ': $2 $1')
    .replace(/^([^\d\n:(]{1,24})\(([^\d\n)]{1,24})\) ?:/gm, '$1 $2:')
    .replace(/^ ?Q: ?(.{1,40}?)(?:\??\n ?A: ?|\? (?=\S))/gim, '$1: ')
    .replace(/^([^\d\n?.]{1,24})\? (?=\S)/gm, (line, label: string) => (text.includes('\n') ? `${label}: ` : line))
    .replace(/[、—–]/g, ', ')
    .replace(/^ ?(?:\(?\d{1,2}[.)](?= |\p{Script=Han})|\[[ x]?\]|[-*•·>+→]+|#+(?= ))/gimu, '')
}

function spelledOut(text: string): string {
  // Digits stuck to a verb or a unit, as in "swap100usdc", come apart; addresses and names keep theirs.
  const spaced = text.replace(
    /\b(swap|send|buy|sell|for|to|max|min|slip|slippage|gas|deposit|borrow|repay|withdraw)(?=\d+(?!x))/gi,
    '$1 ',
  )
  return PHRASES.reduce(
    (result, [phrase, word]) =>
      result.replace(phrase, word === '' || word === 'un' ? word : ` ${word} `).replace(/ {2,}/g, ' '),
    glossed(withDigits(spaced)).replace(/ {2,}/g, ' '),
  )
    .replace(/\b(min|max|approx|vs|etc|no)\. ?(?=[\d$a-z])/gi, '$1 ')
    .replace(/ +/g, ' ')
}

/** The latest that a date can mean: with no time it is the day's end, and with no zone the last zone's. */
function momentOf(text: string): bigint | undefined {
  if (/^\d+$/.test(text)) return BigInt(text)
  const [day, time = '23:59:59'] = text.replace(/ ?utc|z/, '').split(/[ t]/)
  const seconds = Date.parse(`${day}T${time}${/utc|z/.test(text) ? 'Z' : '-12:00'}`) / 1000
  return Number.isNaN(seconds) ? undefined : BigInt(seconds)
}

function wordToken(raw: string): Token {
  const typed = raw.toLowerCase()
  const word =
    (typed.length > 5 && MISSPELLABLE.find((known) => typed !== 'compounds' && oneTypoApart(typed, known))) || typed
  return {
    tag: CONJUNCTIONS.test(word) ? 'pause' : 'word',
    word: word === 'gewi' || word === 'gwie' ? 'gwei' : word,
    raw,
  }
}

function markToken(raw: string): Token {
  if ('\n.!?;'.includes(raw)) return { tag: 'stop', word: raw, raw }
  if (',|()'.includes(raw) || raw === ' - ') return { tag: 'pause', word: ',', raw }
  return wordToken({ '<': '≤', '>': '≥', '=': ':' }[raw] ?? raw)
}

/** Joins a number with the signs around it: "$1.5k", "2 million", "50 bucks". */
function withUnits(tokens: Token[]): Token[] {
  const joined: Token[] = []
  for (const token of tokens) {
    const last = joined.at(-1)
    const zeros = Object.hasOwn(MULTIPLIERS, token.word) ? MULTIPLIERS[token.word] : undefined
    if (last?.value && zeros && !last.suffix)
      Object.assign(last, { value: shifted(last.value, zeros), suffix: token.word })
    else if (last?.value && DOLLAR_WORDS.test(token.word) && token.raw !== '$ ') last.dollars = true
    else if (token.value && last?.word === '$') joined.splice(-1, 1, { ...token, dollars: true })
    else if (last?.word === '$' && token.tag === 'word')
      joined.splice(-1, 1, { ...token, raw: token.raw.toUpperCase() })
    else joined.push(token)
  }
  return joined
}

export function tokenize(text: string, { resolved }: Lexicon, problems: string[]): Token[] {
  const spelled = spelledOut(tidied(text))
  const usesDecimalComma = DECIMAL_COMMA.test(spelled)
  const tokens = [...spelled.matchAll(PIECES)].flatMap(({ 0: raw, groups = {}, index }): Token[] => {
    const word = raw.toLowerCase()
    if (groups.address) {
      if (/^0x[0-9a-f]{40}$/.test(word))
        return [{ tag: 'party', word, raw, party: { label: raw, address: lower(word) } }]
      problems.push(`"${visible(raw, 48)}" is not a whole address. Paste all 42 characters.`)
      return []
    }
    if (groups.ens) return [{ tag: 'party', word, raw, party: { label: word, address: resolved[word] ?? undefined } }]
    if (groups.moment) return [{ tag: 'word', word: 'date', raw, moment: momentOf(word) }]
    if (groups.clock) return [{ tag: 'word', word: 'clocktime', raw }]
    if (groups.date) return [{ tag: 'word', word: 'date', raw }]
    if (groups.mark) {
      // In "100 $PEPE" the sign belongs to the symbol, not to the number.
      return raw === '$' && /[a-z\d]/i.test(spelled[index + 1] ?? '')
        ? [{ tag: 'word', word: '$', raw: '$ ' }]
        : [markToken(raw)]
    }
    if (!groups.number) return [wordToken(raw)]
    const value = readNumber(raw, usesDecimalComma)
    if (value === 'ambiguous') problems.push(`"${raw}" can be read in two ways. Write it with no thousands separator.`)
    else if (!value) problems.push(`"${visible(raw, 24)}" is not a number that can be read.`)
    return typeof value === 'object' ? [{ tag: 'number', word, raw, value }] : []
  })
  return withUnits(tokens)
}
