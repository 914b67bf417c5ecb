import fc from 'fast-check'
import { bytesToHex, encodePacked } from 'viem'
import { expect, test } from 'vitest'
import { calldata, USDC } from '../../../e2e/support/addresses'
import { packedIn, withNumber, wordsIn } from './numbers'

const SEEDED = { seed: 7, numRuns: 200 }
const amounts = fc.bigInt({ min: 2n ** 24n, max: 2n ** 96n - 1n })
const noise = fc.uint8Array({ maxLength: 70 }).map(bytesToHex)

test('a word is found and changed inside a call that another call holds', () => {
  const wrapped = (amount) => calldata('multicall(bytes[])', [calldata('sweep(address,uint256)', USDC, amount)])
  fc.assert(
    fc.property(amounts, amounts, (before, after) => {
      const field = wordsIn(wrapped(before)).find(({ value }) => value === before)
      expect(withNumber(wrapped(before), field, after)).toBe(wrapped(after))
    }),
    SEEDED,
  )
})

test('a packed number is found at any offset', () => {
  fc.assert(
    fc.property(noise, amounts, noise, (head, amount, tail) => {
      const data = encodePacked(['bytes4', 'bytes', 'uint96', 'bytes'], ['0x12345678', head, amount, tail])
      expect(packedIn(data, amount - 1n, amount + 1n).map(({ value }) => value)).toContain(amount)
    }),
    SEEDED,
  )
})

test('a number that does not fit its field is refused', () => {
  expect(withNumber('0x1234567801', { at: 4, width: 1, value: 1n }, 256n)).toBeUndefined()
})
