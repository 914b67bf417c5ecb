import { EVM, type EVMOpts, type EVMResult, type Message } from '@ethereumjs/evm'
import { bytesToHex } from '@ethereumjs/util'
import { addressIn, quantity, toWord, ZERO } from '../../core/hex'
import type { CallFrame } from '../call-tree'

const [JUMPDEST, LOG0, LOG4, SELFDESTRUCT] = [0x5b, 0xa0, 0xa4, 0xff]
const JUMPS_BETWEEN_TIME_CHECKS = 512

type Handler = NonNullable<EVM['_opcodeMap'][number]>['opHandler']
type RunState = Parameters<Handler>[0]

function frameType(message: Message, parent?: CallFrame): string {
  if (!message.to) return message.salt ? 'CREATE2' : 'CREATE'
  if (message.delegatecall) return 'DELEGATECALL'
  if (!message.codeAddress.equals(message.to)) return 'CALLCODE'
  return message.isStatic && parent ? 'STATICCALL' : 'CALL'
}

/**
 * An EVM that builds a `callTracer` tree. It wraps a few opcodes rather than listening to every step,
 * which would be several times slower.
 */
export class TracingEvm extends EVM {
  root?: CallFrame
  /** Every call, the undone ones too. */
  readonly calls: CallFrame[] = []
  private readonly open: CallFrame[] = []
  private jumps = 0

  constructor(options: EVMOpts, checkTime: () => void) {
    super(options)
    this.events.on('beforeMessage', (message) => {
      checkTime()
      this.enter(message)
    })
    this.events.on('afterMessage', (result) => this.leave(result))
    this.wrap(JUMPDEST, (_state, run) => {
      if (++this.jumps % JUMPS_BETWEEN_TIME_CHECKS === 0) checkTime()
      return run()
    })
    for (let opcode = LOG0; opcode <= LOG4; opcode++) this.wrap(opcode, (state, run) => this.log(state, run))
    this.wrap(SELFDESTRUCT, (state, run) => {
      this.open.at(-1)?.calls?.push({
        type: 'SELFDESTRUCT',
        from: state.interpreter.getAddress().toString(),
        to: addressIn(toWord(state.stack.peek()[0] ?? 0n)),
        value: quantity(state.interpreter.getSelfBalance()),
      })
      return run()
    })
  }

  private wrap(opcode: number, around: (state: RunState, run: () => ReturnType<Handler>) => ReturnType<Handler>): void {
    const entry = this._opcodeMap[opcode]
    if (!entry) return
    const opHandler: Handler = (state, common) => around(state, () => entry.opHandler(state, common))
    this._opcodeMap[opcode] = { ...entry, opHandler }
  }

  private log(state: RunState, run: () => unknown): void {
    run()
    const frame = this.open.at(-1)
    const [address, topics, data] = state.interpreter._result.logs.at(-1) ?? []
    if (!frame || !address || !topics || !data) return
    frame.logs?.push({
      address: bytesToHex(address),
      topics: topics.map(bytesToHex),
      data: bytesToHex(data),
      position: frame.calls?.length,
    })
  }

  private enter(message: Message): void {
    const parent = this.open.at(-1)
    const frame: CallFrame = {
      type: frameType(message, parent),
      from: (message.delegatecall && message.to ? message.to : message.caller).toString(),
      to: message.to ? message.codeAddress.toString() : ZERO,
      value: quantity(message.value),
      input: bytesToHex(message.data.subarray(0, 4)),
      calls: [],
      logs: [],
    }
    if (parent) parent.calls?.push(frame)
    else this.root = frame
    this.calls.push(frame)
    this.open.push(frame)
  }

  private leave({ createdAddress, execResult }: EVMResult): void {
    const frame = this.open.pop()
    if (!frame) return
    if (createdAddress) frame.to = createdAddress.toString()
    frame.error = execResult.exceptionError?.error
    if (frame === this.root) frame.output = bytesToHex(execResult.returnValue)
  }
}
