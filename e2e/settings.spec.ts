import { expect, test } from '@playwright/test'
import { completion, startModelServer } from '../test/support/model-server'
import { DAI, ether, FRIEND, THIEF, USDC, V2_ROUTER } from './support/addresses'
import * as ask from './support/requests'
import { never, serve } from './support/servers'
import {
  download,
  formWith,
  press,
  REJECTED,
  request,
  screenshot,
  setUpStage,
  stateIntent,
  submit,
} from './support/stage'

const stage = setUpStage()
const saved = () => stage.browser.call('settings')
const PAYMENT = ask.transaction(FRIEND, '0x', ether(0.01))

async function switchOn(label) {
  const page = await stage.browser.open('#settings')
  await page.getByLabel(label).check()
  await page.getByText('Saved.').waitFor()
}

test('the first-run page shows a sample review, what is not covered and what leaves the machine', async () => {
  const { home } = stage.browser
  await expect(home.locator('[data-level=critical]')).toContainText('Claim reward')
  await expect(home.getByRole('heading', { name: 'What it does not cover' })).toBeVisible()
  await expect(home.getByRole('heading', { name: 'Pin it to your toolbar' })).toBeVisible()
  await home.getByLabel('Prices').uncheck()
  await expect.poll(async () => (await saved()).switches).toMatchObject({ prices: false, lists: true })
})

test('switches that are turned off in quick succession all stay off', async () => {
  const page = await stage.browser.open('#welcome')
  await page.getByLabel('Prices').waitFor()
  await page.getByRole('checkbox').evaluateAll((boxes) => boxes.map((box) => box.click()))
  await expect.poll(async () => Object.values((await saved()).switches)).toEqual(Array(6).fill(false))
})

test('a settings page that was open already does not undo a change made elsewhere', async () => {
  const [first, second] = [await stage.browser.open('#settings'), await stage.browser.open('#settings')]
  await second.getByLabel('Prices').waitFor()
  await first.getByLabel('Prices').uncheck()
  await expect(await submit(first, 'Add contact', { Name: 'Alice', Address: FRIEND })).toContainText('Saved')
  await second.getByLabel('Function names').uncheck()
  await expect(await submit(second, 'Add contact', { Name: 'Bob', Address: THIEF })).toContainText('Saved')
  expect(await saved()).toMatchObject({
    switches: { prices: false, signatures: false },
    contacts: [{ name: 'Alice' }, { name: 'Bob' }],
  })
  await expect(second.getByLabel('Prices')).not.toBeChecked()
})

test('strict mode leaves no way past a critical failure', async () => {
  await switchOn('Strict mode')
  request(stage.page, ask.approval(USDC, THIEF))
  const review = await stage.browser.review()
  await expect(review.locator('footer button')).toHaveText(['Reject'])
})

test('a critical failure can be rejected automatically, with a notice', async () => {
  await switchOn('Reject critical failures automatically')
  expect(await request(stage.page, ask.approval(USDC, THIEF))).toEqual(REJECTED)
  await expect(stage.page.locator('[data-plainsign=toast]')).toBeAttached()
  expect(stage.wallet.received).toEqual([])
})

test('quiet mode lets a clear request through with a receipt, and still stops a harmful one', async () => {
  await switchOn('Quiet mode')
  expect((await request(stage.page, PAYMENT)).result).toMatch(/^0x/)
  await expect(stage.page.locator('[data-plainsign=toast]')).toBeAttached()
  expect((await stage.browser.call('history', { limit: 1 })).rows[0]).toMatchObject({ choice: 'continued' })
  const answer = request(stage.page, ask.approval(USDC, THIEF))
  await stage.decide('Reject')
  expect(await answer).toEqual(REJECTED)
})

