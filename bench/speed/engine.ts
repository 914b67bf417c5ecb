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
const row = (measure, time, baseline) => [
  measure,
  `${time.toFixed(0)} ms`,
  `${baseline.toFixed(0)} ms`,
  `${(time / baseline).toFixed(1)} times`,
]

const isUniswap = ({ tags }) => /^Uniswap/.test(tags.protocol ?? '')
const isSwap = (item) =>
  (isUniswap(item) || item.tags.activity.some((kind) => kind.startsWith('swap'))) && item.expected.status === 'success'

/** Each review gets new services, so nothing is cached: not even which methods the node has. Of the other swaps, every fourth is taken. */
export async function realSwaps() {
  if (!hasData) return []
  let upstream
  const proxy = await startProxy(() => upstream, { delay: DELAY_MS, record: false })
  const swaps = []
  let others = 0
  const isTaken = (item) => isSwap(item) && (isUniswap(item) || others++ % 4 === 0)
  for await (const { item, url } of replayed(isTaken)) {
    upstream = url
    const { from, to, data, value } = item.tx
    const params = [{ blockStateCalls: [{ calls: [{ from, to, data, value }] }], traceTransfers: true }, 'latest']
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'eth_simulateV1', params })
    proxy.options.refuse = undefined
    const bare = await timed(async () => (await fetch(proxy.url, { method: 'POST', body })).json())
    async function timesWithout(methods) {
      proxy.options.refuse = methods
      const start = performance.now()
      const review = openReview(
        freshServices({ rpc: { 1: proxy.url }, host: { ...systemHost, now: clockOf(item) } }),
        requestOf(item),
      )
      await review.tried()
      const verdict = performance.now() - start
      await review.settled()
      return [verdict, performance.now() - start]
    }
    const [window, library] = await timesWithout(FORCES_ROUTE.eth_simulateV1)
    const [listsOnly] = await timesWithout(/^(debug_|eth_simulateV1$)/)
    swaps.push({ bare, window, library, listsOnly, isUniswap: isUniswap(item) })
  }
  proxy.stop()
  const rowsOf = (name, some) =>
    Object.entries({
      window: "the window's verdict",
      library: "the library's review()",
      listsOnly: 'the verdict with access lists only',
    }).map(([key, measure]) =>
      row(
        `${some.length} ${name}: ${measure}`,
        median(some.map((swap) => swap[key])),
        median(some.map(({ bare }) => bare)),
      ),
    )
  return [
    ...rowsOf(
      'Uniswap swaps',
      swaps.filter(({ isUniswap }) => isUniswap),
    ),
    ...rowsOf(
      'other swaps',
      swaps.filter(({ isUniswap }) => !isUniswap),
    ),
  ]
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
