import { type Address, type Hex, lower, quantity, toBigInt } from '../../core/hex'
import { orNothing } from '../../core/host'
import type { Log, Outcome, Simulation } from '../../evidence/execution'
import { readTransaction } from '../../request/transaction'
import { type CallFrame, sameLogs } from './call-tree'
import { RemoteState } from './local/remote-state'
import { envOf, transactionsOf } from './next-block'
import { outcomeOfRecording, type Recording } from './recorded'
import { localRoute } from './route-local'
import { CALL_TRACER } from './route-trace'
import type { Head, Node } from './types'

interface MinedTransaction {
  from: Address
  to: Address | null
  value: Hex
  input: Hex
}

interface MinedReceipt {
  status?: Hex
  blockNumber: Hex
  gasUsed: Hex
  effectiveGasPrice?: Hex
  l1Fee?: Hex
  contractAddress?: Address | null
  logs: Log[]
}

export interface Mined {
  transaction: Record<string, unknown>
  simulation: Simulation
  time: number
}

/** Runs the transaction again at the start of its block. Earlier ones in the block may make that differ. */
async function rerun(node: Node, fields: unknown, block: Head): Promise<Outcome | undefined> {
  const { from, body } = readTransaction(fields, { problems: [], warnings: [] })
  if (!from || body.kind !== 'transaction') return undefined
  const env = envOf(block, node.chain)
  const steps = transactionsOf({ ...body, from }, env, {}).map((tx) => ({ tx, env }))
  const parent = { ...block, number: quantity(env.number - 1n) }
  const { outcomes } = await localRoute(node, { head: parent }, new RemoteState(node.rpc, parent.number)).run({
    steps,
    reads: [],
    overrides: {},
  })
  return outcomes[0]
}

/** A mined transaction, with a call tree from the node, else from the built-in EVM, else with its logs alone. */
export async function readMined(node: Node, hash: Hex): Promise<Mined> {
  const { rpc } = node
  const [found, receipt, trace] = await Promise.all([
    rpc.call<MinedTransaction | null>('eth_getTransactionByHash', hash),
    rpc.call<MinedReceipt | null>('eth_getTransactionReceipt', hash),
    orNothing(rpc.call<CallFrame | null>('debug_traceTransaction', hash, CALL_TRACER)),
  ])
  if (!found) throw new Error(`${node.chain.name} has no transaction with this hash`)
  if (!receipt) throw new Error('the transaction is not mined yet')
  const block = await rpc.call<Head>('eth_getBlockByNumber', receipt.blockNumber, false)
  const { input, ...fields } = found
  const transaction = { ...fields, data: input }

  const [sender, payee] = [lower(found.from), lower(found.to ?? receipt.contractAddress ?? found.from)]
  const recording: Recording = {
    sender,
    succeeded: toBigInt(receipt.status ?? 1) === 1n,
    logs: receipt.logs,
    trace: trace?.from ? trace : undefined,
    moves: [{ from: sender, to: payee, value: toBigInt(found.value).toString() }],
    gasUsed: toBigInt(receipt.gasUsed).toString(),
  }
  const recorded = outcomeOfRecording(recording)
  const complete = Boolean(recording.trace) || recording.gasUsed === '21000'
  const again = complete ? undefined : await orNothing(rerun(node, transaction, block))
  const agreed = again && sameLogs(again, recorded) ? { ...again, gasUsed: recording.gasUsed } : undefined

  const price = toBigInt(receipt.effectiveGasPrice)
  const total = toBigInt(receipt.gasUsed) * price + toBigInt(receipt.l1Fee)
  const simulation: Simulation = {
    route: 'mined',
    block: toBigInt(receipt.blockNumber).toString(),
    outcomes: [agreed ?? recorded],
    fee: { gasPrice: price.toString(), total: total.toString() },
    innerMovesUnknown: (!complete && !agreed && recording.succeeded) || undefined,
  }
  return { transaction, simulation, time: Number(block.timestamp) }
}