test('a contact can be named in an intent, and removed', async () => {
  const page = await stage.browser.open('#settings')
  await expect(await submit(page, 'Add contact', { Name: 'Alice', Address: '0x12' })).toContainText('40 hex digits')
  await expect(await submit(page, 'Add contact', { Address: FRIEND })).toContainText('Saved')
  request(stage.page, ask.transaction(THIEF, '0x', ether(0.01)))
  const review = await stage.browser.review()
  await stateIntent(review, 'send 0.01 ETH to Alice')
  await expect(review.locator('[data-level=critical]')).toContainText('Alice')
  await press(page, `Remove ${FRIEND}`)
  await expect.poll(async () => (await saved()).contacts).toEqual([])
})

test('trusting an address that is no contract is warned of', async () => {
  const page = await stage.browser.open('#settings')
  await expect(await submit(page, 'Trust', { 'Contract address': FRIEND })).toContainText('no contract on Ethereum')
  await expect(await submit(page, 'Trust', { 'Contract address': V2_ROUTER })).toHaveText(/Saved 0x7a25\w+\.$/)
})

test('a standing limit is saved, and held against a swap', async () => {
  const page = await stage.browser.open('#settings')
  await expect(await submit(page, 'Save limits', { 'Most slippage': 'much' })).toContainText('not a number')
  await expect(await submit(page, 'Save limits', { 'Most slippage': '0.1%' })).toContainText('Saved')
  await stage.page.click('#swap button')
  await expect((await stage.browser.review()).locator('[data-level]')).toContainText('0.1%')
})

test('a connection test names the fault, and saves nothing', async () => {
  const refusing = await serve(() => ({ status: 401, body: { error: { message: 'bad key' } } }))
  const page = await stage.browser.open('#settings')
  const wrongChain = await submit(page, 'Test and add', { 'Chain id': '8453', 'RPC URL': stage.chain.url })
  await expect(wrongChain).toContainText(/✕.*chain/)
  const model = { 'Base URL': refusing.url, 'Model name': 'any', 'API key': 'made-up' }
  await expect(await submit(page, 'Test and save', model)).toContainText(/✕.*(401|key)/)
  expect(await saved()).toMatchObject({ model: null })
  expect((await saved()).rpc).toEqual({ 1: stage.chain.url })
  await expect(await submit(page, 'Test and add', { 'Chain id': '1' })).toContainText('Connected to Ethereum')
  refusing.stop()
})

test('a paused site is not reviewed, and its badge says so at once', async () => {
  const badge = () =>
    stage.browser.home.evaluate(async (url) => {
      const [{ id }] = await chrome.tabs.query({ url })
      return chrome.action.getBadgeText({ tabId: id })
    }, `${stage.dapp.url}/*`)
  await request(stage.page, { method: 'eth_chainId' })
  await expect.poll(badge).toBe('ON')
  const toolbar = await stage.browser.open('')
  await toolbar.getByLabel('Pause on this site').check()
  await expect(toolbar.getByText('paused on this site')).toBeVisible()
  await expect.poll(badge).toBe('OFF')
  expect((await request(stage.page, PAYMENT)).result).toMatch(/^0x/)
  await toolbar.getByLabel('Pause on this site').uncheck()
  await expect.poll(badge).toBe('ON')
})

test('the contact form empties itself, and a second "alice" is refused', async () => {
  const page = await stage.browser.open('#settings')
  await expect(await submit(page, 'Add contact', { Name: 'Alice', Address: FRIEND })).toContainText(
    'Saved Alice as 0x7099',
  )
  await expect(formWith(page, 'Add contact').getByLabel('Address')).toHaveValue('')
  await expect(await submit(page, 'Add contact', { Name: 'alice', Address: THIEF })).toContainText('Alice is already')
  expect((await saved()).contacts).toEqual([{ name: 'Alice', address: FRIEND }])
})

