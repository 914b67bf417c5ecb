import { decode, encodeCall } from '../core/abi'
import { lazy, present } from '../core/collections'
import {
  type Address,
  addressIn,
  argumentsOf,
  byteLength,
  type Hex,
  selectorOf,
  sliceBytes,
  toBigInt,
  wordsOf,
  ZERO,
} from '../core/hex'
import { LIMITS } from '../core/limits'
import { say } from '../core/sentence'
import type { Call } from '../request/types'
import { roleInBook } from './books'
import { act, deployed, movingNothing, onCall, onMessage } from './define'
import type { Action, CallReader, ControlChange, ControlKind, Decoded, MessageReader, Protocol } from './types'

const SITES = ['safe.global']

const isA = (address: Address | undefined, ...roles: string[]): boolean =>
  roles.includes(roleInBook('safe', address) ?? '')

interface SafeCall extends Call {
  to: Address
  operation: bigint | number
}

function unpackMultiSend(data: Hex, safe: Address): SafeCall[] {
  const [packed] = decode('bytes', argumentsOf(data))
  const calls: SafeCall[] = []
  for (let at = 0; at < byteLength(packed); ) {
    const field = (start: number, length: number) => sliceBytes(packed, at + start, at + start + length)
    const length = Number(toBigInt(field(53, 32)))
    if (at + 85 + length > byteLength(packed) || calls.length >= 5 * LIMITS.callsInBatch) throw new Error('a bad batch')
    const to = field(1, 20)
    calls.push({
      operation: toBigInt(field(0, 1)),
      to: to === ZERO ? safe : to,
      value: toBigInt(field(21, 32)),
      data: field(85, length),
    })
    at += 85 + length
  }
  return calls
}

function flatten(call: SafeCall, safe: Address, depth = 0): SafeCall[] {
  const isBatch =
    Number(call.operation) === 1 && isA(call.to, 'batcher', 'openBatcher') && selectorOf(call.data) === '0x8d80ff0a'
  try {
    return isBatch && depth < 4
      ? unpackMultiSend(call.data, safe).flatMap((inner) => flatten(inner, safe, depth + 1))
      : [call]
  } catch {
    return [call]
  }
}

/** `migrateSingleton`, `migrateWithFallbackHandler` and their L2 forms, which install code that the contract itself fixes. */
const fixedMigrations = lazy(() =>
  ['Singleton', 'WithFallbackHandler', 'L2Singleton', 'L2WithFallbackHandler'].map((name) =>
    encodeCall(`migrate${name}()`),
  ),
)

/** Safe's migration contracts are official, but two of their functions install whatever code the caller names. */
function migration(safe: Address, { to, data }: SafeCall): ControlChange[] | undefined {
  if (!isA(to, 'migration')) return undefined
  if (fixedMigrations().includes(data)) return [change('singleton', safe, to)]
  const [singleton = ZERO, handler = ZERO] = wordsOf(argumentsOf(data)).map(addressIn)
  if (data === encodeCall('migrateToL2(address)', singleton)) return [change('singleton', safe, singleton)]
  return data === encodeCall('migrateFromV111(address,address)', singleton, handler)
    ? [change('singleton', safe, singleton), change('fallbackHandler', safe, handler)]
    : undefined
}

/** A delegatecall runs foreign code as the Safe itself, so what its data looks like says nothing. */
export function asSafe(safe: Address, call: SafeCall): Decoded {
  const calls = flatten(call, safe)
  const delegated = calls.filter(({ operation }) => Number(operation) !== 0)
  const controls = delegated
    .filter(({ to }) => !isA(to, 'signer'))
    .flatMap((inner) => migration(safe, inner) ?? [change('delegatecall', safe, inner.to)])
  const plain = calls.filter((inner) => !delegated.includes(inner)).map(({ to, data, value }) => ({ to, data, value }))
  return {
    controls,
    hidden: delegated.some(({ to }) => isA(to, 'signer')) ? 'a message for the Safe' : undefined,
    sites: SITES,
    inner: { from: safe, calls: plain, complete: delegated.length === 0 },
  }
}

const change = (kind: ControlKind, contract: Address, to: Address): ControlChange => ({ kind, contract, to })

