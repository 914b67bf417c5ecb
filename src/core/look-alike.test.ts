import fc from 'fast-check'
import { keccak256, toHex } from 'viem'
import { expect, test } from 'vitest'
import { addressesLookAlike } from './look-alike'

const addressOf = (seed) => keccak256(toHex(`address ${seed}`)).slice(0, 42)

test('seven shared digits are a look-alike, however the two ends split them', () => {
  const isAlike = (seed, head) => {
    const [real, other] = [addressOf(seed), addressOf(-seed)]
    fc.pre(!/^0x(.)\1{3}|(.)\2{3}$/.test(real))
    return addressesLookAlike(
      real,
      `${real.slice(0, 2 + head)}${other.slice(2 + head, 35 + head)}${real.slice(35 + head)}`,
    )
  }
  fc.assert(fc.property(fc.integer({ min: 1 }), fc.integer({ min: 0, max: 7 }), isAlike), { seed: 1 })
})

test('no two of 600 random addresses look alike', () => {
  const all = Array.from({ length: 600 }, (_, seed) => addressOf(seed))
  expect(all.filter((a) => all.some((b) => addressesLookAlike(a, b)))).toEqual([])
})

test('leading zeros, which many contracts are mined for, are no likeness', () => {
  expect(addressesLookAlike(`0x0000000000${addressOf(1).slice(12)}`, `0x0000000000${addressOf(2).slice(12)}`)).toBe(
    false,
  )
})
