import { EVMError, type EVMOpts, type EVMResult, type Message, NobleBN254 } from '@ethereumjs/evm'
import { bytesToHex, createAddressFromString, hexToBytes } from '@ethereumjs/util'
import { type Address, addressIn, type Hex, toWord, ZERO } from '../../../core/hex'
import type { Outcome } from '../../../evidence/execution'
import { type CallFrame, outcomeOfTree } from '../call-tree'
import { unguessable } from '../gauge'
import type { BlockEnv } from '../types'
import { GuessedState } from './guessed-state'
import { rulesAt } from './hardfork'
import { blockOf, type LocalContext } from './run-locally'
import { OverlayStateManager } from './state-manager'
import { StorageKeys } from './storage-keys'
import { TimeBudget } from './time-budget'
import { TracingEvm } from './tracing-evm'

const [SUB, EQ, XOR, JUMPDEST] = [0x03, 0x14, 0x18, 0x5b]
/** Little enough that no precompile reaches its own limit, and a loop soon ends. */
const CALL_GAS = 700_000n

/** A call that a stand-in may answer in place of the contract's code. */
export interface StandInCall {
  from: Address
  to: Address
  data: Hex
  /** Whether it has been undone since, by a revert around it. */
  isUndone(): boolean
}
/** Gives the return data, or nothing to let the real code run. */
export type StandIn = (call: StandInCall) => Hex | 'revert' | undefined

export interface Probe {
  from: Address
  to: Address
  data: Hex
}

export interface ProbeResult {
  outcome: Outcome
  /** Every call, the undone ones too. */
  calls: CallFrame[]
  /** The addresses that the caller's was compared with. */
  compared: Address[]
  /** It read what is filed under the stranger, as a list of administrators is. */
  looksUpStranger: boolean
  /** The storage values that it read. */
  values: Hex[]
  /** State that it lacked. Unless this is empty, the rest is only a guess. */
  missing: string[]
  jumps: number
}

class ProbingEvm extends TracingEvm {
  standIn?: StandIn
  caller = 0n
  compared = new Set<bigint>()
  jumps = 0

  constructor(options: EVMOpts, budget: TimeBudget, keys: StorageKeys) {
    super(options, budget, keys)
    // Compilers test for equality in all three ways.
    for (const opcode of [SUB, EQ, XOR])
      this.wrap(opcode, ({ stack }, run) => {
        const [a = 0n, b = 0n] = stack.length > 1 ? stack.peek(2) : []
        if (a === this.caller || b === this.caller) this.compared.add(a === this.caller ? b : a)
        return run()
      })
    this.wrap(JUMPDEST, (_, run) => {
      this.jumps++
      return run()
    })
  }

  protected override async _executeCall(message: Message & { to: NonNullable<Message['to']> }): Promise<EVMResult> {
    // A proxy first asks whether the caller is its admin, which says nothing of the function.
    if (message.delegatecall && message.depth === 1) this.compared.clear()
    const around = [...this.open]
    const answer = message.delegatecall
      ? undefined
      : this.standIn?.({
          from: message.caller.toString(),
          to: message.to.toString(),
          data: bytesToHex(message.data),
          isUndone: () => around.some(({ error }) => error),
        })
    if (!answer) return super._executeCall(message)
    const exceptionError = answer === 'revert' ? new EVMError(EVMError.errorMessages.REVERT) : undefined
    const returnValue = hexToBytes(answer === 'revert' ? '0x' : answer)
    return { execResult: { returnValue, exceptionError, executionGasUsed: 0n, gasRefund: message.gasRefund } }
  }
}

/** Runs many single calls on one block's state, each on its own, and never waits for the node. */
export class Sandbox {
  /** Two accounts that no contract has heard of, so nothing that is filed under them need be read. */
  readonly stranger = unguessable()
  readonly receiver = unguessable()
  readonly state: GuessedState
  private readonly evm: ProbingEvm
  private readonly overlay: OverlayStateManager
  private readonly block: ReturnType<typeof blockOf>
  private readonly time: TimeBudget
  private looksUpStranger = false

  constructor({ chainId, head, remote, host }: LocalContext, env: BlockEnv) {
    const common = rulesAt(chainId, env.time, head)
    const keys = new StorageKeys([this.stranger, this.receiver])
    this.time = new TimeBudget(host.now)
    this.state = new GuessedState(remote, [this.stranger, this.receiver, ZERO], (slot) => {
      const filedUnder = keys.keysOf(BigInt(slot))
      this.looksUpStranger ||= filedUnder.includes(this.stranger)
      return filedUnder.length > 0
    })
    this.overlay = new OverlayStateManager(this.state, {}, this.time)
    this.block = blockOf(env, common)
    const blockchain = {
      getBlock: async () => ({ hash: () => hexToBytes(env.prevRandao) }),
      async putBlock() {},
      shallowCopy: () => blockchain,
    }
    this.evm = new ProbingEvm(
      { common, stateManager: this.overlay, blockchain, bn254: new NobleBN254() },
      this.time,
      keys,
    )
  }

  fetch(wanted: string[]): Promise<void> {
    return this.time.waitFor(this.state.fetch(wanted))
  }

  async run({ from, to, data }: Probe, standIn: StandIn): Promise<ProbeResult> {
    const { evm, state, overlay } = this
    Object.assign(evm, { standIn, caller: BigInt(from), compared: new Set(), jumps: 0 })
    Object.assign(state, { missing: new Set(), values: [] })
    this.looksUpStranger = false
    await overlay.checkpoint()
    await evm.runCall({
      block: this.block,
      caller: createAddressFromString(from),
      to: createAddressFromString(to),
      data: hexToBytes(data),
      gasLimit: CALL_GAS,
      gasPrice: this.block.header.baseFeePerGas,
      skipNonceIncrement: true,
    })
    await overlay.revert()
    overlay.originalStorageCache.clear()
    evm.journal.cleanJournal()
    evm.transientStorage.clear()
    return {
      outcome: outcomeOfTree(evm.root as CallFrame),
      calls: evm.calls.splice(0),
      compared: [...evm.compared].filter((value) => value < 2n ** 160n).map((value) => addressIn(toWord(value))),
      looksUpStranger: this.looksUpStranger,
      values: state.values,
      missing: [...state.missing],
      jumps: evm.jumps,
    }
  }
}
