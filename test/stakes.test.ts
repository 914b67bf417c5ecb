import { afterAll, expect, test } from 'vitest'
import * as step from '../bench/safety/steps'
import { startSafetyWorld } from '../bench/safety/world'
import { DAI, ether, FRIEND, PERMIT2, STRANGER, THIEF, USDC, usdc, WETH } from '../e2e/support/addresses'
import * as ask from '../e2e/support/requests'
import { createReviewer } from '../src'
import { checkOf } from './support/routes'

const { chain, contracts, review } = await startSafetyWorld()
afterAll(() => chain.stop())

const grounds = ({ stakes }) => stakes.map(({ kind, ground }) => `${kind} ${ground}`)

test.each([
  ['assets return', ask.sellForEth({ amount: usdc(300), least: ether(0.099) })],
  ['assets payment', ask.transfer(USDC, FRIEND, usdc(500))],
  ['assets null', ask.payCall(ether(1), STRANGER, 'zz()')],
  ['assets small', ask.payCall(ether(0.0001), STRANGER, 'zz()')],
  ['right spender', ask.approval(USDC, PERMIT2)],
  ['right null', ask.approval(USDC, STRANGER, usdc(5))],
  ['named noPower', ask.callTo(contracts.books, 'vote(address)', FRIEND)],
  ['named null', ask.callTo(contracts.books, 'appoint(address,bool)', THIEF, true)],
  ['session ownSite', ask.signIn('app.example')],
  ['session null', ask.signIn('bank.example')],
])('the receipt lists the stake and its ground: %s', async (wanted, request) => {
  expect(grounds(await review(request))).toEqual([wanted])
})

test('the largest stake comes first', async () => {
  const { stakes } = await review(
    ask.batch(ask.transfer(DAI, FRIEND, ether(30)), ask.transfer(USDC, FRIEND, usdc(900))),
  )
  expect(stakes.map(({ text }) => /[\d,]+ [A-Z]+/.exec(text)[0])).toEqual(['900 USDC', '30 DAI'])
})

test('a ground clears only its own stake', async () => {
  const receipt = await review(
    ask.batch(ask.payCall(ether(1), WETH, 'deposit()'), ask.payCall(ether(8), STRANGER, 'zz()')),
  )
  expect(grounds(receipt)).toEqual(['assets null', 'assets return'])
  expect(receipt.verdict.primaryNode).toBe('unexplained_outflow')
})

test('a contact is a ground', async () => {
  const reviewer = createReviewer({
    offline: true,
    rpc: { 1: chain.url },
    contacts: [{ name: 'Ann', address: FRIEND }],
  })
  const receipt = await reviewer.review({
    ...ask.callTo(contracts.books, 'appoint(address,bool)', FRIEND, true),
    chainId: 1,
  })
  expect(grounds(receipt)).toEqual(['named contact'])
  expect(receipt.verdict.level).toBe('clear')
})

test('coin that comes back only in the preview is a notice', async () => {
  const { verdict } = await review(ask.payCall(ether(9), contracts.twoFaced, 'byStorage()'))
  expect(verdict.level).toBe('caution')
  expect(verdict.headline).toContain('comes back in the preview')
})

test('a revoke that burns millions of gas is a notice', async () => {
  const receipt = await review(ask.approval(contracts.greedy, THIEF, 0n))
  expect(checkOf(receipt, 'execution_result').notice).toMatch(/burns 4,\d{3},\d{3} gas/)
})

test('coin sent with a call is told, with no node and with no contract', async () => {
  const request = { ...ask.payCall(ether(1), THIEF, 'run()'), chainId: 1 }
  expect((await createReviewer({ offline: true }).review(request)).explanation.summary).toContain('1 ETH')
  expect(checkOf(await review(request), 'execution_result').reason).toContain('keeps your 1 ETH')
})

test('too little coin for a payment says what is short', async () => {
  const { verdict } = await review(ask.transaction(FRIEND, '0x', ether(12)))
  expect(verdict.level).toBe('risky')
  expect(verdict.headline).toMatch(/2(\.0\d*)? ETH short/)
})

test('what the limit on reads leaves out is not cleared', async () => {
  const { verdict } = await review(ask.permit2Allowance(PERMIT2, step.addresses(140), 1n))
  expect(verdict.level).toBe('unverified')
  expect(verdict.headline).toContain('limit of 128')
})

test('a label past its limit is not cleared', async () => {
  const { verdict } = await review(step.clicked('x'.repeat(2001), ask.transfer(USDC, FRIEND, usdc(5))))
  expect(verdict.level).toBe('unverified')
})

test('a long list of payments keeps its largest rows, and counts the rest', async () => {
  const payees = step.addresses(70)
  const { display } = await review(
    ask.batch(...payees.map((to, index) => ask.transfer(USDC, to, usdc(index === 69 ? 400 : 1)))),
  )
  expect(JSON.stringify(display.leaves[0])).toMatch(/4(00|69) USDC/)
  expect(display.leaves.length).toBeLessThanOrEqual(51)
})
