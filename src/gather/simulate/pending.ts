import { attempt } from '../../core/abi'
import { present } from '../../core/collections'
import { type Address, type Hex, lower, toBigInt } from '../../core/hex'
import { type Host, orNothing } from '../../core/host'
import { min } from '../../core/math'
import { readTransaction } from '../../request/transaction'
import type { Rpc } from '../services/rpc'
import type { Job, Survey } from './survey'

/** A transaction that went to the wallet and came back with a hash. */
export interface SentTransaction {
  hash: Hex
  /** The fields that the site gave. */
  fields: unknown
  sentAt: number
  /** The node has shown it before, so its absence means that it was dropped. */
  seen?: boolean
}

interface NodeTransaction {
  hash: Hex
  from: Address
  nonce: Hex
  input: Hex
  blockNumber?: Hex | null
}

/** A private relay hides a transaction from the node, and a lagging node has not met it yet. */
const UNSEEN_LIFE_MS = 120_000
const MOST_REPLAYED = 8

function toJob(fields: unknown): Job | undefined {
  const reading = attempt(() => readTransaction(fields, { problems: [], warnings: [] }))
  return reading?.from && reading.body.kind === 'transaction' ? { ...reading.body, from: reading.from } : undefined
}

async function heldByNode(rpc: Rpc, from: Address): Promise<NodeTransaction[]> {
  const pool = await orNothing(rpc.call<{ pending: Record<string, NodeTransaction> }>('txpool_contentFrom', from))
  if (pool?.pending) return Object.values(pool.pending)
  const block = await orNothing(rpc.call<{ transactions: NodeTransaction[] }>('eth_getBlockByNumber', 'pending', true))
  return block?.transactions?.filter((tx) => lower(tx.from) === from) ?? []
}

export interface Pending {
  jobs: Job[]
  /** No other is known or suspected to come first. */
  isComplete: boolean
}

/** The account's transactions that will run before this one but are not in the node's latest block. */
export async function pendingJobs(options: {
  rpc: Rpc
  host: Host
  job: Job
  survey: Survey
  sent: SentTransaction[]
}): Promise<Pending> {
  const { rpc, host, job, survey } = options
  const sent = options.sent.filter(({ fields }) => toJob(fields)?.from === job.from)
  const [pooled, lookedUp] = await Promise.all([
    survey.unmined ? heldByNode(rpc, job.from) : [],
    Promise.all(sent.map(({ hash }) => orNothing(rpc.call<NodeTransaction | null>('eth_getTransactionByHash', hash)))),
  ])
  const unseen = sent.filter((transaction, index) => {
    transaction.seen ||= Boolean(lookedUp[index])
    return !transaction.seen && host.now() - transaction.sentAt < UNSEEN_LIFE_MS
  })
  const byNonce = new Map([...present(lookedUp), ...pooled].map((tx) => [toBigInt(tx.nonce), tx]))
  const waiting = [...byNonce]
    .filter(([nonce]) => nonce >= survey.nonce && (job.nonce === undefined || nonce < job.nonce))
    .sort(([a], [b]) => Number(a - b))
    .map(([, tx]) => ({ ...tx, data: tx.input }))
  const jobs = present([...waiting, ...unseen.map(({ fields }) => fields)].map(toJob)).slice(0, MOST_REPLAYED)
  const expected = job.nonce === undefined ? survey.unmined : min(job.nonce - survey.nonce, survey.unmined ?? job.nonce)
  const isComplete = expected !== undefined && jobs.length >= expected && jobs.length === waiting.length + unseen.length
  return { jobs, isComplete }
}
