import { zeroHash } from 'viem'
import { expect, test } from 'vitest'
import {
  BIRDS,
  DAI,
  ether,
  FRIEND,
  MAX,
  MULTI_SEND,
  STRANGER as SAFE,
  THIEF,
  USDC,
  USER,
  usdc,
  ZERO,
} from '../../e2e/support/addresses'
import {
  approval,
  callTo,
  multiSend,
  safeExec,
  safeTx,
  transaction,
  transfer,
  typedData,
} from '../../e2e/support/requests'
import { cutShort, dataOf, read, UNREAD } from '../../test/support/terms'

const SIGN_MESSAGE_LIB = '0xd53cd0ab83d845ac265be939c57f53ad838012c9'
const MIGRATION = '0x526643f69b81b008f46d95cd5ced5ec0edffdac6'
const SENTINEL = `0x${'1'.padStart(40, '0')}`

const payment = transfer(USDC, FRIEND, usdc(500))
const PAID = { actions: [{ operation: 'send', pay: [{ asset: USDC, amount: usdc(500) }], recipient: FRIEND }] }
const delegating = (request) => safeTx(SAFE, request, { operation: 1 })
const domain = (verifyingContract) => ({ chainId: 1, verifyingContract })

test.each([
  ['a signed transaction', safeTx(SAFE, approval(USDC, THIEF), { nonce: 7 }), { address: SAFE, nonce: 7n }],
  ['execTransaction', safeExec(SAFE, approval(USDC, THIEF)), { address: SAFE }],
])('%s acts as the Safe, not as its owner', (_, request, safe) => {
  expect(read(request)).toMatchObject({
    safe,
    actions: [],
    controls: [],
    inner: { from: SAFE, complete: true },
    nested: [{ actions: [{ grant: { token: USDC, owner: SAFE, spender: THIEF, amount: MAX } }] }],
  })
})

test('a batch is each of its calls, with those of a batch inside it', () => {
  const batch = multiSend(payment, { ...multiSend(transaction(THIEF, '0x', ether(2))), operation: 1 })
  expect(read(delegating(batch))).toMatchObject({
    controls: [],
    inner: { complete: true },
    nested: [PAID, { actions: [{ pay: [{ asset: 'native', amount: ether(2) }], recipient: THIEF }] }],
  })
})

test.each([
  ['that looks like a transfer', payment, USDC, []],
  ['inside a batch', multiSend(payment, { ...transfer(DAI, FRIEND, 1n), operation: 1 }), DAI, [PAID]],
  ['to an unknown batcher', transaction(THIEF, dataOf(multiSend(payment))), THIEF, []],
  [
    'with a broken batch',
    callTo(MULTI_SEND, 'multiSend(bytes)', `0x00${USDC.slice(2)}${'00'.repeat(63)}ff`),
    MULTI_SEND,
    [],
  ],
])('a delegatecall %s hands over the Safe, and its data is not read', (_, request, to, nested) => {
  expect(read(delegating(request))).toMatchObject({
    controls: [{ kind: 'delegatecall', contract: SAFE, to }],
    inner: { complete: false },
    nested,
  })
})

test("a delegatecall to Safe's migration changes the singleton", () => {
  expect(read(delegating(callTo(MIGRATION, 'migrateSingleton()'))).controls).toMatchObject([
    { kind: 'singleton', contract: SAFE },
  ])
})

test.each([
  ['addOwnerWithThreshold(address,uint256)', [THIEF, 1n], [{ kind: 'safeOwnerAdded', to: THIEF }]],
  ['removeOwner(address,address,uint256)', [SENTINEL, USER, 1n], [{ kind: 'safeOwnerRemoved', to: USER }]],
  [
    'swapOwner(address,address,address)',
    [SENTINEL, USER, THIEF],
    [
      { kind: 'safeOwnerAdded', to: THIEF },
      { kind: 'safeOwnerRemoved', to: USER },
    ],
  ],
  ['changeThreshold(uint256)', [1n], [{ kind: 'threshold', threshold: 1n }]],
  ['enableModule(address)', [THIEF], [{ kind: 'module', to: THIEF }]],
  ['setGuard(address)', [THIEF], [{ kind: 'guard', to: THIEF }]],
  ['setFallbackHandler(address)', [THIEF], [{ kind: 'fallbackHandler', to: THIEF }]],
  ['changeMasterCopy(address)', [THIEF], [{ kind: 'singleton', to: THIEF }]],
])('%s changes who controls the Safe', (signature, args, changes) => {
  const [{ controls }] = read(safeTx(SAFE, callTo(SAFE, signature, ...args))).nested
  expect(controls).toEqual(
    expect.arrayContaining(changes.map((change) => expect.objectContaining({ ...change, contract: SAFE }))),
  )
})

test.each([
  ['in the coin to whoever sends it', ZERO, ZERO, 'native', undefined],
  ['in a token to a stranger', USDC, THIEF, USDC, THIEF],
])('a gas refund %s is a payment', (_, gasToken, refundReceiver, asset, recipient) => {
  const { actions } = read(
    safeTx(SAFE, payment, { safeTxGas: 100_000, baseGas: 900_000, gasPrice: 1000, gasToken, refundReceiver }),
  )
  expect(actions).toMatchObject([{ operation: 'pay', pay: [{ asset }], recipient }])
  // A million gas is named, and making the call costs a little more.
  expect(actions[0].pay[0].limit).toBeGreaterThan(1_000_000_000n)
  expect(actions[0].pay[0].limit).toBeLessThan(1_100_000_000n)
})

test.each([
  ['approveHash', callTo(SAFE, 'approveHash(bytes32)', zeroHash), 'a Safe transaction'],
  [
    'SafeMessage',
    typedData(domain(SAFE), ['SafeMessage(bytes message)'], { message: zeroHash }),
    'a message for the Safe',
  ],
  ['signMessage', delegating(callTo(SIGN_MESSAGE_LIB, 'signMessage(bytes)', zeroHash)), 'a message for the Safe'],
])('%s approves what it does not show', (_, request, hidden) => {
  expect(read(request)).toMatchObject({ hidden, actions: [] })
})

test.each([
  ['MetaTransaction(uint256 nonce,address from,bytes functionSignature)', USDC, { functionSignature: dataOf(payment) }],
  [
    'ForwardRequest(address from,address to,uint256 value,uint256 gas,uint256 nonce,bytes data)',
    BIRDS,
    { to: USDC, value: 0, gas: 90_000, data: dataOf(payment) },
  ],
])("%s runs as the signer's own call", (struct, contract, fields) => {
  const request = typedData(domain(contract), [struct], { from: USER, nonce: 0, ...fields })
  expect(read(request)).toMatchObject({ inner: { from: USER }, nested: [PAID] })
})

test('an unknown call stays unread inside a Safe transaction', () => {
  expect(read(safeTx(SAFE, callTo(BIRDS, 'hatch()'))).nested).toMatchObject([UNREAD])
})

test.each([
  [
    'a SafeTx of another shape',
    typedData(domain(SAFE), ['SafeTx(address to,bytes data)'], { to: USDC, data: dataOf(payment) }),
  ],
  [
    'a swap of owners without the new one',
    cutShort(callTo(SAFE, 'swapOwner(address,address,address)', SENTINEL, USER, THIEF)),
  ],
])('%s stays unread', (_, request) => {
  expect(read(request)).toMatchObject(UNREAD)
})
