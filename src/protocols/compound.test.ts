import { expect, test } from 'vitest'
import { CUSDC, DAI, ether, MAX, STRANGER, THIEF, USDC, USER, usdc, WETH } from '../../e2e/support/addresses'
import { approval, callTo, payCall } from '../../e2e/support/requests'
import { read, UNREAD } from '../../test/support/terms'

const CETH = '0x4ddc2d193948926d02f9b1fe9e1daa0718270ed5'
const CDAI = '0x5d3a536e4d6dbd6114cc1ead35777bab948e3643'
const COMPTROLLER = '0x3d9819210a31b4961b30ef54be2aed79b9c9cd3b'
const MAXIMILLION = '0xf859a1ad94bcf445a406b892ef0d3082f4174088'
const COMET = '0xc3d688b66703497daa19211eedff47f25384cdc3'
const [TOKENS, COINS] = [
  { asset: USDC, amount: usdc(500) },
  { asset: 'native', amount: ether(2) },
]

test.each([
  ['mint on cUSDC', callTo(CUSDC, 'mint(uint256)', usdc(500)), 'deposit', TOKENS],
  ['mint on cDAI', callTo(CDAI, 'mint(uint256)', ether(9)), 'deposit', { asset: DAI, amount: ether(9) }],
  ['mint on cETH', payCall(ether(2), CETH, 'mint()'), 'deposit', COINS],
  ['repayBorrow', callTo(CUSDC, 'repayBorrow(uint256)', usdc(500)), 'repay', TOKENS],
  ['repayBorrow in full', callTo(CUSDC, 'repayBorrow(uint256)', MAX), 'repay', { asset: USDC, all: true }],
  ['repayBorrow on cETH', payCall(ether(2), CETH, 'repayBorrow()'), 'repay', COINS],
])("%s pays in the market's underlying asset", (_, request, operation, paid) => {
  expect(read(request).actions).toMatchObject([{ operation, pay: [paid], recipient: undefined }])
})

test.each([
  ['redeemUnderlying', callTo(CUSDC, 'redeemUnderlying(uint256)', usdc(500)), 'withdraw', TOKENS],
  ['borrow', callTo(CUSDC, 'borrow(uint256)', usdc(500)), 'borrow', TOKENS],
  ['borrow on cETH', callTo(CETH, 'borrow(uint256)', ether(2)), 'borrow', COINS],
])("%s takes out the market's underlying asset", (_, request, operation, got) => {
  expect(read(request).actions).toMatchObject([{ operation, pay: [], get: [got] }])
})

test('redeem counts in cTokens, so it fixes nothing about what arrives', () => {
  const { actions } = read(callTo(CUSDC, 'redeem(uint256)', 900n))
  expect(actions).toMatchObject([
    { operation: 'withdraw', pay: [{ asset: CUSDC, amount: 900n }], get: [{ asset: USDC }] },
  ])
  expect(actions[0].get[0].amount).toBeUndefined()
})

test.each([
  ['cUSDC', (to) => callTo(CUSDC, 'repayBorrowBehalf(address,uint256)', to, usdc(500)), TOKENS],
  ['cETH', (to) => payCall(ether(2), CETH, 'repayBorrowBehalf(address)', to), COINS],
  [
    'Maximillion, which refunds the excess,',
    (to) => payCall(ether(2), MAXIMILLION, 'repayBehalf(address)', to),
    { asset: 'native', limit: ether(2) },
  ],
])('%s repays the debt of whoever is named', (_, build, paid) => {
  expect(read(build(USER)).actions).toMatchObject([{ operation: 'repay', pay: [paid], recipient: undefined }])
  expect(read(build(THIEF)).actions).toMatchObject([{ operation: 'repay', pay: [paid], recipient: THIEF }])
})

test.each([
  ['enterMarkets(address[])', [CUSDC], { actions: [], purpose: expect.stringMatching(/^use .* collateral/) }],
  ['exitMarket(address)', CUSDC, { actions: [], purpose: expect.stringMatching(/^stop .* collateral/) }],
  ['claimComp(address)', USER, { actions: [{ operation: 'claim', pay: [], outline: true }] }],
])("the Comptroller's %s costs nothing", (signature, argument, part) => {
  expect(read(callTo(COMPTROLLER, signature, argument))).toMatchObject(part)
})

test.each([
  ['supply', 'deposit'],
  ['withdraw', 'withdraw'],
])("Comet's %s is for the signer, unless it names someone else", (name, operation) => {
  const directed = (to) => callTo(COMET, `${name}To(address,address,uint256)`, to, USDC, usdc(500))
  const own = [{ operation, outline: true, recipient: undefined }]
  expect(read(callTo(COMET, `${name}(address,uint256)`, USDC, usdc(500))).actions).toMatchObject(own)
  expect(read(directed(USER)).actions).toMatchObject(own)
  expect(read(directed(THIEF)).actions).toMatchObject([{ operation, recipient: THIEF }])
})

test("Comet's transferAsset gives collateral away", () => {
  expect(read(callTo(COMET, 'transferAsset(address,address,uint256)', THIEF, WETH, ether(2))).actions).toMatchObject([
    { operation: 'send', pay: [{ asset: WETH, amount: ether(2) }], recipient: THIEF },
  ])
})

test.each([
  ['hands over the position on Comet', COMET, MAX, 'approve', 'manager'],
  ['of zero takes the position back on Comet', COMET, 0n, 'revoke', 'manager'],
  ['is a plain allowance on a cToken', CUSDC, MAX, 'approve', 'allowance'],
])('approve %s', (_, token, amount, operation, kind) => {
  expect(read(approval(token, THIEF, amount)).actions).toMatchObject([
    { operation, grant: { kind, token, owner: USER, spender: THIEF, amount } },
  ])
})

test.each([
  ["cETH's mint on a token market", payCall(ether(2), CUSDC, 'mint()')],
  ["a token market's mint on cETH", callTo(CETH, 'mint(uint256)', ether(2))],
  ['a loan from the Comptroller', callTo(COMPTROLLER, 'borrow(uint256)', 1n)],
  ['a mint on an unknown contract', callTo(STRANGER, 'mint(uint256)', 1n)],
])('%s stays unread', (_, request) => {
  expect(read(request)).toMatchObject(UNREAD)
})
