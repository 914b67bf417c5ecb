// MetaMask's test dapp, served from its npm package.
import { expect, test } from '@playwright/test'
import { PASSING, SIGNING, serveTestDapp, TENFOLD } from './dapp/test-dapp'
import { FRIEND, USER } from './support/addresses'
import { setUpStage } from './support/stage'

const stage = setUpStage()
const receiptCount = async () => (await stage.browser.call('history', { limit: 0 })).total
const verdictOf = (review) =>
  review.locator('[data-level]').evaluate(({ dataset }) => `${dataset.level} ${dataset.primary ?? ''}`)

let site
let page
test.beforeAll(async () => {
  site = await serveTestDapp()
  // It would open a socket to WalletConnect as it loads.
  await stage.browser.context.addInitScript('window.WebSocket = class extends EventTarget {}')
})
test.afterAll(() => site.stop())
test.beforeEach(async () => {
  page = await stage.browser.open(`${site.url}/index.html`)
  await page.locator('#providers button').first().click()
  await expect(page.locator('#accounts')).toContainText(USER)
})

/** What is typed into the page before a button is pressed. */
const INPUTS = {
  submitForm: { toInput: FRIEND, amountInput: '0x1' },
  approveTokens: { approveTo: USER },
  transferFromTokens: { transferFromSenderInput: USER, transferFromRecipientInput: FRIEND },
}

for (const [kind, buttons] of Object.entries(SIGNING))
  test(`each button for ${kind} opens one right review`, async () => {
    const before = await receiptCount()
    for (const [id, [verdict, words, choice = 'Reject']] of Object.entries(buttons)) {
      for (const [input, text] of Object.entries(INPUTS[id] ?? {})) await page.fill(`#${input}`, text)
      await page.click(`#${id}`)
      const review = await stage.browser.review()
      expect.soft(await verdictOf(review), id).toMatch(verdict)
      expect.soft(await review.innerText('main'), id).toMatch(words)
      const sent = stage.wallet.hashes.length
      await stage.decide(choice)
      if (choice === 'Continue') await expect.poll(() => stage.wallet.hashes.length).toBe(sent + 1)
    }
    expect(await receiptCount()).toBe(before + Object.keys(buttons).length)
    expect(stage.wallet.received).toHaveLength(Object.values(buttons).filter(([, , choice]) => choice).length)
  })

test('each button that sends ten requests opens ten reviews', async () => {
  for (const [id, verdict] of Object.entries(TENFOLD)) {
    const before = await receiptCount()
    await page.click(`#${id}`)
    const review = await stage.browser.review()
    expect.soft(await verdictOf(review), id).toMatch(verdict)
    const rejected = async () => {
      await stage.browser.call('rejectAll')
      const { rows, total } = await stage.browser.call('history', { limit: 10 })
      return total === before + 10 && rows.every(({ choice }) => choice === 'rejected')
    }
    await expect.poll(rejected, { intervals: [50] }).toBe(true)
    await expect.poll(stage.reviewWindows, { intervals: [25] }).toEqual([])
  }
  expect(stage.wallet.received).toEqual([])
})

test('a continued signature is one that the dapp can verify', async () => {
  const results = {
    personalSign: 'personalSignVerifyECRecoverResult',
    signTypedData: 'signTypedDataVerifyResult',
    signTypedDataV3: 'signTypedDataV3VerifyResult',
    signTypedDataV4: 'signTypedDataV4VerifyResult',
  }
  for (const [id, result] of Object.entries(results)) {
    await page.click(`#${id}`)
    await stage.decide('Continue')
    await page.click(`#${id}Verify`)
    await expect(page.locator(`#${result}`)).toHaveText(USER)
  }
})

test('the buttons that sign nothing reach the wallet with no review', async () => {
  const before = await receiptCount()
  await page.fill('#eip5792RequestIdInput', '0x1')
  for (const [id, method] of Object.entries(PASSING)) {
    stage.wallet.methods.clear()
    await page.click(`#${id}`)
    await expect.poll(() => [...stage.wallet.methods], { message: id, intervals: [25] }).toContain(method)
  }
  await expect(page.locator('#getAccountsResult')).toHaveText(USER)
  // The test wallet cannot revoke, and its own error is what the page gets.
  await expect(page.locator('#permissionsResult')).toContainText('Method not found')
  expect(await receiptCount()).toBe(before)
})
