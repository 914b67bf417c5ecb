import { concat, zeroHash } from 'viem'
import { expect, test } from 'vitest'
import {
  calldata,
  DAI,
  ether,
  FRIEND,
  MAX,
  THIEF,
  USDC,
  USER,
  usdc,
  V3_ROUTER,
  V3_ROUTER_02,
  WETH,
  ZERO,
} from '../../../e2e/support/addresses'
import { callTo, payCall, sellOnV3, transaction } from '../../../e2e/support/requests'
import { DEADLINE, read, UNREAD } from '../../../test/support/terms'

const [SIGNER, ROUTER] = ['1', '2'].map((digit) => `0x${digit.padStart(40, '0')}`)
const FEE = '0x0001f4'
const FORWARDS = concat([USDC, FEE, DAI, FEE, WETH])
const BACKWARDS = concat([WETH, FEE, DAI, FEE, USDC])
const [COST, GAIN] = [usdc(3000), ether(1)]
const EXACT_IN = { pay: [{ asset: USDC, amount: COST }], get: [{ asset: WETH, limit: GAIN }] }
const EXACT_OUT = { pay: [{ asset: USDC, limit: COST }], get: [{ asset: WETH, amount: GAIN }] }

const single = (side, tokenIn, tokenOut, to, amount, limit) =>
  calldata(`exact${side}Single((address,address,uint24,address,uint256,uint256,uint160))`, [
    tokenIn,
    tokenOut,
    500,
    to,
    amount,
    limit,
    0n,
  ])
const timedSingle = (side, to, amount, limit) =>
  calldata(`exact${side}Single((address,address,uint24,address,uint256,uint256,uint256,uint160))`, [
    USDC,
    WETH,
    500,
    to,
    DEADLINE,
    amount,
    limit,
    0n,
  ])
const routed = (side, ...fields) => calldata(`exact${side}((bytes,address,uint256,uint256))`, fields)
const timedRouted = (side, path, to, ...amounts) =>
  calldata(`exact${side}((bytes,address,uint256,uint256,uint256))`, [path, to, DEADLINE, ...amounts])
const onV2 = (name, to, ...amounts) =>
  calldata(`${name}(uint256,uint256,address[],address)`, ...amounts, [USDC, WETH], to)
const sell = (to) => single('Input', USDC, WETH, to, COST, GAIN)
const multicall = (steps, value = 0n) =>
  read(payCall(value, V3_ROUTER_02, 'multicall(uint256,bytes[])', DEADLINE, steps))

test.each([
  ['exactInputSingle', V3_ROUTER_02, sell, EXACT_IN],
  ['exactOutputSingle', V3_ROUTER_02, (to) => single('Output', USDC, WETH, to, GAIN, COST), EXACT_OUT],
  ['exactInput', V3_ROUTER_02, (to) => routed('Input', FORWARDS, to, COST, GAIN), EXACT_IN],
  ['exactOutput', V3_ROUTER_02, (to) => routed('Output', BACKWARDS, to, GAIN, COST), EXACT_OUT],
  ['swapExactTokensForTokens', V3_ROUTER_02, (to) => onV2('swapExactTokensForTokens', to, COST, GAIN), EXACT_IN],
  ['swapTokensForExactTokens', V3_ROUTER_02, (to) => onV2('swapTokensForExactTokens', to, GAIN, COST), EXACT_OUT],
  [
    'the first exactInputSingle',
    V3_ROUTER,
    (to) => timedSingle('Input', to, COST, GAIN),
    { ...EXACT_IN, deadline: DEADLINE },
  ],
  [
    'the first exactOutputSingle',
    V3_ROUTER,
    (to) => timedSingle('Output', to, GAIN, COST),
    { ...EXACT_OUT, deadline: DEADLINE },
  ],
  [
    'the first exactInput',
    V3_ROUTER,
    (to) => timedRouted('Input', FORWARDS, to, COST, GAIN),
    { ...EXACT_IN, deadline: DEADLINE },
  ],
  [
    'the first exactOutput',
    V3_ROUTER,
    (to) => timedRouted('Output', BACKWARDS, to, GAIN, COST),
    { ...EXACT_OUT, deadline: DEADLINE },
  ],
])('%s fixes one side and bounds the other, for whoever it names', (_, router, build, terms) => {
  expect(read(transaction(router, build(USER))).actions).toMatchObject([
    { operation: 'swap', ...terms, recipient: undefined },
  ])
  expect(read(transaction(router, build(THIEF))).actions).toMatchObject([{ ...terms, recipient: THIEF }])
})

