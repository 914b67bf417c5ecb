import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { serveDapp } from '../../e2e/dapp/serve'
import { ether, STRANGER, usdc } from '../../e2e/support/addresses'
import { EXTENSION, launch, launchChromium } from '../../e2e/support/browser'
import * as ask from '../../e2e/support/requests'
import { FORCES_ROUTE, startProxy } from '../../e2e/support/servers'
import { startWallet } from '../../e2e/wallet/wallet'
import { median } from '../support/report'

const RUNS = 9
const kilobytes = (...files) =>
  `${(files.reduce((total, file) => total + statSync(join(EXTENSION, file)).size, 0) / 1000).toFixed(1)} KB`

/** Runs in the window: the time of the first frame in which `selector` is there. It is text, so that tsx adds no helpers. */
const notePaint = (selector) => `window.painted = new Promise((resolve) => {
  const look = () => (document.querySelector('${selector}') ? resolve(Date.now()) : requestAnimationFrame(look))
  requestAnimationFrame(look)
})`

async function emptyWindow() {
  const folder = mkdtempSync(join(tmpdir(), 'plainsign-'))
  const extension = join(folder, 'minimal')
  mkdirSync(extension)
  const manifest = { manifest_version: 3, name: 'Minimal', version: '1', background: { service_worker: 'worker.js' } }
  const files = { 'manifest.json': JSON.stringify(manifest), 'worker.js': '', 'empty.html': '<p>Empty</p>' }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(extension, name), text)
  const context = await launchChromium(join(folder, 'profile'), extension)
  await context.addInitScript(notePaint('p'))
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'))
  const times = []
  for (let run = 0; run < RUNS; run++) {
    const opened = context.waitForEvent('page')
    const start = await worker.evaluate(() => {
      chrome.windows.create({ url: 'empty.html', type: 'popup' })
      return Date.now()
    })
    times.push((await paintOf(await opened, 'p')) - start)
  }
  await context.close()
  rmSync(folder, { recursive: true, force: true })
  return median(times)
}

async function paintOf(page, selector) {
  await page.locator(selector).first().waitFor()
  const time = await page.evaluate(() => window.painted ?? Date.now())
  await page.close()
  await new Promise((done) => setTimeout(done, 400))
  return time
}

export async function inBrowser(chain) {
  const baseline = await emptyWindow()
  const proxy = await startProxy(chain.url, { delay: 80, refuse: FORCES_ROUTE.eth_simulateV1, record: false })
  const [wallet, dapp] = [await startWallet(chain), await serveDapp(STRANGER)]
  const browser = await launch({ wallet, settings: { rpc: { 1: proxy.url } } })
  await browser.context.addInitScript(notePaint('[data-level]'))
  const page = await browser.open(dapp.url)
  const swap = ask.sellOnV3({ amount: usdc(300), least: ether(0.0995) })

  async function verdictRow(measure, prepare) {
    const times = []
    for (let run = 0; run < RUNS; run++) {
      await prepare?.()
      const opened = browser.context.waitForEvent('page')
      const start = await page.evaluate((request) => {
        window.ethereum.request(request).catch(() => {})
        return Date.now()
      }, swap)
      times.push((await paintOf(await opened, '[data-level]')) - start)
    }
    return [measure, `${median(times)} ms`, `${baseline} ms`, `${median(times) - baseline} ms more`]
  }
  const manifest = JSON.parse(readFileSync(join(EXTENSION, 'manifest.json'), 'utf8'))
  const rows = [
    await verdictRow('Request to painted verdict'),
    await verdictRow('The same with the worker stopped', () => browser.stopWorker()),
    ['Scripts added to every page', kilobytes(...manifest.content_scripts.flatMap(({ js }) => js)), '', ''],
    ['Worker code', kilobytes(manifest.background.service_worker), '', ''],
  ]
  await browser.close()
  proxy.stop()
  return rows
}
