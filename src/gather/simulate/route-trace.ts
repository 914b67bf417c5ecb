import { unique } from '../../core/collections'
import { type Address, type Hex, lower, quantity, toWord } from '../../core/hex'
import type { Outcome, SlotChange } from '../../evidence/execution'
import { isControlSlot } from '../../knowledge/slots'
import type { Rpc } from '../services/rpc'
import { type CallFrame, checkSupported, outcomeOfTree } from './call-tree'
import type { Head, Route, Step } from './types'
import { type WireAccount, wireBlock, wireOverrides, wireTx } from './wire'

type Accounts = Record<Address, { balance?: Hex; nonce?: number; code?: Hex; storage?: Record<Hex, Hex> }>
interface StateDiff {
  pre: Accounts
  post: Accounts
}
type State = Record<string, WireAccount>

export const CALL_TRACER = { tracer: 'callTracer', tracerConfig: { withLog: true } }
const DIFF_TRACER = { tracer: 'prestateTracer', tracerConfig: { diffMode: true } }

/** A diff leaves a slot out of `pre` or `post` where it is zero. */
function slotChanges({ pre, post }: StateDiff): SlotChange[] {
  return (unique([...Object.keys(pre), ...Object.keys(post)]) as Address[]).flatMap((address) => {
    const [before, after] = [pre[address]?.storage ?? {}, post[address]?.storage ?? {}]
    return (unique([...Object.keys(before), ...Object.keys(after)]) as Hex[]).map((slot) => ({
      address: lower(address),
      slot,
      from: before[slot] ?? toWord(0n),
      to: after[slot] ?? toWord(0n),
    }))
  })
}

function applied(state: State, diff: StateDiff): State {
  const next = { ...state }
  for (const [address, { balance, nonce, code }] of Object.entries(diff.post)) {
    const old = next[lower(address)]
    next[lower(address)] = {
      ...old,
      balance: balance ?? old?.balance,
      nonce: nonce === undefined ? old?.nonce : quantity(nonce),
      code: code ?? old?.code,
    }
  }
  for (const { address, slot, to } of slotChanges(diff))
    next[address] = { ...next[address], stateDiff: { ...next[address]?.stateDiff, [slot]: to } }
  return next
}

/** `debug_traceCall` runs one transaction, so each one's state changes become the next one's overrides. */
export function traceRoute(rpc: Rpc, head: Head): Route {
  const trace = <T>({ tx, env }: Step, stateOverrides: State, tracer: object) =>
    rpc.call<T>('debug_traceCall', wireTx(tx), head.number, {
      ...tracer,
      stateOverrides,
      blockOverrides: wireBlock(env),
    })

  return {
    name: 'debug_traceCall',
    async run(plan) {
      let state = wireOverrides(plan.overrides)
      const outcomes: Outcome[] = []
      for (const step of plan.steps) {
        const [tree, diff] = await Promise.all([
          trace<CallFrame>(step, state, CALL_TRACER),
          trace<StateDiff>(step, state, DIFF_TRACER),
        ])
        if (!tree?.from || !diff?.post) throw new Error('the node ignored the tracer')
        const slots = slotChanges(diff).filter(({ slot, from, to }) => isControlSlot(slot) && from !== to)
        outcomes.push({ ...outcomeOfTree(tree), slots })
        state = applied(state, diff)
      }
      const reads = await Promise.all(
        plan.reads.map(async (read) => {
          const tree = await trace<CallFrame>(read, state, CALL_TRACER)
          if (!tree?.from) throw new Error('the node ignored the tracer')
          return outcomeOfTree(tree)
        }),
      )
      for (const outcome of [...outcomes, ...reads]) checkSupported(outcome)
      return { outcomes, reads }
    },
  }
}
