import { abs, pow10 } from './math'
import { plural } from './text'

const grouped = (whole: bigint): string => whole.toLocaleString('en-US')

/** Every digit of a raw amount, with thousands separators. */
export function exactAmount(raw: bigint, decimals: number): string {
  const unit = pow10(decimals)
  const fraction = (abs(raw) % unit).toString().padStart(decimals, '0').replace(/0+$/, '')
  return `${raw < 0n ? '-' : ''}${grouped(abs(raw) / unit)}${fraction ? `.${fraction}` : ''}`
}

export type Rounding = 'nearest' | 'down' | 'up'

const roundedTo = (raw: bigint, step: bigint, rounding: Rounding): bigint =>
  ((raw + { nearest: step / 2n, down: 0n, up: step - 1n }[rounding]) / step) * step

/**
 * A readable amount: four significant digits, and cents below 1,000. Short amounts stay as they are.
 * A minimum is rounded down and a maximum up, so that neither promises too much.
 */
export function roundedAmount(raw: bigint, decimals: number, rounding: Rounding = 'nearest') {
  const digits = raw.toString()
  const wholeDigits = digits.length - decimals
  if (wholeDigits > 15) return { text: hugeAmount(raw, decimals, rounding), exact: false }
  const kept = wholeDigits > 3 ? wholeDigits : Math.max(4, wholeDigits + 2)
  const isShort = digits.replace(/0+$/, '').length <= Math.max(7, wholeDigits + 2)
  const step = pow10(isShort ? 0 : Math.max(0, digits.length - kept))
  const rounded = roundedTo(raw, step, rounding)
  return { text: exactAmount(rounded, decimals), exact: rounded === raw }
}

function hugeAmount(raw: bigint, decimals: number, rounding: Rounding): string {
  const digits = roundedTo(raw, pow10(raw.toString().length - 3), rounding).toString()
  return `${digits[0]}.${digits.slice(1, 3)} × 10^${digits.length - decimals - 1}`
}

/** Basis points as a percentage: 50n is "0.5%". */
export const percent = (bps: bigint): string => `${exactAmount(bps, 2)}%`

const UNITS = [
  ['year', 31_536_000n],
  ['day', 86_400n],
  ['hour', 3600n],
  ['minute', 60n],
] as const

export function duration(seconds: bigint): string {
  if (seconds > 100n * UNITS[0][1]) return 'more than 100 years'
  const [name, size] = UNITS.find(([, size]) => seconds >= 2n * size || seconds === size) ?? ['second', 1n]
  return plural((seconds + size / 2n) / size, name)
}
