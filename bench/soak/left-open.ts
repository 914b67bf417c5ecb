import { setTimeout as sleep } from 'node:timers/promises'
import { ether, FRIEND } from '../../e2e/support/addresses'
import * as ask from '../../e2e/support/requests'
import { startSites } from '../../e2e/support/sites'
import { press, request, stateIntent } from '../../e2e/support/stage'
import { watchWorker } from '../../e2e/support/worker'

/** A payment waits in the window, with its intent, and is then continued. The worker is stopped once, halfway. */
export async function leaveOpen(minutes) {
  const { sites, browser, stop } = await startSites([1])
  const [{ url, wallet }] = sites
  try {
    const intent = `send 0.01 ETH to ${FRIEND}`
    const answer = request(await browser.open(url), ask.transaction(FRIEND, '0x', ether(0.01)))
    const review = await browser.review()
    await stateIntent(review, intent)
    const worker = await watchWorker(browser)
    await sleep(minutes * 30_000)
    await browser.stopWorker()
    await sleep(minutes * 30_000)
    const early = wallet.received.length
    await press(review, 'Continue')
    const { result } = await Promise.race([answer, sleep(60_000, {})])
    const { rows } = await browser.call('history', { limit: 2 })
    const receipt = await browser.call('receipt', rows[0].id)
    return {
      faults: { 'minutes left open': minutes, 'starts of the worker': worker.starts },
      done: { 'reached the wallet': wallet.received.length },
      broken: {
        unanswered: Number(!result),
        'reached the wallet without approval': early,
        'reached the wallet twice': Number(wallet.received.length > 1),
        'without exactly one receipt': Number(rows.length !== 1),
        'receipt without its intent or choice': Number(
          receipt.intent?.text !== intent || receipt.choice !== 'continued',
        ),
      },
    }
  } finally {
    await stop()
  }
}
