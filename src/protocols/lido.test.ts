import { zeroHash } from 'viem'
import { expect, test } from 'vitest'
import { ether, STRANGER, THIEF, USER, ZERO } from '../../e2e/support/addresses'
import { callTo, payCall, transaction } from '../../e2e/support/requests'
import { cutShort, DEADLINE, read, UNREAD } from '../../test/support/terms'

const STETH = '0xae7ab96520de3a18e5e111b5eaab095312d7fe84'
const WSTETH = '0x7f39c581f595b53c5cb19bd0b3f8da6c935e2ca0'
const QUEUE = '0x889edc2edab5f40e902b864ad4d7ade8e412f9b1'
const PERMIT = '(uint256,uint256,uint8,bytes32,bytes32)'
const permit = [ether(5), DEADLINE, 27, zeroHash, zeroHash]

test.each([
  ['stake', payCall(ether(2), STETH, 'submit(address)', ZERO), 'native', STETH],
  ['wrap', callTo(WSTETH, 'wrap(uint256)', ether(2)), STETH, WSTETH],
  ['unwrap', callTo(WSTETH, 'unwrap(uint256)', ether(2)), WSTETH, STETH],
])('to %s trades one form of ether for the next', (operation, request, paid, got) => {
  expect(read(request).actions).toMatchObject([
    { operation, pay: [{ asset: paid, amount: ether(2) }], get: [{ asset: got }] },
  ])
})

test('a referrer gets nothing of the stake', () => {
  const [stake] = read(payCall(ether(2), STETH, 'submit(address)', THIEF)).actions
  expect([stake.recipient, stake.get[0].to]).toEqual([undefined, undefined])
})

test.each([
  ['requestWithdrawals(uint256[],address)', STETH, []],
  ['requestWithdrawalsWstETH(uint256[],address)', WSTETH, []],
  [`requestWithdrawalsWithPermit(uint256[],address,${PERMIT})`, STETH, [permit]],
  [`requestWithdrawalsWstETHWithPermit(uint256[],address,${PERMIT})`, WSTETH, [permit]],
])('%s queues the sum for its owner, who is the signer if zero', (signature, asset, rest) => {
  const queued = (owner) => read(callTo(QUEUE, signature, [ether(2), ether(3)], owner, ...rest)).actions
  const unstake = {
    operation: 'unstake',
    pay: [{ asset, amount: ether(5) }],
    get: [{ asset: 'native' }],
    delivery: { by: 'queue' },
  }
  expect(queued(USER)).toMatchObject([{ ...unstake, recipient: undefined }])
  expect(queued(ZERO)).toMatchObject([{ ...unstake, recipient: undefined }])
  expect(queued(THIEF)).toMatchObject([{ ...unstake, recipient: THIEF }])
})

test.each([
  ['claimWithdrawal(uint256)', [7n], undefined],
  ['claimWithdrawals(uint256[],uint256[])', [[7n], [1n]], undefined],
  ['claimWithdrawalsTo(uint256[],uint256[],address)', [[7n], [1n], USER], undefined],
  ['claimWithdrawalsTo(uint256[],uint256[],address)', [[7n], [1n], THIEF], THIEF],
])('%s pays out a finished request (%#)', (signature, args, recipient) => {
  const { actions } = read(callTo(QUEUE, signature, ...args))
  expect(actions).toMatchObject([{ operation: 'withdraw', pay: [], outline: true }])
  expect(actions[0].recipient).toBe(recipient)
})

test.each([
  ['a bare payment, which is no plain transfer,', transaction(STETH, '0x', ether(2))],
  ['a stake with an unknown contract', payCall(ether(2), STRANGER, 'submit(address)', ZERO)],
  ['a wrap without its amount', cutShort(callTo(WSTETH, 'wrap(uint256)', 1n))],
])('%s stays unread', (_, request) => {
  expect(read(request)).toMatchObject(UNREAD)
})
