import { createBlock } from '@ethereumjs/block'
import type { Common } from '@ethereumjs/common'
import { NobleBN254 } from '@ethereumjs/evm'
import { createEOACode7702Tx, createFeeMarket1559Tx, paramsTx, type TypedTransaction } from '@ethereumjs/tx'
import { createAddressFromString, hexToBytes, KECCAK256_NULL } from '@ethereumjs/util'
import { createVM, runTx } from '@ethereumjs/vm'
import { type Hex, quantity, toWord } from '../../../core/hex'
import type { Host } from '../../../core/host'
import type { Outcome } from '../../../evidence/execution'
import { isControlSlot } from '../../../knowledge/slots'
import { outcomeOfTree } from '../call-tree'
import type { BlockEnv, Head, Plan, PlanResult, Step } from '../types'
import { wireOverrides, wireTx } from '../wire'
import { rulesAt } from './hardfork'
import type { RemoteState } from './remote-state'
import type { Written } from './state-manager'
import { OverlayStateManager } from './state-manager'
import { StorageKeys } from './storage-keys'
import { TimeBudget } from './time-budget'
import { TracingEvm } from './tracing-evm'

export interface LocalContext {
  chainId: number
  head: Head
  remote: RemoteState
  host: Host
  /** Earlier runs. Reads and trials mostly start with the same steps, which then need not run again. */
  finished?: Finished[]
}

export interface Finished extends Pick<Plan, 'steps' | 'overrides'> {
  outcomes: Outcome[]
  written: Written
}

function isStartOf({ steps, overrides, watch }: Plan, earlier: Finished): boolean {
  const spelled = (all: Plan['overrides']) => JSON.stringify(wireOverrides(all))
  const isSame = ({ tx, env }: Step, index: number) => steps[index]?.tx === tx && steps[index].env === env
  return !watch && earlier.steps.every(isSame) && spelled(earlier.overrides) === spelled(overrides)
}

/** Chains put their own built-in contracts at low addresses. */
const HIGHEST_SYSTEM_ADDRESS = 0xffffn

export function blockOf(env: BlockEnv, common: Common) {
  const merged = common.gteHardfork('paris')
  const header = {
    number: env.seenNumber,
    timestamp: env.time,
    baseFeePerGas: env.baseFee,
    gasLimit: env.gasLimit,
    coinbase: env.coinbase,
    mixHash: env.prevRandao,
    difficulty: merged ? 0n : env.difficulty,
  }
  return createBlock({ header }, { common, skipConsensusFormatValidation: true })
}

function unsignedTx({ tx, env }: Step, nonce: bigint, common: Common): TypedTransaction {
  const { authorizationList, accessList } = wireTx(tx)
  const fields = { ...tx, gasLimit: tx.gas, nonce, accessList, chainId: common.chainId() }
  const params = { ...paramsTx, 7825: { maxTransactionGasLimit: Number(env.gasCap) } }
  const options = { common, params, freeze: false }
  const built = authorizationList
    ? createEOACode7702Tx({ ...fields, authorizationList }, options)
    : createFeeMarket1559Tx(fields, options)
  built.getSenderAddress = () => createAddressFromString(tx.from)
  return built
}

/** Off Ethereum, a call that this EVM cannot model must not pass for a revert or for doing nothing. */
async function refuseForeignFeatures(evm: TracingEvm, { chainId, remote }: LocalContext): Promise<void> {
  if (chainId === 1) return
  for (const { to, input, type } of evm.calls) {
    if (!to || type?.startsWith('CREATE')) continue
    const isSystem = BigInt(to) > 0n && BigInt(to) <= HIGHEST_SYSTEM_ADDRESS && !evm.precompiles.has(to.slice(2))
    const { code } = await remote.account(to)
    const isStub = code.length <= 4 && input !== '0x'
    // ZKsync's code starts with a zero byte, which this EVM would take as "stop"; Stylus code starts with 0xef.
    const isOtherMachine = /^0x(00.{62}|ef(?!0100))/.test(code)
    if ((isSystem && isStub) || isOtherMachine)
      throw new Error('it uses a feature of this chain that the built-in EVM lacks')
  }
}

/** Runs a plan in @ethereumjs/vm. */
export async function runLocally(plan: Plan, context: LocalContext): Promise<PlanResult> {
  const { chainId, head, remote, host } = context
  const common = rulesAt(chainId, ([...plan.steps, ...plan.reads][0] as Step).env.time, head)
  const budget = new TimeBudget(host.now)
  const stateManager = new OverlayStateManager(remote, plan.overrides, budget)
  const blockchain = {
    async getBlock(number: number) {
      const hash = (await budget.waitFor(remote.blockHash(quantity(number)))) ?? toWord(0n)
      return { hash: () => hexToBytes(hash) }
    },
    async putBlock() {},
    shallowCopy: () => blockchain,
  }
  const keys = plan.watch && new StorageKeys(plan.watch)
  const evm = new TracingEvm({ common, stateManager, blockchain, bn254: new NobleBN254() }, budget, keys)
  const vm = await createVM({ common, stateManager, blockchain, evm })

  // A Safe's inner call is run from the Safe, though the rules let no contract send a transaction.
  async function asPlainAccount(from: Hex): Promise<bigint> {
    const address = createAddressFromString(from)
    const account = await stateManager.getAccount(address)
    const code = await stateManager.getCode(address)
    if (account && code.length > 0 && code[0] !== 0xef) {
      await stateManager.modifyAccountFields(address, { codeHash: KECCAK256_NULL })
      evm.events.once('beforeMessage', () => void stateManager.putCode(address, code))
    }
    return account?.nonce ?? 0n
  }

  async function run({ tx, env }: Step): Promise<Outcome> {
    const built = unsignedTx({ tx, env }, await asPlainAccount(tx.from), common)
    const result = await runTx(vm, { tx: built, block: blockOf(env, common), skipBlockGasLimitValidation: true })
    if (!evm.root) throw new Error('the transaction did not start')
    return { ...outcomeOfTree(evm.root), gasUsed: result.totalGasSpent.toString() }
  }

  const earlier = context.finished?.find((one) => isStartOf(plan, one))
  if (earlier) stateManager.resume(earlier.written)
  const outcomes = [...(earlier?.outcomes ?? [])]
  for (const step of plan.steps.slice(outcomes.length))
    outcomes.push({
      ...(await run(step)),
      slots: (await stateManager.writes(isControlSlot)).filter(({ from, to }) => from !== to),
    })
  await refuseForeignFeatures(evm, context)
  if (!earlier && !plan.reading && outcomes.length > 0)
    context.finished?.push({ steps: plan.steps, overrides: plan.overrides, outcomes, written: stateManager.written() })
  const storage = keys?.writesIn(await stateManager.writes(() => true))
  const reads: Outcome[] = []
  for (const read of plan.reads) reads.push(await run(read))
  return { outcomes, reads, storage }
}
