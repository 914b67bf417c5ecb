import { expect, test } from '@playwright/test'
import { DAI, ether, USDC, usdc } from './support/addresses'
import * as ask from './support/requests'
import { startProxy } from './support/servers'
import { request, setUpStage } from './support/stage'

const stage = setUpStage()
const shoot = (page, name) => page.screenshot({ path: test.info().outputPath(`${name}.png`) })

test('an exact approval to a new drainer is stopped by trial', async () => {
  await stage.page.click('#drainer button')
  const review = await stage.browser.review()
  await expect(review.locator('[data-level=critical]')).toContainText(/owner, 0x90F7…b906, could take up to 800 USDC/)
  await shoot(review, 'drainer')
  await review.getByText('What Plainsign tried').click()
  await expect(review.getByText(/^Called .* as 0x90F7…b906/)).toBeVisible()
  await stage.decide('Reject')
  expect(stage.wallet.received).toEqual([])
})

test('while a trial runs the window says so, and cannot be continued', async () => {
  const vault = await stage.chain.deploy('Vault')
  let release
  const held = new Promise((resolve) => {
    release = resolve
  })
  const isForTrial = ({ method, params }) => method === 'eth_getStorageAt' && params[0] === vault
  const proxy = await startProxy(stage.chain.url, { whole: (calls) => (calls.some(isForTrial) ? held : undefined) })
  await stage.browser.call('saveSettings', { rpc: { 1: proxy.url } })
  request(stage.page, ask.approval(USDC, vault, usdc(50)))
  const review = await stage.browser.review()
  await expect(review.locator('[data-trying]')).toContainText('whether someone else could take')
  await expect(review.locator('[data-level]')).toHaveCount(0)
  await expect(review.getByRole('button', { name: /^Continue/ })).toBeDisabled()
  await shoot(review, 'trying')
  release()
  await expect(review.locator('[data-level=caution]')).toContainText('no proof')
  await shoot(review, 'tried')
  await stage.decide('Continue')
  proxy.stop()
})

test('a swap at an unknown router shows the worst case that a trial found', async () => {
  const router = await stage.chain.deploy('OddRouter')
  request(stage.page, ask.payCall(ether(1), router, 'buy(address,uint256)', DAI, ether(2950)))
  const review = await stage.browser.review()
  await expect(review.getByText('Worst case: at least 2,950 DAI (found by trial)')).toBeVisible()
  await shoot(review, 'limit')
  for (const fold of ['What is at stake', 'What Plainsign tried']) await review.getByText(fold).click()
  await review.getByText('Token flows').scrollIntoViewIfNeeded()
  await shoot(review, 'folds')
})
