import { byteLength, lower, toBigInt, toWord } from '../../core/hex'
import { max, min, sum } from '../../core/math'
import { type Chain, secondsToNextBlock } from '../../knowledge/chains'
import type { Call } from '../../request/types'
import type { Job, Survey } from './survey'
import type { BlockEnv, Head, Tx } from './types'

/** EIP-7825's cap on one transaction's gas, from Osaka on. */
const GAS_CAP = 16_777_216n
const OSAKA_TIME = 1_764_798_551n
const USUAL_TIP = 100_000_000n

/** Ethereum's rule is fixed by EIP-1559. Other chains tune theirs, so the latest fee stands for the next. */
function nextBaseFee(head: Head, chain: Chain): bigint {
  const base = toBigInt(head.baseFeePerGas)
  const target = toBigInt(head.gasLimit) / 2n
  const excess = toBigInt(head.gasUsed) - target
  if (chain.id !== 1 || excess === 0n || target === 0n) return base
  const change = (base * excess) / target / 8n
  return base + (excess > 0n ? max(change, 1n) : change)
}

/** A block's own environment. */
export const envOf = (head: Head, chain: Chain): BlockEnv => ({
  number: toBigInt(head.number),
  seenNumber: toBigInt(head.l1BlockNumber ?? head.number),
  time: toBigInt(head.timestamp),
  baseFee: toBigInt(head.baseFeePerGas),
  gasLimit: toBigInt(head.gasLimit),
  gasCap: chain.gasCap ?? (toBigInt(head.timestamp) >= OSAKA_TIME ? GAS_CAP : 2n * GAS_CAP),
  coinbase: lower(head.miner),
  prevRandao: head.mixHash ?? toWord(0n),
  difficulty: toBigInt(head.difficulty),
})

export function nextBlock(head: Head, chain: Chain): BlockEnv {
  const latest = envOf(head, chain)
  const next = { ...later(latest, BigInt(secondsToNextBlock(chain))), baseFee: nextBaseFee(head, chain) }
  // Many of Arbitrum's blocks pass in one of Ethereum's.
  return head.l1BlockNumber ? { ...next, seenNumber: latest.seenNumber } : next
}

export const gasCeiling = (env: BlockEnv): bigint =>
  // Room is left in the block for the balance reads that follow the transaction.
  min((env.gasLimit * 9n) / 10n, env.gasCap)

/** The gas that a transaction costs before any code runs. */
export function intrinsicGas({ to, data }: Call): bigint {
  const zeros = (data.slice(2).match(/../g) ?? []).filter((byte) => byte === '00').length
  return BigInt((to ? 21_000 : 53_000) + zeros * 4 + (byteLength(data) - zeros) * 16)
}

const withMargin = (gas: bigint): bigint => (gas * 3n) / 2n

/** The request's gas and fees where it names them, else what a wallet would choose. Never a price of zero. */
export function transactionsOf(job: Job, env: BlockEnv, { tip, gasEstimate }: Partial<Survey>): Tx[] {
  const wantedTip = job.maxPriorityFeePerGas ?? (job.gasPrice ? job.gasPrice - env.baseFee : (tip ?? USUAL_TIP))
  const priority = max(wantedTip, env.baseFee === 0n ? 1n : 0n)
  const maxFeePerGas = max(job.maxFeePerGas || job.gasPrice || 2n * env.baseFee + priority, max(env.baseFee, 1n))
  // Any one call of a batch may be the heavy one. Only the gas that is used counts toward the block's limit.
  const share = gasCeiling(env) / BigInt(Math.min(job.calls.length, 2))
  const gas = job.gas ?? (gasEstimate ? withMargin(gasEstimate) : share)
  return job.calls.map((call, index) => ({
    ...call,
    from: job.from,
    gas: min(max(gas, intrinsicGas(call)), gasCeiling(env)),
    maxFeePerGas,
    maxPriorityFeePerGas: min(priority, maxFeePerGas),
    accessList: job.accessList,
    authorizations: index === 0 ? job.authorizations.filter(({ signature }) => signature) : [],
  }))
}

/** The gas limit that would be signed: the request's own, else a wallet's, which adds a margin unless no code runs. */
export function signedGas(job: Job, call: Call, needed: bigint): bigint {
  return job.gas ?? (needed > intrinsicGas(call) ? withMargin(needed) : needed)
}

export const gasPriceOf = (tx: Tx, env: BlockEnv): bigint => min(tx.maxFeePerGas, env.baseFee + tx.maxPriorityFeePerGas)

export const later = (env: BlockEnv, seconds: bigint, blocks = 1n): BlockEnv => ({
  ...env,
  number: env.number + blocks,
  seenNumber: env.seenNumber + blocks,
  time: env.time + seconds,
})

/** Gas on which any node will start the transaction, whatever it charges for calldata and lists. */
export function startingGas(tx: Tx): bigint {
  const listed = sum((tx.accessList ?? []).map(({ storageKeys }) => 2400n + 1900n * BigInt(storageKeys.length)))
  return (
    intrinsicGas(tx) + 24n * BigInt(byteLength(tx.data)) + listed + 25_000n * BigInt(tx.authorizations?.length ?? 0)
  )
}
