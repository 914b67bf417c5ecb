// No part of an intent is let go unseen: not in reading it, and not by "I meant this".
import { afterAll, expect, test } from 'vitest'
import { ether, FRIEND, THIEF, USDC, USER, usdc } from '../e2e/support/addresses'
import { startChain } from '../e2e/support/chain'
import * as ask from '../e2e/support/requests'
import { sceneOf } from '../src/analysis/scene'
import { createReviewer } from '../src/index'
import { restatement } from '../src/review/remedies'
import { stepsDoneBy } from '../src/review/standing-intent'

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

const toAlice = (amount) => ask.transaction(FRIEND, '0x', ether(amount))
const swapTo = (to) => ask.sellForEth({ amount: usdc(100), least: ether(0.0331), to })

test.each([
  ['swap 100 USDC for ETH and send it to alice', toAlice(4), /^Look first.*Check that 4 ETH/],
  ['approve 100 usdc for uniswap and swap it for eth', swap(1500, 0.99), /^Stop.*at most 100 USDC/],
  ['approve 100 usdc for uniswap and swap it for eth', swap(100, 0.995), /^This does what you meant/],
  ['send 25 usdc to Bob', ask.transfer(USDC, FRIEND, usdc(25)), /"Bob" is not one of your contacts/],
  ['pay Ben 25 usdc', ask.transfer(USDC, FRIEND, usdc(25)), /"Ben" is not one of your contacts/],
  ['swap 100 usdc for eth to my own wallet', swapTo(FRIEND), /goes to you, but this goes to Alice/],
  ['swap 100 usdc for eth', swapTo(FRIEND), /^Look first.*goes to Alice, whom you did not name/],
  ['swap 100 usdc for eth', ask.approval(USDC, FRIEND, usdc(1500)), /^Stop.*no app needs/],
  ['approve 1500 usdc to alice', ask.approval(USDC, FRIEND, usdc(1500)), /^This does what you meant/],
  ['swap 100 usdc for eth, keep it in my wallet', swapTo(FRIEND), /goes to you, but this goes to Alice/],
  ['swap 100 usdc for eth to my own wallet', swapTo(USER), /^This does what you meant/],
  ['swap 100 USDC for ETH and send it to me', swapTo(USER), /^This does what you meant/],
  ['swap 100 USDC for ETH and send it to me', toAlice(5), /^Stop. You meant to swap/],
  ['send 25 usdc to myself', ask.transfer(USDC, THIEF, usdc(25)), /goes to you, but this goes to 0x3c44/],
  ['swap 100 usdc for eth max slippage 10%', swap(100, 0.95), /in place of your standing limit of 1%/],
])('no word of %j is dropped (%#)', async (intent, call, headline) => {
  expect((await review(call, intent)).verdict.headline).toMatch(headline)
})

test('what a batch passes on is held against what it brings', async () => {
  const hasNotice = async (amount) => {
    const { verdict } = await review(
      ask.batch(swapTo(USER), toAlice(amount)),
      'swap 100 USDC for ETH and send it to alice',
    )
    return Boolean(verdict.nodes.find(({ id }) => id === 'amount_matching').notice)
  }
  expect([await hasNotice(0.0331), await hasNotice(4)]).toEqual([false, true])
})

test('a site’s own login text does the step of signing in, and no other', async () => {
  const login = ask.personalSign('Log in to Example. Nonce: 5')
  expect(stepsDoneBy(await review(login, 'log in, then swap 100 USDC for ETH'))).toEqual([0])
})

test('a payment that the account cannot cover is not said to cost a fee', async () => {
  expect((await review(toAlice(1e6))).explanation.summary).toMatch(/does not hold enough, so nothing moves\.$/)
})
