// Runs a request, and reads and tries what the result makes relevant.

import { observe } from '../analysis/observed'
import { worthWatching } from '../analysis/stakes/named'
import { beyond, type Wanted, wantedFacts } from '../analysis/wanted'
import { present } from '../core/collections'
import type { Hex } from '../core/hex'
import { toBigInt } from '../core/hex'
import type { Evidence } from '../evidence/evidence'
import type { Simulation } from '../evidence/execution'
import type { Policy } from '../evidence/policy'
import { readSubject } from '../evidence/subject'
import type { Trials } from '../evidence/trials'
import { secondsToNextBlock } from '../knowledge/chains'
import { type TokenList, tokenList } from '../knowledge/tokens'
import { allParts } from '../protocols/terms'
import { holdingReads, recordHoldings } from './facts/holdings'
import { followLoans, loanReads, recordViews } from './facts/loans'
import { callOrRevert, readFacts } from './facts/read-facts'
import type { Simulator } from './simulate/simulator'
import { readHead } from './simulate/survey'
import type { Head, Node } from './simulate/types'
import { tryChangedBlocks } from './trials/changed-block'
import { purchasesIn, seller } from './trials/sell-back'
import { smallerTrader } from './trials/smaller-trade'
import { tryStorage } from './trials/storage'

export interface Work {
  node: Node
  policy: Policy
  /** Filled in as reads come back, so that a failure keeps what was read. */
  evidence: Evidence
}

const listOfTokens = ({ node, policy }: Work): TokenList => tokenList(node.chain.id, policy.tokens)

export async function execute(simulator: Simulator, work: Work): Promise<void> {
  const { node, policy, evidence } = work
  const { preview, balance } = simulator.survey
  const list = listOfTokens(work)
  const trials: Trials = {}
  evidence.trials = trials
  evidence.time = Number(simulator.env.time)
  evidence.facts.balances.native = { before: balance.toString() }

  const readsOf = (wanted: Wanted) => holdingReads(wanted, (holder) => simulator.gauge.coinOf(holder))
  async function measure(wanted: Wanted): Promise<void> {
    const views = loanReads(wanted.loans, evidence.facts)
    const described = simulator.runWithReads([...readsOf(wanted), ...views]).then(async (run) => {
      recordHoldings(evidence.facts, wanted, run.before, run.answers)
      recordViews(evidence.facts, views, run.before, run.answers)
      evidence.simulation ??= await simulator.describe(run)
    })
    const both = await Promise.allSettled([
      described,
      readFacts(node.rpc, wanted, list, evidence.facts, simulator.remote),
    ])
    for (const result of both) if (result.status === 'rejected') throw result.reason
  }
  const sell = seller(simulator)
  const { terms } = readSubject(evidence.subject)
  const mayTrade = allParts(terms.parts).some(
    ({ read, actions }) => !read || actions.some(({ operation, delivery }) => operation === 'swap' && !delivery),
  )
  const trade = mayTrade ? smallerTrader(simulator, node.chain) : undefined
  if (simulator.job.calls.some(({ data }) => data !== '0x')) simulator.warm()

  // The preview says what to read, so the exact run and all its reads usually travel in one round.
  const guessed = wantedFacts(evidence.subject, list, present([preview]))
  const mayRunCode = simulator.job.calls.some(({ data }) => data !== '0x') || preview?.gasUsed !== '21000'
  ;[trials.changedBlock] = await Promise.all([
    guessed.callsUnknown && mayRunCode ? tryChangedBlocks(simulator) : undefined,
    measure(guessed),
    sell(purchasesIn(present([preview]), guessed.account, node.chain, list)),
    trade?.(present([preview]), guessed.account),
  ])

  const simulation = evidence.simulation as Simulation
  const wanted = wantedFacts(evidence.subject, list, simulation.outcomes)
  evidence.isPartlyRead = wanted.isCut || undefined
  const rest = beyond(wanted, guessed)
  const purchases = purchasesIn(simulation.outcomes, wanted.account, node.chain, list)
  ;[trials.sellBack, trials.smallerTrade] = await Promise.all([
    purchases.length > 0 ? sell(purchases) : undefined,
    trade?.(simulation.outcomes, wanted.account),
    readsOf(rest).length > 0 ? measure(rest) : readFacts(node.rpc, rest, list, evidence.facts, simulator.remote),
  ])

  await followLoans(simulator, wanted.loans, evidence.facts)

  const watch = wanted.names ? worthWatching(observe(evidence, policy)) : []
  if (watch.length > 0) trials.storage = await tryStorage(simulator, simulation, watch)
}

/** For a signature: what the signer holds and has approved. */
export async function readOnly(work: Work): Promise<Head> {
  const { node, evidence } = work
  const wanted = wantedFacts(evidence.subject, listOfTokens(work), [])
  evidence.isPartlyRead = wanted.isCut || undefined
  const [head, coin, held] = await Promise.all([
    readHead(node.rpc),
    wanted.grantsCoin && node.rpc.call<Hex>('eth_getBalance', wanted.account, 'latest'),
    Promise.all(holdingReads(wanted).map((read) => callOrRevert(node.rpc, read))),
    readFacts(node.rpc, wanted, listOfTokens(work), evidence.facts),
  ])
  recordHoldings(evidence.facts, wanted, held)
  if (coin) evidence.facts.balances.native = { before: toBigInt(coin).toString() }
  evidence.time = Number(head.timestamp) + secondsToNextBlock(node.chain)
  evidence.head = Number(head.number).toString()
  return head
}
