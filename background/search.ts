import { type Contact, chainById, type Ending, MAIN_CHAINS, tidied, tokenList } from '../src/entries/worker'
import type { HistoryRow } from './database'

type Test = (row: HistoryRow) => boolean

/** Case, accents and the commas between thousands make no difference to a search. */
export const searchable = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/\p{M}|(?<=\d),(?=\d{3})/gu, '')
    .toLowerCase()

const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
const isSymbol = (word: string) =>
  MAIN_CHAINS.some((id) => chainById(id).coin.symbol.toLowerCase() === word) || tokenList(1, []).named(word).length > 0

/** A word is found at the start of others, so that results come while it is typed. A symbol, a chain or a whole number must be whole. */
function wordTest(word: string): Test {
  const start = `${/^[a-z0-9]/.test(word) ? '(?<![a-z0-9])' : ''}${escaped(word)}`
  const whole = new RegExp(`${start}(?![a-z0-9])`, 'i')
  const pattern = isSymbol(word) || /^\d+$/.test(word) ? whole : new RegExp(start)
  const mayBeHex = /^[0-9a-f]{6,}$/.test(word) && /[a-f]/.test(word)
  // People remember an address by its last four characters.
  const mayBeEnding = /^[0-9a-f]{4,}$/.test(word)
  return ({ words, chain, hex = '' }) =>
    pattern.test(words) ||
    whole.test(chain) ||
    (mayBeHex && hex.includes(word)) ||
    (mayBeEnding && `${hex} `.includes(`${word} `))
}

const endedAs =
  (...kinds: Ending['kind'][]): Test =>
  ({ ending }) =>
    kinds.some((kind) => kind === ending?.kind)
const labelled =
  (word: string): Test =>
  ({ ending }) =>
    ending?.label.includes(word) ?? false
const isMined = endedAs('asForecast', 'spedUp', 'different', 'reverted', 'lookedUp')
const isRejected: Test = (row) => endedAs('rejected')(row) || labelled('refused')(row)

/** A summary or another outcome has these words too. Whoever types them wants what ended so. The longest go first. */
const ENDINGS: [RegExp, Test][] = [
  [/(?:not|never) mined(?: yet)?|unmined/, (row) => !isMined(row)],
  [/(?:mined,? )?(?:but )?not as forecast/, endedAs('different')],
  [/(?:mined )?as forecast|success(?:ful)?|confirmed/, endedAs('asForecast', 'spedUp')],
  [/mined/, isMined],
  [/cancell?ed/, labelled('cancelled')],
  [/failed/, (row) => endedAs('reverted')(row) || labelled('failed')(row)],
  [/(?:rejected|refused)/, isRejected],
  [/pending/, endedAs('pending')],
  ...['replaced', 'reverted', 'dropped', 'filled', 'expired'].map((word): [RegExp, Test] => [
    new RegExp(word),
    labelled(word),
  ]),
]

/** A summary is in the present tense. */
const SAME_WORDS = new Map(
  Object.entries({ sent: 'send', paid: 'send', payment: 'send', swapped: 'swap', ether: 'eth' }),
)

function testOf(term: string): Test {
  // An explorer's link stands for its address or hash.
  const [, start, end] = /(0x[0-9a-f]*)(?:\.{2,}([0-9a-f]*))?/.exec(term) ?? []
  if (start && (start.length >= 42 || (/^0x[0-9a-f.]*$/.test(term) && start.length > 2))) {
    const pattern = new RegExp(end ? `${start}[0-9a-f]*${end}\\b` : start)
    return ({ hex = '' }) => pattern.test(hex)
  }
  const site = /^(?:https?:\/\/|(?=[\w.:-]+\.[\w:]+\/)|(?=www\.))(?:www\.)?([^/?#]+)/.exec(term)?.[1]
  return wordTest(site ?? SAME_WORDS.get(term) ?? term.replace(/^(\d+\.\d*[1-9])0+$/, '$1'))
}

/** Each term must be found: a word, a contact, a site or its URL, or an address or a hash, whole or shortened. */
export function searchFor(text: string, contacts: Contact[] = []): Test {
  let rest = ` ${searchable(tidied(text))} `
  const endings = ENDINGS.flatMap(([words, test]) => {
    const before = rest
    // Only where they stand alone: "mined" may be part of a site's name.
    rest = rest.replace(new RegExp(` (?:${words.source})(?= )`), '')
    return rest === before ? [] : test
  })
  const terms = rest
    .replace(/ ?\.{2,} ?/g, '..')
    .replace(/\$(?=\d)/g, '')
    .split(' ')
  const tests = terms.filter(Boolean).map((term): Test => {
    // A contact may have been saved only after they were paid.
    const named = contacts.filter(({ name, learned }) => !learned && searchable(name).split(' ').includes(term))
    const test = testOf(term)
    return (row) => test(row) || named.some(({ address }) => row.hex?.includes(address))
  })
  return (row) => endings.every((test) => test(row)) && tests.every((test) => test(row))
}
