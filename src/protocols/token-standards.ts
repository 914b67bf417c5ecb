import { type Address, MAX_UINT256, ZERO } from '../core/hex'
import { act, allOrNothing, granting, onCall, onMessage } from './define'
import type { Action, CallContext, CallReader, ControlKind, GrantKind, Leg, MessageReader } from './types'

const send = (pay: Leg[], recipient: Address): Action[] => [act('send', { pay, recipient })]
const nft = (asset: Address, tokenId: bigint, amount = 1n): Leg => ({ asset, nft: true, tokenId, amount })

/** A transfer of someone else's tokens is not the signer's payment; its effects tell the story. */
const sendOwn = (owner: Address, { from }: CallContext, pay: Leg[], recipient: Address) =>
  owner === from ? send(pay, recipient) : undefined

const grant = (kind: GrantKind, { from, to }: CallContext, spender: Address, amount: bigint): Action[] => [
  granting({ kind, token: to, owner: from, spender, amount }),
]

const control = (kind: ControlKind, contract: Address, to: Address) => ({ controls: [{ kind, contract, to }] })

/** Functions that mean the same on any contract. */
export const standardCalls: CallReader[] = [
  onCall('transfer(address,uint256)', ([recipient, amount], { to }) => send([{ asset: to, amount }], recipient)),
  onCall('transferFrom(address,address,uint256)', ([owner, recipient, amount], call) =>
    sendOwn(owner, call, [{ asset: call.to, amount }], recipient),
  ),
  // ERC-777.
  onCall('operatorSend(address,address,uint256,bytes,bytes)', ([owner, recipient, amount], call) =>
    sendOwn(owner, call, [{ asset: call.to, amount }], recipient),
  ),
  onCall('safeTransferFrom(address,address,uint256)', ([owner, recipient, id], call) =>
    sendOwn(owner, call, [nft(call.to, id)], recipient),
  ),
  onCall('safeTransferFrom(address,address,uint256,bytes)', ([owner, recipient, id], call) =>
    sendOwn(owner, call, [nft(call.to, id)], recipient),
  ),
  onCall('safeTransferFrom(address,address,uint256,uint256,bytes)', ([owner, recipient, id, amount], call) =>
    sendOwn(owner, call, [nft(call.to, id, amount)], recipient),
  ),
  onCall(
    'safeBatchTransferFrom(address,address,uint256[],uint256[],bytes)',
    ([owner, recipient, ids, amounts], call) => {
      const legs = ids.map((id, index) => nft(call.to, id, amounts[index]))
      return sendOwn(owner, call, legs, recipient)
    },
  ),
  onCall('approve(address,uint256)', ([spender, amount], call) => grant('allowance', call, spender, amount)),
  onCall('increaseAllowance(address,uint256)', ([spender, amount], call) =>
    amount > 0n ? grant('allowance', call, spender, amount) : undefined,
  ),
  onCall('increaseApproval(address,uint256)', ([spender, amount], call) =>
    amount > 0n ? grant('allowance', call, spender, amount) : undefined,
  ),
  onCall('setApprovalForAll(address,bool)', ([spender, on], call) => grant('allNfts', call, spender, allOrNothing(on))),
  onCall('approveDelegation(address,uint256)', ([spender, amount], call) => grant('credit', call, spender, amount)),
  onCall('allow(address,bool)', ([spender, on], call) => grant('manager', call, spender, allOrNothing(on))),
  onCall('setAuthorization(address,bool)', ([spender, on], call) => grant('manager', call, spender, allOrNothing(on))),
  // ERC-6909, ERC-777, Venus and Balancer: each hands over all that the signer holds in that contract.
  onCall('setOperator(address,bool)', ([spender, on], call) => grant('manager', call, spender, allOrNothing(on))),
  onCall('authorizeOperator(address)', ([spender], call) => grant('manager', call, spender, MAX_UINT256)),
  onCall('updateDelegate(address,bool)', ([spender, on], call) => grant('manager', call, spender, allOrNothing(on))),
  onCall('setRelayerApproval(address,address,bool)', ([owner, spender, on], call) =>
    owner === call.from ? grant('manager', call, spender, allOrNothing(on)) : undefined,
  ),
  onCall('setAuthority(address)', ([authority], { to }) => control('admin', to, authority)),
  onCall('transferOwnership(address)', ([owner], { to }) => control('owner', to, owner)),
  onCall('setOwner(address)', ([owner], { to }) => control('owner', to, owner)),
  onCall('renounceOwnership()', (_, { to }) => control('owner', to, ZERO)),
  onCall('changeAdmin(address)', ([admin], { to }) => control('admin', to, admin)),
  onCall('changeProxyAdmin(address,address)', ([proxy, admin]) => control('admin', proxy, admin)),
  onCall('upgradeTo(address)', ([code], { to }) => control('implementation', to, code)),
  onCall('upgradeToAndCall(address,bytes)', ([code], { to }) => control('implementation', to, code)),
  onCall('upgrade(address,address)', ([proxy, code]) => control('implementation', proxy, code)),
  onCall('upgradeAndCall(address,address,bytes)', ([proxy, code]) => control('implementation', proxy, code)),
]

