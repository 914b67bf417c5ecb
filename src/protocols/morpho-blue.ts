import type { Address, Hex } from '../core/hex'
import { act, onCall, other } from './define'
import type { Action, CallContext, CallReader, Leg, Operation } from './types'

/** The loan token, the collateral, the oracle, the interest model and the share of the collateral that may be owed. */
const MARKET = '(address,address,address,address,uint256)'

/** A call names either assets or shares, and leaves the other at zero. */
const sized = (asset: Address, amount: bigint): Leg => (amount > 0n ? { asset, amount } : { asset })

/** With `callback` data, Morpho calls the sender, which may then do anything. */
function paying(operation: Operation, paid: Leg, owner: Address, callback: Hex, call: CallContext) {
  return callback === '0x' ? [act(operation, { pay: [paid], recipient: other(owner, call) })] : undefined
}

/** Drawing on someone else's position is left to its effects. */
function taking(operation: Operation, got: Leg, owner: Address, to: Address, call: CallContext): Action[] | undefined {
  const recipient = other(to, call)
  return owner === call.from ? [act(operation, { get: [{ ...got, to: recipient }], recipient })] : undefined
}

export const morphoBlueCalls: CallReader[] = [
  ...(['supply', 'repay'] as const).map((name) =>
    onCall(`${name}(${MARKET},uint256,uint256,address,bytes)`, ([[token], amount, , owner, callback], call) =>
      paying(name === 'supply' ? 'deposit' : name, sized(token, amount), owner, callback, call),
    ),
  ),
  ...(['withdraw', 'borrow'] as const).map((name) =>
    onCall(`${name}(${MARKET},uint256,uint256,address,address)`, ([[token], amount, , owner, to], call) =>
      taking(name, sized(token, amount), owner, to, call),
    ),
  ),
  onCall(`supplyCollateral(${MARKET},uint256,address,bytes)`, ([[, asset], amount, owner, callback], call) =>
    paying('deposit', { asset, amount }, owner, callback, call),
  ),
  onCall(`withdrawCollateral(${MARKET},uint256,address,address)`, ([[, asset], amount, owner, to], call) =>
    taking('withdraw', { asset, amount }, owner, to, call),
  ),
]
