import { getAddress } from 'viem'
import { expect, test } from 'vitest'
import { MAJOR_TOKENS } from './major-tokens'

const withBadChecksum = (addresses) => addresses.filter((address) => getAddress(address) !== address)

test('every major token has a valid checksum, a symbol and decimals', () => {
  const lines = Object.values(MAJOR_TOKENS).flatMap((table) => table.trim().split('\n'))
  expect(lines.filter((line) => !/^0x\w{40} \S+ \d{1,2}( |$)/.test(line))).toEqual([])
  expect(withBadChecksum(lines.map((line) => line.slice(0, 42)))).toEqual([])
})
