import { isRecord } from '../core/collections'
import { type Hex, isHex, quantity } from '../core/hex'
import { LIMITS } from '../core/limits'
import type { Log, NativeMove, Simulation } from '../evidence/execution'
import { FormatError, isAbsent, malformed, readAddress, readList, readQuantity, readRecord } from '../request/fields'
import type { CallFrame } from './simulate/call-tree'
import { outcomeOfRecording } from './simulate/recorded'

const DEEPEST_CALL = 1024

const readHex = (value: unknown, field: string): Hex =>
  isAbsent(value) ? '0x' : isHex(value) ? value : malformed(field, 'hex data', value)

/** Amounts outside the transaction itself may be in hex or in decimal. */
function readAmount(value: unknown, field: string): bigint {
  if (isAbsent(value) || value === '0x') return 0n
  const isNumber =
    typeof value === 'bigint' ||
    Number.isSafeInteger(value) ||
    (typeof value === 'string' && /^(0x[0-9a-f]{1,64}|\d{1,78})$/i.test(value))
  return isNumber && BigInt(value as string) >= 0n ? BigInt(value as string) : malformed(field, 'a whole number', value)
}

function readLog(value: unknown, field: string): Log {
  const { address, topics, data } = readRecord(value, field)
  const words = readList(topics ?? [], `${field}.topics`).filter((topic) => !isAbsent(topic))
  return {
    address: readAddress(address, `${field}.address`),
    topics: words.map((topic) =>
      isHex(topic) && topic.length === 66 ? topic : malformed(`${field}.topics`, 'words of 32 bytes', topic),
    ),
    data: readHex(data, `${field}.data`),
  }
}

function readFrame(value: unknown, budget: { left: number }, depth = 0): CallFrame {
  if (--budget.left < 0 || depth > DEEPEST_CALL)
    throw new FormatError(`"trace" is past the limit of ${LIMITS.traceEntries} calls, or ${DEEPEST_CALL} levels.`)
  const frame = readRecord(value, 'trace')
  return {
    type: typeof frame.type === 'string' ? frame.type : undefined,
    from: readAddress(frame.from, 'trace.from'),
    to: isAbsent(frame.to) || frame.to === '0x' ? undefined : readAddress(frame.to, 'trace.to'),
    value: quantity(readAmount(frame.value, 'trace.value')),
    input: readHex(frame.input, 'trace.input'),
    output: readHex(frame.output, 'trace.output'),
    gasUsed: isAbsent(frame.gasUsed) ? undefined : quantity(readAmount(frame.gasUsed, 'trace.gasUsed')),
    error: frame.error ? String(frame.error).slice(0, 200) : undefined,
    calls: readList(frame.calls ?? [], 'trace.calls').map((call) => readFrame(call, budget, depth + 1)),
    logs: readList(frame.logs ?? [], 'trace.logs').map((log) => ({
      ...readLog(log, 'trace.logs[]'),
      position:
        isRecord(log) && !isAbsent(log.position)
          ? Number(readAmount(log.position, 'trace.logs[].position'))
          : undefined,
    })),
  }
}

function readMove(value: unknown): NativeMove {
  const move = readRecord(value, 'nativeTransfers[]')
  return {
    from: readAddress(move.from, 'nativeTransfers[].from'),
    to: readAddress(move.to, 'nativeTransfers[].to'),
    value: readAmount(move.value, 'nativeTransfers[].value').toString(),
  }
}

function readStatus(status: unknown, trace: CallFrame | undefined): boolean {
  if (isAbsent(status)) return !trace?.error
  const spelled = String(status).toLowerCase()
  if (['1', '0x1', 'true', 'success'].includes(spelled)) return true
  return ['0', '0x0', 'false', 'reverted', 'revert'].includes(spelled) ? false : malformed('status', '1 or 0', status)
}

/** Reads the execution that `explain` is handed. Throws a `FormatError` that names the field. */
export function readRecording(input: Record<string, unknown>): {
  transaction: object
  simulation: Simulation
  time?: number
} {
  const { input: calldata, ...fields } = readRecord(input.transaction, 'transaction')
  const transaction = { ...fields, data: fields.data ?? calldata }
  const sender = readAddress(fields.from, 'transaction.from')
  const trace = isAbsent(input.trace) ? undefined : readFrame(input.trace, { left: LIMITS.traceEntries })
  const logs = readList(input.logs ?? (trace ? [] : undefined), 'logs')
  if (logs.length > LIMITS.traceEntries)
    throw new FormatError(`"logs" is past the limit of ${LIMITS.traceEntries} entries.`)
  const value = readQuantity(fields.value, 'transaction.value') ?? 0n
  const own = value > 0n && !isAbsent(fields.to) ? [{ from: sender, to: fields.to, value }] : []
  const outcome = outcomeOfRecording({
    sender,
    trace,
    succeeded: readStatus(input.status, trace),
    logs: logs.map((log, index) => readLog(log, `logs[${index}]`)),
    moves: readList(input.nativeTransfers ?? own, 'nativeTransfers').map(readMove),
  })
  const time = isAbsent(input.timestamp) ? undefined : Number(readAmount(input.timestamp, 'timestamp'))
  return { transaction, simulation: { route: 'recorded', outcomes: [outcome] }, time }
}
