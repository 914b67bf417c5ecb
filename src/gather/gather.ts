import { beyond, type Wanted, wantedFacts } from '../analysis/wanted'
import { groupBy, present } from '../core/collections'
import type { Address } from '../core/hex'
import { withinTime } from '../core/host'
import { sum } from '../core/math'
import { causeOf } from '../core/text'
import { executedParts } from '../effects/effects'
import { transfersOf } from '../effects/transfers'
import type { Evidence } from '../evidence/evidence'
import type { Outcome } from '../evidence/execution'
import { noFacts } from '../evidence/facts'
import type { Policy } from '../evidence/policy'
import { requestOf, type Subject } from '../evidence/subject'
import { chainById, isKnownChain } from '../knowledge/chains'
import { warmSignatures } from '../knowledge/signatures'
import { type TokenList, tokenList } from '../knowledge/tokens'
import { readTerms, type Terms } from '../protocols/terms'
import type { Request } from '../request/types'
import { holdingReads, recordHoldings } from './facts/holdings'
import { callOrRevert, readFacts, readSafe, recoverAuthorities } from './facts/read-facts'
import type { Services } from './services/services'
import type { SentTransaction } from './simulate/pending'
import { type Purchase, runVariants, sellBack } from './simulate/probes'
import { type Node, Simulator } from './simulate/simulator'
import { type Job, readHead } from './simulate/survey'

export interface Gathered {
  evidence: Evidence
  /** Everyone involved, to screen again when a list arrives. */
  parties: Address[]
  /** Kept for the call tree that may follow. */
  simulator?: Simulator
}

interface Work {
  node: Node
  request: Request
  terms: Terms
  list: TokenList
  /** Filled in as reads come back, so that a failure keeps what was read. */
  evidence: Evidence
  wantedBy(outcomes: Outcome[]): Wanted
}

/** A node that answers each call just inside its time-out must not hold a review for ever. */
const GATHER_TIMEOUT_MS = 25_000
const MOST_SELL_BACKS = 2

function jobOf({ body, from }: Request, { parts }: Terms): Job | undefined {
  if (body.kind === 'transaction') return from && { ...body, from }
  const inner = parts[0]?.inner
  return inner?.calls.length ? { from: inner.from, calls: inner.calls, authorizations: [], sponsored: true } : undefined
}

/** Unlisted tokens that the account pays for, each with the pool that they first come from. */
function purchasesIn(outcomes: Outcome[], account: Address, { node, list }: Work): Purchase[] {
  const transfers = transfersOf(outcomes, node.chain).filter(({ amount }) => amount > 0n)
  const paid = transfers.filter(({ from }) => from === account)
  const bought = transfers.filter(
    ({ to, standard, asset }) =>
      to === account &&
      standard === 'erc20' &&
      !list.at(asset as Address) &&
      !paid.some((item) => item.asset === asset),
  )
  const purchases = [...groupBy(bought, ({ asset }) => asset as Address)].map(([token, received]) => {
    const senders = transfers.filter(({ asset }) => asset === token).map(({ from }) => from)
    // A pool takes another asset and did not first receive this one.
    const isPool = (sender: Address) =>
      BigInt(sender) > 0n &&
      sender !== token &&
      transfers.some(({ to, asset }) => to === sender && asset !== token) &&
      !transfers.some(({ to, asset }) => to === sender && asset === token)
    const pool = senders.find(isPool)
    return pool && { token, pool, amount: sum(received.map(({ amount }) => amount)) }
  })
  return paid.length > 0 ? present(purchases).slice(0, MOST_SELL_BACKS) : []
}

