// One fault at a time, each at the worst moment. The soak mixes them at random.
import { readdirSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { completion, startModelServer } from '../test/support/model-server'
import { FRIEND } from './support/addresses'
import { EXTENSION } from './support/browser'
import { extensionWithQuota, fillDisk } from './support/disk'
import * as ask from './support/requests'
import { FORCES_ROUTE, never, startProxy } from './support/servers'
import { startSites } from './support/sites'
import { press, REJECTED, request } from './support/stage'
import { attachToWorker } from './support/worker'

const HELLO = ask.personalSign('hello')
const PAYMENT = ask.transaction(FRIEND, '0x', 1n)
const pages = {
  '/at-once': `<script>ethereum.request(${JSON.stringify(HELLO)}).catch(({ code }) => { document.title = code })</script>`,
}
let browser, sites, stop, settings
const servers = []

test.beforeAll(async () => {
  ;({ browser, sites, stop } = await startSites([1, 137, 8453], { pages, extension: extensionWithQuota() }))
  settings = await browser.call('settings')
})
test.afterEach(async () => {
  for (const server of servers.splice(0)) server.stop()
  for (const { wallet } of sites) wallet.received = []
  if (browser.home.isClosed()) return
  await browser.call('saveSettings', settings)
  for (const { id } of await history()) await browser.call('deleteReceipt', id)
  await Promise.all(browser.context.pages().map((page) => page !== browser.home && page.close()))
})
test.afterAll(() => stop?.())

const history = async () => (await browser.call('history', { limit: 100 })).rows
const choices = async () => (await history()).map(({ choice }) => choice)
const openSite = (index = 0) => browser.open(sites[index].url)
const windowCount = () => browser.context.pages().filter((page) => page.url().endsWith('#review')).length
const windowsClose = () => expect.poll(windowCount).toBe(0)

async function useNode(options) {
  servers.push(await startProxy(sites[0].chain.url, options))
  await browser.call('saveSettings', { rpc: { 1: servers.at(-1).url } })
}

async function inWorker(expression) {
  const worker = await attachToWorker(browser)
  const { result, exceptionDetails } = await worker.send('Runtime.evaluate', { expression, returnByValue: true })
  await worker.detach()
  if (exceptionDetails) throw new Error(exceptionDetails.exception.description)
  return result.value
}

/** Holds the worker for ever at a call of `chrome.<api>`, before or after it takes effect. Resolves with the means to stop it there. */
async function holdWorkerAt(api, moment) {
  await inWorker(`{
    const original = chrome.${api}.bind(chrome.${api.replace(/\.\w+$/, '')})
    chrome.${api} = async (...args) => {
      if (${moment === 'after'}) await original(...args)
      globalThis.isHeld = true
      await new Promise(() => {})
    }
  }`)
  return async () => {
    await expect.poll(() => inWorker('globalThis.isHeld')).toBe(true)
    await browser.stopWorker()
  }
}

test('in a fresh profile, a request from the first script of the first page is reviewed', async () => {
  const page = await browser.open(`${sites[0].url}/at-once`)
  await press(await browser.review(), 'Reject')
  await expect(page).toHaveTitle('4001')
  expect(sites[0].wallet.received).toEqual([])
  await windowsClose()
})

for (const [moment, step, api] of [
  ['before', 'saves the answer', 'storage.session.set'],
  ['after', 'saves the answer', 'storage.session.set'],
  ['before', 'closes the window', 'windows.remove'],
])
  test(`a stop just ${moment} the worker ${step} leaves one wallet call, one receipt and no window`, async () => {
    const answer = request(await openSite(), HELLO)
    const review = await browser.review()
    const stopThere = await holdWorkerAt(api, moment)
    await press(review, 'Continue')
    await stopThere()
    expect((await answer).result).toMatch(/^0x/)
    await windowsClose()
    expect(sites[0].wallet.received).toEqual([HELLO])
    expect(await choices()).toEqual(['continued'])
  })

test('a stop while the window opens leaves one window', async () => {
  const page = await openSite()
  const stopThere = await holdWorkerAt('windows.create', 'after')
  const answer = request(page, HELLO)
  await stopThere()
  await expect.poll(() => browser.home.evaluate(() => chrome.storage.session.get('window'))).toHaveProperty('window')
  await expect.poll(windowCount).toBe(1)
  await browser.call('rejectAll')
  expect(await answer).toEqual(REJECTED)
  await windowsClose()
})

test('a tab that closes as the worker stops leaves no window', async () => {
  const page = await openSite()
  request(page, HELLO)
  await browser.review()
  const stopThere = await holdWorkerAt('storage.session.set', 'before')
  await page.close()
  await stopThere()
  await windowsClose()
  expect(await choices()).toEqual(['abandoned'])
})

test('a request that is rejected before its verdict has a receipt, though the worker then stops', async () => {
  await useNode({ whole: never })
  const answer = request(await openSite(), PAYMENT)
  await press(await browser.pageAt('#review'), 'Reject')
  expect(await answer).toEqual(REJECTED)
  await browser.stopWorker()
  expect(await history()).toMatchObject([{ choice: 'rejected', level: 'unverified' }])
  await windowsClose()
})

test('requests on three chains each keep theirs, and one whose wallet switched is reviewed again', async () => {
  const answers = []
  for (const index of [0, 1, 2]) {
    answers.push(request(await openSite(index), PAYMENT))
    await expect.poll(async () => (await history()).length).toBe(index + 1)
  }
  sites[1].wallet.chainId = '0x1'
  const review = await browser.review()
  for (const [index, chain] of [
    [0, 'Ethereum'],
    [1, 'Polygon'],
    [2, 'Base'],
  ]) {
    await expect(review.locator('header')).toContainText(new RegExp(`${new URL(sites[index].url).port}.*${chain}`))
    await press(review, 'Continue')
  }
  await expect(review.locator('header')).toContainText(new RegExp(`${new URL(sites[1].url).port}.*Ethereum`))
  await press(review, 'Reject')
  expect(await Promise.all(answers)).toEqual([{ result: expect.any(String) }, REJECTED, { result: expect.any(String) }])
  expect(sites.map(({ wallet }) => wallet.received.map(({ params }) => params[0].chainId))).toEqual([
    ['0x1'],
    [],
    ['0x2105'],
  ])
  await expect.poll(async () => (await history()).filter(({ matched }) => matched).length).toBe(2)
})

test('a worker that was stopped can still load each of its parts', async () => {
  await useNode({ refuse: FORCES_ROUTE['local-evm'] })
  servers.push(await startModelServer({ test: () => completion({ ready: true }) }))
  await browser.stopWorker()
  expect(await browser.call('testModel', servers.at(-1).config)).toBe('The model answers.')
  request(await openSite(), PAYMENT)
  await press(await browser.review(), 'Reject')
  await windowsClose()
  expect((await browser.call('receipt', (await history())[0].id)).simulation.route).toBe('local-evm')
  for (const name of readdirSync(`${EXTENSION}/parts`))
    expect(await inWorker(`part = {}; importScripts('/parts/${name}'); Object.keys(part).length`)).toBeGreaterThan(0)
})

test('with the disk and then the memory full, requests are still reviewed, and what was not saved is said', async () => {
  const freeDisk = await fillDisk(browser)
  await expect(browser.call('saveSettings', { strict: true })).rejects.toThrow('The disk is full')
  const page = await openSite()
  const sizes = [...Array(4).fill(1_200_000), 400_000, 5]
  for (const size of sizes) {
    const answer = request(page, ask.withFields(PAYMENT, { padding: 'z'.repeat(size) }))
    await browser.review()
    await browser.call('rejectAll')
    expect(await answer).toEqual(REJECTED)
    await windowsClose()
  }
  expect(await browser.call('history', { limit: 0 })).toMatchObject({ total: 0, unsaved: sizes.length })
  const usedShare = () =>
    chrome.storage.session.getBytesInUse(null).then((used) => used / chrome.storage.session.QUOTA_BYTES)
  expect(await browser.home.evaluate(usedShare), 'room is left for open requests').toBeLessThan(0.9)
  await freeDisk()
  const { total, unsaved } = await browser.call('history', { limit: 0 })
  expect([total > 0, unsaved > 0, total + unsaved]).toEqual([true, true, sizes.length])
})

test('after the extension is switched off, an open page gets a clear error, and can still read', async () => {
  const page = await openSite()
  const answer = request(page, HELLO)
  await browser.review()
  const extensions = await browser.open('chrome://extensions')
  await extensions.evaluate((id) => chrome.management.setEnabled(id, false), new URL(browser.home.url()).host)
  const error = { code: 4900, message: expect.stringContaining('Reload this page') }
  expect([await answer, await request(page, HELLO)]).toEqual([{ error }, { error }])
  expect(await request(page, { method: 'eth_chainId' })).toEqual({ result: '0x1' })
  expect(sites[0].wallet.received).toEqual([])
})
