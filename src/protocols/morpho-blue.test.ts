import { expect, test } from 'vitest'
import { ether, STRANGER, THIEF, USDC, USER, WETH, ZERO } from '../../e2e/support/addresses'
import { callTo } from '../../e2e/support/requests'
import { read, UNREAD } from '../../test/support/terms'

const MORPHO = '0xbbbbbbbbbb9cc5e90e3b3af64bdaf62c37eeffcb'
const market = [USDC, WETH, STRANGER, ZERO, ether(0.86)]
const readAt = (to, name, types, ...args) =>
  read(callTo(to, `${name}((address,address,address,address,uint256),${types})`, market, ...args))

test.each([
  ['supply', 'uint256,uint256', [5n, 0n], 'deposit', { asset: USDC, amount: 5n }],
  ['repay', 'uint256,uint256', [0n, 9n], 'repay', { asset: USDC }],
  ['supplyCollateral', 'uint256', [5n], 'deposit', { asset: WETH, amount: 5n }],
])('%s pays into the position that it names', (name, types, sizes, operation, paid) => {
  const call = (owner, callback = '0x', to = MORPHO) =>
    readAt(to, name, `${types},address,bytes`, ...sizes, owner, callback)
  expect(call(USER).actions).toEqual([{ operation, pay: [paid], get: [] }])
  expect(call(THIEF).actions[0].recipient).toBe(THIEF)
  expect(call(USER, '0x01')).toMatchObject(UNREAD)
  expect(call(USER, '0x', STRANGER)).toMatchObject(UNREAD)
})

test.each([
  ['withdraw', 'uint256,uint256', [0n, 9n], 'withdraw', { asset: USDC }],
  ['borrow', 'uint256,uint256', [5n, 0n], 'borrow', { asset: USDC, amount: 5n }],
  ['withdrawCollateral', 'uint256', [5n], 'withdraw', { asset: WETH, amount: 5n }],
])("%s pays out of the signer's position", (name, types, sizes, operation, got) => {
  const call = (owner, to) => readAt(MORPHO, name, `${types},address,address`, ...sizes, owner, to)
  expect(call(USER, USER).actions).toEqual([{ operation, pay: [], get: [got] }])
  expect(call(USER, THIEF).actions).toMatchObject([{ recipient: THIEF, get: [{ to: THIEF }] }])
  expect(call(THIEF, USER)).toMatchObject(UNREAD)
})
