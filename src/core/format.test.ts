import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { exactAmount, roundedAmount } from './format'

describe('amounts', () => {
  const amounts = fc.integer({ min: 0, max: 256 }).chain((bits) => fc.bigInt(0n, 2n ** BigInt(bits) - 1n))
  const places = fc.integer({ min: 0, max: 77 })
  function rawOf(text, decimals) {
    const [whole, fraction = ''] = text.replaceAll(',', '').split('.')
    return BigInt(whole + fraction.padEnd(decimals, '0'))
  }

  test('keep every digit when exact', () => {
    const property = fc.property(amounts, places, fc.constantFrom(1n, -1n), (raw, decimals, sign) => {
      expect(rawOf(exactAmount(raw * sign, decimals), decimals)).toBe(raw * sign)
    })
    fc.assert(property, { seed: 4, numRuns: 1000 })
  })

  test('round by at most 0.1%, in the direction asked for, and say when they did', () => {
    const property = fc.property(amounts, places, (raw, decimals) => {
      fc.pre(raw < 10n ** BigInt(decimals + 15))
      const [down, nearest, up] = ['down', 'nearest', 'up'].map((way) =>
        rawOf(roundedAmount(raw, decimals, way).text, decimals),
      )
      expect(down <= raw && raw <= up && [down, up].includes(nearest)).toBe(true)
      expect((up - down) * 1000n).toBeLessThanOrEqual(raw)
      expect(roundedAmount(raw, decimals).exact).toBe(nearest === raw)
    })
    fc.assert(property, { seed: 5, numRuns: 2000 })
  })

  test.each([
    ['down', '1.23 × 10^20'],
    ['nearest', '1.24 × 10^20'],
    ['up', '1.24 × 10^20'],
  ])('too large to spell out are still rounded %s', (way, text) => {
    expect(roundedAmount(1239n * 10n ** 17n, 0, way)).toEqual({ text, exact: false })
  })
})
