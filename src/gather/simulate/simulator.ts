import { present } from '../../core/collections'
import { type Address, addressIn, type Hex, quantity, toBigInt } from '../../core/hex'
import { orNothing } from '../../core/host'
import { max, sum } from '../../core/math'
import { causeOf } from '../../core/text'
import { type Outcome, REFUSALS, type RouteName, type Simulation } from '../../evidence/execution'
import type { StorageWrites } from '../../evidence/trials'
import { sameLogs } from './call-tree'
import { dataFee } from './data-fee'
import { checkReading, Gauge } from './gauge'
import { RemoteState } from './local/remote-state'
import { gasPriceOf, intrinsicGas, nextBlock, signedGas, transactionsOf } from './next-block'
import { type Pending, pendingJobs, type SentTransaction } from './pending'
import type { LocalRoute } from './route-local'
import { localRoute } from './route-local'
import { simulateRoute } from './route-simulate'
import { traceRoute } from './route-trace'
import { type Job, type Survey, survey } from './survey'
import type { BlockEnv, Node, Overrides, Plan, Read, Route, Step, Tx } from './types'

export interface Run {
  route: RouteName
  /** One for each of the steps asked for. */
  outcomes: Outcome[]
  answers: (Hex | undefined)[]
  /** What the account holds once its pending transactions have run. */
  balance: bigint
  storage?: StorageWrites
}

type RunOptions = Pick<Plan, 'watch' | 'reading'> & { routes?: Route[] }

/** What a chain may charge beside its gas, such as a rollup's data fee. */
const OTHER_FEES = 2n * 10n ** 14n

const WARM_AFTER_MS = 10
/** No access list names these, so each would cost a round trip of its own. */
const PRECOMPILES = Array.from({ length: 9 }, (_, index) => addressIn(quantity(index + 1)))

const costOf = (tx: Tx): bigint => tx.value + tx.gas * tx.maxFeePerGas
const failed = (error: string): Outcome => ({ status: 'revert', entries: [], output: '0x', error })

function nativeChange(outcomes: Outcome[], account: Address): bigint {
  const moves = outcomes.flatMap(({ entries }) => entries.flatMap((entry) => ('move' in entry ? [entry.move] : [])))
  return sum(moves.map(({ from, to, value }) => BigInt(value) * (BigInt(to === account) - BigInt(from === account))))
}

/** One job on one block's state. It can be run many times: for balances, for trials, for a call tree. */
export class Simulator {
  readonly env: BlockEnv
  readonly txs: Tx[]
  readonly gauge = new Gauge()
  private readonly knowsPending: boolean
  private readonly pending: Tx[]
  readonly remote: RemoteState
  private readonly local: LocalRoute
  /** The call tree and a trial both start from it, at the same moment. */
  private unwatched?: Promise<Run>

  private constructor(
    private readonly node: Node,
    readonly job: Job,
    readonly survey: Survey,
    { jobs: pending, isComplete }: Pending,
  ) {
    this.knowsPending = isComplete
    this.env = nextBlock(survey.head, node.chain)
    // An estimate was made without the pending transactions, so it does not hold after them.
    this.txs = transactionsOf(job, this.env, pending.length > 0 ? { tip: survey.tip } : survey)
    this.pending = pending.flatMap((earlier) => transactionsOf(earlier, this.env, { tip: survey.tip }))
    this.remote = new RemoteState(node.rpc, survey.head.number)
    this.remote.assumeEmpty([this.gauge.reader, this.gauge.address, ...PRECOMPILES])
    this.local = localRoute(node, survey, this.remote)
  }

  static async open(node: Node, job: Job, sent: SentTransaction[] = []): Promise<Simulator> {
    const surveyed = await survey(node.rpc, job)
    return new Simulator(node, job, surveyed, await pendingJobs({ ...node, job, survey: surveyed, sent }))
  }

  steps(env = this.env, txs = this.txs): Step[] {
    return txs.map((tx) => ({ tx, env }))
  }

  private routes(): Route[] {
    const { rpc } = this.node
    const remote = [traceRoute(rpc, this.survey.head), simulateRoute(rpc, this.survey.head)]
    return [...remote.filter(({ name }) => rpc.supports(name) !== false), this.local]
  }

  /** The balance is raised only if the node would refuse to start, since a contract can see it. */
  private overrides(steps: Step[]): Overrides {
    const needed = sum(steps.map(({ tx }) => costOf(tx)))
    const delegate = this.job.authorizations.findLast(({ signature }) => !signature)?.address
    const balance = needed > this.survey.balance ? needed : undefined
    const code: Hex | undefined = delegate && `0xef0100${delegate.slice(2)}`
    return balance || code ? { [this.job.from]: { balance, code } } : {}
  }

  /** The least that the sender can hold after these steps, if their moves of coin are true. */
  private leastBalance({ steps, overrides }: Plan, outcomes: Outcome[]): bigint {
    const gasOf = (tx: Tx, index: number) =>
      this.node.chain.chargesGasLimit ? tx.gas : toBigInt(outcomes[index]?.gasUsed)
    const fees = sum(steps.map(({ tx, env }, index) => gasOf(tx, index) * gasPriceOf(tx, env)))
    const start = overrides[this.job.from]?.balance ?? this.survey.balance
    return start + nativeChange(outcomes, this.job.from) - 2n * fees - OTHER_FEES
  }