test('an unwrap turns the proceeds into the coin, for whoever it names', () => {
  const sellFor = (to) => read(sellOnV3({ amount: COST, least: GAIN, to, deadline: DEADLINE })).actions
  const swap = { pay: EXACT_IN.pay, get: [{ asset: 'native', limit: GAIN }], deadline: DEADLINE }
  expect(sellFor(USER)).toMatchObject([{ ...swap, recipient: undefined }])
  expect(sellFor(THIEF)).toMatchObject([{ ...swap, recipient: THIEF }])
})

test('on the first router, the zero address keeps the proceeds for the next step', () => {
  const steps = [timedSingle('Input', ZERO, COST, GAIN), calldata('unwrapWETH9(uint256,address)', GAIN, USER)]
  expect(read(callTo(V3_ROUTER, 'multicall(bytes[])', steps)).actions).toMatchObject([
    { get: [{ asset: 'native', limit: GAIN }], recipient: undefined },
  ])
})

test.each([
  ['address 1 is the signer', [sell(SIGNER)], { ...EXACT_IN, recipient: undefined }],
  ['a split route adds up', [sell(USER), sell(USER)], { pay: [{ amount: usdc(6000) }], get: [{ limit: ether(2) }] }],
  [
    'an amount of zero trades on what the router holds',
    [single('Input', USDC, DAI, ROUTER, COST, 0n), single('Input', DAI, WETH, USER, 0n, GAIN)],
    { ...EXACT_IN, recipient: undefined },
  ],
  [
    "a sweep's minimum is guaranteed too",
    [sell(ROUTER), calldata('sweepToken(address,uint256)', WETH, ether(1.1))],
    { get: [{ asset: WETH, limit: ether(1.1) }], recipient: undefined },
  ],
  [
    'a sweep can pay a stranger',
    [sell(ROUTER), calldata('sweepToken(address,uint256,address)', WETH, 0n, THIEF)],
    { ...EXACT_IN, recipient: THIEF },
  ],
  [
    "a sweep's fee comes out of the minimum",
    [sell(ROUTER), calldata('sweepTokenWithFee(address,uint256,uint256,address)', WETH, GAIN, 100n, FRIEND)],
    { get: [{ asset: WETH, limit: ether(0.99) }], fees: [{ to: FRIEND, bps: 100n }], recipient: undefined },
  ],
  [
    "an unwrap's fee comes out of the minimum",
    [sell(ROUTER), calldata('unwrapWETH9WithFee(uint256,address,uint256,address)', GAIN, USER, 25n, FRIEND)],
    { get: [{ asset: 'native', limit: ether(0.9975) }], fees: [{ to: FRIEND, bps: 25n }], recipient: undefined },
  ],
  ["proceeds left in the router are not the signer's", [sell(ROUTER)], { recipient: V3_ROUTER_02 }],
])('%s', (_, steps, swap) => {
  expect(multicall(steps).actions).toMatchObject([{ operation: 'swap', ...swap }])
})

test.each([
  [
    'an exact input',
    [single('Input', WETH, USDC, USER, ether(1), usdc(3000))],
    { amount: ether(1) },
    { limit: usdc(3000) },
  ],
  [
    'an exact output',
    [single('Output', WETH, USDC, USER, usdc(3000), ether(1)), calldata('refundETH()')],
    { limit: ether(1) },
    { amount: usdc(3000) },
  ],
])('the coin that comes with %s pays in place of WETH', (_, steps, paid, got) => {
  expect(multicall(steps, ether(1)).actions).toMatchObject([
    { pay: [{ asset: 'native', ...paid }], get: [{ asset: USDC, ...got }] },
  ])
})

test.each([
  ['selfPermit', 500n],
  ['selfPermitAllowed', MAX],
])('%s approves the router', (name, amount) => {
  const permit = calldata(
    `${name}(address,uint256,uint256,uint8,bytes32,bytes32)`,
    USDC,
    500n,
    DEADLINE,
    27,
    zeroHash,
    zeroHash,
  )
  expect(multicall([permit, sell(USER)]).actions).toMatchObject([
    { grant: { token: USDC, owner: USER, spender: V3_ROUTER_02, amount } },
    EXACT_IN,
  ])
})

test('a pull and a sweep with no swap are a payment', () => {
  const steps = [
    calldata('pull(address,uint256)', USDC, COST),
    calldata('sweepToken(address,uint256,address)', USDC, 0n, THIEF),
  ]
  expect(multicall(steps).actions).toMatchObject([{ operation: 'send', pay: EXACT_IN.pay, recipient: THIEF }])
})

test.each([
  ['an unknown step', [sell(USER), calldata('callPositionManager(bytes)', '0x')]],
  ['a path with no fee', [routed('Input', concat([USDC, WETH]), USER, COST, GAIN)]],
])('%s leaves the whole call unread', (_, steps) => {
  expect(multicall(steps)).toMatchObject({ ...UNREAD, garbled: true })
})
