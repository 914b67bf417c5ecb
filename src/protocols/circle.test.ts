import { pad } from 'viem'
import { expect, test } from 'vitest'
import { MAX, STRANGER, THIEF, USDC, usdc } from '../../e2e/support/addresses'
import { callTo } from '../../e2e/support/requests'
import { burnIntents, GATEWAY } from '../../test/support/orders'
import { read, UNREAD } from '../../test/support/terms'

const crossing = (recipient) => ({
  pay: [{ asset: USDC, limit: usdc(302) }],
  get: [{ asset: USDC, limit: usdc(300) }],
  recipient,
  delivery: { by: 'bridge', chainId: 8453 },
})

test('each burn intent of a set goes to whoever it names', () => {
  expect(read(burnIntents({}, { to: THIEF })).actions).toMatchObject([crossing(undefined), crossing(THIEF)])
})

test("a balance on another chain is told in this chain's token", () => {
  const fromArbitrum = { sourceDomain: 3, sourceToken: pad('0xaf88d065e77c8cc2239327c5edb3a432268e5831') }
  expect(read(burnIntents(fromArbitrum)).actions).toMatchObject([crossing(undefined)])
})

test.each([
  ['another contract', { sourceContract: pad(STRANGER) }],
  ['an unknown chain', { sourceDomain: 9999 }],
  ['a recipient that is no EVM address', { to: `0x${'c6fa7af3'.repeat(8)}` }],
])('a set with one intent for %s stays unread', (_, change) => {
  expect(read(burnIntents({}, change))).toMatchObject(UNREAD)
})

test('a delegate gets the whole balance in Gateway', () => {
  expect(read(callTo(GATEWAY, 'addDelegate(address,address)', USDC, THIEF)).actions).toMatchObject([
    { grant: { kind: 'manager', spender: THIEF, amount: MAX } },
  ])
})
