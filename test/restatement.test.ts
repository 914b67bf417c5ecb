// What "I meant this" states, and what it shows before it is pressed.
import { afterAll, expect, test } from 'vitest'
import { ether, FRIEND, THIEF, USDC, usdc } from '../e2e/support/addresses'
import { startChain } from '../e2e/support/chain'
import * as ask from '../e2e/support/requests'
import { sceneOf } from '../src/analysis/scene'
import { createReviewer } from '../src/index'
import { restatement } from '../src/review/remedies'

const chain = await startChain()
afterAll(() => chain.stop())
const reviewer = createReviewer({
  rpc: { 1: chain.url },
  offline: true,
  contacts: [{ name: 'Alice', address: FRIEND }],
  limits: { slippageBps: 100 },
})
const review = (call, intent) => reviewer.review({ ...call, chainId: 1, intent })
const swap = (amount, share) => ask.sellForEth({ amount: usdc(amount), least: ether(amount * 0.000332 * share) })

async function offered(call, intent) {
  const receipt = await review(call, intent)
  const offer = restatement({ receipt, scene: sceneOf(receipt.evidence, receipt.policy) })
  return { ...offer, shown: [receipt.verdict.headline, ...offer.others].join(' ') }
}

const twin = `${FRIEND.slice(0, 8)}${'0'.repeat(28)}${FRIEND.slice(-6)}`

test.each([
  ['a stranger', ask.transfer(USDC, THIEF, usdc(26)), 'send 25 usdc to alice', ['26 USDC', 'You said Alice']],
  ['a look-alike', ask.transfer(USDC, twin, usdc(26)), 'send 25 usdc to alice', ['26 USDC', 'looks like Alice']],
  ['ten times the amount', swap(1000, 0.995), 'swap 100 usdc for dai', ['You said DAI', 'takes 1,000 USDC']],
  ['a standing limit', swap(101, 0.6), 'swap 100 usdc for eth', ['101 USDC', 'standing limit is 1%']],
])('a first mismatch does not hide %s', async (_, call, intent, told) => {
  const { shown } = await offered(call, intent)
  for (const words of told) expect(shown).toContain(words)
})

test('accepting an amount leaves the standing limit on slippage in force', async () => {
  const { text } = await offered(swap(101, 0.93), 'swap 100 usdc for eth')
  expect((await review(swap(101, 0.93), text)).verdict.headline).toContain('Your standing limit is 1%')
})

test('the chain that was named is shown back', async () => {
  const { intent } = await review(ask.transfer(USDC, FRIEND, usdc(25)), 'send 25 usdc to alice on base')
  expect(intent.understood).toBe('Send 25 USDC to Alice; on Base.')
})
