import { type Address, addressIn, argumentsOf, lower, toBigInt, wordsOf } from '../../core/hex'
import type { Entry, Log, NativeMove, Outcome } from '../../evidence/execution'
import { TOPICS } from '../../knowledge/topics'
import {
  type CallFrame,
  checkTraceSize,
  cleanLog,
  hadEffect,
  outcomeOfTree,
  runsInCallersStorage,
  SYSTEM_LOGGER,
  typeOf,
} from './call-tree'

const TOKEN_TRANSFER_CALL = /^0x(a9059cbb|23b872dd|42842e0e|b88d4fde)/

const hasLogs = (call: CallFrame): boolean => Boolean(call.logs?.length) || (call.calls ?? []).some(hasLogs)
const storageOf = (call: CallFrame, outer?: Address): Address =>
  runsInCallersStorage(typeOf(call)) ? (outer ?? lower(call.from)) : lower(call.to ?? call.from)

/** Calls in the order they start, each with the contract whose logs it would emit. */
function liveCalls(call: CallFrame, outer?: Address): { call: CallFrame; contract: Address }[] {
  if (!hadEffect(call)) return []
  const contract = storageOf(call, outer)
  return [{ call, contract }, ...(call.calls ?? []).flatMap((child) => liveCalls(child, contract))]
}

/** For each Transfer log, the position of the token call that asked for just that transfer. */
function claimLogs(calls: ReturnType<typeof liveCalls>, logs: Log[]): Map<Log, number> {
  const waiting = new Map<string, number[]>()
  for (const [position, { call, contract }] of calls.entries()) {
    const input = lower(call.input ?? '0x')
    if (!TOKEN_TRANSFER_CALL.test(input) || typeOf(call) !== 'CALL') continue
    const [to, amount] = wordsOf(argumentsOf(input)).slice(input.startsWith('0xa9059cbb') ? 0 : 1)
    const key = `${contract}${to}${amount}`
    waiting.set(key, [...(waiting.get(key) ?? []), position])
  }
  const claims = new Map<Log, number>()
  for (const log of logs.filter(({ topics }) => topics[0] === TOPICS.transfer)) {
    const position = waiting.get(`${log.address}${log.topics[2]}${log.topics[3] ?? log.data}`)?.shift()
    if (position !== undefined) claims.set(log, position)
  }
  return claims
}

/** Puts a receipt's logs into a call tree that has none: each goes to the first call that could have emitted it. */
function withLogs(root: CallFrame, logs: Log[]): CallFrame {
  const claims = claimLogs(liveCalls(root), logs)
  let [next, started] = [0, 0]

  function place(call: CallFrame, outer?: Address): CallFrame {
    if (!hadEffect(call)) return { ...call, logs: [] }
    started++
    const contract = storageOf(call, outer)
    const children = call.calls ?? []
    const own: NonNullable<CallFrame['logs']> = []
    const take = (position: number) => {
      for (let log = logs[next]; log?.address === contract && (claims.get(log) ?? 0) < started; log = logs[++next])
        own.push({ ...log, position })
    }
    const calls = children.map((child, index) => {
      if (hadEffect(child) && !runsInCallersStorage(typeOf(child))) take(index)
      return place(child, contract)
    })
    take(children.length)
    return { ...call, calls, logs: own }
  }

  const placed = place(root)
  return { ...placed, logs: [...(placed.logs ?? []), ...logs.slice(next)] }
}

/** A log in the shape of a token transfer that stands for a move of the native coin. */
export const moveIn = ({ topics, data }: Log): NativeMove => ({
  from: addressIn(topics[1] ?? '0x'),
  to: addressIn(topics[2] ?? '0x'),
  value: toBigInt(data).toString(),
})

export interface Recording {
  sender: Address
  succeeded: boolean
  logs?: Log[]
  trace?: CallFrame
  moves: NativeMove[]
  gasUsed?: string
}

/** The outcome of a transaction that already ran, from whatever was recorded of it. */
export function outcomeOfRecording({ sender, succeeded, logs, trace, moves, gasUsed }: Recording): Outcome {
  checkTraceSize((logs?.length ?? 0) + moves.length)
  const all = (logs ?? []).map(cleanLog)
  const own = all.filter(({ address }) => address !== SYSTEM_LOGGER)
  if (trace) {
    const root = { ...trace, error: succeeded ? undefined : (trace.error ?? 'execution reverted') }
    const outcome = outcomeOfTree(hasLogs(trace) ? root : withLogs(root, own))
    return { ...outcome, gasUsed: gasUsed ?? outcome.gasUsed }
  }
  if (!succeeded) return { status: 'revert', entries: [], output: '0x', gasUsed }
  const isMove = ({ address, topics }: Log) => address === SYSTEM_LOGGER && topics[0] === TOPICS.transfer
  if (all.some(isMove)) {
    const entries = all.map((log): Entry => (isMove(log) ? { move: moveIn(log) } : { log }))
    return { status: 'success', entries, output: '0x', gasUsed }
  }
  // With no tree the order is unknown: what the sender pays is put first, and other moves last.
  const moved = moves.filter(({ value }) => value !== '0').map((move) => ({ move }))
  const entries = [
    ...moved.filter(({ move }) => move.from === sender),
    ...own.map((log) => ({ log })),
    ...moved.filter(({ move }) => move.from !== sender),
  ]
  return { status: 'success', entries, output: '0x', gasUsed }
}
