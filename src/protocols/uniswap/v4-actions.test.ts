import { concat, encodeAbiParameters, parseAbiParameters } from 'viem'
import { expect, test } from 'vitest'
import {
  DAI,
  ether,
  FRIEND,
  MAX,
  THIEF,
  UNIVERSAL_ROUTER,
  USDC,
  USER,
  usdc,
  WETH,
  ZERO,
} from '../../../e2e/support/addresses'
import { payCall } from '../../../e2e/support/requests'
import { read, UNREAD } from '../../../test/support/terms'

const ROUTER_1_2 = '0x3fc91a3afd70395cd496c647d5a6cc9d4b2b7fad'
const ROUTER_2_1_1 = '0x4c82d1fbfe28c977cbb58d8c7ff8fcf9f70a2cca'
const SIGNER = `0x${'1'.padStart(40, '0')}`
const V4_SWAP = '0x10'
/** As an amount: the whole debt or credit. */
const OPEN = 0n
const [KEY, HOPS] = ['(address,address,uint24,int24,address)', '(address,uint24,int24,address,bytes)[]']
const [COST, GAIN] = [usdc(3000), ether(1)]
const EXACT_IN = { pay: [{ asset: USDC, amount: COST }], get: [{ asset: WETH, limit: GAIN }] }
const EXACT_OUT = { pay: [{ asset: USDC, limit: COST }], get: [{ asset: WETH, amount: GAIN }] }

const encode = (types, ...values) => encodeAbiParameters(parseAbiParameters(types), values)
const action =
  (code, types) =>
  (...values) => [code, encode(types, ...values)]
const swapAction =
  (code, types) =>
  (...fields) => [code, encode(`(${types})`, fields)]
const [inSingle, outSingle] = ['0x06', '0x08'].map((code) => swapAction(code, `${KEY},bool,uint128,uint128,bytes`))
const [inRouted, outRouted] = ['0x07', '0x09'].map((code) => swapAction(code, `address,${HOPS},uint128,uint128`))
const settle = action('0x0b', 'address,uint256,bool')
const [settleAll, takeAll] = ['0x0c', '0x0f'].map((code) => action(code, 'address,uint256'))
const [take, takePortion] = ['0x0e', '0x10'].map((code) => action(code, 'address,address,uint256'))
const pool = (first, second) => [first, second, 500, 10, ZERO]
const hops = (...tokens) => tokens.map((token) => [token, 500, 10, ZERO, '0x'])

function run(actions, { value = 0n, router = UNIVERSAL_ROUTER } = {}) {
  const plan = encode(
    'bytes,bytes[]',
    concat(actions.map(([code]) => code)),
    actions.map(([, input]) => input),
  )
  return read(payCall(value, router, 'execute(bytes,bytes[])', V4_SWAP, [plan]))
}
const sell = inSingle(pool(USDC, WETH), true, COST, GAIN, '0x')
const payUp = settleAll(USDC, MAX)

test.each([
  ['an exact input', sell, EXACT_IN, UNIVERSAL_ROUTER],
  ['an exact output', outSingle(pool(USDC, WETH), true, GAIN, COST, '0x'), EXACT_OUT, UNIVERSAL_ROUTER],
  ['a routed exact input', inRouted(USDC, hops(DAI, WETH), COST, GAIN), EXACT_IN, UNIVERSAL_ROUTER],
  ['a routed exact output', outRouted(WETH, hops(USDC, DAI), GAIN, COST), EXACT_OUT, UNIVERSAL_ROUTER],
  [
    'an exact input with a hop price',
    swapAction('0x06', `${KEY},bool,uint128,uint128,uint256,bytes`)(pool(USDC, WETH), true, COST, GAIN, 5n, '0x'),
    EXACT_IN,
    ROUTER_2_1_1,
  ],
  [
    'a routed exact input with hop prices',
    swapAction('0x07', `address,${HOPS},uint256[],uint128,uint128`)(USDC, hops(DAI, WETH), [5n, 6n], COST, GAIN),
    EXACT_IN,
    ROUTER_2_1_1,
  ],
])('%s fixes one side and bounds the other, for whoever takes it', (_, swap, terms, router) => {
  const takenBy = (last) => run([swap, payUp, last], { router }).actions
  expect(takenBy(takeAll(WETH, 0n))).toMatchObject([{ operation: 'swap', ...terms, recipient: undefined }])
  expect(takenBy(take(WETH, THIEF, OPEN))).toMatchObject([{ ...terms, recipient: THIEF }])
})

