import { expect, test } from 'vitest'
import { DAI, ether, FRIEND, PERMIT2, STRANGER, THIEF, USDC, USER, usdc } from '../../e2e/support/addresses'
import { callTo, PERMIT2_DOMAIN, permit2Allowance, permit2Pull, typedData } from '../../e2e/support/requests'
import { cutShort, DEADLINE, read, UNREAD } from '../../test/support/terms'

const EXPIRY = 2_000_000_000n
/** The deadline and the expiry that the builders give. */
const FAR = 4_000_000_000n

const approve = (amount, contract = PERMIT2) =>
  callTo(contract, 'approve(address,address,uint160,uint48)', USDC, THIEF, amount, Number(EXPIRY))
const permitSingle = (expiration, domain = PERMIT2_DOMAIN) =>
  typedData(
    domain,
    [
      'PermitSingle(PermitDetails details,address spender,uint256 sigDeadline)',
      'PermitDetails(address token,uint160 amount,uint48 expiration,uint48 nonce)',
    ],
    { details: { token: USDC, amount: usdc(500), expiration, nonce: 0 }, spender: THIEF, sigDeadline: DEADLINE },
  )
const grant = (kind, token, amount, expires) => ({
  operation: 'approve',
  grant: { kind, token, owner: USER, spender: THIEF, amount, expires },
})

test.each([
  ['approve', approve(usdc(500)), [grant('permit2', USDC, usdc(500), EXPIRY)]],
  ['PermitSingle', permitSingle(EXPIRY), [{ ...grant('permit2', USDC, usdc(500), EXPIRY), deadline: DEADLINE }]],
  [
    'PermitBatch',
    permit2Allowance(THIEF, [USDC, DAI], 9n),
    [grant('permit2', USDC, 9n, FAR), grant('permit2', DAI, 9n, FAR)],
  ],
])('%s gives an allowance until its expiration', (_, request, actions) => {
  expect(read(request).actions).toMatchObject(actions)
})

test("an expiration of zero can be used until the signature's deadline", () => {
  expect(read(permitSingle(0)).actions).toMatchObject([grant('permit2', USDC, usdc(500), DEADLINE)])
})

const [dollars, dai] = [
  { token: USDC, amount: usdc(500) },
  { token: DAI, amount: ether(9) },
]

test.each([
  ['one token', [dollars], [grant('pull', USDC, usdc(500), FAR)]],
  ['two tokens', [dollars, dai], [grant('pull', USDC, usdc(500), FAR), grant('pull', DAI, ether(9), FAR)]],
  [
    'nothing of one token, which revokes nothing,',
    [{ token: USDC, amount: 0n }, dai],
    [grant('pull', DAI, ether(9), FAR)],
  ],
])('a signed transfer of %s lets the spender pull once', (_, permitted, actions) => {
  expect(read(permit2Pull(THIEF, permitted)).actions).toMatchObject(actions)
})

test.each([
  ['an approval of zero', approve(0n), [[USDC, THIEF]]],
  [
    'lockdown',
    callTo(PERMIT2, 'lockdown((address,address)[])', [
      [USDC, THIEF],
      [DAI, FRIEND],
    ]),
    [
      [USDC, THIEF],
      [DAI, FRIEND],
    ],
  ],
])('%s revokes', (_, request, pairs) => {
  expect(read(request).actions).toMatchObject(
    pairs.map(([token, spender]) => ({ operation: 'revoke', grant: { kind: 'permit2', token, spender, amount: 0n } })),
  )
})

test.each([
  ['invalidateNonces(address,address,uint48)', [USDC, THIEF, 5]],
  ['invalidateUnorderedNonces(uint256,uint256)', [0n, 255n]],
])('%s cancels signatures, and leaves allowances as they are', (signature, args) => {
  expect(read(callTo(PERMIT2, signature, ...args))).toMatchObject({ purpose: 'cancel signed permits', actions: [] })
})

test('a permit signed for another contract imitates Permit2', () => {
  const part = read(permitSingle(EXPIRY, { ...PERMIT2_DOMAIN, verifyingContract: STRANGER }))
  expect(part).toMatchObject({ contract: undefined, imitates: { name: 'Permit2' } })
})

test.each([
  ['an approval without its expiration', cutShort(approve(1n))],
  ['an approval on an unknown contract', approve(1n, STRANGER)],
  ["a spender's transfer", callTo(PERMIT2, 'transferFrom(address,address,uint160,address)', FRIEND, THIEF, 1n, USDC)],
])('%s stays unread', (_, request) => {
  expect(read(request)).toMatchObject(UNREAD)
})
