// The review window off the ordinary path: no press may act on something unseen.
import { expect, test } from '@playwright/test'
import { calldata, DAI, ether, FRIEND, STRANGER, USDC, USER, usdc, V2_ROUTER } from './support/addresses'
import { approve } from './support/chain'
import * as ask from './support/requests'
import { startProxy } from './support/servers'
import { press, REJECTED, request, screenshot, setUpStage, stateIntent } from './support/stage'

const stage = setUpStage()
const PAYMENT = ask.transaction(FRIEND, '0x', ether(0.01))
const button = (review, name) => review.getByRole('button', { name, exact: true })

test('a typed cap is never lost, can be corrected, and outlives an intent', async () => {
  const node = await startProxy(stage.chain.url)
  await stage.browser.call('saveSettings', { rpc: { 1: node.url } })
  const answer = request(stage.page, ask.approval(USDC, STRANGER))
  const review = await stage.browser.review()
  await stateIntent(review, 'approve 25 USDC')
  const field = review.getByLabel('Allow only this much USDC')
  await field.fill('0.0000001')
  await expect(review.locator('footer button')).toHaveText(['Reject', 'Apply the cap'])
  await press(review, 'Apply the cap')
  await expect(review.getByText('The smallest step is 0.000001 USDC')).toBeVisible()
  await screenshot(review, 'cap')

  let release
  const held = new Promise((resolve) => (release = resolve))
  node.options.whole = () => held
  await field.fill('250 USDC')
  await press(review, 'Apply the cap')
  await expect(review.getByText('Reviewing the changed request')).toBeVisible()
  release()
  await expect(review.getByText('Capped at 250 USDC')).toBeVisible()
  await field.fill('25')
  await field.press('Enter')
  await expect(review.getByText('Capped at 25 USDC')).toBeVisible()
  const checking = new Promise((resolve) => (release = resolve))
  node.options.whole = () => checking
  await press(review, /^Continue/)
  await expect(field).toBeDisabled()
  release()
  await answer
  expect(stage.wallet.received[0].params[0].data).toBe(calldata('approve(address,uint256)', STRANGER, usdc(25)))
  node.stop()
})

test('a changed forecast is told beside the buttons, and a failing request promises nothing', async () => {
  const node = await startProxy(stage.chain.url)
  await stage.browser.call('saveSettings', { rpc: { 1: node.url } })
  request(stage.page, ask.sellForEth({ amount: usdc(100), least: ether(0.0331) }))
  const review = await stage.browser.review()
  await review.getByText('Checks', { exact: true }).click()
  await review.getByText('Raw request').scrollIntoViewIfNeeded()
  await approve(stage.chain, USER, USDC, V2_ROUTER, 0n)
  await press(review, /^Continue/)
  await expect(review.locator('p[role=alert]')).toBeInViewport({ ratio: 1 })
  await expect(review.locator('main dt').first()).toHaveText('You try to pay')
  await expect(review.getByText('You get', { exact: true })).toHaveCount(0)
  expect(stage.wallet.received).toEqual([])
  node.options.whole = () => ({ status: 500 })
  await press(review, /^Continue/)
  await expect(review.locator('p[role=alert]')).toContainText(/has changed.*could not be simulated again/)
  expect(stage.wallet.received).toEqual([])
  await screenshot(review, 'changed')
  node.stop()
  await approve(stage.chain, USER, USDC, V2_ROUTER)
})

test('Enter that is held on "I meant this" does not go on to Continue', async () => {
  request(stage.page, PAYMENT)
  const review = await stage.browser.review()
  await stateIntent(review, `send 0.001 ETH to ${STRANGER}`)
  await expect(review.locator('footer')).toContainText(/Also: You said 0x.*says: Send 0.01 ETH to 0x7099/)
  await review.getByText('Raw request').scrollIntoViewIfNeeded()
  await expect(review.locator('footer')).toContainText('You said 0.001 ETH')
  await screenshot(review, 'restated')
  await expect(button(review, 'I meant this')).toBeEnabled()
  await button(review, 'I meant this').focus()
  await review.keyboard.down('Enter')
  await expect(button(review, 'Continue')).toBeFocused()
  const presses = await review.evaluateHandle(() => {
    const labels = []
    addEventListener('click', ({ target }) => labels.push(target.textContent), true)
    return labels
  })
  for (const _ of [1, 2, 3]) await review.keyboard.down('Enter')
  await review.keyboard.up('Enter')
  expect(await presses.jsonValue()).toEqual([])
  await stage.decide('Reject')
  expect(stage.wallet.received).toEqual([])
})

