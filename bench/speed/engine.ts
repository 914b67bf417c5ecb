import { ether, hex, STRANGER } from '../../e2e/support/addresses'
import * as ask from '../../e2e/support/requests'
import { FORCES_ROUTE, startProxy } from '../../e2e/support/servers'
import { createReviewer } from '../../src'
import { systemHost } from '../../src/core/host'
import { judgeOf } from '../../src/review/judge'
import { freshServices, openReview } from '../../test/support/open-review'
import { clockOf, hasData, replayed, requestOf } from '../support/data'
import { median, timed } from '../support/report'

const DELAY_MS = 80
const ROUTES = {
  'with eth_simulateV1': FORCES_ROUTE.eth_simulateV1,
  'with access lists only': /^(debug_|eth_simulateV1$)/,
}
const row = (measure, time, baseline) => [
  measure,
  `${time.toFixed(0)} ms`,
  `${baseline.toFixed(0)} ms`,
  `${(time / baseline).toFixed(1)} times`,
]

/** Each review gets new services, so nothing is cached: not even which methods the node has. */
export async function realSwaps() {
  if (!hasData) return []
  let upstream
  const proxy = await startProxy(() => upstream, { delay: DELAY_MS, record: false })
  const times = { bare: [], ...Object.fromEntries(Object.keys(ROUTES).map((route) => [route, []])) }
  const isSwap = ({ tags, expected }) => /^Uniswap/.test(tags.protocol ?? '') && expected.status === 'success'
  for await (const { item, url } of replayed(isSwap)) {
    upstream = url
    const { from, to, data, value } = item.tx
    const params = [{ blockStateCalls: [{ calls: [{ from, to, data, value }] }], traceTransfers: true }, 'latest']
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'eth_simulateV1', params })
    proxy.options.refuse = undefined
    times.bare.push(await timed(async () => (await fetch(proxy.url, { method: 'POST', body })).json()))
    for (const [route, refuse] of Object.entries(ROUTES)) {
      proxy.options.refuse = refuse
      let review
      const verdict = () => {
        review = openReview(
          freshServices({ rpc: { 1: proxy.url }, host: { ...systemHost, now: clockOf(item) } }),
          requestOf(item),
        )
        return review.ready
      }
      times[route].push(await timed(verdict))
      await review.settled()
    }
  }
  proxy.stop()
  return Object.keys(ROUTES).map((route) =>
    row(`Full verdict on ${times.bare.length} real swaps, ${route}`, median(times[route]), median(times.bare)),
  )
}

export async function judging(chain) {
  const reviewer = createReviewer({ rpc: { 1: chain.url }, offline: true })
  const review = (request) => reviewer.review({ ...request, chainId: 1 })
  const medianOf = async (count, work) => {
    const times = []
    for (let run = 0; run < count; run++) times.push(await timed(() => work(run)))
    return median(times)
  }
  const swap = await review(ask.buyWithEth({ amount: ether(1), least: 2_980_000_000n }))
  const { judge } = judgeOf(swap.evidence, swap.policy)
  const edit = await medianOf(200, (run) =>
    judge({ intent: `swap ${run} ETH for USDC, slippage under 1%`, createdAt: '' }),
  )

  async function spray(count) {
    const payees = Array.from(
      { length: count },
      (_, index) =>
        `0x${hex(0x100000 + index)
          .slice(2)
          .padEnd(40, 'a')}`,
    )
    const { evidence, policy, effects } = await review(ask.payCall(ether(3), STRANGER, 'spray(address[])', payees))
    if (effects.transfers.length <= count) throw new Error('the transfers were not simulated')
    return medianOf(15, () => judgeOf(evidence, policy).judge({ createdAt: '' }))
  }
  const [few, many] = [await spray(30), await spray(300)]
  return [
    ['Judging an edited intent', `${edit.toFixed(1)} ms`, '', ''],
    row('Judging 300 transfers against 30', many, few),
  ]
}
