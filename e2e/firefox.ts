// `npm run check:firefox`: the Firefox zip in a real Firefox, with the test wallet. PLAINSIGN_FIREFOX names the program.
import assert from 'node:assert/strict'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { bundled, serveDapp } from './dapp/serve'
import { ether, FRIEND, THIEF } from './support/addresses'
import { startChain } from './support/chain'
import { launchFirefox, until } from './support/marionette'
import * as ask from './support/requests'
import { buildWallet, startWallet } from './wallet/wallet'

const { version } = JSON.parse(readFileSync('package.json', 'utf8'))
const chain = await startChain()
const [wallet, dapp] = [await startWallet(chain), await serveDapp('')]
const channels = await bundled('e2e/wallet/channels.ts')

function driverOf({ command }) {
  const run = (script, ...args) => command('WebDriver:ExecuteScript', { script, args })
  async function find(ending) {
    for (const handle of await command('WebDriver:GetWindowHandles')) {
      const url = await command('WebDriver:SwitchToWindow', { handle, focus: false })
        .then(() => command('WebDriver:GetCurrentURL'))
        .catch(() => '')
      if (url.endsWith(ending)) return true
    }
  }
  const goTo = (ending) => until(`a page at ${ending}`, () => find(ending))
  async function click(xpath) {
    const [element] = await until(xpath, async () => {
      const found = await command('WebDriver:FindElements', { using: 'xpath', value: xpath })
      return found.length > 0 && found
    })
    await command('WebDriver:ElementClick', { id: Object.values(element)[0] })
  }
  const see = (text) => until(text, () => run('return document.body?.innerText.includes(arguments[0])', text))
  return {
    run,
    goTo,
    click,
    see,
    /** Waits for a review that holds `text`, presses a button in it, and goes back to the dapp. */
    async decide(text, button) {
      await goTo('#review')
      await see(text)
      await click(`//footer//button[.="${button}" and not(@disabled)]`)
      await until('the review to close', async () => !(await find('#review')))
      await goTo(`${dapp.url}/`)
    },
  }
}

async function tryOut(firefox, extensions) {
  const { run, goTo, click, see, decide } = driverOf(firefox)
  for (const path of extensions) await firefox.command('Addon:Install', { path, temporary: true })
  await goTo('#welcome')
  await see('What leaves your machine')
  const call = (name, ...args) =>
    run('return (window.wrappedJSObject ?? window).chrome.runtime.sendMessage(arguments[0])', {
      type: 'call',
      name,
      args,
    })
  const { switches } = (await call('settings')).result
  const allOff = Object.fromEntries(Object.keys(switches).map((name) => [name, false]))
  await call('saveSettings', { rpc: { 1: chain.url }, switches: allOff })
  const { handle } = await firefox.command('WebDriver:NewWindow', { type: 'tab' })
  await firefox.command('WebDriver:SwitchToWindow', { handle })
  await firefox.command('WebDriver:Navigate', { url: dapp.url })

  wallet.received = []
  await click('//*[@id="swap"]/button')
  await decide('You swap 100 USDC', 'Continue')
  await see('Done: 0x')
  await click('//*[@id="claim"]/button')
  await decide('You pressed "Claim reward"', 'Reject')
  await see('Error 4001')
  assert.equal(wallet.received.length, 1)

  await run('window.eval(arguments[0])', channels)
  const cases = [
    [ask.permit(THIEF), 'lets a stranger', 'Reject', /^4001$/, 0],
    [ask.transaction(FRIEND, '0x', ether(0.01)), 'You send 0.01 ETH', 'Continue', /^0x/, 1],
  ]
  for (const channel of ['MetaMask', 'MetaMask multichain', 'Rabby', 'Coinbase'])
    for (const [request, text, button, answer, reached] of cases) {
      wallet.received = []
      const post = `channels['${channel}'](${JSON.stringify(request)}).then((reply) => (document.title = reply))`
      await run('document.title = ""; window.eval(arguments[0])', post)
      await decide(text, button)
      assert.match(await until('an answer', () => run('return document.title')), answer)
      assert.equal(wallet.received.length, reached, `${channel}, after ${button}`)
    }

  await goTo('#welcome')
  await click('//a[.="History"]')
  await click('//a[contains(., "You swap") and contains(., "mined as forecast")]')
  await click('//button[.="Verify"]')
  await see('Verified.')
}

for (const order of ['first', 'last']) {
  const folder = mkdtempSync(join(tmpdir(), 'plainsign-firefox-'))
  const extensions = [
    resolve(`build/plainsign-${version}-firefox.zip`),
    await buildWallet(join(folder, 'wallet'), wallet.url),
  ]
  const firefox = await launchFirefox(process.env.PLAINSIGN_FIREFOX ?? 'firefox-esr', folder)
  try {
    await tryOut(firefox, order === 'first' ? extensions : extensions.toReversed())
    console.log(
      `Firefox ${firefox.version}, with Plainsign installed ${order}: reviews, the gate and the history work.`,
    )
  } finally {
    await firefox.close()
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  }
}
process.exit(0)