test('a double click on Reject rejects one request, and the badge counts what waits', async () => {
  const badge = () => stage.browser.home.evaluate(() => chrome.action.getBadgeText({}))
  const windowState = () => review.evaluate(async () => (await chrome.windows.getCurrent()).state)
  const answers = [request(stage.page, ask.personalSign('a'))]
  const review = await stage.browser.review()
  await review.evaluate(async () =>
    chrome.windows.update((await chrome.windows.getCurrent()).id, { state: 'minimized' }),
  )
  await expect.poll(windowState).toBe('minimized')
  answers.push(request(stage.page, ask.personalSign('b')))
  await expect.poll(windowState).toBe('normal')
  await expect.poll(badge).toBe('2')
  await button(review, 'Reject').dblclick({ delay: 150 })
  await expect.poll(badge).toBe('1')
  await stage.decide('Continue')
  expect(await Promise.all(answers)).toEqual([REJECTED, { result: expect.stringMatching(/^0x/) }])
  await expect.poll(badge).toBe('')
})

test('a payment that is asked for twice at once is told as a repeat, in quiet mode too', async () => {
  await stage.browser.call('saveSettings', { quiet: true })
  await stage.page.evaluate(
    (call) => void Promise.allSettled([ethereum.request(call), ethereum.request(call)]),
    PAYMENT,
  )
  const review = await stage.browser.review()
  await expect(review.locator('p[role=alert]')).toContainText('you pay twice')
  await expect(button(review, 'Reject')).toBeFocused()
  await screenshot(review, 'repeat')
  await stage.decide('Reject')
  expect(stage.wallet.received).toHaveLength(1)
})

test('a node that comes back is found again, and one typed meanwhile does not replace the saved one', async () => {
  const node = await startProxy(stage.chain.url, { whole: () => ({ status: 500 }) })
  await stage.browser.call('saveSettings', { rpc: { 1: node.url } })
  request(stage.page, PAYMENT)
  const first = await stage.browser.review()
  await press(first, 'Check again')
  await expect(first.getByText(/Still not checked: .*HTTP 500/)).toBeVisible()
  await screenshot(first, 'node')
  await first.getByLabel('Another RPC for Ethereum').fill(stage.chain.url)
  await press(first, 'Check again')
  await expect(first.locator('[data-level=clear]')).toBeVisible()
  expect((await stage.browser.call('settings')).rpc).toEqual({ 1: node.url })
  await stage.decide('Reject')

  request(stage.page, PAYMENT)
  const second = await stage.browser.review()
  await expect(second.locator('[data-level=unverified]')).toBeVisible()
  node.options.whole = undefined
  await expect(second.locator('[data-level=clear]')).toBeVisible()

  node.options.whole = () => ({ status: 500 })
  await press(second, 'Continue')
  await expect(second.locator('footer')).toContainText('could not be simulated again')
  expect(stage.wallet.received).toEqual([])
  await stage.decide('Continue')
  await expect.poll(() => stage.wallet.received.length).toBe(1)
  node.stop()
})

test('the folded parts are in plain words, and Page Down scrolls from the first focus', async () => {
  await stage.page.click('#swap button')
  const review = await stage.browser.review()
  await expect(button(review, 'Continue')).toBeFocused()
  await review.keyboard.press('PageDown')
  await expect.poll(() => review.locator('main').evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0)
  await review.getByText('Token flows').click()
  await press(review, /^Step 2 /)
  await expect(review.locator('ol button')).toContainText(['Step 1', 'Step 2', 'Step 3', 'Step 4', 'Step 5'])
  await screenshot(review, 'flows')
  await review.getByText('Checks', { exact: true }).click()
  await review.getByText('You can read what you sign').scrollIntoViewIfNeeded()
  await screenshot(review, 'checks')
  const text = await review.innerText('main')
  expect(text).toContain('USDC/WETH pool')
  expect(text).not.toMatch(/blind signature|mev risky|#\w+\(\)|\.\d{9}/)
})

test('Enter works in the confirmation field', async () => {
  const answer = request(stage.page, ask.approval(DAI, FRIEND))
  const review = await stage.browser.review()
  await press(review, 'Continue anyway')
  await review.keyboard.type('I accept the risk')
  await review.keyboard.press('Enter').catch((error) => expect(error.message).toContain('closed'))
  expect((await answer).result).toMatch(/^0x/)
})