test.each([
  ['its own address', USER],
  ['address 1', SIGNER],
])('the signer can take by %s', (_, to) => {
  expect(run([sell, settle(USDC, OPEN, true), take(WETH, to, OPEN)]).actions).toMatchObject([
    { ...EXACT_IN, recipient: undefined },
  ])
})

test.each([
  [
    'what is settled first is the input of an open swap',
    [settle(USDC, COST, true), inSingle(pool(USDC, WETH), true, OPEN, GAIN, '0x'), takeAll(WETH, 0n)],
    EXACT_IN,
  ],
  ["the taker's minimum is guaranteed too", [sell, payUp, takeAll(WETH, ether(1.1))], { get: [{ limit: ether(1.1) }] }],
  [
    "the settler's maximum caps the cost too",
    [outSingle(pool(USDC, WETH), true, GAIN, COST, '0x'), settleAll(USDC, usdc(2900)), takeAll(WETH, 0n)],
    { pay: [{ limit: usdc(2900) }] },
  ],
  [
    'the zero address is the coin, and a pool trades both ways',
    [inSingle(pool(ZERO, USDC), false, COST, GAIN, '0x'), payUp, takeAll(ZERO, 0n)],
    { pay: EXACT_IN.pay, get: [{ asset: 'native', limit: GAIN }] },
  ],
  [
    'a small portion is a fee',
    [sell, payUp, takePortion(WETH, FRIEND, 25n), takeAll(WETH, 0n)],
    { get: [{ limit: ether(0.9975) }], fees: [{ to: FRIEND, bps: 25n }], recipient: undefined },
  ],
  [
    'a large portion is a payment',
    [sell, payUp, takePortion(WETH, THIEF, 9000n), takeAll(WETH, 0n)],
    { get: [{ limit: ether(0.1), to: undefined }, { to: THIEF }], fees: [], recipient: THIEF },
  ],
])('%s', (_, actions, swap) => {
  expect(run(actions).actions).toMatchObject([{ operation: 'swap', ...swap }])
})

test('the coin that comes with the call is paid once', () => {
  const actions = [
    inSingle(pool(ZERO, USDC), true, ether(1), usdc(3000), '0x'),
    settleAll(ZERO, ether(1)),
    takeAll(USDC, 0n),
  ]
  expect(run(actions, { value: ether(1) }).actions).toMatchObject([
    { pay: [{ asset: 'native', amount: ether(1) }], get: [{ asset: USDC, limit: usdc(3000) }] },
  ])
})

test('to settle and take with no swap is a payment', () => {
  expect(run([settle(USDC, COST, true), take(USDC, THIEF, OPEN)]).actions).toMatchObject([
    { operation: 'send', pay: EXACT_IN.pay, recipient: THIEF },
  ])
})

test.each([
  ['an unknown action', [sell, payUp, ['0x7f', '0x']], UNIVERSAL_ROUTER],
  ['an empty route', [inRouted(USDC, [], COST, GAIN)], UNIVERSAL_ROUTER],
  ['an action with no input', [sell, ['0x0c', '0x']], UNIVERSAL_ROUTER],
  ['a plan for a router older than V4', [sell, payUp, takeAll(WETH, 0n)], ROUTER_1_2],
])('%s leaves the call unread', (_, actions, router) => {
  expect(run(actions, { router })).toMatchObject({ ...UNREAD, garbled: true })
})
