export const BPS = 10_000n

export const abs = (value: bigint): bigint => (value < 0n ? -value : value)
export const min = (a: bigint, b: bigint): bigint => (a < b ? a : b)
export const max = (a: bigint, b: bigint): bigint => (a > b ? a : b)
export const sum = (values: bigint[]): bigint => values.reduce((total, value) => total + value, 0n)
export const pow10 = (exponent: number): bigint => 10n ** BigInt(exponent)

/** `part` as basis points of `whole`, rounded down. */
export const bpsOf = (part: bigint, whole: bigint): bigint => (whole === 0n ? 0n : (part * BPS) / whole)
/** Whether `value` is within `bps` of `target`. */
export const near = (value: bigint, target: bigint, bps: bigint): boolean =>
  abs(value - target) * BPS <= abs(target) * bps
