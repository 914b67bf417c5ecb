// What trials ask of a node.
import { pathToFileURL } from 'node:url'
import { DAI, ether, STRANGER, THIEF, USDC, usdc } from '../../e2e/support/addresses'
import { anvilBinary } from '../../e2e/support/anvil'
import * as ask from '../../e2e/support/requests'
import { FORCES_ROUTE } from '../../e2e/support/servers'
import { createReviewer } from '../../src'
import { systemHost } from '../../src/core/host'
import { freshServices, openReview } from '../../test/support/open-review'
import { startSafetyWorld } from '../safety/world'
import { DATA } from '../support/data'
import { median, timed } from '../support/report'

const DELAY_MS = 80

/** A `fetch` to a node that is far away and lacks some methods. Requests that overlap are one round trip. */
export function distantNode(lacks) {
  const node = { calls: 0, trips: 0 }
  let busyUntil = 0
  node.fetch = async (url, init) => {
    const sent = JSON.parse(init.body)
    node.calls += [sent].flat().length
    if (performance.now() > busyUntil) {
      node.trips++
      busyUntil = performance.now() + DELAY_MS
    }
    await systemHost.sleep(DELAY_MS)
    if (!lacks.test(sent.method ?? '')) return fetch(url, init)
    return Response.json({ jsonrpc: '2.0', id: sent.id, error: { code: -32601, message: 'method not found' } })
  }
  return node
}

const ninthDecile = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.9)]

/** From the first verdict to the end of the trial, on real spenders. */
export async function spenders() {
  const { readCaseFile, runCases } = await import(pathToFileURL(`${DATA}/cases/run.mjs`).href)
  const runs = []
  const timedReviewer = ({ rpc, host }) => ({
    async review(request) {
      const node = distantNode(FORCES_ROUTE.eth_simulateV1)
      const review = openReview(freshServices({ rpc, host: { ...systemHost, ...host, fetch: node.fetch } }), request)
      await review.ready
      const { calls, trips } = node
      const time = await timed(() => review.tried())
      const trial = review.receipt.evidence.trials.spender
      if (trial) runs.push({ time, calls: node.calls - calls, trips: node.trips - trips, ...trial })
      return review.settled()
    },
  })
  const cases = readCaseFile(`${DATA}/cases/spenders.jsonl.gz`)
  for await (const _ of runCases(cases, { createReviewer: timedReviewer, anvil: anvilBinary() }));
  const row = (name, key) => [name, ...[median, ninthDecile].map((of) => of(runs.map((run) => Math.round(run[key]))))]
  return [
    [`Spender trial, on ${runs.length} real spenders`, 'Median', 'Slowest tenth'],
    row('Milliseconds', 'time'),
    row('Calls to the node', 'calls'),
    row('Round trips', 'trips'),
    row('Calls on the built-in EVM', 'runs'),
    ['Used up their budget', runs.filter(({ isSpent }) => isSpent).length, ''],
  ]
}

/** Whole reviews on the local chain, each of which needs the trials that it names. */
export async function calls() {
  const { chain, contracts } = await startSafetyWorld()
  const swap = { amount: usdc(300), least: ether(0.099) }
  const requests = {
    'None: a token payment': ask.transfer(USDC, STRANGER, usdc(5)),
    Spender: ask.approval(USDC, contracts.vault, usdc(5)),
    'Smaller trade': ask.sellForEth(swap),
    'Smaller trade, sell-back': ask.buyWithEth({ token: contracts.taxed, amount: ether(1), least: 9200n }),
    'Changed block': ask.payCall(ether(1), STRANGER, 'deposit()'),
    'Changed block, storage': ask.callTo(contracts.books, 'appoint(address,bool)', THIEF, true),
    'Changed block, smaller trade, limit': ask.payCall(
      ether(1),
      contracts.router,
      'buy(address,uint256)',
      DAI,
      ether(2950),
    ),
  }
  const rows = [['Trials in a review: calls / round trips', ...Object.keys(FORCES_ROUTE)]]
  for (const [name, request] of Object.entries(requests)) {
    const row = [name]
    for (const lacks of Object.values(FORCES_ROUTE)) {
      const node = distantNode(lacks)
      await createReviewer({ offline: true, rpc: { 1: chain.url }, host: { fetch: node.fetch } }).review({
        ...request,
        chainId: 1,
      })
      row.push(`${node.calls} / ${node.trips}`)
    }
    rows.push(row)
  }
  return rows
}
