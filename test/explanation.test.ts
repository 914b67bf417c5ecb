import { afterAll, expect, test } from 'vitest'
import { plantErrors } from '../bench/explain/planted'
import { IN_ROUTER, routed, sell } from '../bench/safety/steps'
import { seeded } from '../bench/support/report'
import * as at from '../e2e/support/addresses'
import { calldata, DAI, ether, FRIEND, STRANGER, USDC, USER, usdc } from '../e2e/support/addresses'
import { approve, startChain } from '../e2e/support/chain'
import * as ask from '../e2e/support/requests'
import { createReviewer } from '../src'
import { sceneOf } from '../src/analysis/scene'

const chain = await startChain()
afterAll(() => chain.stop())
for (const spender of [at.CUSDC, STRANGER]) await approve(chain, USER, USDC, spender)
await chain.send(USER, at.CUSDC, calldata('mint(uint256)', usdc(500)))

const reviewer = createReviewer({ offline: true, rpc: { 1: chain.url } })
const review = (request) => reviewer.review({ ...request, chainId: 1 })
const withFee = routed(
  0n,
  sell(usdc(300), ether(0.0995), IN_ROUTER),
  calldata('unwrapWETH9WithFee(uint256,address,uint256,address)', ether(0.0995), USER, 25n, FRIEND),
)

// The Compound market and the unknown app are test doubles.
test.each([
  [
    'a payment',
    ask.transfer(USDC, FRIEND, usdc(10)),
    ['direct_transfer'],
    /^You send 10 USDC to the address ending in 79C8\.$/,
  ],
  [
    'a swap with a fee',
    withFee,
    ['swap_in', 'swap_out', 'fee'],
    /^You swap 300 USDC for about 0\.0997 ETH on Uniswap\..* fees /,
  ],
  ['a deposit', ask.callTo(at.CUSDC, 'mint(uint256)', usdc(50)), ['deposit'], /^You deposit 50 USDC into Compound/],
  ['a withdrawal', ask.callTo(at.CUSDC, 'redeemUnderlying(uint256)', usdc(50)), ['withdraw'], /50 USDC from Compound/],
  ['a loan', ask.callTo(at.CUSDC, 'borrow(uint256)', usdc(50)), ['borrow'], /^You borrow 50 USDC/],
  [
    'a stake at an unknown app',
    ask.callTo(STRANGER, 'stake(address,uint256)', USDC, usdc(50)),
    ['deposit'],
    /^You stake 50 USDC/,
  ],
  [
    'a reward at an unknown app',
    ask.callTo(STRANGER, 'claim(address,uint256)', DAI, ether(4)),
    ['reward'],
    /^You claim 4 DAI/,
  ],
])('%s is told in plain words, with one note a transfer', async (_, request, types, summary) => {
  const { explanation, effects } = await review(request)
  expect(explanation.summary).toMatch(summary)
  expect(explanation.flows.map(({ actionType }) => actionType)).toEqual(expect.arrayContaining(types))
  expect(explanation.flows.map(({ ref }) => ref)).toEqual(effects.transfers.map(({ ref }) => ref))
  expect(explanation.sentences.filter(({ sources }) => sources.length === 0)).toEqual([])
  expect(explanation.audit).toEqual([])
})

test('the Auditor catches each kind of planted error', async () => {
  const { evidence, policy } = await review(withFee)
  const plants = plantErrors(sceneOf(evidence, policy), seeded(1))
  expect(plants.length).toBeGreaterThan(4)
  expect(plants.filter(({ caught }) => !caught)).toEqual([])
})
