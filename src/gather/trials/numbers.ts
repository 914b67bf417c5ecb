import { byteLength, type Hex, sliceBytes } from '../../core/hex'

// Numbers in calldata whose layout nobody told us.

export interface Field {
  /** In bytes. */
  at: number
  width: number
  value: bigint
}

const DEEPEST_CALL = 4
/** A selector, then the padding of a first argument. */
const START_OF_A_CALL = /^0x(?!0{6}).{8}0{16}/

const fieldAt = (data: Hex, at: number, width: number): Field => ({
  at,
  width,
  value: BigInt(sliceBytes(data, at, at + width)),
})

/** The ABI words of a call, and of the calls that its arguments hold. */
export function wordsIn(data: Hex, start = 0, end = byteLength(data), depth = 0): Field[] {
  const words: Field[] = []
  for (let at = start + 4; at + 32 <= end; at += 32) {
    const word = fieldAt(data, at, 32)
    const length = Number(word.value)
    const holdsCall =
      length >= 36 &&
      length % 32 !== 0 &&
      at + 32 + length <= end &&
      depth < DEEPEST_CALL &&
      START_OF_A_CALL.test(sliceBytes(data, at + 32, at + 44))
    if (!holdsCall) words.push(word)
    else {
      for (const inner of wordsIn(data, at + 32, at + 32 + length, depth + 1)) words.push(inner)
      at += Math.ceil(length / 32) * 32
    }
  }
  return words
}

const widthOf = (value: bigint): number => Math.ceil(value.toString(16).length / 2)

/** Every run of bytes, wherever it starts, that reads as a number from `least` to `most`. */
export function packedIn(data: Hex, least: bigint, most: bigint): Field[] {
  const fields: Field[] = []
  for (let width = widthOf(least); width <= widthOf(most); width++)
    for (let at = 4; at + width <= byteLength(data); at++) {
      if (data.startsWith('00', 2 + at * 2)) continue
      const field = fieldAt(data, at, width)
      // A zero byte in front is likely the number's own, and gives it room to grow.
      const isPadded = at > 4 && data.startsWith('00', at * 2)
      if (field.value >= least && field.value <= most)
        fields.push(isPadded ? { ...field, at: at - 1, width: width + 1 } : field)
    }
  return fields
}

export const overlap = (a: Omit<Field, 'value'>, b: Omit<Field, 'value'>): boolean =>
  a.at < b.at + b.width && b.at < a.at + a.width

/** `undefined` if the value does not fit. */
export function withNumber(data: Hex, { at, width }: Field, value: bigint): Hex | undefined {
  const digits = value.toString(16).padStart(width * 2, '0')
  return digits.length > width * 2
    ? undefined
    : `${sliceBytes(data, 0, at)}${digits}${data.slice(2 + (at + width) * 2)}`
}
