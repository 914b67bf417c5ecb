import { expect, test } from 'vitest'
import { FRIEND, hex, STRANGER, USER } from '../e2e/support/addresses'
import { startEmptyChain } from '../e2e/support/chain'
import { batch, callTo, personalSign, transaction, typedData, withFields } from '../e2e/support/requests'
import { LIMITS } from '../src/core/limits'
import { chainForTests, checkOf } from './support/routes'

const lab = chainForTests(startEmptyChain)
const payment = transaction(FRIEND, '0x', 1n)

const withCalldata = (bytes) => transaction(STRANGER, `0x${'01'.repeat(bytes)}`)
const withCalls = (count) => batch(...Array(count).fill(payment))
const withValues = (count) => typedData({}, ['List(bool[] items)'], { items: Array(count - 1).fill(true) })
const nested = (depth) => (depth === 0 ? null : { next: nested(depth - 1) })
const withDepth = (depth) => typedData({}, ['Link(Link next)'], nested(depth))

test.each([
  ['calldata', withCalldata, LIMITS.calldataBytes, /limit of 256 KiB/],
  ['calls in a batch', withCalls, LIMITS.callsInBatch, /limit of 100\b/],
  ['values in typed data', withValues, LIMITS.typedDataValues, /limit of 50,?000 values/],
  ['depth of typed data', withDepth, LIMITS.typedDataDepth, /limit of 32 levels/],
])('the limit on %s is allowed, and one more is refused by name', async (_, build, limit, named) => {
  expect(checkOf(await lab.reviewAt([], build(limit)), 'format_validation').status).toBe('PASS')
  const node = await lab.proxy()
  const { verdict } = await lab.reviewAt(node.url, build(limit + 1))
  expect(verdict).toMatchObject({ decision: 'REJECT', headline: expect.stringMatching(named) })
  expect(node.calls).toEqual([])
})

function circular() {
  const fields = { from: USER, to: FRIEND, self: undefined }
  fields.self = fields
  return { method: 'eth_sendTransaction', params: [fields] }
}

test.each([
  ['too long', () => personalSign('z'.repeat(LIMITS.requestCharacters)), /limit of 2,000,000 characters/],
  ['too deep', () => withFields(payment, { extra: nested(1000) }), /limit of 200 levels/],
  ['circular', circular, /limit of 200 levels/],
])('a request that is %s is refused, and is not kept in the receipt', async (_, build, named) => {
  const { verdict, request } = await lab.reviewAt([], build())
  expect(verdict).toMatchObject({ decision: 'REJECT', headline: expect.stringMatching(named) })
  expect(request.params).toBeNull()
})

test('an intent that is too long is refused by name', async () => {
  const intent = `send 1 wei to ${FRIEND} `.padEnd(LIMITS.intentCharacters + 1, 'z')
  const receipt = await lab.reviewAt(lab.chain.url, { ...payment, intent })
  expect(receipt.intent.problems.join(' ')).toMatch(/4,?000/)
  expect(receipt.verdict.decision).toBe('REJECT')
})

test('a contract that loops for ever is stopped by the time limit, and is not said to revert', async () => {
  await lab.chain.deployAt(STRANGER, 'Stranger')
  let now = Date.now()
  // The test's clock leaps at each reading, so that nothing is waited for.
  const host = { now: () => (now += LIMITS.localEvmMilliseconds / 4) }
  const receipt = await lab.review('local-evm', withFields(callTo(STRANGER, 'spin()'), { gas: hex(16_000_000) }), {
    host,
  })
  expect(receipt.effects.status).toBe('unknown')
  expect(receipt.verdict).toMatchObject({ level: 'unverified', headline: expect.stringMatching(/limit of 10 seconds/) })
})

test('a recording with too many logs is refused by name', async () => {
  const logs = Array(LIMITS.traceEntries + 1).fill({ address: STRANGER, topics: [], data: '0x' })
  const { verdict } = await lab.reviewer([]).explain({ chainId: 1, transaction: payment.params[0], logs })
  expect(verdict).toMatchObject({ decision: 'REJECT', headline: expect.stringMatching(/limit of 50,?000 entries/) })
})
