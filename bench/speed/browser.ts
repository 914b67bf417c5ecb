import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { serveDapp } from '../../e2e/dapp/serve'
import { ether, STRANGER, usdc } from '../../e2e/support/addresses'
import { EXTENSION, launch } from '../../e2e/support/browser'
import * as ask from '../../e2e/support/requests'
import { FORCES_ROUTE, startProxy } from '../../e2e/support/servers'
import { stopWorker } from '../../e2e/support/worker'
import { startWallet } from '../../e2e/wallet/wallet'
import { median } from '../support/report'
import { withMinimalExtension } from './minimal'

const RUNS = 9
const READS = 100_000

const kilobytes = (files) =>
  `${(files.reduce((total, file) => total + statSync(join(EXTENSION, file)).size, 0) / 1000).toFixed(1)} KB`
const row = (measure, time, baseline, places = 0) => [
  measure,
  `${time.toFixed(places)} ms`,
  `${baseline.toFixed(places)} ms`,
  `${(time - baseline).toFixed(places)} ms more`,
]

async function medianOf(measure) {
  const times = []
  for (let run = 0; run < RUNS; run++) times.push(await measure())
  return median(times)
}

// What runs in a page is given as text, so that tsx adds no helpers.

/** The time of the first frame in which `selector` is there. */
const notePaint = (selector) => `window.painted = new Promise((resolve) => {
  const look = () => (document.querySelector('${selector}') ? resolve(Date.now()) : requestAnimationFrame(look))
  requestAnimationFrame(look)
})`

/** Milliseconds for one read from a wallet that answers at once. The hook patches only a wallet that is announced. */
const timeReads = (isAnnounced) => `(async () => {
  const provider = { request: async () => '0x1' }
  const bare = provider.request
  if (${isAnnounced}) dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { info: {}, provider } }))
  if (${isAnnounced} && provider.request === bare) throw new Error('the wallet was not hooked')
  const start = performance.now()
  for (let read = 0; read < ${READS}; read++) await provider.request({ method: 'eth_chainId' })
  return (performance.now() - start) / ${READS}
})()`

const TIME_ONE_MESSAGE = `(async () => {
  const start = performance.now()
  await chrome.runtime.sendMessage({ type: 'call', name: 'stateIntent', args: ['', ''] })
  return performance.now() - start
})()`

/** From `open`, which gives its own start time, to the paint of the window that it opens. */
async function timeWindow(context, selector, open) {
  const opened = context.waitForEvent('page')
  const start = await open()
  const page = await opened
  await page.locator(selector).first().waitFor()
  const time = await page.evaluate(() => window.painted ?? Date.now())
  await page.close()
  await sleep(400)
  return time - start
}

/** From a message to its answer, when the worker has to be started for it. */
const timeStart = (browser) =>
  medianOf(async () => {
    await stopWorker(browser)
    await sleep(400)
    return browser.home.evaluate(TIME_ONE_MESSAGE)
  })

async function baselines(browser) {
  await browser.context.addInitScript(notePaint('p'))
  const open = () =>
    browser.worker.evaluate(() => {
      chrome.windows.create({ url: 'empty.html', type: 'popup' })
      return Date.now()
    })
  return { window: await medianOf(() => timeWindow(browser.context, 'p', open)), start: await timeStart(browser) }
}

function sizes() {
  const { content_scripts, background } = JSON.parse(readFileSync(join(EXTENSION, 'manifest.json'), 'utf8'))
  const parts = readdirSync(join(EXTENSION, 'parts')).map((name) => join('parts', name))
  return [
    ['Scripts added to every page', kilobytes(content_scripts.flatMap(({ js }) => js)), '', ''],
    ['Worker code parsed at start', kilobytes([background.service_worker]), '', ''],
    ['Worker code read when first needed', kilobytes(parts), '', ''],
  ]
}

export async function inBrowser(chain) {
  const baseline = await withMinimalExtension(baselines)
  const proxy = await startProxy(chain.url, { delay: 80, refuse: FORCES_ROUTE.eth_simulateV1, record: false })
  const [wallet, dapp] = [await startWallet(chain), await serveDapp(STRANGER)]
  const browser = await launch({ wallet, settings: { rpc: { 1: proxy.url } } })
  try {
    await browser.context.addInitScript(notePaint('[data-level]'))
    const page = await browser.open(dapp.url)
    const swap = ask.sellOnV3({ amount: usdc(300), least: ether(0.0995) })
    const send = () =>
      page.evaluate((request) => {
        window.ethereum.request(request).catch(() => {})
        return Date.now()
      }, swap)
    const timeVerdict = () => timeWindow(browser.context, '[data-level]', send)
    const reads = (isAnnounced) => medianOf(() => page.evaluate(timeReads(isAnnounced)))
    return [
      row('Request to painted verdict', await medianOf(timeVerdict), baseline.window),
      row(
        'The same with the worker stopped',
        await medianOf(() => stopWorker(browser).then(timeVerdict)),
        baseline.window,
      ),
      row('Starting the worker', await timeStart(browser), baseline.start),
      row('One eth_chainId through the hook', await reads(true), await reads(false), 4),
      ...sizes(),
    ]
  } finally {
    await browser.close()
    proxy.stop()
  }
}
