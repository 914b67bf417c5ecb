// ERC-4337: what a signed operation makes a smart account do.
import { decode } from '../core/abi'
import { type Address, argumentsOf, type Hex, selectorOf, sliceBytes, toBigInt } from '../core/hex'
import { act, onMessage } from './define'
import { asSafe, callsOf } from './smart-accounts'
import type { Action, Decoded, MessageReader } from './types'

/** ERC-7579: the mode's first byte says whether it is one call, a batch or a delegatecall. */
function readModular(sender: Address, mode: Hex, packed: Hex): Decoded | undefined {
  const [kind, to] = [sliceBytes(mode, 0, 1), sliceBytes(packed, 0, 20)]
  if (kind === '0x00') return callsOf(sender, [[to, toBigInt(sliceBytes(packed, 20, 52)), sliceBytes(packed, 52)]])
  if (kind === '0x01') return callsOf(sender, decode('(address,uint256,bytes)[]', packed)[0])
  return kind === '0xff' ? { controls: [{ kind: 'delegatecall', contract: sender, to }] } : undefined
}

/** The calls that an account is told to make, for the common account interfaces. */
function readCallData(sender: Address, callData: Hex): Decoded | undefined {
  const data = argumentsOf(callData)
  const batchOf = (targets: readonly Address[], values: readonly bigint[], calls: readonly Hex[]) =>
    callsOf(
      sender,
      targets.map((to, index) => [to, values[index] ?? 0n, calls[index] ?? '0x']),
    )
  switch (selectorOf(callData)) {
    case '0xb61d27f6':
      return callsOf(sender, [decode('address,uint256,bytes', data)])
    case '0x34fcd5be':
      return callsOf(sender, decode('(address,uint256,bytes)[]', data)[0])
    case '0x47e1da2a':
      return batchOf(...decode('address[],uint256[],bytes[]', data))
    case '0x18dfb3c7': {
      const [targets, calls] = decode('address[],bytes[]', data)
      return batchOf(targets, [], calls)
    }
    case '0xe9ae5c53':
      return readModular(sender, ...decode('bytes32,bytes', data))
    case '0x7bb37428':
    case '0x541d63c8': {
      const [to, value, inner, operation] = decode('address,uint256,bytes,uint8', data)
      return asSafe(sender, { to, value, data: inner, operation })
    }
    default:
      return undefined
  }
}

interface UserOperation {
  sender?: Address
  safe: Address
  callData: Hex
  paymasterAndData?: Hex
  preVerificationGas?: bigint
  /** Two halves each, where the operation is packed. */
  accountGasLimits?: Hex
  gasFees?: Hex
  callGasLimit?: bigint
  verificationGasLimit?: bigint
  maxFeePerGas?: bigint
}

/** Less than this is an ordinary network fee, and no part of the story. */
const NOTABLE_FEE = 2n * 10n ** 16n

export const notableFee = (limit: bigint): Action[] =>
  limit > NOTABLE_FEE ? [act('pay', { pay: [{ asset: 'native', limit }] })] : []

/** The relay is paid from the account, at a price and for an amount of gas that the site chose. */
function feeOf(operation: UserOperation): Action[] {
  const { accountGasLimits, gasFees, callGasLimit = 0n, verificationGasLimit = 0n, preVerificationGas = 0n } = operation
  const limits = toBigInt(accountGasLimits)
  const gas = (limits >> 128n) + BigInt.asUintN(128, limits) + callGasLimit + verificationGasLimit + preVerificationGas
  const limit = gas * (operation.maxFeePerGas ?? BigInt.asUintN(128, toBigInt(gasFees)))
  return (operation.paymasterAndData ?? '0x') === '0x' ? notableFee(limit) : []
}

export const userOperations: MessageReader = onMessage<UserOperation>(
  /^(PackedUserOperation\(address sender|SafeOp\(address safe),uint256 nonce,bytes initCode,bytes callData,/,
  (operation) => {
    const { callData, sender = operation.safe } = operation
    // Any other interface is left to the account's own code, as a call to itself.
    const decoded = readCallData(sender, callData) ?? callsOf(sender, [[sender, 0n, callData]])
    return { ...decoded, actions: feeOf(operation) }
  },
)
