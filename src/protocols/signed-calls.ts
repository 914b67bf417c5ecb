import { decode, encodeCall } from '../core/abi'
import { isRecord, present } from '../core/collections'
import { type Address, addressIn, argumentsOf, type Hex, isAddress, isHex, selectorOf, toWord, ZERO } from '../core/hex'
import { LIMITS } from '../core/limits'
import type { Call, TypedDataBody, TypedValue } from '../request/types'
import { callsOf } from './smart-accounts'
import type { Decoded, MessageContext } from './types'
import { notableFee } from './user-operations'

// Typed data that is a transaction in all but name.

const ZKSYNC_TRANSACTION =
  /^Transaction\(uint256 txType,uint256 from,uint256 to,uint256 gasLimit,.*uint256 value,bytes data,/
/** `approvalBased(address,uint256,bytes)`: the account first lets the paymaster take that token. */
const APPROVAL_BASED = '0x949431dc'

type ZkSyncFields = Record<'from' | 'to' | 'value' | 'paymaster' | 'gasLimit' | 'maxFeePerGas', bigint> &
  Record<'data' | 'paymasterInput', Hex>

/** ZKsync's own transactions are signed as typed data, with addresses as numbers. */
export function zkSyncTransaction(signature: string, { message }: TypedDataBody): Decoded | undefined {
  if (!ZKSYNC_TRANSACTION.test(signature)) return undefined
  const { from, to, value, data, paymaster, paymasterInput, gasLimit, maxFeePerGas } = message as ZkSyncFields
  const address = (number: bigint) => addressIn(toWord(number))
  const [token, allowance] =
    selectorOf(paymasterInput) === APPROVAL_BASED ? decode('address,uint256', argumentsOf(paymasterInput)) : []
  const approval =
    token && ([token, 0n, encodeCall('approve(address,uint256)', address(paymaster), allowance)] as const)
  return {
    ...callsOf(address(from), present([approval, [address(to), value, data] as const])),
    actions: paymaster === 0n ? notableFee(gasLimit * maxFeePerGas) : [],
  }
}

const FIELDS = {
  target: /^(to|target|dest(ination)?|contract(Address)?|callee)$/i,
  data: /^(data|call_?data|input|payload|func(tionCall)?)$/i,
  value: /^(value|amount)$/i,
  account: /^(from|sender|account|wallet|user|owner|signer)$/i,
  idle: /nonce|salt|deadline|expir|valid(until|after|before)|chain_?id/i,
}

/** The calls in a struct, at any depth. `rest` collects the fields that mean something else. */
function callsIn(value: TypedValue, rest: TypedValue[]): Call[] {
  if (Array.isArray(value)) return value.flatMap((item) => callsIn(item, rest))
  if (!isRecord(value)) {
    if (value && value !== ZERO && value !== '0x') rest.push(value)
    return []
  }
  const fields = Object.entries(value).filter(([name]) => !FIELDS.idle.test(name))
  const field = (name: RegExp, fits: (item: unknown) => boolean) =>
    fields.find(([key, item]) => name.test(key) && fits(item))
  const [to, data] = [field(FIELDS.target, isAddress), field(FIELDS.data, isHex)]
  const amount = field(FIELDS.value, (item) => typeof item === 'bigint')
  const own = to && data ? [to, data, amount] : []
  const inner = fields.filter((entry) => !own.includes(entry)).flatMap(([, item]) => callsIn(item, rest))
  return to && data
    ? [{ to: to[1] as Address, data: data[1] as Hex, value: (amount?.[1] ?? 0n) as bigint }, ...inner]
    : inner
}

/**
 * A message that no module knows, but that holds calls: an order to the signer's own account, to a smart wallet, or to
 * a relay that acts as the signer. The calls are simulated. Only the first kind can count as read in full.
 */
export function accountOrder({ from, to, body }: MessageContext): Decoded | undefined {
  const rest: TypedValue[] = []
  const calls = callsIn(body.message, rest)
  const [, named] =
    Object.entries(body.message).find(([name, value]) => FIELDS.account.test(name) && isAddress(value)) ?? []
  const others = rest.filter((value) => value !== named)
  const account =
    to === from || named === from ? from : named === to || (!named && others.length === 0) ? to : undefined
  if (!account || calls.length === 0 || calls.length > LIMITS.callsInBatch) return undefined
  return {
    inner: { from: account, calls, complete: true },
    isPartial: to !== from || others.length > 0 || (named ?? from) !== from,
  }
}
