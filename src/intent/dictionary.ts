import { lazy, perObject, present } from '../core/collections'
import { languages } from './languages'
import { type Language, type Meaning, PLAIN, SECONDS_IN, VERBS } from './languages/meanings'
import { type Atom, atomsOf, isTransposed, oneTypoApart, unaccented } from './text'

export interface Entry {
  means: Meaning[]
  /** What to read in its place. */
  same?: string
  isPostposed?: boolean
  /** Of a month, from 0. */
  index?: number
}

export interface Found extends Entry {
  /** In atoms. */
  length: number
}

const LEAST_STEM = 3
const BEFORE_PAYEE: Meaning[] = ['to', 'send', 'pay']
const MISSPELLABLE: Meaning[] = [...PLAIN, 'slippage', 'deadline', 'atLeast', 'atMost', 'get', 'minute', 'unlimited']

const items = (list = '') => present(list.split(',').map((item) => item.trim() || undefined))
const keyOf = (phrase: string) =>
  phrase
    .split(/(?<=\*) /)
    .map((part) => {
      const words = atomsOf(part.startsWith("'") ? `a${part}` : part).map(({ word }) => word)
      return words.slice(Number(part.startsWith("'"))).join(' ') + (part.endsWith('*') ? '*' : '')
    })
    .join(' ')

/** The names of months and of units of time, in each of their forms. */
function calendarOf(code: string): [string, Entry][] {
  const units = Object.keys(SECONDS_IN).flatMap((unit) => {
    const format = new Intl.NumberFormat(code, { style: 'unit', unit, unitDisplay: 'long' })
    const nameFor = (count: number) => format.formatToParts(count).find(({ type }) => type === 'unit')?.value ?? ''
    return [1, 2, 5].map((count): [string, Entry] => [nameFor(count), { means: [unit as Meaning] }])
  })
  const months = (['long', 'short'] as const).flatMap((month) => {
    const format = new Intl.DateTimeFormat(code, { month, day: 'numeric', timeZone: 'UTC' })
    const nameOf = (index: number) => format.formatToParts(Date.UTC(2001, index)).find(({ type }) => type === 'month')
    return Array.from({ length: 12 }, (_, index): [string, Entry] => [
      nameOf(index)?.value.replace('.', '') ?? '',
      { means: ['month'], index },
    ])
  })
  return [...units, ...months.filter(([name]) => /^\p{L}{3,}$/u.test(name))]
}

class Dictionary {
  private readonly entries = new Map<string, Entry>()
  /** Each phrase's first word, first two words and so on. */
  private readonly beginnings = new Set<string>()

  constructor(
    readonly language: Language,
    rows: [string, Entry][],
  ) {
    const keyed = rows.map(([phrase, entry]): [string, Entry] => [keyOf(phrase), entry])
    const spelled = new Set(keyed.map(([key]) => key))
    for (const [key, entry] of keyed) {
      const plain = unaccented(key)
      for (const form of spelled.has(plain) ? [key] : [key, plain]) {
        const known = this.entries.get(form)
        this.entries.set(form, { ...known, ...entry, means: [...(known?.means ?? []), ...entry.means] })
        for (const { index } of `${form} `.matchAll(/ /g)) this.beginnings.add(form.slice(0, index))
      }
    }
  }

  /** A word as it may be listed: whole, less an ending, or as a stem. */
  private formsOf(word: string, endings = this.language.endings): string[] {
    const bases = items(endings)
      .filter((ending) => word.endsWith(ending) && word.length > ending.length + 1)
      .map((ending) => word.slice(0, -ending.length))
      .flatMap((base) => [`${base}e`, base, base.replace(/(.)\1$/, '$1')])
    const stems = [...word].map((_, cut) => `${word.slice(0, word.length - cut)}*`)
    return [word, ...bases.filter((base) => base.length >= LEAST_STEM), ...stems]
  }

