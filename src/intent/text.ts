import { lazy } from '../core/collections'
import { languages } from './languages'

const simpleForms = lazy(() => {
  const pairs = languages().flatMap(({ variants = '' }) => variants.match(/../gu) ?? [])
  return new Map(pairs.map(([variant, simple]) => [variant, simple]))
})

export const simplified = (text: string): string =>
  text.replace(/\p{Script=Han}/gu, (character) => simpleForms().get(character) ?? character)

/** Text as people paste it: markup, full-width forms, invisible characters, colour codes, curly quotes, lists and tables. */
export function tidied(text: string): string {
  return simplified(text)
    .normalize('NFKC')
    .replace(/\p{Cf}|\uFE0F|\p{Cc}\[[\d;]*m/gu, '')
    .replace(/\r\n?|[\u2028\u2029]|<\/?(?:br|p|li|div|tr) ?\/?>/gi, '\n')
    .replace(/<\/?[a-z][a-z\d]*(?: [a-z-]+=[^<>]*)?>|&nbsp;|\*\*|`/gi, ' ')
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

export interface Atom {
  kind: 'address' | 'ens' | 'moment' | 'time' | 'number' | 'word' | 'mark'
  raw: string
  /** In lower case. */
  word: string
  /** No space stands before it. */
  isGlued: boolean
}

const SYLLABLE = /[\p{Script=Han}\p{Script=Hangul}]/u
const LETTER = String.raw`(?:(?!${SYLLABLE.source})[\p{L}\p{M}])`
const KINDS: Record<Atom['kind'], string> = {
  address: String.raw`0x[0-9a-z]{3,}(?:(?:\.{2,3}|…)[0-9a-f]+)?`,
  ens: String.raw`[a-z0-9][a-z0-9-]{0,62}(?:\.[a-z0-9-]{1,63}){0,4}\.eth\b`,
  moment: String.raw`\b20\d\d-\d\d-\d\d(?:[ t]\d\d:\d\d(?::\d\d)?(?: ?utc|z)?)?\b`,
  time: String.raw`\b\d{1,2}(?::\d\d\b(?![.,]?\d)(?: ?[ap]m\b)?| ?[ap]m\b)|\b\d{1,4}[/-]\d{1,2}[/-]\d{1,4}\b|\b\d+(?:st|nd|rd|th)\b`,
  // Scripts that put no spaces between words are cut by the syllable, and the dictionary joins them again.
  word: String.raw`\b1inch\b|\b[a-z]+\.e\b|\berc-?\d+\b|${SYLLABLE.source}|(?<=[\p{L}\d])'${LETTER}+|(?<=\d)${LETTER}+|${LETTER}(?:${LETTER}|\d)*`,
  number: String.raw`(?:\d{1,3}(?:[ '_]\d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)*|(?<![a-z\d.])\.\d+)(?:e[+-]?\d{1,3}\b)?`,
  mark: String.raw`[\n.!?;,|()$%#:~≤≥<>&+/@→€£¥₩₽₺₫]| - `,
}
const ATOM = new RegExp(
  Object.entries(KINDS)
    .map(([kind, source]) => `(?<${kind}>${source})`)
    .join('|'),
  'giu',
)

export const isSyllable = (word: string): boolean => SYLLABLE.test(word)

/** The smallest pieces of a text: addresses, numbers, words and marks. */
export function atomsOf(text: string): Atom[] {
  const signs = text
    .replace(/[-=]+>|>>|[⇒➡➔➜⟶]|(?<=\p{L} ?)>(?= ?\p{L})/gu, '→')
    .replace(/>=|⩾/g, '≥')
    .replace(/<=|⩽/g, '≤')
    .replace(/=/g, ':')
  return [...signs.matchAll(ATOM)].map(({ 0: raw, groups = {}, index }) => ({
    kind: Object.keys(groups).find((kind) => groups[kind]) as Atom['kind'],
    raw,
    word: raw.replaceAll('İ', 'i').toLowerCase(),
    isGlued: index > 0 && signs[index - 1] !== ' ',
  }))
}

/** As it is typed on a keyboard that has no accents. */
export const unaccented = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replaceAll('đ', 'd')
    .replaceAll('ı', 'i')

/** Whether two neighbouring letters have changed places. */
export const isTransposed = (a: string, b: string): boolean =>
  a !== b &&
  a.length === b.length &&
  [...a].some((_, at) => `${a.slice(0, at)}${a[at + 1]}${a[at]}${a.slice(at + 2)}` === b)

export function oneTypoApart(a: string, b: string): boolean {
  let start = 0
  while (start < a.length && a[start] === b[start]) start++
  const [x, y] = [a.slice(start), b.slice(start)]
  return start > 0 && (x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1) || isTransposed(a, b))
}

export const firstWordOf = (name: string): string => unaccented(atomsOf(tidied(name))[0]?.word ?? '')
