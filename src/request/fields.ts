import { isRecord } from '../core/collections'
import { type Address, type Hex, lower, MAX_UINT256 } from '../core/hex'
import { LIMITS } from '../core/limits'
import { visible } from '../core/text'
import type { Remarks } from './types'

/** Input that cannot be read. The message names the field. */
export class FormatError extends Error {}

export function quoted(value: unknown): string {
  if (value === undefined) return 'missing'
  if (typeof value === 'string') return `"${visible(value, 48)}"`
  return typeof value === 'object' && value !== null ? `a ${Array.isArray(value) ? 'list' : 'record'}` : String(value)
}

export function malformed(field: string, expected: string, value: unknown): never {
  throw new FormatError(`"${visible(field, 80)}" should be ${expected}, but is ${quoted(value)}.`)
}

export const isAbsent = (value: unknown): value is undefined | null => value === undefined || value === null
const unprefixed = (text: string): string => text.replace(/^0x/i, '')

export const readRecord = (value: unknown, field: string): Record<string, unknown> =>
  isRecord(value) ? value : malformed(field, 'an object', value)
export const readList = (value: unknown, field: string): unknown[] =>
  Array.isArray(value) ? value : malformed(field, 'a list', value)

export function readAddress(value: unknown, field: string): Address {
  if (typeof value === 'string' && /^(0x)?[0-9a-f]{40}$/i.test(value)) return lower(`0x${unprefixed(value)}`)
  return malformed(field, 'an address of 40 hex digits', value)
}

/** A transaction's number. Wallets read a string as hex, with or without `0x`. */
export function readQuantity(value: unknown, field: string, remarks?: Remarks): bigint | undefined {
  if (isAbsent(value) || value === '') return undefined
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= 0) return BigInt(value)
  if (typeof value !== 'string' || !/^(0x)?[0-9a-f]{0,80}$/i.test(value)) return malformed(field, 'a hex number', value)
  const number = BigInt(`0x0${unprefixed(value)}`)
  if (number > MAX_UINT256) return malformed(field, 'a number below 2^256', value)
  if (!/^0x/i.test(value) && number > 9n)
    remarks?.warnings.push(`"${field}" has no 0x, and wallets read ${quoted(value)} as hex: ${number}.`)
  return number
}

export function readBytes(value: unknown, field: string, remarks?: Remarks): Hex {
  if (isAbsent(value)) return '0x'
  if (typeof value !== 'string') return malformed(field, 'hex data', value)
  const digits = unprefixed(value)
  if (digits.length > LIMITS.calldataBytes * 2)
    throw new FormatError(`"${field}" is past the limit of ${LIMITS.calldataBytes / 1024} KiB.`)
  if (!/^[0-9a-f]*$/i.test(digits)) return malformed(field, 'hex data', value)
  if (digits.length % 2 === 1) remarks?.warnings.push(`"${field}" has an odd length, so wallets put a 0 in front.`)
  else if (digits && !value.startsWith('0x')) remarks?.warnings.push(`"${field}" has no 0x; wallets add it.`)
  return lower(`0x${digits.length % 2 ? '0' : ''}${digits}`)
}

/** Wallets give a chain id as a number, in hex or in decimal. */
export function readChainId(value: unknown, field: string): number {
  const spelled = typeof value === 'number' || (typeof value === 'string' && /^\s*(0x[0-9a-f]+|\d+)\s*$/i.test(value))
  const id = spelled ? Number(value) : Number.NaN
  return Number.isSafeInteger(id) && id >= 0 ? id : malformed(field, 'a chain id', value)
}