type Signed = { spender: Address; deadline: bigint }

/** Messages that mean the same for any contract. */
export const standardMessages: MessageReader[] = [
  onMessage<Signed & { owner: Address; value: bigint }>(
    'Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)',
    ({ owner, spender, value, deadline }, { to }) => [
      granting({ kind: 'allowance', token: to, owner, spender, amount: value }, deadline),
    ],
  ),
  onMessage<{ holder: Address; spender: Address; expiry: bigint; allowed: boolean }>(
    'Permit(address holder,address spender,uint256 nonce,uint256 expiry,bool allowed)',
    ({ holder, spender, expiry, allowed }, { to }) => [
      granting(
        { kind: 'allowance', token: to, owner: holder, spender, amount: allOrNothing(allowed) },
        expiry || undefined,
      ),
    ],
  ),
  onMessage<Signed & { tokenId: bigint }>(
    'Permit(address spender,uint256 tokenId,uint256 nonce,uint256 deadline)',
    ({ spender, tokenId, deadline }, { from, to }) => [
      granting({ kind: 'nft', token: to, owner: from, spender, amount: 1n, tokenId }, deadline),
    ],
  ),
  onMessage<{ operator: Address; approved: boolean; deadline: bigint }>(
    'PermitForAll(address operator,bool approved,uint256 nonce,uint256 deadline)',
    ({ operator, approved, deadline }, { from, to }) => [
      granting(
        { kind: 'allNfts', token: to, owner: from, spender: operator, amount: allOrNothing(approved) },
        deadline,
      ),
    ],
  ),
  onMessage<{ to: Address; value: bigint; validBefore: bigint }>(
    /^(Transfer|Receive)WithAuthorization\(address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce\)$/,
    (message, { to }) => [
      act('send', {
        pay: [{ asset: to, amount: message.value }],
        recipient: message.to,
        deadline: message.validBefore,
      }),
    ],
  ),
  onMessage('CancelAuthorization(address authorizer,bytes32 nonce)', () => ({ purpose: 'cancel a signed payment' })),
  onMessage<{ owner: Address; manager: Address; isAllowed: boolean; expiry: bigint }>(
    'Authorization(address owner,address manager,bool isAllowed,uint256 nonce,uint256 expiry)',
    ({ owner, manager, isAllowed, expiry }, { to }) => [
      granting({ kind: 'manager', token: to, owner, spender: manager, amount: allOrNothing(isAllowed) }, expiry),
    ],
  ),
  onMessage<{ authorizer: Address; authorized: Address; isAuthorized: boolean; deadline: bigint }>(
    'Authorization(address authorizer,address authorized,bool isAuthorized,uint256 nonce,uint256 deadline)',
    ({ authorizer, authorized, isAuthorized, deadline }, { to }) => [
      granting(
        { kind: 'manager', token: to, owner: authorizer, spender: authorized, amount: isAuthorized ? MAX_UINT256 : 0n },
        deadline,
      ),
    ],
  ),
  onMessage<{ delegatee: Address; value: bigint; deadline: bigint }>(
    'DelegationWithSig(address delegatee,uint256 value,uint256 nonce,uint256 deadline)',
    ({ delegatee, value, deadline }, { from, to }) => [
      granting({ kind: 'credit', token: to, owner: from, spender: delegatee, amount: value }, deadline),
    ],
  ),
]

/** The chain's wrapped coin, at whichever address the chain has it. */
export const wrappedCoinCalls: CallReader[] = [
  onCall('deposit()', (_, call) => wrapping(call)),
  onCall('withdraw(uint256)', ([amount], { to }) => [
    act('unwrap', { pay: [{ asset: to, amount }], get: [{ asset: 'native', amount }] }),
  ]),
]

export const wrapping = ({ to, value }: CallContext): Action[] => [
  act('wrap', { pay: [{ asset: 'native', amount: value }], get: [{ asset: to, amount: value }] }),
]
