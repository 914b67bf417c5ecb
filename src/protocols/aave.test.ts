import { zeroHash } from 'viem'
import { expect, test } from 'vitest'
import { ether, MAX, STRANGER, THIEF, USDC, USER, usdc } from '../../e2e/support/addresses'
import { callTo, payCall } from '../../e2e/support/requests'
import { cutShort, DEADLINE, read, UNREAD } from '../../test/support/terms'

const POOL = '0x87870bca3f3fd6335c3f4ce8392d69350b4fa4e2'
const V2_POOL = '0x7d2768de32b0b80b7a3454c06bdac94a69ddc7a9'
const GATEWAY = '0xd01607c3c5ecaba394d8be377a08590149325722'
const SPARK = '0xc13e21b648a5ee794902342038ff3adab66be987'
const VARIABLE_RATE = 2n

const supply = (to, pool = POOL) => callTo(pool, 'supply(address,uint256,address,uint16)', USDC, usdc(500), to, 0)
const supplyOnV2 = (to) => callTo(V2_POOL, 'deposit(address,uint256,address,uint16)', USDC, usdc(500), to, 0)
const supplyWithPermit = (to) =>
  callTo(
    POOL,
    'supplyWithPermit(address,uint256,address,uint16,uint256,uint8,bytes32,bytes32)',
    USDC,
    usdc(500),
    to,
    0,
    DEADLINE,
    27,
    zeroHash,
    zeroHash,
  )
const supplyCoin = (to) => payCall(ether(2), GATEWAY, 'depositETH(address,address,uint16)', POOL, to, 0)
const repay = (to, amount = usdc(500)) =>
  callTo(POOL, 'repay(address,uint256,uint256,address)', USDC, amount, VARIABLE_RATE, to)
const withdraw = (to, amount = usdc(500)) => callTo(POOL, 'withdraw(address,uint256,address)', USDC, amount, to)
const withdrawCoin = (to) => callTo(GATEWAY, 'withdrawETH(address,uint256,address)', POOL, ether(2), to)
const [TOKENS, COINS] = [
  { asset: USDC, amount: usdc(500) },
  { asset: 'native', amount: ether(2) },
]

test.each([
  ['supply', supply, 'deposit', TOKENS],
  ['supply on Spark', (to) => supply(to, SPARK), 'deposit', TOKENS],
  ['deposit on V2', supplyOnV2, 'deposit', TOKENS],
  ['supplyWithPermit', supplyWithPermit, 'deposit', TOKENS],
  ['depositETH', supplyCoin, 'deposit', COINS],
  ['repay', repay, 'repay', TOKENS],
  ['repay of the largest number', (to) => repay(to, MAX), 'repay', { asset: USDC, all: true }],
])('%s pays into the position of whoever it names', (_, build, operation, paid) => {
  expect(read(build(USER)).actions).toMatchObject([{ operation, pay: [paid], get: [], recipient: undefined }])
  expect(read(build(THIEF)).actions).toMatchObject([{ operation, pay: [paid], recipient: THIEF }])
})

test.each([
  ['withdraw', withdraw, TOKENS],
  ['withdraw of the largest number', (to) => withdraw(to, MAX), { asset: USDC, all: true }],
  ['withdrawETH', withdrawCoin, COINS],
])('%s pays out to whoever it names', (_, build, got) => {
  expect(read(build(USER)).actions).toMatchObject([
    { operation: 'withdraw', get: [{ ...got, to: undefined }], recipient: undefined },
  ])
  expect(read(build(THIEF)).actions).toMatchObject([{ get: [{ ...got, to: THIEF }], recipient: THIEF }])
})

test('a loan goes to the caller', () => {
  const borrow = callTo(POOL, 'borrow(address,uint256,uint256,uint16,address)', USDC, usdc(500), VARIABLE_RATE, 0, USER)
  expect(read(borrow).actions).toMatchObject([{ operation: 'borrow', pay: [], get: [TOKENS] }])
})

test.each([
  [true, /^use .* as collateral/],
  [false, /^stop using .* as collateral/],
])('setting collateral to %s moves nothing', (on, purpose) => {
  const part = read(callTo(POOL, 'setUserUseReserveAsCollateral(address,bool)', USDC, on))
  expect(part).toMatchObject({ read: true, actions: [], purpose: expect.stringMatching(purpose) })
})

test.each([
  ['a supply to an unknown contract', supply(USER, STRANGER), 1],
  ["a supply to Ethereum's pool address on Base", supply(USER), 8453],
  ['a withdrawal without its recipient', cutShort(withdraw(USER)), 1],
  ['a flash loan', callTo(POOL, 'flashLoanSimple(address,address,uint256,bytes,uint16)', THIEF, USDC, 1n, '0x', 0), 1],
])('%s stays unread', (_, request, chainId) => {
  expect(read(request, chainId)).toMatchObject(UNREAD)
})