  /** Runs the pending transactions, then `steps`, then `reads`, on the first route that shows itself to work. */
  async run(steps: Step[], reads: Read[] = [], { routes = this.routes(), ...options }: RunOptions = {}): Promise<Run> {
    const all = [...this.steps(steps[0]?.env, this.pending), ...steps]
    const env = steps.at(-1)?.env ?? this.env
    const overrides = { ...this.overrides(all), ...this.gauge.overrides }
    let failure: unknown
    for (const route of routes) {
      const isOurs = route === this.local
      const asked = isOurs ? reads : [...reads, this.gauge.coinOf(this.job.from)]
      const plan = { steps: all, reads: asked.map((read) => this.gauge.step(read, env)), overrides, ...options }
      try {
        const result = await route.run(plan)
        if (!isOurs) checkReading(result.reads.at(-1), env, this.leastBalance(plan, result.outcomes))
        return {
          route: route.name,
          outcomes: result.outcomes.slice(this.pending.length),
          answers: result.reads
            .slice(0, reads.length)
            .map(({ status, output }) => (status === 'success' ? output : undefined)),
          balance: this.survey.balance + nativeChange(result.outcomes.slice(0, this.pending.length), this.job.from),
          storage: result.storage,
        }
      } catch (error) {
        failure = error
      }
    }
    throw new Error(causeOf(failure))
  }

  /** Answers to `reads` before and after the job. They run apart, so that no read can tip off a contract. */
  async runWithReads(reads: Read[]): Promise<Run & { before: (Hex | undefined)[] }> {
    const [run, before] = await Promise.all([
      this.run(this.steps(), reads),
      reads.length > 0 ? this.run([], reads) : undefined,
    ])
    return { ...run, before: before?.answers ?? [] }
  }

  /** Starts to fetch the job's state for the built-in EVM, unless the node gives call trees itself. */
  warm(): void {
    const fetchState = () => void orNothing(this.local.prefetch(this.steps()))
    const [first] = this.routes()
    // A moment later, so that the simulation does not wait in one batch with all those reads.
    if (first?.name === 'eth_simulateV1') setTimeout(fetchState, WARM_AFTER_MS)
    else if (first === this.local) fetchState()
  }

  /** On the built-in EVM, asking the node for nothing. `undefined` if that leads to state that was not fetched. */
  runOnFetched(steps: Step[]): Promise<Run | undefined> {
    return orNothing(this.run(steps, [], { routes: [this.local], reading: 'fetchedOnly' }))
  }

  /** The job on the built-in EVM, which sees call trees and storage. Throws unless it agrees with the node's `outcomes`. */
  async runLocally(outcomes: Outcome[], watch?: Address[]): Promise<Run> {
    const start = () => this.run(this.steps(), [], { routes: [this.local], watch })
    if (!watch) this.unwatched ??= start()
    const run = await (watch ? start() : (this.unwatched as Promise<Run>))
    if (!run.outcomes.every((outcome, index) => outcomes[index] && sameLogs(outcome, outcomes[index])))
      throw new Error('the built-in EVM and the node disagree on it')
    return {
      ...run,
      outcomes: run.outcomes.map((outcome, index) => ({ ...outcome, gasUsed: outcomes[index]?.gasUsed })),
    }
  }

  private async feeOf({ route, outcomes }: Run): Promise<Simulation['fee']> {
    const { rpc, chain } = this.node
    const [first] = this.txs
    if (!first || this.job.sponsored) return undefined
    const gasUsed = outcomes.map((outcome) => toBigInt(outcome.gasUsed))
    const gasPaid = chain.chargesGasLimit
      ? this.txs.map((tx, index) => signedGas(this.job, tx, this.survey.gasEstimate ?? gasUsed[index] ?? 0n))
      : gasUsed
    const price = gasPriceOf(first, this.env)
    // An Arbitrum node counts the data fee in the gas that it reports.
    const charged = chain.dataFee === 'arbitrum' ? route === 'local-evm' : chain.dataFee !== undefined
    const data = charged ? await Promise.all(this.txs.map((tx, i) => dataFee(rpc, chain, tx, gasUsed[i] ?? 0n))) : []
    return {
      gasPrice: price.toString(),
      total: (sum(gasPaid) * price + sum(present(data))).toString(),
      dataFee: charged && !data.includes(undefined) ? sum(present(data)).toString() : undefined,
      dataFeeMissing: data.includes(undefined) || undefined,
    }
  }

  /** Why a node would not start the job at all. The run hides this, since it raises the gas and the balance. */
  private refusal({ outcomes, balance }: Run): string | undefined {
    const [first] = this.job.calls
    if (first && this.job.gas !== undefined && this.job.gas < intrinsicGas(first)) return REFUSALS.gas
    const spent = max(first?.value ?? 0n, -nativeChange(outcomes, this.job.from))
    return spent > balance ? REFUSALS.funds : undefined
  }

  async describe(run: Run): Promise<Simulation> {
    const fee = await this.feeOf(run)
    const refusal = this.refusal(run)
    const needed = (this.job.calls[0]?.value ?? 0n) + toBigInt(fee?.total)
    const offered = this.job.maxFeePerGas || this.job.gasPrice
    return {
      route: run.route,
      block: this.env.number.toString(),
      outcomes: refusal ? run.outcomes.map(() => failed(refusal)) : run.outcomes,
      fee,
      shortfall: needed > run.balance ? (needed - run.balance).toString() : undefined,
      underpriced: (offered && offered < this.env.baseFee) || undefined,
      replayed: this.pending.length || undefined,
      pendingUnknown: !this.knowsPending || undefined,
    }
  }
}
