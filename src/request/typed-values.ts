import { concat, keccak256, stringToHex } from 'viem'
import { type Address, byteLength, type Hex, isHex, lower, toWord } from '../core/hex'
import { LIMITS } from '../core/limits'
import { visible } from '../core/text'
import { FormatError, isAbsent, malformed, quoted, readList, readRecord } from './fields'
import type { Remarks, TypedStruct, TypedValue, TypeTable } from './types'

/** A value as the wallet reads it, and the 32 bytes that stand for it in the digest. */
interface Encoded<T = TypedValue> {
  value: T
  word: Hex
}

/** A type's hash spells out all that it refers to, so types that refer to each other cost their number squared. */
const MOST_HASHED_CHARACTERS = 100_000

/** Wallets look a struct up by its first word alone, even where its name goes on, as in `Exchange:Order`. */
const firstWord = (type: string): string => type.replace(/\W.*$/s, '')

/** One struct's own part of EIP-712's `encodeType`: `Mail(address to,string text)`. */
export const structSignature = (name: string, types: TypeTable): string =>
  `${name}(${(types[name] ?? []).map((field) => `${field.type} ${field.name}`).join(',')})`

function encodeType(name: string, types: TypeTable): string {
  const found = new Set([firstWord(name)])
  for (const struct of found) for (const { type } of types[struct] ?? []) found.add(firstWord(type))
  const others = [...found].filter((struct) => struct !== name && types[struct])
  return [name, ...others.sort()].map((struct) => structSignature(struct, types)).join('')
}

/** Reads EIP-712 values the way @metamask/eth-sig-util does, and notes where other wallets would differ. */
export class TypedReader {
  readonly addresses = new Set<Address>()
  /** Where each field first stands that the site shows but no type declares. */
  readonly unsigned = new Map<string, string>()
  private readonly typeHashes = new Map<string, Hex>()
  private count = 0
  private hashedCharacters = 0

  constructor(
    private readonly types: TypeTable,
    private readonly version: 3 | 4,
    private readonly remarks: Remarks,
  ) {}

  struct(name: string, input: unknown, path: string, depth = 0): Encoded<TypedStruct> {
    const fields = readRecord(input, path)
    const declared = this.types[name] ?? []
    const names = new Set(declared.map((field) => field.name))
    const extras = Object.keys(fields).filter((key) => !names.has(key))
    for (const extra of extras) if (!this.unsigned.has(extra)) this.unsigned.set(extra, `${path}.${extra}`)
    const signed = declared.filter((field) => this.version === 4 || fields[field.name] !== undefined)
    const encoded = signed.map((field) => this.value(field.type, fields[field.name], `${path}.${field.name}`, depth))
    const typeHash = this.typeHash(name)
    return {
      value: Object.fromEntries(signed.map((field, index) => [field.name, (encoded[index] as Encoded).value])),
      word: keccak256(concat([typeHash, ...encoded.map(({ word }) => word)])),
    }
  }

  /** Whether the words are the real ones. They are only shown, so a message may be judged without them. */
  get isHashed(): boolean {
    return this.hashedCharacters <= MOST_HASHED_CHARACTERS
  }

  private typeHash(name: string): Hex {
    const known = this.typeHashes.get(name)
    if (known || !this.isHashed) return known ?? toWord(0n)
    const encoded = encodeType(name, this.types)
    this.hashedCharacters += encoded.length
    this.typeHashes.set(name, keccak256(stringToHex(encoded)))
    return this.typeHashes.get(name) as Hex
  }

  value(type: string, input: unknown, path: string, depth = 0): Encoded {
    if (depth >= LIMITS.typedDataDepth)
      throw new FormatError(`The message is nested past the limit of ${LIMITS.typedDataDepth} levels.`)
    if (++this.count > LIMITS.typedDataValues)
      throw new FormatError(`The message is past the limit of ${LIMITS.typedDataValues} values.`)
    if (this.types[type])
      return isAbsent(input) ? { value: null, word: toWord(0n) } : this.struct(type, input, path, depth + 1)
    if (input === undefined) return malformed(path, `a value of type ${visible(type, 40)}`, input)
    if (type.endsWith(']')) return this.array(type, input, path, depth)
    if (type === 'address') return this.address(input, path)
    if (type === 'bool') return this.bool(input, path)
    if (type === 'string') return this.text(input, path)
    if (/^bytes([1-9]|[12]\d|3[0-2])?$/.test(type)) return this.bytes(type, input, path)
    if (/^u?int\d{0,3}$/.test(type)) return this.integer(type, input, path)
    throw new FormatError(`"${visible(path, 80)}" has the type ${quoted(type)}, which is not defined.`)
  }

