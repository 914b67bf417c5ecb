import { expect, test } from 'vitest'
import { calldata, STRANGER, THIEF, USDC, USER, V3_POSITIONS, WETH, ZERO } from '../../../e2e/support/addresses'
import { transaction } from '../../../e2e/support/requests'
import { DEADLINE, read, UNREAD } from '../../../test/support/terms'

const ALL = 2n ** 128n - 1n

const mint = (to) =>
  calldata('mint((address,address,uint24,int24,int24,uint256,uint256,uint256,uint256,address,uint256))', [
    USDC,
    WETH,
    500,
    -10,
    10,
    4n,
    3n,
    2n,
    1n,
    to,
    DEADLINE,
  ])
const increase = calldata('increaseLiquidity((uint256,uint256,uint256,uint256,uint256,uint256))', [
  7n,
  4n,
  3n,
  2n,
  1n,
  DEADLINE,
])
const decrease = calldata('decreaseLiquidity((uint256,uint128,uint256,uint256,uint256))', [7n, 3n, 2n, 1n, DEADLINE])
const collect = (to) => calldata('collect((uint256,address,uint128,uint128))', [7n, to, ALL, ALL])
const unwrap = (to) => calldata('unwrapWETH9(uint256,address)', 0n, to)
const sweep = (to) => calldata('sweepToken(address,uint256,address)', USDC, 0n, to)
const createPool = calldata(
  'createAndInitializePoolIfNecessary(address,address,uint24,uint160)',
  USDC,
  WETH,
  500,
  2n ** 96n,
)
const refund = calldata('refundETH()')
const multicall = (...steps) => calldata('multicall(bytes[])', steps)
const run = (data) => read(transaction(V3_POSITIONS, data))

test.each([
  ['a new position', mint, 'addLiquidity'],
  ['a new position in a new pool', (to) => multicall(createPool, mint(to), refund), 'addLiquidity'],
  ['a collection of fees', collect, 'claim'],
  ['a collection of fees in the coin', (to) => multicall(collect(ZERO), unwrap(to), sweep(USER)), 'claim'],
  ['a removal', (to) => multicall(decrease, collect(to), calldata('burn(uint256)', 7n)), 'removeLiquidity'],
  [
    'a removal by way of the manager',
    (to) => multicall(decrease, collect(V3_POSITIONS), unwrap(USER), sweep(to)),
    'removeLiquidity',
  ],
  ['a removal in a nested multicall', (to) => multicall(decrease, multicall(collect(to))), 'removeLiquidity'],
])('%s goes to whoever it names', (_, build, operation) => {
  expect(run(build(USER)).actions).toMatchObject([{ operation, outline: true, recipient: undefined }])
  expect(run(build(THIEF)).actions).toMatchObject([{ operation, outline: true, recipient: THIEF }])
})

test.each([
  ['alone', increase],
  ['in a multicall', multicall(increase, refund)],
  ['after a collection', multicall(collect(USER), increase)],
])('an increase %s names the position that it adds to', (_, data) => {
  expect(run(data).actions).toMatchObject([
    { operation: 'addLiquidity', position: { token: V3_POSITIONS, tokenId: 7n } },
  ])
})

test.each([
  [
    'an approval among the steps',
    V3_POSITIONS,
    multicall(collect(USER), calldata('setApprovalForAll(address,bool)', THIEF, true)),
  ],
  ['a multicall that only refunds', V3_POSITIONS, multicall(refund)],
  ['a mint on an unknown contract', STRANGER, mint(USER)],
])('%s leaves the call unread', (_, to, data) => {
  expect(read(transaction(to, data))).toMatchObject(UNREAD)
})
