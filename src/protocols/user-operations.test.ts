import { concat, encodeAbiParameters, encodePacked, pad, parseAbiParameters, parseGwei } from 'viem'
import { expect, test } from 'vitest'
import { STRANGER as ACCOUNT, BIRDS, calldata, ether, FRIEND, THIEF, USDC } from '../../e2e/support/addresses'
import { typedData } from '../../e2e/support/requests'
import { read, UNREAD } from '../../test/support/terms'

const ENTRY_POINT = '0x4337084d9e255ff0702461cf8895ce9e3b5ff108'
const SAFE_MODULE = '0x75cf11467937ce3f2f357ce24ffc3dbf8fd5c226'
const DOMAIN = { name: 'ERC4337', version: '1', chainId: 1, verifyingContract: ENTRY_POINT }
const halves = (high, low) => encodePacked(['uint128', 'uint128'], [high, low])

/** Both kinds may use a million gas in all. */
const packed = (callData, price = parseGwei('1'), paymasterAndData = '0x') =>
  typedData(
    DOMAIN,
    [
      'PackedUserOperation(address sender,uint256 nonce,bytes initCode,bytes callData,bytes32 accountGasLimits,uint256 preVerificationGas,bytes32 gasFees,bytes paymasterAndData)',
    ],
    {
      sender: ACCOUNT,
      nonce: 0,
      initCode: '0x',
      callData,
      accountGasLimits: halves(300_000n, 600_000n),
      preVerificationGas: 100_000,
      gasFees: halves(1n, price),
      paymasterAndData,
    },
  )
const safeOp = (callData, price = parseGwei('1'), paymasterAndData = '0x') =>
  typedData(
    { chainId: 1, verifyingContract: SAFE_MODULE },
    [
      'SafeOp(address safe,uint256 nonce,bytes initCode,bytes callData,uint128 verificationGasLimit,uint128 callGasLimit,uint256 preVerificationGas,uint128 maxPriorityFeePerGas,uint128 maxFeePerGas,bytes paymasterAndData,uint48 validAfter,uint48 validUntil,address entryPoint)',
    ],
    {
      safe: ACCOUNT,
      nonce: 0,
      initCode: '0x',
      callData,
      verificationGasLimit: 300_000,
      callGasLimit: 600_000,
      preVerificationGas: 100_000,
      maxPriorityFeePerGas: 1,
      maxFeePerGas: price,
      paymasterAndData,
      validAfter: 0,
      validUntil: 0,
      entryPoint: ENTRY_POINT,
    },
  )
const modular = (kind, data) => calldata('execute(bytes32,bytes)', pad(kind, { dir: 'right' }), data)

const approve = calldata('approve(address,uint256)', THIEF, 500n)
const [approval, payment] = [
  [USDC, 0n, approve],
  [FRIEND, ether(2), '0x'],
]
const APPROVED = { actions: [{ grant: { token: USDC, owner: ACCOUNT, spender: THIEF, amount: 500n } }] }
const PAID = { actions: [{ operation: 'send', pay: [{ asset: 'native', amount: ether(2) }], recipient: FRIEND }] }
const pay = calldata('execute(address,uint256,bytes)', ...payment)

test.each([
  ['execute', packed(pay), [PAID]],
  [
    'a batch of structs',
    packed(calldata('executeBatch((address,uint256,bytes)[])', [approval, payment])),
    [APPROVED, PAID],
  ],
  [
    'a batch of three lists',
    packed(calldata('executeBatch(address[],uint256[],bytes[])', [USDC, FRIEND], [0n, ether(2)], [approve, '0x'])),
    [APPROVED, PAID],
  ],
  [
    'a batch with an empty list of values',
    packed(calldata('executeBatch(address[],uint256[],bytes[])', [USDC], [], [approve])),
    [APPROVED],
  ],
  ['a batch of two lists', packed(calldata('executeBatch(address[],bytes[])', [USDC], [approve])), [APPROVED]],
  ['an ERC-7579 call', packed(modular('0x00', encodePacked(['address', 'uint256', 'bytes'], approval))), [APPROVED]],
  ['an ERC-7579 payment', packed(modular('0x00', encodePacked(['address', 'uint256', 'bytes'], payment))), [PAID]],
  [
    'an ERC-7579 batch',
    packed(
      modular('0x01', encodeAbiParameters(parseAbiParameters('(address,uint256,bytes)[]'), [[approval, payment]])),
    ),
    [APPROVED, PAID],
  ],
  [
    "a Safe's executeUserOp",
    safeOp(calldata('executeUserOp(address,uint256,bytes,uint8)', ...approval, 0)),
    [APPROVED],
  ],
  [
    "a Safe's executeUserOpWithErrorString",
    safeOp(calldata('executeUserOpWithErrorString(address,uint256,bytes,uint8)', ...payment, 0)),
    [PAID],
  ],
])('%s runs as the account', (_, request, nested) => {
  expect(read(request)).toMatchObject({ inner: { from: ACCOUNT, complete: true }, nested })
})

test.each([
  ['ERC-7579', packed(modular('0xff', concat([THIEF, approve])))],
  ['a Safe', safeOp(calldata('executeUserOp(address,uint256,bytes,uint8)', THIEF, 0n, approve, 1))],
])('a delegatecall by %s hands over the account', (_, request) => {
  expect(read(request).controls).toMatchObject([{ kind: 'delegatecall', contract: ACCOUNT, to: THIEF }])
})

test.each([
  ['a packed operation', packed],
  ["a Safe's operation", safeOp],
])('the fee of %s is a payment if it is large and has no sponsor', (_, build) => {
  expect(read(build(pay, parseGwei('3000'))).actions).toMatchObject([
    { operation: 'pay', pay: [{ asset: 'native', limit: ether(3) }] },
  ])
  expect(read(build(pay, parseGwei('3000'), concat([BIRDS, halves(1n, 1n)])))).toMatchObject({
    read: true,
    actions: [],
  })
  expect(read(build(pay, parseGwei('5')))).toMatchObject({ read: true, actions: [] })
})

test.each([
  ['an unknown interface', calldata('run(address,bytes)', USDC, approve)],
  ['an unknown ERC-7579 mode', modular('0x02', concat([USDC, approve]))],
])('%s is an unread call to the account', (_, callData) => {
  expect(read(packed(callData)).nested).toMatchObject([{ ...UNREAD, target: ACCOUNT }])
})

test('a known interface with broken arguments stays unread', () => {
  expect(read(packed(pay.slice(0, 74)))).toMatchObject(UNREAD)
})
