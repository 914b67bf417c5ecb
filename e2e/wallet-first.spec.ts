// The wallet's scripts run before Plainsign's here, so its listener sees a window message first.
import { expect, test } from '@playwright/test'
import * as ask from './support/requests'
import { REJECTED, request, setUpStage } from './support/stage'

const stage = setUpStage({ walletOrder: 'first' })
const HELLO = ask.personalSign('hello')

test('a request to the provider is held, and is reviewed only once', async () => {
  const refused = request(stage.page, HELLO)
  await stage.decide('Reject')
  expect(await refused).toEqual(REJECTED)
  const signed = request(stage.page, HELLO)
  await stage.decide('Continue')
  expect((await signed).result).toMatch(/^0x/)
  expect(stage.wallet.received).toEqual([HELLO])
  expect((await stage.browser.call('history', { limit: 0 })).total).toBe(2)
})

test('a message straight to the wallet cannot be held, and the user is warned', async () => {
  await request(stage.page, { method: 'eth_chainId' })
  await stage.page.evaluate((call) => {
    postMessage({ target: 'metamask-contentscript', data: { name: 'metamask-provider', data: { id: 7, ...call } } })
  }, HELLO)
  const review = await stage.browser.review()
  await expect(review.getByRole('alert')).toContainText('went straight to your wallet')
  await expect(review.getByRole('button', { name: /^Continue/ })).toHaveCount(0)
  await stage.decide('Close')
  await expect.poll(() => stage.wallet.received).toEqual([HELLO])
})