  private array(type: string, input: unknown, path: string, depth: number): Encoded {
    if (this.version === 3) throw new FormatError(`"${visible(path, 80)}" is a list, which version 3 cannot sign.`)
    const inner = type.slice(0, type.lastIndexOf('['))
    const items = readList(input, path).map((item, index) => this.value(inner, item, `${path}[${index}]`, depth + 1))
    return { value: items.map(({ value }) => value), word: keccak256(concat(['0x', ...items.map(({ word }) => word)])) }
  }

  private address(input: unknown, path: string): Encoded {
    const inHex = typeof input === 'string' && /^0x[0-9a-f]{1,40}$/i.test(input)
    const inDecimal = (typeof input === 'string' && /^\d{1,49}$/.test(input)) || Number.isSafeInteger(input)
    const number = inHex || inDecimal ? BigInt(input as string) : -1n
    if (number < 0n || number >= 2n ** 160n) return malformed(path, 'an address that starts with 0x', input)
    if (!inHex) this.remarks.warnings.push(`"${visible(path, 80)}" is an address disguised as a decimal number.`)
    const value: Address = `0x${number.toString(16).padStart(40, '0')}`
    this.addresses.add(value)
    return { value, word: toWord(number) }
  }

  private bool(input: unknown, path: string): Encoded {
    if (typeof input !== 'boolean' && input !== 'true')
      this.remarks.problems.push(
        `"${visible(path, 80)}" is ${quoted(input)}; wallets disagree on whether that is true.`,
      )
    return { value: Boolean(input), word: toWord(input ? 1n : 0n) }
  }

  private text(input: unknown, path: string): Encoded {
    if (typeof input === 'number' && Number.isSafeInteger(input) && input >= 0) {
      this.remarks.problems.push(`"${visible(path, 80)}" is a number declared as text, which wallets sign differently.`)
    } else if (typeof input !== 'string') return malformed(path, 'text', input)
    return { value: String(input), word: keccak256(stringToHex(String(input))) }
  }

  private bytes(type: string, input: unknown, path: string): Encoded {
    if (typeof input !== 'string') return malformed(path, 'hex data', input)
    // MetaMask signs "0X" as two letters of text.
    const inHex = input !== '0X' && isHex(input)
    if (type !== 'bytes' && !inHex) return malformed(path, 'hex data', input)
    const even = (hex: Hex) => lower(`0x${hex.length % 2 ? '0' : ''}${hex.slice(2)}`)
    const value = inHex ? even(input) : stringToHex(input)
    if (type === 'bytes') return { value, word: keccak256(value) }
    const size = Number(type.slice(5))
    if (byteLength(value) > size) return malformed(path, `at most ${size} bytes`, input)
    return { value: value.padEnd(2 + size * 2, '0'), word: value.padEnd(66, '0') as Hex }
  }

  private integer(type: string, input: unknown, path: string): Encoded {
    const spelled = typeof input === 'string' && input.length < 300 && /^\s*(-?\d*|0[xob][0-9a-f]+)\s*$/i.test(input)
    if (!spelled && !Number.isInteger(input)) return malformed(path, 'a whole number', input)
    if (typeof input === 'number' && !Number.isSafeInteger(input))
      this.remarks.problems.push(
        `"${visible(path, 80)}" is too large a number to be written without quotes; wallets round it differently.`,
      )
    let value: bigint
    try {
      value = BigInt(input as string)
    } catch {
      return malformed(path, 'a whole number', input)
    }
    const bits = Number(type.replace(/\D/g, '') || 256)
    const fits = type.startsWith('u') ? BigInt.asUintN(bits, value) : BigInt.asIntN(bits, value)
    if (fits !== value || bits > 256) return malformed(path, `a number that fits ${type}`, input)
    return { value, word: toWord(BigInt.asUintN(256, value)) }
  }
}
