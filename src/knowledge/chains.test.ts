import { expect, test } from 'vitest'
import { chainById, leastSecondsFor, secondsToNextBlock } from './chains'

const DAY = 86_400

test.each([
  ['Ethereum', 1, 7200],
  ['BNB Chain', 56, 192_000],
  ['HyperEVM', 999, 86_400],
  ['Arbitrum', 42161, 345_600],
])('a day of blocks on %s counts as a day', (_, id, blocks) => {
  expect(leastSecondsFor(blocks, chainById(id))).toBe(DAY)
})

test('a chain whose pace is not known makes nothing look older than it is', () => {
  expect(leastSecondsFor(4 * DAY, chainById(987_654_321_000))).toBeLessThan(DAY)
})

test('the next block is at least a second later', () => {
  expect([1, 42161].map((id) => secondsToNextBlock(chainById(id)))).toEqual([12, 1])
})

test.each([1, 10, 56, 100, 130, 137, 143, 999, 8453, 42161, 43114, 59144])('chain %i has a second node', (id) => {
  expect(chainById(id).rpcs.length).toBeGreaterThan(1)
})
