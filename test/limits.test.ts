import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { FRIEND, hex, STRANGER, USER } from '../e2e/support/addresses'
import { startEmptyChain } from '../e2e/support/chain'
import { batch, personalSign, transaction, typedData, withFields } from '../e2e/support/requests'
import { FORCES_ROUTE } from '../e2e/support/servers'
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

async function reviewCode(code, options, host) {
  await lab.chain.rpc('anvil_setCode', STRANGER, code)
  await lab.chain.rpc('evm_mine')
  const { url } = await lab.proxy({ refuse: FORCES_ROUTE['local-evm'], ...options })
  return lab.reviewAt(url, transaction(STRANGER, '0x', 0n, { gas: hex(16_000_000) }), { host })
}

test.each([
  ['loops for ever', '0x5b5f56'],
  ['hashes with no loop', `0x${'5f5f2050'.repeat(6000)}`],
])('a contract that %s is stopped, is not said to revert, and lets other work go on', async (_, code) => {
  // Each reading of this clock takes 10 ms.
  let [now, lastTurn, longestWait] = [0, 0, 0]
  const otherWork = setInterval(() => {
    longestWait = Math.max(longestWait, now - lastTurn)
    lastTurn = now
  })
  const { verdict, effects } = await reviewCode(code, {}, { now: () => (now += 10) })
  clearInterval(otherWork)
  expect(effects.status).toBe('unknown')
  expect(verdict).toMatchObject({ level: 'unverified', headline: expect.stringMatching(/limit of 10 seconds/) })
  expect(Math.max(longestWait, now - lastTurn)).toBeLessThan(LIMITS.localEvmMilliseconds / 4)
})

test('a contract that reads state for ever is stopped', async () => {
  let now = 0
  const whole = () => {
    now += 1000
  }
  const { verdict } = await reviewCode('0x5b5a54505f56', { whole }, { now: () => now })
  expect(verdict).toMatchObject({ level: 'unverified', headline: expect.stringMatching(/limit of 30 seconds/) })
})

test('a precompile that fails uses all the gas that it was given, as on the node', async () => {
  await lab.chain.rpc('anvil_setCode', STRANGER, '0x5f5f60015f6008622dc6c0fa00')
  await lab.chain.rpc('evm_mine')
  const call = transaction(STRANGER, '0x', 0n, { gas: hex(4_000_000) })
  const [local, node] = [await lab.review('local-evm', call), await lab.review('eth_simulateV1', call)]
  expect(local.evidence.simulation.outcomes[0].gasUsed).toBe(node.evidence.simulation.outcomes[0].gasUsed)
})

test.each(Object.entries(LIMITS))('the manual states the limit on %s', (name, limit) => {
  const row = readFileSync('docs/architecture.md', 'utf8').match(new RegExp(`\\| \`${name}\` +\\| ([\\d,]+)`))
  expect(row?.[1]).toBe(limit.toLocaleString('en-US'))
})

test('a recording with too many logs is refused by name', async () => {
  const logs = Array(LIMITS.traceEntries + 1).fill({ address: STRANGER, topics: [], data: '0x' })
  const { verdict } = await lab.reviewer([]).explain({ chainId: 1, transaction: payment.params[0], logs })
  expect(verdict).toMatchObject({ decision: 'REJECT', headline: expect.stringMatching(/limit of 50,?000 entries/) })
})
