import { groupBy } from '../../core/collections'
import { type Hex, NATIVE_ALIAS, toBigInt } from '../../core/hex'
import type { Entry, Log, Outcome } from '../../evidence/execution'
import { TOPICS } from '../../knowledge/topics'
import type { Rpc } from '../services/rpc'
import { checkSupported, checkTraceSize, cleanLog, keptOutput, SYSTEM_LOGGER } from './call-tree'
import { moveIn } from './recorded'
import type { Head, Route } from './types'
import { wireBlock, wireOverrides, wireTx } from './wire'

export interface SimulatedCall {
  status: Hex
  returnData?: Hex
  gasUsed: Hex
  logs?: Log[]
  error?: { message?: string; data?: Hex }
}

export function outcomeOfCall(call: SimulatedCall): Outcome {
  const gasUsed = toBigInt(call.gasUsed).toString()
  if (toBigInt(call.status) !== 1n) {
    // geth puts the revert's bytes in the error, anvil in the return data.
    const output = keptOutput(call.error?.data ?? call.returnData)
    return { status: 'revert', entries: [], gasUsed, output, error: call.error?.message }
  }
  checkTraceSize(call.logs?.length ?? 0)
  const logs = (call.logs ?? []).map(cleanLog)
  // After EIP-7708 some nodes log each move twice, once under each address.
  const mover = logs.some(({ address }) => address === SYSTEM_LOGGER) ? SYSTEM_LOGGER : NATIVE_ALIAS
  const entries = logs.flatMap((log): Entry[] => {
    if (log.address === mover && log.topics[0] === TOPICS.transfer) return [{ move: moveIn(log) }]
    return log.address === NATIVE_ALIAS || log.address === SYSTEM_LOGGER ? [] : [{ log }]
  })
  return { status: 'success', entries, gasUsed, output: keptOutput(call.returnData) }
}

export function simulateRoute(rpc: Rpc, head: Head): Route {
  return {
    name: 'eth_simulateV1',
    async run(plan) {
      const steps = [...plan.steps, ...plan.reads]
      const blockStateCalls = [...groupBy(steps, ({ env }) => env)].map(([env, inBlock], index) => ({
        blockOverrides: wireBlock(env),
        stateOverrides: index === 0 ? wireOverrides(plan.overrides) : undefined,
        calls: inBlock.map(({ tx }) => wireTx(tx)),
      }))
      // Without validation the base fee and the gas price are zero, and a contract can tell.
      const options = { blockStateCalls, traceTransfers: true, validation: true }
      const blocks = await rpc.call<{ calls: SimulatedCall[] | null }[]>('eth_simulateV1', options, head.number)
      // Nodes fill a gap between block numbers with empty blocks.
      const results = blocks.flatMap(({ calls }) => calls ?? []).map(outcomeOfCall)
      if (results.length !== steps.length) throw new Error('the node returned too few results')
      results.forEach(checkSupported)
      return {
        outcomes: results.slice(0, plan.steps.length),
        reads: results.slice(plan.steps.length),
      }
    },
  }
}
