import { type Address, type Hex, lower, selectorOf, sliceBytes, toBigInt } from '../../core/hex'
import { LIMITS } from '../../core/limits'
import { visible } from '../../core/text'
import { type Entry, type Frame, type Log, logsOf, type Outcome } from '../../evidence/execution'
import { isEvmFailure } from '../services/evm-failure'

/** geth's `callTracer` frame. */
export interface CallFrame {
  type?: string
  from: Address
  to?: Address | null
  value?: string | null
  input?: Hex | null
  output?: Hex | null
  gasUsed?: string | null
  error?: string | null
  calls?: CallFrame[] | null
  logs?: (Log & { position?: string | number | null })[] | null
}

/** Since EIP-7708 this address logs every move of ETH, which the call tree shows as well. */
export const SYSTEM_LOGGER: Address = '0xfffffffffffffffffffffffffffffffffffffffe'
const KEPT_OUTPUT_BYTES = 1024

export const cleanLog = ({ address, topics, data }: Log): Log => ({
  address: lower(address),
  topics: (topics ?? []).map(lower),
  data: lower(data ?? '0x'),
})

export const keptOutput = (output: Hex | null | undefined): Hex =>
  sliceBytes(lower(output ?? '0x'), 0, KEPT_OUTPUT_BYTES)
export const typeOf = (call: CallFrame): string => call.type?.toUpperCase() ?? 'CALL'
export const runsInCallersStorage = (type: string): boolean => type === 'DELEGATECALL' || type === 'CALLCODE'
export const hadEffect = (call: CallFrame): boolean => !call.error && typeOf(call) !== 'STATICCALL'

export function checkTraceSize(size: number): void {
  if (size > LIMITS.traceEntries) throw new Error(`the trace is past the limit of ${LIMITS.traceEntries} entries`)
}

/** What a node cannot run, or gives up on, is no revert. A contract's own reason may use any words, but it comes with data. */
export function checkSupported({ status, error, output }: Outcome): void {
  if (status === 'success' || output !== '0x' || !error) return
  if (/not (supported|implemented)|unsupported/i.test(error))
    throw new Error('the node lacks a feature that this transaction needs')
  if (!isEvmFailure(error)) throw new Error(`the node gave up on it: ${visible(error)}`)
}

/** Flattens a call tree that holds its own logs. */
export function outcomeOfTree(root: CallFrame): Outcome {
  const entries: Entry[] = []
  const frames: Frame[] = []

  function visit(call: CallFrame, parent?: number): void {
    if (!hadEffect(call)) return
    checkTraceSize(frames.length + entries.length)
    const [type, from, to] = [typeOf(call), lower(call.from), lower(call.to ?? call.from)]
    const selector = type.startsWith('CREATE') ? undefined : selectorOf(call.input ?? '0x')
    const frame = frames.push({ type, from, to, selector, parent }) - 1
    if (toBigInt(call.value) > 0n && !runsInCallersStorage(type))
      entries.push({ move: { from, to, value: toBigInt(call.value).toString() }, frame })

    const children = call.calls ?? []
    const logs = (call.logs ?? []).filter(({ address }) => lower(address) !== SYSTEM_LOGGER)
    let next = 0
    for (let index = 0; index <= children.length; index++) {
      for (let log = logs[next]; log; log = logs[++next]) {
        if (index < children.length && Number(log.position ?? children.length) > index) break
        entries.push({ log: cleanLog(log), frame })
      }
      const child = children[index]
      if (child) visit(child, frame)
    }
  }

  visit(root)
  return {
    status: root.error ? 'revert' : 'success',
    entries,
    frames,
    gasUsed: root.gasUsed ? toBigInt(root.gasUsed).toString() : undefined,
    output: keptOutput(root.output),
    error: root.error ?? undefined,
  }
}

/** Whether two runs of one transaction agree on everything that a receipt shows. */
export const sameLogs = (a: Outcome, b: Outcome): boolean =>
  a.status === b.status && JSON.stringify(logsOf(a)) === JSON.stringify(logsOf(b))
