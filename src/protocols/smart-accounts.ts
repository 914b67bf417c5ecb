import { decode, encodeCall } from '../core/abi'
import { lazy, present } from '../core/collections'
import {
  type Address,
  addressIn,
  argumentsOf,
  byteLength,
  type Hex,
  lower,
  selectorOf,
  sliceBytes,
  toBigInt,
  wordsOf,
  ZERO,
} from '../core/hex'
import { LIMITS } from '../core/limits'
import type { Call } from '../request/types'
import { act, deployed, onCall, onMessage } from './define'
import type { Action, CallReader, ControlChange, ControlKind, Decoded, MessageReader, Protocol } from './types'

const SITES = ['safe.global']

const SINGLETONS = {
  'Safe 1.1.1': '0x34CfAC646f301356fAa8B21e94227e3583Fe3F5F',
  'Safe 1.3.0': '0xd9Db270c1B5E3Bd161E8c8503c55cEABeE709552',
  'Safe 1.3.0 L2': '0x3E5c63644E683549055b9Be8653de26E0B4CD36E',
  'Safe 1.3.0 (EIP-155)': '0x69f4D1788e39c87893C980c06EdF4b7f686e2938',
  'Safe 1.3.0 L2 (EIP-155)': '0xfb1bffC9d739B8D520DaF37dF666da4C687191EA',
  'Safe 1.4.1': '0x41675C099F32341bf84BFc5382aF534df5C7461a',
  'Safe 1.4.1 L2': '0x29fcB43b46531BcA003ddC8FCB67FFE91900C762',
  'Safe 1.5.0': '0xFf51A5898e281Db6DfC7855790607438dF2ca44b',
  'Safe 1.5.0 L2': '0xEdd160fEBBD92E350D4D398fb636302fccd67C7e',
}
const DELEGATED_BATCHERS = {
  'Safe MultiSend 1.1.1': '0x8D29bE29923b68abfDD21e541b9374737B49cdAD',
  'Safe MultiSend 1.3.0': '0xA238CBeb142c10Ef7Ad8442C6D1f9E89e07e7761',
  'Safe MultiSend 1.3.0 (EIP-155)': '0x998739BFdAAdde7C933B942a68053933098f9EDa',
  'Safe MultiSend 1.4.1': '0x38869bf66a61cF6bDB996A6aE40D5853Fd43B526',
  'Safe MultiSend 1.5.0': '0x218543288004CD07832472D464648173c77D7eB7',
}
/** Unlike the others, these can also be called directly. */
const OPEN_BATCHERS = {
  'Safe MultiSendCallOnly 1.3.0': '0x40A2aCCbd92BCA938b02010E17A5b8929b49130D',
  'Safe MultiSendCallOnly 1.3.0 (EIP-155)': '0xA1dabEF33b3B82c7814B6D82A79e50F4AC44102B',
  'Safe MultiSendCallOnly 1.4.1': '0x9641d764fc13c8B624c04430C7356C1C7C8102e2',
  'Safe MultiSendCallOnly 1.5.0': '0xA83c336B20401Af773B6219BA5027174338D1836',
}
const MULTI_SENDS = { ...DELEGATED_BATCHERS, ...OPEN_BATCHERS }
const MIGRATIONS = {
  'Safe migration 1.4.1': '0x526643F69b81B008F46d95CD5ced5eC0edFFDaC6',
  'Safe migration to L2': '0xfF83F6335d8930cBad1c0D439A841f01888D9f69',
}
const MESSAGE_SIGNERS = {
  'Safe SignMessageLib 1.3.0': '0xA65387F16B013cf2Af4605Ad8aA5ec25a2cbA3a2',
  'Safe SignMessageLib 1.4.1': '0xd53cd0aB83D845Ac265BE939c57F53AD838012c9',
}
const HANDLERS = {
  'Safe fallback handler 1.3.0': '0xf48f2B2d2a534e402487b3ee7C18c33Aec0Fe5e4',
  'Safe fallback handler 1.4.1': '0xfd0732Dc9E303f09fCEf3a7388Ad10A83459Ec99',
}

const among = (contracts: Record<string, string>, address?: Address): boolean =>
  Object.values(contracts).some((known) => lower(known) === address)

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
  const isBatch = Number(call.operation) === 1 && among(MULTI_SENDS, call.to) && selectorOf(call.data) === '0x8d80ff0a'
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
  if (!among(MIGRATIONS, to)) return undefined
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
    .filter(({ to }) => !among(MESSAGE_SIGNERS, to))
    .flatMap((inner) => migration(safe, inner) ?? [change('delegatecall', safe, inner.to)])
  const plain = calls.filter((inner) => !delegated.includes(inner)).map(({ to, data, value }) => ({ to, data, value }))
  return {
    controls,
    hidden: delegated.some(({ to }) => among(MESSAGE_SIGNERS, to)) ? 'a message for the Safe' : undefined,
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
  deployments: [
    ...deployed('all', ['accountCode'], { ...SINGLETONS, ...MIGRATIONS }),
    ...deployed('all', ['accountHandler'], HANDLERS),
    ...deployed('all', ['obeysAnyone'], OPEN_BATCHERS),
    ...deployed('all', [], { ...DELEGATED_BATCHERS, ...MESSAGE_SIGNERS }),
  ],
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
