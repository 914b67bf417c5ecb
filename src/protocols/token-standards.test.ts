import { zeroHash } from 'viem'
import { expect, test } from 'vitest'
import { BIRDS, ether, FRIEND, MAX, STRANGER, THIEF, USDC, USER, WETH, ZERO } from '../../e2e/support/addresses'
import { callTo, payCall, transaction, transfer, typedData } from '../../e2e/support/requests'
import { cutShort, DEADLINE, read, UNREAD } from '../../test/support/terms'

const TOKEN = STRANGER
const TOKENS = { asset: TOKEN, amount: 500n }
const nft = (tokenId, amount) => ({ asset: TOKEN, nft: true, tokenId, amount })

/** `values` are the struct's fields in order. */
function signed(struct, ...values) {
  const names = struct.match(/\w+(?=[,)])/g)
  const message = Object.fromEntries(names.map((name, index) => [name, values[index]]))
  return typedData({ name: 'Token', version: '1', chainId: 1, verifyingContract: TOKEN }, [struct], message)
}

test('transfer pays its recipient', () => {
  expect(read(transfer(TOKEN, FRIEND, 500n)).actions).toMatchObject([
    { operation: 'send', pay: [TOKENS], get: [], recipient: FRIEND },
  ])
})

test.each([
  ['transferFrom(address,address,uint256)', [500n], [TOKENS]],
  ['operatorSend(address,address,uint256,bytes,bytes)', [500n, '0x', '0x'], [TOKENS]],
  ['safeTransferFrom(address,address,uint256)', [7n], [nft(7n, 1n)]],
  ['safeTransferFrom(address,address,uint256,bytes)', [7n, '0x'], [nft(7n, 1n)]],
  ['safeTransferFrom(address,address,uint256,uint256,bytes)', [7n, 3n, '0x'], [nft(7n, 3n)]],
  [
    'safeBatchTransferFrom(address,address,uint256[],uint256[],bytes)',
    [[7n, 8n], [3n, 4n], '0x'],
    [nft(7n, 3n), nft(8n, 4n)],
  ],
])("%s is a payment only from the signer's own account", (signature, rest, pay) => {
  expect(read(callTo(TOKEN, signature, USER, THIEF, ...rest)).actions).toMatchObject([
    { operation: 'send', pay, recipient: THIEF },
  ])
  expect(read(callTo(TOKEN, signature, FRIEND, THIEF, ...rest))).toMatchObject(UNREAD)
})

test.each([
  ['approve(address,uint256)', 'allowance', 500n, 500n, 0n],
  ['approveDelegation(address,uint256)', 'credit', 500n, 500n, 0n],
  ['setApprovalForAll(address,bool)', 'allNfts', true, MAX, false],
  ['allow(address,bool)', 'manager', true, MAX, false],
  ['setAuthorization(address,bool)', 'manager', true, MAX, false],
])('%s gives and takes back a right of kind %s', (signature, kind, on, amount, off) => {
  const grant = { kind, token: TOKEN, owner: USER, spender: THIEF }
  expect(read(callTo(TOKEN, signature, THIEF, on)).actions).toMatchObject([
    { operation: 'approve', grant: { ...grant, amount } },
  ])
  expect(read(callTo(TOKEN, signature, THIEF, off)).actions).toMatchObject([
    { operation: 'revoke', grant: { ...grant, amount: 0n } },
  ])
})

test.each(['increaseAllowance', 'increaseApproval'])('%s approves, and by zero revokes nothing', (name) => {
  const increase = (amount) => read(callTo(TOKEN, `${name}(address,uint256)`, THIEF, amount))
  expect(increase(500n).actions).toMatchObject([
    { operation: 'approve', grant: { kind: 'allowance', spender: THIEF, amount: 500n } },
  ])
  expect(increase(0n)).toMatchObject(UNREAD)
})

test.each([
  ['transferOwnership(address)', [THIEF], 'owner', TOKEN, THIEF],
  ['setOwner(address)', [THIEF], 'owner', TOKEN, THIEF],
  ['renounceOwnership()', [], 'owner', TOKEN, ZERO],
  ['changeAdmin(address)', [THIEF], 'admin', TOKEN, THIEF],
  ['changeProxyAdmin(address,address)', [BIRDS, THIEF], 'admin', BIRDS, THIEF],
  ['upgradeTo(address)', [THIEF], 'implementation', TOKEN, THIEF],
  ['upgradeToAndCall(address,bytes)', [THIEF, '0x'], 'implementation', TOKEN, THIEF],
  ['upgrade(address,address)', [BIRDS, THIEF], 'implementation', BIRDS, THIEF],
  ['upgradeAndCall(address,address,bytes)', [BIRDS, THIEF, '0x'], 'implementation', BIRDS, THIEF],
])('%s changes who controls a contract', (signature, args, kind, contract, to) => {
  expect(read(callTo(TOKEN, signature, ...args)).controls).toMatchObject([{ kind, contract, to }])
})

