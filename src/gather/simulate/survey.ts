import { type Address, type Hex, quantity, toBigInt } from '../../core/hex'
import { orNothing } from '../../core/host'
import type { Outcome } from '../../evidence/execution'
import type { AccessListItem, Call, TransactionBody } from '../../request/types'
import type { Rpc } from '../services/rpc'
import { type CallFrame, outcomeOfTree } from './call-tree'
import { outcomeOfCall, type SimulatedCall } from './route-simulate'
import { CALL_TRACER } from './route-trace'
import type { Head } from './types'

/** Calls to run as one account. */
export interface Job extends Omit<TransactionBody, 'kind'> {
  from: Address
  /** Someone else pays for gas, as for a Safe's inner call. */
  sponsored?: boolean
}

/** What must be known before the exact simulation, all read in one round. */
export interface Survey {
  head: Head
  balance: bigint
  nonce: bigint
  /** How many of the account's transactions the node holds unmined; absent if it would not say. */
  unmined?: bigint
  tip?: bigint
  gasEstimate?: bigint
  /** A rough run in the latest block. It only says which tokens to read beside the exact run. */
  preview?: Outcome
  /** The state that the call touches, for the built-in EVM. `key` is the call as JSON. */
  listed?: { key: string; items: Promise<AccessListItem[] | undefined> }
}

export async function readHead(rpc: Rpc): Promise<Head> {
  const head = await rpc.call<Head | null>('eth_getBlockByNumber', 'latest', false)
  if (!head?.number || !head.timestamp) throw new Error('the RPC returned no latest block')
  return head
}

const bare = (from: Address, { to, data, value }: Call) => ({ from, to, data, value: quantity(value) })

export async function accessListOf(rpc: Rpc, call: object, block: string): Promise<AccessListItem[] | undefined> {
  return (await orNothing(rpc.call<{ accessList: AccessListItem[] }>('eth_createAccessList', call, block)))?.accessList
}

/** Trying each method here also teaches the RPC client which of them the endpoint has. */
async function previewOf(rpc: Rpc, call: object): Promise<Outcome | undefined> {
  const traced = async () => outcomeOfTree(await rpc.call<CallFrame>('debug_traceCall', call, 'latest', CALL_TRACER))
  const simulated = async () => {
    const options = { blockStateCalls: [{ calls: [call] }], traceTransfers: true }
    const [block] = await rpc.call<{ calls: SimulatedCall[] }[]>('eth_simulateV1', options, 'latest')
    return block?.calls.map(outcomeOfCall)[0]
  }
  const runs = rpc.supports('debug_traceCall') ? [traced()] : [traced(), simulated()]
  return (await Promise.all(runs.map(orNothing))).find(Boolean)
}

export async function survey(rpc: Rpc, job: Job): Promise<Survey> {
  const number = async (method: string, ...params: unknown[]) => toBigInt(await rpc.call<Hex>(method, ...params))
  const only = job.calls.length === 1 ? job.calls[0] : undefined
  const call = only && bare(job.from, only)
  const isListed = call && call.data !== '0x' && !rpc.supports('debug_traceCall')
  const listed = isListed ? { key: JSON.stringify(call), items: accessListOf(rpc, call, 'latest') } : undefined
  const [head, balance, nonce, pendingNonce, tip, gasEstimate, preview] = await Promise.all([
    readHead(rpc),
    number('eth_getBalance', job.from, 'latest'),
    number('eth_getTransactionCount', job.from, 'latest'),
    orNothing(number('eth_getTransactionCount', job.from, 'pending')),
    job.maxPriorityFeePerGas || job.gasPrice ? undefined : orNothing(number('eth_maxPriorityFeePerGas')),
    call && !job.gas && job.authorizations.length === 0 ? orNothing(number('eth_estimateGas', call)) : undefined,
    call && previewOf(rpc, job.gas ? { ...call, gas: quantity(job.gas) } : call),
  ])
  return {
    head,
    balance,
    nonce,
    unmined: pendingNonce === undefined ? undefined : pendingNonce - nonce,
    tip,
    gasEstimate,
    preview,
    listed,
  }
}
