import { exactAmount } from '../core/format'
import { pow10 } from '../core/math'
import type { Decimal } from './types'

export const whole = (value: bigint | number): Decimal => ({ digits: BigInt(value), places: 0 })
export const shifted = ({ digits, places }: Decimal, zeros: number): Decimal => ({ digits, places: places - zeros })

/** The value in units of 10^-`decimals`, rounded down. */
export const scaled = ({ digits, places }: Decimal, decimals: number): bigint =>
  decimals >= places ? digits * pow10(decimals - places) : digits / pow10(places - decimals)

/** One unit of the last digit typed, in units of 10^-`decimals`. */
export const precisionOf = ({ places }: Decimal, decimals: number): bigint => scaled({ digits: 1n, places }, decimals)

export const spelled = (value: Decimal): string =>
  exactAmount(scaled(value, Math.max(value.places, 0)), Math.max(value.places, 0))

export const sameValue = (a: Decimal, b: Decimal): boolean => scaled(a, 40) === scaled(b, 40)

export const DECIMAL_COMMA = /(?<![\d,.])(0,\d+|\d+,\d{1,2}|\d+,\d{4,})(?![\d,.]*\d)/

/**
 * Reads digits with any mix of thousands separators and a decimal point or comma. A lone point is a decimal
 * point, and a lone comma before three digits a thousands separator, unless the writer uses decimal commas
 * elsewhere: then both can be read in two ways.
 */
export function readNumber(text: string, usesDecimalComma = false): Decimal | 'ambiguous' | undefined {
  const [body = '', exponent = '0'] = text
    .replace(/[ '’_]/g, '')
    .toLowerCase()
    .split('e')
  const marks = body.match(/[.,]/g) ?? []
  const last = marks.at(-1)
  const looksGrouped = /^[1-9]\d{0,2}([.,]\d{3})+$/.test(body) && new Set(marks).size === 1
  const isIndian = /^[1-9]\d?(,\d\d)+,\d{3}$/.test(body)
  if (looksGrouped && marks.length === 1 && usesDecimalComma && last === '.') return 'ambiguous'
  const isGrouped = isIndian || (looksGrouped && (marks.length > 1 || last === ','))
  const point = !last || isGrouped ? body.length : body.lastIndexOf(last)
  const [integer, fraction] = [body.slice(0, point), body.slice(point + 1)]
  if (!isGrouped && marks.length > 1 && (integer.includes(last ?? '') || !/^\d{1,3}([.,]\d{3})+$/.test(integer)))
    return undefined
  if (body.length > 80 || Math.abs(Number(exponent)) > 60) return undefined
  return { digits: BigInt(`0${integer.replace(/\D/g, '')}${fraction}`), places: fraction.length - Number(exponent) }
}
