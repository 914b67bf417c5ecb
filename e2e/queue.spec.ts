import { expect, test } from '@playwright/test'
import { LIMITS } from '../src/core/limits'
import { ether, FRIEND } from './support/addresses'
import * as ask from './support/requests'
import { press, REJECTED, request, setUpStage, stateIntent } from './support/stage'

const stage = setUpStage()
const sign = (text, page = stage.page) => request(page, ask.personalSign(text))
const receiptCount = async () => (await stage.browser.call('history', { limit: 0 })).total

async function queued(count) {
  const review = await stage.browser.review()
  await review.getByText(`${count - 1} more waiting`).waitFor()
  return review
}

test('closing the window rejects every waiting request', async () => {
  const answers = ['a', 'b', 'c'].map((text) => sign(text))
  await (await queued(3)).close()
  expect(await Promise.all(answers)).toEqual([REJECTED, REJECTED, REJECTED])
  expect(stage.wallet.received).toEqual([])
})

test('requests from two tabs share one window, and each answer reaches its own caller', async () => {
  const other = await stage.browser.open(stage.dapp.url)
  const texts = ['note 0', 'note 1', 'note 2', 'note 3', 'note 4']
  const answers = texts.map((text, index) => sign(text, index % 2 ? other : stage.page))
  const review = await queued(5)
  expect(stage.reviewWindows()).toHaveLength(1)
  const first = await review.locator('p.whitespace-pre-wrap').innerText()
  await press(review, 'Continue')
  await queued(4)
  await press(review, 'Reject all')
  const signed = (await Promise.all(answers)).map(({ error }, index) => error?.code ?? texts[index])
  expect(signed).toEqual(texts.map((text) => (text === first ? text : 4001)))
  expect(stage.wallet.received).toEqual([ask.personalSign(first)])
})

test('a double click on Continue releases one request', async () => {
  const answers = [sign('a'), sign('b')]
  const review = await queued(2)
  await review.getByRole('button', { name: 'Continue' }).dblclick({ delay: 60 })
  await Promise.race(answers)
  await stage.decide('Reject')
  expect((await Promise.all(answers)).filter(({ error }) => error)).toEqual([REJECTED])
  expect(stage.wallet.received).toHaveLength(1)
})

test('closing the tab closes its review, and the receipt says so', async () => {
  sign('never answered')
  const review = await stage.browser.review()
  await stage.page.close()
  await expect.poll(() => review.isClosed()).toBe(true)
  expect((await stage.browser.call('history', { limit: 1 })).rows[0].choice).toBe('abandoned')
})

test('a site that queues too many is refused, with the limit named', async () => {
  const answers = Array.from({ length: LIMITS.queuedPerSite + 1 }, (_, index) => sign(`note ${index}`))
  expect((await Promise.race(answers)).error.message).toContain(`limit of ${LIMITS.queuedPerSite}`)
  await press(await queued(LIMITS.queuedPerSite), 'Reject all')
  expect((await Promise.all(answers)).filter(({ error }) => error.code === 4001)).toHaveLength(LIMITS.queuedPerSite)
})

test('a request too large for the browser to carry is refused, with the limit named', async () => {
  const answer = await stage.page.evaluate(() =>
    window.ethereum
      .request({ method: 'personal_sign', params: ['z'.repeat(65 * 2 ** 20)] })
      .catch(({ message }) => message),
  )
  expect(answer).toContain('limit of 64 MiB')
})

test('a request wakes a stopped worker', async () => {
  await stage.browser.stopWorker()
  const answer = sign('wake up')
  await stage.decide('Continue')
  expect((await answer).result).toMatch(/^0x/)
})

test('a review outlives the worker, with its intent: one window, one wallet call, one receipt', async () => {
  const before = await receiptCount()
  const answer = request(stage.page, ask.transaction(FRIEND, '0x', ether(0.01)))
  const review = await stage.browser.review()
  await stateIntent(review, `send 0.01 ETH to ${FRIEND}`)
  await stage.browser.stopWorker()
  await stage.decide('Continue')
  expect((await answer).result).toMatch(/^0x/)
  expect(stage.reviewWindows()).toEqual([])
  expect(stage.wallet.received).toHaveLength(1)
  expect(await receiptCount()).toBe(before + 1)
  expect((await stage.browser.call('receipt', await stage.lastReceiptId())).intent.text).toContain('send 0.01 ETH')
})

test('closing the window just after the worker stopped still rejects', async () => {
  const answers = [sign('a'), sign('b')]
  const review = await queued(2)
  await stage.browser.stopWorker()
  await review.close()
  expect(await Promise.all(answers)).toEqual([REJECTED, REJECTED])
})

test('after the extension is reloaded, an open page gets a clear error', async () => {
  const answer = sign('left open')
  await stage.browser.review()
  await stage.browser.home.evaluate(() => chrome.runtime.reload()).catch(() => {})
  expect((await answer).error).toMatchObject({ code: 4900, message: expect.stringContaining('Reload this page') })
  expect((await sign('too late')).error.code).toBe(4900)
  expect(stage.wallet.received).toEqual([])
})