async function simulate(simulator: Simulator, work: Work): Promise<void> {
  const { node, request, terms, list, evidence } = work
  const { preview, balance } = simulator.survey
  evidence.time = Number(simulator.env.time)
  evidence.facts.balances.native = { before: balance.toString() }

  async function measure(wanted: Wanted) {
    const running = simulator.runWithReads(holdingReads(wanted))
    const described = running.then(async (run) => {
      recordHoldings(evidence.facts, wanted, run.before, run.answers)
      evidence.simulation ??= await simulator.describe(run)
      return run.outcomes
    })
    const [outcomes, facts] = await Promise.allSettled([described, readFacts(node.rpc, wanted, list, evidence.facts)])
    if (outcomes.status === 'rejected') throw outcomes.reason
    if (facts.status === 'rejected') throw facts.reason
    return outcomes.value
  }
  const trySelling = (purchases: Purchase[]) => Promise.all(purchases.map((purchase) => sellBack(simulator, purchase)))

  // The preview says what to read, so the exact run and all its reads usually travel in one round.
  const guessed = work.wantedBy(present([preview]))
  const foreseen = purchasesIn(present([preview]), guessed.account, work)
  const callsUnknown = executedParts(request, terms)
    .flatMap((part) => part.nested ?? [part])
    .some(({ target, contract }) => target && !contract && !list.at(target))
  const mayRunCode = simulator.job.calls.some(({ data }) => data !== '0x') || preview?.gasUsed !== '21000'
  const [outcomes, variants, early] = await Promise.all([
    measure(guessed),
    callsUnknown && mayRunCode ? runVariants(simulator) : undefined,
    trySelling(foreseen),
  ])
  evidence.variants = variants

  const wanted = work.wantedBy(outcomes)
  const rest = beyond(wanted, guessed)
  const unforeseen = purchasesIn(outcomes, wanted.account, work).filter(
    ({ token }) => !foreseen.some((purchase) => purchase.token === token),
  )
  const reads = holdingReads(rest).length > 0 ? measure(rest) : readFacts(node.rpc, rest, list, evidence.facts)
  const [late] = await Promise.all([trySelling(unforeseen), reads])
  evidence.sellBacks = present([...early, ...late])
}

/** For a signature: the chain's time, and what the signer holds and has approved. */
async function readOnly({ node, list, evidence, wantedBy }: Work): Promise<void> {
  const wanted = wantedBy([])
  const [head, held] = await Promise.all([
    readHead(node.rpc),
    Promise.all(holdingReads(wanted).map((read) => callOrRevert(node.rpc, read))),
    readFacts(node.rpc, wanted, list, evidence.facts),
  ])
  recordHoldings(evidence.facts, wanted, held)
  evidence.time = Number(head.timestamp) + node.chain.blockSeconds
  evidence.head = Number(head.number).toString()
}

export function missingRpc(chainId: number): string {
  return isKnownChain(chainId)
    ? `no RPC is set for ${chainById(chainId).name}`
    : `chain ${chainId} is not known, and no RPC is set for it`
}

/** Decodes a request, simulates it and reads what the result makes relevant. It never throws: a failure becomes the evidence's `gap`. */
export async function gather(
  subject: Subject,
  services: Services,
  policy: Policy,
  sent: SentTransaction[] = [],
): Promise<Gathered> {
  const { host, lists } = services
  const request = requestOf(subject)
  const terms = readTerms(request)
  const { body, chainId } = request
  const evidence: Evidence = { subject, time: Math.floor(host.now() / 1000), facts: noFacts(), lists: {} }
  const wantedBy = (outcomes: Outcome[]) => wantedFacts(subject, request, terms, outcomes)
  const job = jobOf(request, terms)
  let simulator: Simulator | undefined

  async function readChain(): Promise<void> {
    if (body.kind === 'transaction' && body.authorizations.length > 0)
      evidence.facts.authorities = await recoverAuthorities(body.authorizations)
    if (body.kind === 'transaction' && !job) throw new Error('it names no sender')
    if (
      !job &&
      !terms.parts.some(({ actions, safe }) => safe || actions.some(({ operation }) => operation !== 'signIn'))
    )
      return
    const rpc = services.rpcFor(chainId)
    if (!rpc) throw new Error(missingRpc(chainId))
    const work = {
      node: { rpc, chain: chainById(chainId), host },
      request,
      terms,
      list: tokenList(chainId, policy.tokens),
      evidence,
      wantedBy,
    }
    const safe = body.kind === 'typedData' ? terms.parts[0]?.safe : undefined
    const opening = job && Simulator.open(work.node, job, sent)
    if (job) setTimeout(warmSignatures, 5)
    ;[simulator, evidence.facts.safe] = await Promise.all([opening, safe && readSafe(rpc, safe.address)])
    await (simulator ? simulate(simulator, work) : readOnly(work))
  }

  const reading = withinTime(
    readChain(),
    GATHER_TIMEOUT_MS,
    `the RPC took more than ${GATHER_TIMEOUT_MS / 1000} seconds`,
  )
  const [gap] = await Promise.all([reading.then(() => undefined, causeOf), lists.load()])
  const { parties } = wantedBy(evidence.simulation?.outcomes ?? [])
  // A copy, since reads that were given up on may still come back and write.
  return {
    evidence: { ...structuredClone(evidence), gap, lists: lists.screen(parties, subject.origin) },
    parties,
    simulator,
  }
}
