import { EVM, EVMError, type EVMOpts, type EVMResult, type ExecResult, type Message } from '@ethereumjs/evm'
import { bytesToBigInt, bytesToHex, createAddressFromString } from '@ethereumjs/util'
import { keccak256 } from 'viem'
import { addressIn, quantity, toWord, ZERO } from '../../../core/hex'
import { LIMITS } from '../../../core/limits'
import { min } from '../../../core/math'
import type { CallFrame } from '../call-tree'
import { cacheCodeScans } from './code-cache'
import type { Handler, RunState } from './run-state'
import { UNHASHED } from './state-manager'
import type { StorageKeys } from './storage-keys'
import type { TimeBudget } from './time-budget'

const [KECCAK256, EXTCODEHASH, JUMPDEST, LOG0, LOG4, SELFDESTRUCT] = [0x20, 0x3f, 0x5b, 0xa0, 0xa4, 0xff]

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
  protected readonly open: CallFrame[] = []

  constructor(options: EVMOpts, budget: TimeBudget, keys?: StorageKeys) {
    super(options)
    if (keys) this.wrap(KECCAK256, (state, run) => keys.followHash(state, run))
    this.events.on('beforeMessage', (message, resume) => {
      this.enter(message)
      void Promise.resolve(budget.spend()).then(() => resume?.())
    })
    this.events.on('afterMessage', (result) => this.leave(result))
    // Every loop passes a JUMPDEST. Without one, only hashing can take long.
    for (const opcode of [JUMPDEST, KECCAK256]) this.pauseAfter(opcode, budget)
    for (let opcode = LOG0; opcode <= LOG4; opcode++) this.wrap(opcode, (state, run) => this.log(state, run))
    this.wrap(EXTCODEHASH, async ({ stack, stateManager }, run) => {
      const address = createAddressFromString(addressIn(toWord(stack.peek()[0] ?? 0n)))
      await run()
      if (stack.peek()[0] !== bytesToBigInt(UNHASHED)) return
      stack.pop()
      stack.push(BigInt(keccak256(await stateManager.getCode(address))))
    })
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

  protected wrap(
    opcode: number,
    around: (state: RunState, run: () => ReturnType<Handler>) => ReturnType<Handler>,
  ): void {
    const entry = this._opcodeMap[opcode]
    if (!entry) return
    const opHandler: Handler = (state, common) => around(state, () => entry.opHandler(state, common))
    this._opcodeMap[opcode] = { ...entry, opHandler }
  }

  private pauseAfter(opcode: number, budget: TimeBudget): void {
    this.wrap(opcode, ({ interpreter }, run) => {
      cacheCodeScans(interpreter)
      run()
      return budget.spend()
    })
    const entry = this._opcodeMap[opcode]
    if (entry) entry.opcodeInfo = { ...entry.opcodeInfo, isAsync: true }
  }

  /** A precompile cannot be paused or stopped, so it gets only so much gas. */
  protected override async runPrecompile(...[code, data, gas]: Parameters<EVM['runPrecompile']>): Promise<ExecResult> {
    const allowed = min(gas, BigInt(LIMITS.precompileGas))
    const result = await super.runPrecompile(code, data, allowed)
    if (allowed < gas && result.exceptionError?.error === EVMError.errorMessages.OUT_OF_GAS)
      throw new Error(`it calls a precompile past the limit of ${LIMITS.precompileGas.toLocaleString('en-US')} gas`)
    return result.exceptionError ? { ...result, executionGasUsed: gas } : result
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