test('fields work as people type them, and show back what was saved', async () => {
  const guarded = await serve(async ({ headers }, body) =>
    headers.authorization === `Basic ${btoa('me:p@ss')}`
      ? {
          body: await (
            await fetch(stage.chain.url, { method: 'POST', headers: { 'content-type': 'application/json' }, body })
          ).json(),
        }
      : { status: 401 },
  )
  const model = await startModelServer({ any: () => completion('{"ready":true}') })
  const { host } = new URL(guarded.url)
  const page = await stage.browser.open('#settings')
  const addNode = (url) => submit(page, 'Test and add', { 'RPC URL': url })
  await expect(await addNode(`ws://${host}`)).toContainText('starts with http://')
  await expect(await addNode(host)).toContainText('refused the key or password')
  await expect(await addNode(`me:p%40ss@${host}`)).toContainText(/Connected to Ethereum.*It replaces 127/)
  await expect(await submit(page, 'Save limits', { 'Most network fee': '1%' })).toContainText('leave out "%"')
  await expect(await submit(page, 'Save limits', { 'Most network fee': '0.01 ETH' })).toContainText('at most 0.01')
  await expect(page.getByLabel('Most network fee')).toHaveValue('0.01')
  const fields = { 'Base URL': model.config.baseURL.toUpperCase(), 'Model name': 'any', 'API key': 'made-up' }
  await expect(await submit(page, 'Test and save', fields)).toContainText(`Saved any at ${model.config.baseURL}`)
  await screenshot(page, 'settings')
  await expect(await submit(page, 'Test and save', { 'Base URL': guarded.url })).toContainText(
    'key is still the one for',
  )
  await press(page, 'Remove the model')
  await expect(page.getByLabel('API key')).toHaveValue('')
  for (const server of [guarded, model]) server.stop()
})

test('in strict mode a stop by the intent is final', async () => {
  await stage.browser.call('saveSettings', { strict: true })
  await stage.page.click('#mismatch button')
  const review = await stage.browser.review()
  await review.getByLabel('What did you mean to do?').fill('swap 100 USDC for ETH')
  await review.keyboard.press('Enter')
  await expect(review.locator('footer button')).toHaveText(['Reject'])
  await expect(review.getByLabel('What did you mean to do?')).not.toBeEditable()
  const id = await review.locator('[data-request]').getAttribute('data-request')
  await expect(stage.browser.call('setIntent', id, '')).rejects.toThrow('strict mode')
  await screenshot(review, 'strict')
})

test('the record says that the intent was changed after a stop', async () => {
  const answer = request(stage.page, PAYMENT)
  const review = await stage.browser.review()
  await stateIntent(review, 'send 0.001 ETH')
  await press(review, 'I meant this')
  await stage.decide('Continue')
  await answer
  const page = await stage.browser.open('#history')
  await expect(page.getByRole('listitem').first()).toContainText('Intent changed after a stop')
  await expect(page.getByRole('listitem').first()).not.toContainText('Clear')
  await page.getByRole('listitem').first().click()
  await expect(page.getByText('With “send 0.001 ETH”, the review said: Stop.')).toBeVisible()
})

test('an automatic rejection is told as one, and two notices do not overprint', async () => {
  await stage.browser.call('saveSettings', { rejectCritical: true })
  await Promise.all([USDC, DAI].map((token) => request(stage.page, ask.approval(token, THIEF))))
  const [upper, lower] = await Promise.all(
    (await stage.page.locator('[data-plainsign=toast]').all()).map((toast) => toast.boundingBox()),
  )
  expect(lower.y).toBeGreaterThanOrEqual(upper.y + upper.height)
  const page = await stage.browser.open(`#receipt/${await stage.lastReceiptId()}`)
  expect(await download(page, 'Markdown')).toMatch(/^# Plainsign rejected it automatically/)
})

test('quiet mode shows a request that a hanging model holds up', async () => {
  const model = await startModelServer({ any: never })
  await stage.browser.call('saveSettings', { quiet: true, model: { ...model.config, timeout: 600_000 } })
  await stage.browser.call('stateIntent', stage.dapp.url, `send 0.01 ETH to ${FRIEND}`)
  const answer = request(stage.page, PAYMENT)
  await expect((await stage.browser.review()).locator('[data-level]')).toHaveAttribute('data-level', 'clear')
  await stage.decide('Continue')
  expect((await answer).result).toMatch(/^0x/)
  model.stop()
})
