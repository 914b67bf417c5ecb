// `npm start`: a local chain, a demo dapp, and Chromium with the extension and a test wallet.
import { mkdirSync } from 'node:fs'
import { SCENES } from './dapp/scenes'
import { serveDapp } from './dapp/serve'
import { findChromium, launch } from './support/browser'
import { addSigningProtocols, startChain } from './support/chain'
import { startWallet } from './wallet/wallet'

const SCREENSHOTS = 'demo-screenshots'
const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

async function showPermissions(browser) {
  const page = await browser.open('#permissions')
  await page.getByRole('button', { name: 'Search the logs' }).click()
  await page.getByText('The search is complete.').waitFor()
  await page.getByText('none of your receipts').first().waitFor()
  const rows = await page.locator('[data-state=open]').all()
  console.log('\nOpen permissions')
  for (const row of rows)
    console.log(`  ${await row.locator('dd').first().textContent()}: ${await row.locator('h3').textContent()}`)
  await page.screenshot({ path: `${SCREENSHOTS}/permissions.png`, fullPage: true })
}

async function playScenes(browser, page) {
  mkdirSync(SCREENSHOTS, { recursive: true })
  for (const { id, title, intent } of SCENES) {
    await page.click(`#${id} button`)
    const review = await browser.review()
    if (intent) {
      await review.getByLabel('What did you mean to do?').fill(intent)
      await review.getByText('Understood as').waitFor()
    }
    await review.waitForTimeout(900)
    const level = await review.getAttribute('[data-level]', 'data-level')
    console.log(
      `\n${title} (${level})\n  ${await review.textContent('[data-level] h2')}\n  ${await review.textContent('[data-summary]')}`,
    )
    await review.screenshot({ path: `${SCREENSHOTS}/${id}.png` })
    const closed = review.waitForEvent('close')
    await review
      .getByRole('button', { name: ['clear', 'caution'].includes(level) ? 'Continue' : 'Reject', exact: true })
      .click()
      .catch(() => {})
    await closed
    console.log(
      `  The site got: ${await page
        .locator(`#${id} output`)
        .filter({ hasText: /Done|Error/ })
        .textContent()}`.slice(0, 100),
    )
  }
  await showPermissions(browser)
  console.log(`\nThere is no display, so the scenes ran headless. Screenshots are in ${SCREENSHOTS}/.`)
}

let launching
let closing
async function finish(status) {
  // Ctrl-C comes here twice: as the signal, and as the browser's closing. Only the first may remove the profile.
  closing ??= launching?.then(
    (browser) => browser.close(),
    () => {},
  )
  await closing
  // Leaving stops anvil and the servers.
  process.exit(status)
}
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => finish(0))

try {
  findChromium()
  const chain = await startChain()
  const dapp = await serveDapp(await addSigningProtocols(chain))
  const ownSignals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false }
  launching = launch({
    wallet: await startWallet(chain),
    settings: { rpc: { 1: chain.url } },
    headless: !hasDisplay,
    ...ownSignals,
  })
  const browser = await launching
  const page = await browser.open(dapp.url)
  if (hasDisplay) {
    await browser.context
      .pages()
      .find((tab) => tab.url() === 'about:blank')
      ?.close()
    await browser.open('#permissions')
    await page.bringToFront()
    console.log(
      `The demo is open at ${dapp.url}, and the next tab lists what you leave open. Close the browser or press Ctrl-C to stop.`,
    )
    await browser.context.waitForEvent('close', { timeout: 0 })
  } else await playScenes(browser, page)
  await finish(0)
} catch (error) {
  console.error(error.message)
  await finish(1)
}
