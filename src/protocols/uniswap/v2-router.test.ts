import { zeroHash } from 'viem'
import { expect, test } from 'vitest'
import { DAI, ether, STRANGER, THIEF, USDC, USER, usdc, V2_ROUTER, WETH } from '../../../e2e/support/addresses'
import { callTo, payCall, sellForEth } from '../../../e2e/support/requests'
import { DEADLINE, read, UNREAD } from '../../../test/support/terms'

const SUSHI_ROUTER = '0xd9e1ce17f2641f24ae83637ab66a2cca9c378b9f'
const TAXED = 'SupportingFeeOnTransferTokens'
const PERMIT = [false, 27, zeroHash, zeroHash]

const tokenSwap = (name, first, second, path) => (to) =>
  callTo(V2_ROUTER, `${name}(uint256,uint256,address[],address,uint256)`, first, second, path, to, DEADLINE)
const coinSwap =
  (name, path = [WETH, USDC]) =>
  (to) =>
    payCall(ether(1), V2_ROUTER, `${name}(uint256,address[],address,uint256)`, usdc(3000), path, to, DEADLINE)
const exactly = (asset, amount) => ({ asset, amount })
const bounded = (asset, limit) => ({ asset, limit })

test.each([
  ...['', TAXED].flatMap((taxed) => [
    [
      `swapExactTokensForTokens${taxed}`,
      (name) => tokenSwap(name, usdc(3000), ether(2990), [USDC, WETH, DAI]),
      exactly(USDC, usdc(3000)),
      bounded(DAI, ether(2990)),
    ],
    [
      `swapExactTokensForETH${taxed}`,
      (name) => tokenSwap(name, usdc(3000), ether(1), [USDC, WETH]),
      exactly(USDC, usdc(3000)),
      bounded('native', ether(1)),
    ],
    [`swapExactETHForTokens${taxed}`, coinSwap, exactly('native', ether(1)), bounded(USDC, usdc(3000))],
  ]),
  [
    'swapTokensForExactTokens',
    (name) => tokenSwap(name, ether(2990), usdc(3000), [USDC, WETH, DAI]),
    bounded(USDC, usdc(3000)),
    exactly(DAI, ether(2990)),
  ],
  [
    'swapTokensForExactETH',
    (name) => tokenSwap(name, ether(1), usdc(3000), [USDC, WETH]),
    bounded(USDC, usdc(3000)),
    exactly('native', ether(1)),
  ],
  ['swapETHForExactTokens', coinSwap, bounded('native', ether(1)), exactly(USDC, usdc(3000))],
])('%s fixes one side and bounds the other, for whoever it names', (name, builder, paid, got) => {
  const swap = (to) => ({
    faults: [],
    actions: [{ operation: 'swap', pay: [paid], get: [{ ...got, to }], recipient: to, deadline: DEADLINE }],
  })
  expect(read(builder(name)(USER))).toMatchObject(swap(undefined))
  expect(read(builder(name)(THIEF))).toMatchObject(swap(THIEF))
})

test.each([
  ['start', coinSwap('swapExactETHForTokens', [DAI, USDC])],
  ['end', tokenSwap('swapExactTokensForETH', 1n, 1n, [USDC, DAI])],
])("a coin's route that does not %s at WETH is a fault", (_, build) => {
  expect(read(build(USER)).faults).toEqual([expect.stringMatching(/trades ETH/)])
})

test.each([
  ['addLiquidity', 'addLiquidity', [USDC, DAI], [4n, 3n, 2n, 1n], []],
  ['addLiquidityETH', 'addLiquidity', [USDC], [3n, 2n, 1n], []],
  ['removeLiquidity', 'removeLiquidity', [USDC, DAI], [3n, 2n, 1n], []],
  ['removeLiquidityETH', 'removeLiquidity', [USDC], [3n, 2n, 1n], []],
  [`removeLiquidityETH${TAXED}`, 'removeLiquidity', [USDC], [3n, 2n, 1n], []],
  ['removeLiquidityWithPermit', 'removeLiquidity', [USDC, DAI], [3n, 2n, 1n], PERMIT],
  ['removeLiquidityETHWithPermit', 'removeLiquidity', [USDC], [3n, 2n, 1n], PERMIT],
  [`removeLiquidityETHWithPermit${TAXED}`, 'removeLiquidity', [USDC], [3n, 2n, 1n], PERMIT],
])('%s is for whoever it names', (name, operation, tokens, amounts, permit) => {
  const types = `${'address,'.repeat(tokens.length)}${'uint256,'.repeat(amounts.length)}address,uint256`
  const signature = `${name}(${types}${permit.length > 0 ? ',bool,uint8,bytes32,bytes32' : ''})`
  const actionsFor = (to) => read(callTo(V2_ROUTER, signature, ...tokens, ...amounts, to, DEADLINE, ...permit)).actions
  expect(actionsFor(USER)).toMatchObject([{ operation, outline: true, recipient: undefined, deadline: DEADLINE }])
  expect(actionsFor(THIEF)).toMatchObject([{ operation, recipient: THIEF }])
})

test('a known fork is read alike, and an unknown router is not read', () => {
  const sellOn = (router) => read(sellForEth({ amount: usdc(3000), least: ether(1), router }))
  expect(sellOn(SUSHI_ROUTER).actions).toMatchObject([
    { pay: [exactly(USDC, usdc(3000))], get: [bounded('native', ether(1))] },
  ])
  expect(sellOn(STRANGER)).toMatchObject(UNREAD)
})

test.each([
  ['no token', []],
  ['one token', [USDC]],
])('a route of %s stays unread', (_, path) => {
  expect(read(tokenSwap('swapExactTokensForTokens', 1n, 1n, path)(USER))).toMatchObject({ ...UNREAD, garbled: true })
})
