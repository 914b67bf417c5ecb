import { expect, test } from 'vitest'
import { ether, FRIEND, THIEF, USDC, USER, usdc, WETH, ZERO } from '../../../e2e/support/addresses'
import { PERMIT2_DOMAIN, permit2Pull, typedData } from '../../../e2e/support/requests'
import { DEADLINE, read } from '../../../test/support/terms'

const DUTCH_REACTOR = '0x6000da47483062a0d734ba3dc7576ce6a0b645c4'
const V2_REACTOR = '0x00000011f84b9aa48e5f8aa8b9897600006289be'
const V3_REACTOR = '0x0000000015757c461808ea25eb309638b62681cf'
const PRIORITY_REACTOR_ON_BASE = '0x000000001ec5656dcdb24d90dfa42742738de729'
const COST = usdc(3000)
const DUTCH_OUTPUT = 'DutchOutput(address token,uint256 startAmount,uint256 endAmount,address recipient)'

/** The witnesses here keep only the fields that set the price. */
const witnessed = (spender, structs, witness, chainId = 1) =>
  read(
    typedData(
      { ...PERMIT2_DOMAIN, chainId },
      [
        `PermitWitnessTransferFrom(TokenPermissions permitted,address spender,uint256 nonce,uint256 deadline,${structs[0].split('(')[0]} witness)`,
        'TokenPermissions(address token,uint256 amount)',
        ...structs,
      ],
      { permitted: { token: USDC, amount: COST }, spender, nonce: 0, deadline: DEADLINE, witness },
    ),
    chainId,
  ).actions

const output = (recipient, least = ether(1), token = WETH) => ({
  token,
  startAmount: least * 2n,
  endAmount: least,
  recipient,
})
const dutch = (outputs, { inputStartAmount = COST, spender = DUTCH_REACTOR } = {}) =>
  witnessed(
    spender,
    ['ExclusiveDutchOrder(uint256 inputStartAmount,uint256 inputEndAmount,DutchOutput[] outputs)', DUTCH_OUTPUT],
    { inputStartAmount, inputEndAmount: COST, outputs },
  )
const dutchV2 = (to) =>
  witnessed(
    V2_REACTOR,
    ['V2DutchOrder(uint256 baseInputStartAmount,uint256 baseInputEndAmount,DutchOutput[] baseOutputs)', DUTCH_OUTPUT],
    { baseInputStartAmount: COST, baseInputEndAmount: COST, baseOutputs: [output(to)] },
  )
const dutchV3 = (recipient) =>
  witnessed(
    V3_REACTOR,
    [
      'V3DutchOrder(V3DutchOutput[] baseOutputs)',
      'V3DutchOutput(address token,uint256 startAmount,address recipient,uint256 minAmount)',
    ],
    { baseOutputs: [{ token: WETH, startAmount: ether(2), recipient, minAmount: ether(1) }] },
  )
const priority = (recipient) =>
  witnessed(
    PRIORITY_REACTOR_ON_BASE,
    [
      'PriorityOrder(PriorityOutput[] outputs)',
      'PriorityOutput(address token,uint256 amount,uint256 mpsPerPriorityFeeWei,address recipient)',
    ],
    { outputs: [{ token: WETH, amount: ether(1), mpsPerPriorityFeeWei: 1, recipient }] },
    8453,
  )
const pullBy = (spender) => ({ operation: 'approve', grant: { kind: 'pull', token: USDC, spender, amount: COST } })

test.each([
  ['a Dutch order', (to) => dutch([output(to)]), DUTCH_REACTOR],
  ['a V2 order', dutchV2, V2_REACTOR],
  ['a V3 order', dutchV3, V3_REACTOR],
  ['a priority order', priority, PRIORITY_REACTOR_ON_BASE],
])('%s guarantees its lowest output, to whoever it names', (_, actionsFor, reactor) => {
  const swap = (to) => ({
    operation: 'swap',
    pay: [{ asset: USDC, amount: COST }],
    get: [{ asset: WETH, limit: ether(1), to }],
    recipient: to,
    deadline: DEADLINE,
    delivery: { by: 'order' },
    venue: 'UniswapX',
  })
  expect(actionsFor(USER)).toMatchObject([pullBy(reactor), swap(undefined)])
  expect(actionsFor(THIEF)).toMatchObject([pullBy(reactor), swap(THIEF)])
})

test.each([
  [
    'an output of the zero address is the coin',
    [output(USER, ether(1), ZERO)],
    { get: [{ asset: 'native', limit: ether(1) }] },
  ],
  [
    'a small second output is a fee',
    [output(USER, ether(0.9975)), output(FRIEND, ether(0.0025))],
    { get: [{ limit: ether(0.9975) }], fees: [{ to: FRIEND, bps: 25n }], recipient: undefined },
  ],
  [
    'a large second output is a payment',
    [output(USER, ether(0.1)), output(THIEF, ether(0.9))],
    { fees: [], recipient: THIEF },
  ],
  ['an order with no output guarantees nothing', [], { pay: [{ amount: COST }], get: [] }],
])('%s', (_, outputs, swap) => {
  expect(dutch(outputs)[1]).toMatchObject(swap)
})

test('an input that rises costs at most what is permitted', () => {
  const outputs = [{ ...output(USER), startAmount: ether(1) }]
  expect(dutch(outputs, { inputStartAmount: usdc(2900) })[1].pay).toMatchObject([{ asset: USDC, limit: COST }])
})

test.each([
  ['a stranger', THIEF],
  ["another chain's reactor", PRIORITY_REACTOR_ON_BASE],
])('an order for %s to spend is only a pull', (_, spender) => {
  expect(dutch([output(USER)], { spender })).toMatchObject([pullBy(spender)])
})

test('a permit for a reactor with no order is only a pull', () => {
  expect(read(permit2Pull(V2_REACTOR, [{ token: USDC, amount: COST }])).actions).toMatchObject([pullBy(V2_REACTOR)])
})