const DAI_PERMIT = 'Permit(address holder,address spender,uint256 nonce,uint256 expiry,bool allowed)'

test.each([
  [
    'ERC-2612',
    signed(
      'Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)',
      USER,
      THIEF,
      500,
      0,
      DEADLINE,
    ),
    { kind: 'allowance', amount: 500n },
  ],
  ['DAI', signed(DAI_PERMIT, USER, THIEF, 0, DEADLINE, true), { kind: 'allowance', amount: MAX }],
  [
    'ERC-4494',
    signed('Permit(address spender,uint256 tokenId,uint256 nonce,uint256 deadline)', THIEF, 7, 0, DEADLINE),
    { kind: 'nft', tokenId: 7n },
  ],
  [
    'a collection',
    signed('PermitForAll(address operator,bool approved,uint256 nonce,uint256 deadline)', THIEF, true, 0, DEADLINE),
    { kind: 'allNfts', amount: MAX },
  ],
  [
    'Comet',
    signed(
      'Authorization(address owner,address manager,bool isAllowed,uint256 nonce,uint256 expiry)',
      USER,
      THIEF,
      true,
      0,
      DEADLINE,
    ),
    { kind: 'manager', amount: MAX },
  ],
  [
    'Morpho',
    signed(
      'Authorization(address authorizer,address authorized,bool isAuthorized,uint256 nonce,uint256 deadline)',
      USER,
      THIEF,
      true,
      0,
      DEADLINE,
    ),
    { kind: 'manager', amount: MAX },
  ],
  [
    "Aave's debt",
    signed(
      'DelegationWithSig(address delegatee,uint256 value,uint256 nonce,uint256 deadline)',
      THIEF,
      500,
      0,
      DEADLINE,
    ),
    { kind: 'credit', amount: 500n },
  ],
])('the permit of %s gives a right that outlasts its deadline', (_, request, grant) => {
  const { actions } = read(request)
  expect(actions).toMatchObject([
    { operation: 'approve', deadline: DEADLINE, grant: { ...grant, token: TOKEN, owner: USER, spender: THIEF } },
  ])
  expect(actions[0].grant.expires).toBeUndefined()
})

test("DAI's permit can revoke, and has no deadline if its expiry is zero", () => {
  expect(read(signed(DAI_PERMIT, USER, THIEF, 0, 0, false)).actions).toMatchObject([
    { operation: 'revoke', deadline: undefined },
  ])
})

test.each(['Transfer', 'Receive'])('%sWithAuthorization is a payment', (name) => {
  const struct = `${name}WithAuthorization(address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce)`
  expect(read(signed(struct, USER, THIEF, 500, 0, DEADLINE, zeroHash)).actions).toMatchObject([
    { operation: 'send', pay: [TOKENS], recipient: THIEF, deadline: DEADLINE },
  ])
})

test('CancelAuthorization moves nothing', () => {
  const part = read(signed('CancelAuthorization(address authorizer,bytes32 nonce)', USER, zeroHash))
  expect(part).toMatchObject({ purpose: 'cancel a signed payment', actions: [] })
})

test.each([
  ['deposit', payCall(ether(2), WETH, 'deposit()'), 'wrap', 'native', WETH],
  ['bare payment', transaction(WETH, '0x', ether(2)), 'wrap', 'native', WETH],
  ['withdrawal', callTo(WETH, 'withdraw(uint256)', ether(2)), 'unwrap', WETH, 'native'],
])('a %s on WETH trades one for one', (_, request, operation, paid, got) => {
  expect(read(request).actions).toMatchObject([
    { operation, pay: [{ asset: paid, amount: ether(2) }], get: [{ asset: got, amount: ether(2) }] },
  ])
})

test.each([
  ['a deposit on another token', payCall(ether(2), USDC, 'deposit()'), 1],
  ["a deposit at Ethereum's WETH address on Base", payCall(ether(2), WETH, 'deposit()'), 8453],
  ['a transfer without its amount', cutShort(transfer(USDC, FRIEND, 1n)), 1],
  ['a permit of another shape', signed('Permit(address owner,address spender,uint256 value)', USER, THIEF, 500), 1],
])('%s stays unread', (_, request, chainId) => {
  expect(read(request, chainId)).toMatchObject(UNREAD)
})
