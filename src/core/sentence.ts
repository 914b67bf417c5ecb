import { groupBy } from './collections'
import type { Address } from './hex'
import type { SentencePart, TypedPart } from './parts'
import { render } from './render'
import { capitalized } from './text'

/** A sentence, or a piece of one, as typed parts. Logic never reads it: it is only joined to others, and shown. */
export class Sentence {
  constructor(readonly parts: SentencePart[]) {}

  get text(): string {
    return render(this.parts)
  }

  get isEmpty(): boolean {
    return this.parts.length === 0
  }

  capitalized(): Sentence {
    const [first, ...rest] = this.parts
    if (!first) return this
    return new Sentence([typeof first === 'string' ? capitalized(first) : { ...first, capital: true }, ...rest])
  }

  /** A plain template loses the parts, but still says the right words. */
  toString(): string {
    return this.text
  }
}

export type Words = Sentence | string
export type Sayable = Words | number | bigint | undefined

export function joined(pieces: Sayable[], separator = ''): Sentence {
  const parts: SentencePart[] = []
  const append = (part: SentencePart) => {
    const last = parts.at(-1)
    if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part
    else if (part !== '') parts.push(part)
  }
  for (const [index, piece] of pieces.entries()) {
    if (index > 0) append(separator)
    for (const part of piece instanceof Sentence ? piece.parts : [String(piece ?? '')]) append(part)
  }
  return new Sentence(parts)
}

/** say`You send ${names.amount(asset, amount)} to ${names.party(to)}.` */
export const say = (strings: TemplateStringsArray, ...values: Sayable[]): Sentence =>
  joined(strings.flatMap((text, index) => [text, values[index]]))

/** "a", "a and b", "a, b and c". */
export const listOf = (items: Words[]): Sentence =>
  items.length < 2 ? joined(items) : say`${joined(items.slice(0, -1), ', ')} and ${items.at(-1)}`

/** Leaves out what would read the same as something before it. */
export const withoutRepeats = <Item extends Words>(items: Item[]): Item[] =>
  [...groupBy(items, String).values()].map(([first]) => first as Item)

export const phrase = (part: TypedPart): Sentence => new Sentence([part])
export const shortHex = (address: Address): Sentence => phrase({ kind: 'party', address, form: 'short' })
export const fullHex = (address: Address): Sentence => phrase({ kind: 'party', address, form: 'full' })
export const chainName = ({ id, name }: { id: number; name: string }): Sentence => phrase({ kind: 'chain', id, name })
export const timeSpan = (seconds: bigint): Sentence => phrase({ kind: 'time', seconds: seconds.toString() })