/** A Safe can be at any address, so these are read for any contract. */
export const safeCalls: CallReader[] = [
  onCall(
    'execTransaction(address,uint256,bytes,uint8,uint256,uint256,uint256,address,address,bytes)',
    ([to, value, data, operation, safeTxGas, baseGas, gasPrice, gasToken, refundReceiver], call) => ({
      ...asSafe(call.to, { to, value, data, operation }),
      actions: refundOf({ safeTxGas, baseGas, gasPrice, gasToken, refundReceiver }),
      safe: { address: call.to },
    }),
  ),
  onCall('approveHash(bytes32)', () => ({ hidden: 'a Safe transaction', sites: SITES })),
  onCall('addOwnerWithThreshold(address,uint256)', ([owner, threshold], { to }) => ({
    controls: [change('safeOwnerAdded', to, owner), { kind: 'threshold', contract: to, threshold }],
  })),
  onCall('removeOwner(address,address,uint256)', ([, owner, threshold], { to }) => ({
    controls: [change('safeOwnerRemoved', to, owner), { kind: 'threshold', contract: to, threshold }],
  })),
  onCall('swapOwner(address,address,address)', ([, old, owner], { to }) => ({
    controls: [change('safeOwnerAdded', to, owner), change('safeOwnerRemoved', to, old)],
  })),
  // An extensible handler lets this contract sign for the Safe.
  onCall('setDomainVerifier(bytes32,address)', ([, verifier], { to }) => ({
    controls: [change('fallbackHandler', to, verifier)],
  })),
  onCall('changeThreshold(uint256)', ([threshold], { to }) => ({
    controls: [{ kind: 'threshold', contract: to, threshold }],
  })),
  ...(
    [
      ['enableModule', 'module'],
      ['setGuard', 'guard'],
      ['setFallbackHandler', 'fallbackHandler'],
      ['changeMasterCopy', 'singleton'],
    ] as const
  ).map(([name, kind]) => onCall(`${name}(address)`, ([target], { to }) => ({ controls: [change(kind, to, target)] }))),
]

type Batch = readonly (readonly [Address, bigint, Hex])[]
export const callsOf = (from: Address, batch: Batch): Decoded => ({
  inner: { from, calls: batch.map(([to, value, data]) => ({ to, value, data })), complete: true },
})

interface Refund {
  safeTxGas: bigint
  baseGas?: bigint
  /** What the first Safes called `baseGas`. */
  dataGas?: bigint
  gasPrice: bigint
  gasToken: Address
  refundReceiver: Address
}
type SafeTx = SafeCall & Refund & { nonce: bigint }

/** The Safe also charges for making the call, which `safeTxGas` does not cap: at most a payment to a new account. */
const CALL_GAS = 40_000n

/** With a gas price, the Safe pays whoever is named for gas that they put at any figure they like. */
function refundOf(tx: Refund): Action[] {
  const limit = (tx.safeTxGas + CALL_GAS + (tx.baseGas ?? tx.dataGas ?? 0n)) * tx.gasPrice
  const pay = [{ asset: tx.gasToken === ZERO ? ('native' as const) : tx.gasToken, limit }]
  return present([
    tx.gasPrice > 0n && act('pay', { pay, recipient: tx.refundReceiver === ZERO ? undefined : tx.refundReceiver }),
  ])
}

export const smartAccountMessages: MessageReader[] = [
  onMessage<SafeTx>(
    /^SafeTx\(address to,uint256 value,bytes data,uint8 operation,uint256 safeTxGas,uint256 (base|data)Gas,uint256 gasPrice,address gasToken,address refundReceiver,uint256 nonce\)$/,
    (tx, { to }) => ({ ...asSafe(to, tx), actions: refundOf(tx), safe: { address: to, nonce: tx.nonce } }),
  ),
  // A relayed call runs as the signer's own.
  onMessage<{ functionSignature: Hex }>(
    'MetaTransaction(uint256 nonce,address from,bytes functionSignature)',
    ({ functionSignature }, { from, to }) => callsOf(from, [[to, 0n, functionSignature]]),
  ),
  onMessage<{ to: Address; data: Hex }>(
    /^ForwardRequest\(address from,address to,uint256 value,uint256 gas,uint256 nonce,.*bytes data[,)]/,
    ({ to, data }, { from }) => callsOf(from, [[to, 0n, data]]),
  ),
  onMessage('SafeMessage(bytes message)', () => ({ hidden: 'a message for the Safe', sites: SITES })),
]

export const safe: Protocol = {
  name: 'Safe',
  kind: 'tool',
  sites: SITES,
  domains: {
    'Safe Transaction Service': [
      onMessage<{ delegateAddress: Address }>(/^Delegate\(/, ({ delegateAddress: party }) =>
        movingNothing(
          'maker',
          (names) =>
            say`add or remove ${names.party(party)} as someone who may propose, but not sign, transactions for your Safe`,
          party,
        ),
      ),
      onMessage(/^DeleteRequest\(/, () =>
        movingNothing('maker', 'withdraw a transaction that you proposed for your Safe'),
      ),
    ],
  },
  deployments: [],
  book: {
    maker: 'safe',
    roles: {
      singleton: { traits: ['accountCode'] },
      migration: { traits: ['accountCode'] },
      handler: { traits: ['accountHandler'] },
      // Unlike the other batcher, this one can also be called directly.
      openBatcher: { traits: ['obeysAnyone'] },
      batcher: { traits: [] },
      signer: { traits: [] },
      factory: { traits: [] },
    },
  },
}

export const entryPoint: Protocol = {
  name: 'the smart account relay',
  kind: 'tool',
  deployments: deployed('all', [], {
    'ERC-4337 EntryPoint 0.6': '0x5FF137D4b0FDCD49DcA30c7CF57E578a026d2789',
    'ERC-4337 EntryPoint 0.7': '0x0000000071727De22E5E9d8BAf0edAc6f37da032',
    'ERC-4337 EntryPoint 0.8': '0x4337084D9E255Ff0702461CF8895CE9E3b5Ff108',
  }),
}