  /** The longest phrase that begins at an atom. */
  find(atoms: Atom[], at: number): Found | undefined {
    let [found, keys]: [Found | undefined, string[]] = [undefined, ['']]
    for (let length = 1; keys.length > 0 && at + length <= atoms.length; length++) {
      const forms = this.formsOf((atoms[at + length - 1] as Atom).word)
      keys = keys
        .flatMap((key) => forms.map((form) => (key ? `${key} ${form}` : form)))
        .filter((key) => this.beginnings.has(key))
      const entry = present(keys.map((key) => this.entries.get(key)))[0]
      found = entry ? { ...entry, length } : found
    }
    const [verb] = found
      ? []
      : present(this.formsOf(atoms[at]?.word ?? '', this.language.pastEndings).map((form) => this.entries.get(form)))
    return verb && VERBS.some((some) => verb.means.includes(some))
      ? { means: [...verb.means, 'past'], length: 1 }
      : found
  }

  /** Only the words that an order turns on are worth finding with a letter wrong. */
  findMisspelled(word: string): Found | undefined {
    // A short word with one letter changed is more often another word.
    const isNear = (key: string) =>
      key.length > 6 && key.endsWith('*')
        ? [0, 1, 2].some((cut) => oneTypoApart(word.slice(0, key.length - cut), key.slice(0, -1)))
        : (word.length > 5 || key.length > word.length ? oneTypoApart : isTransposed)(word, key)
    for (const [key, entry] of word.length > 3 ? this.entries : [])
      if (entry.means.some((meaning) => MISSPELLABLE.includes(meaning)) && key.length > 3 && isNear(key))
        return { ...entry, length: 1 }
    return undefined
  }
}

function rowsOf({ words, same, postposed, isVerbLast }: Language): [string, Entry][] {
  return [
    ...Object.entries(words).flatMap(([meaning, list]) =>
      items(list).map((phrase): [string, Entry] => [
        phrase,
        {
          means: [meaning as Meaning],
          ...(isVerbLast && VERBS.some((verb) => verb === meaning) && { isPostposed: true }),
        },
      ]),
    ),
    ...items(same).map((item): [string, Entry] => [item.split('=')[0] ?? '', { means: [], same: item.split('=')[1] }]),
    ...items(postposed).map((phrase): [string, Entry] => [phrase, { means: [], isPostposed: true }]),
  ]
}

const listed = lazy(() => languages().map((language) => new Dictionary(language, rowsOf(language))))

/** With the numerals and the calendar, which take too long to make for a language that is not in use. */
const completed = perObject((language: Language) => {
  const numbers = Array.from({ length: 1020 }, (_, index) => (index < 1000 ? index : (index - 999) * 1000))
  const numerals = numbers
    .map((value) => [language.spell(value), value] as const)
    .filter(([name, value]) => value < 1000 || /^[a-zäöüß]+$/.test(name))
    .flatMap(([name, value]) =>
      [name, name.replaceAll(' ', '')].map((way): [string, Entry] => [way, { means: [], same: String(value) }]),
    )
  return new Dictionary(language, [...numerals, ...calendarOf(language.code), ...rowsOf(language)])
})

/**
 * The dictionaries for a text, best first. People mix English into every language, so it is always among them. Languages
 * that share its letters clash with each other ("al", "para", "on"), so only the one that covers most of the text is.
 */
export function dictionariesFor(atoms: Atom[]): Dictionary[] {
  const [english, ...others] = listed() as [Dictionary, ...Dictionary[]]
  const lettersIn = (knows: (at: number) => unknown) =>
    atoms.reduce((total, { kind, word }, at) => total + (kind === 'word' && knows(at) ? word.length : 0), 0)
  const inEnglish = atoms.map((_, at) => english.find(atoms, at))
  // "Ben" is a Turkish word, but after an English "pay" it is a name.
  const isPayee = (at: number) =>
    /^[a-z]+$/.test(atoms[at]?.word ?? '') && inEnglish[at - 1]?.means.some((meaning) => BEFORE_PAYEE.includes(meaning))
  const [best] = others
    .map((other) => ({ ...other, letters: lettersIn((at) => !inEnglish[at] && !isPayee(at) && other.find(atoms, at)) }))
    .sort((a, b) => b.letters - a.letters)
  const isLatin = best && new Intl.Locale(best.language.code).maximize().script === 'Latn'
  // English loan words, such as "swap", say little of the language around them.
  const isOther = best?.letters && (!isLatin || best.letters * 3 >= lettersIn((at) => inEnglish[at]))
  return present([isOther ? best.language : undefined, english.language]).map(completed)
}
