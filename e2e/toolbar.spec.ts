import { expect, test } from '@playwright/test'
import { sealed } from '../src/receipt/digest'
import { calldata, DAI, ether, FRIEND, THIEF, USDC, USER, usdc, V2_ROUTER, ZERO } from './support/addresses'
import { approve, mint } from './support/chain'
import * as ask from './support/requests'
import { never } from './support/servers'
import { download, press, request, screenshot, setUpStage, submit } from './support/stage'

const stage = setUpStage()
const state = (toolbar, text) => submit(toolbar, 'Set', { 'What are you about to do here?': text })
const check = (toolbar, text) => submit(toolbar, 'Check', { 'Check an address': text })

async function decide(call, headline, button) {
  const answer = request(stage.page, call)
  await expect((await stage.browser.review()).locator('[data-level] h2')).toContainText(headline)
  await stage.decide(button)
  await answer
}

test('an intent lasts through a sign-in, an approval, a rejection and a refusal, until a request fulfils it', async () => {
  const toolbar = await stage.browser.open('')
  await state(toolbar, 'swap 100 USDC for ETH')
  await expect(toolbar.getByText(/Understood as: Swap 100 USDC for ETH\..*or until \d/)).toBeVisible()
  await screenshot(toolbar, 'intent')
  const swapOf = (amount) => ask.sellForEth({ amount: usdc(amount), least: ether(amount * 0.000331) })
  await decide(ask.signIn(new URL(stage.dapp.url).host), 'No problem found', 'Continue')
  await decide(ask.approval(USDC, V2_ROUTER, usdc(100)), 'the step before', 'Continue')
  await approve(stage.chain, USER, USDC, V2_ROUTER)
  for (const _ of [1, 2]) await decide(swapOf(1000), 'Stop.', 'Reject')
  stage.wallet.overrides.eth_sendTransaction = () => Promise.reject({ code: 4001, message: 'No.' })
  await decide(swapOf(100), 'does what you meant', 'Continue')
  stage.wallet.overrides = {}
  await decide(swapOf(100), 'does what you meant', 'Continue')
  await expect(toolbar.getByText('Understood as')).toHaveCount(0)
})

test('an intent of two steps lasts until both are done, in any order, and neither is paid twice unawares', async () => {
  const toolbar = await stage.browser.open('')
  await state(toolbar, `send 2 USDC to ${FRIEND} and 1 USDC to ${THIEF}`)
  await toolbar.getByText('Understood as').waitFor()
  await decide(ask.transfer(USDC, THIEF, usdc(1)), 'does what you meant', 'Continue')
  await expect.poll(async () => (await stage.browser.call('tabStatus', 0, stage.dapp.url)).intent?.done).toEqual([1])
  request(stage.page, ask.transfer(USDC, THIEF, usdc(1)))
  await expect((await stage.browser.review()).locator('footer')).toContainText('already passed this step')
  await stage.decide('Reject')
  await decide(ask.transfer(USDC, FRIEND, usdc(2)), 'does what you meant', 'Continue')
  await expect(toolbar.getByText('Understood as')).toHaveCount(0)
})

test('an intent covers one payment, while a second waits or the wallet holds the first', async () => {
  await stage.browser.call('saveSettings', { quiet: true })
  await stage.browser.call('stateIntent', stage.dapp.url, `send 40 USDC to ${FRIEND}`)
  stage.wallet.overrides.eth_sendTransaction = never
  const [first, second] = [40, 40.01].map((amount) => ask.transfer(USDC, FRIEND, usdc(amount)))
  for (const calls of [[first, second], [second]]) {
    for (const call of calls) request(stage.page, call)
    await expect((await stage.browser.review()).locator('footer')).toContainText('already passed this step')
    await stage.decide('Reject')
  }
  expect(stage.wallet.received).toHaveLength(1)
})

test('an intent holds for a review that waits already, until it is cleared', async () => {
  request(stage.page, ask.transfer(USDC, FRIEND, usdc(250)))
  const review = await stage.browser.review()
  const toolbar = await stage.browser.open('')
  await expect(toolbar.getByText('Test Wallet is guarded')).toBeVisible()
  await state(toolbar, 'send 25 USDC')
  await expect(review.locator('[data-level=critical]')).toContainText('You said 25 USDC')
  await press(toolbar, 'Clear it')
  await expect(review.locator('[data-level=clear]')).toBeVisible()
})

test('an intent is not confirmed if it is not understood, names a stranger, or is for a paused site', async () => {
  const toolbar = await stage.browser.open('')
  const refusals = { 'asdf qwer': 'No action was understood', 'send 1 ETH to Mallory': 'Mallory' }
  for (const [text, cause] of Object.entries(refusals)) {
    await state(toolbar, text)
    await expect(toolbar.locator('output', { hasText: '✕' })).toContainText(cause)
  }
  await toolbar.getByLabel('Pause on this site').check()
  await toolbar.getByText('is paused on this site').waitFor()
  await state(toolbar, 'swap 100 USDC for ETH')
  await expect(toolbar.locator('output', { hasText: '✕' })).toContainText('nothing would be checked')
  await expect(toolbar.getByText('Understood as')).toHaveCount(0)
})

test('an address is checked in the colour of its worst finding, on the chain that is chosen', async () => {
  const toolbar = await stage.browser.open('')
  const result = toolbar.locator('[data-address-level]')
  await check(toolbar, 'nonsense')
  await expect(toolbar.getByText('Paste an address')).toBeVisible()
  await check(toolbar, ZERO)
  await expect(result).toHaveAttribute('data-address-level', 'risky')
  await expect(result).toContainText('burn address')
  await screenshot(toolbar, 'burn')
  await check(toolbar, USDC)
  await expect(result).toContainText('It is USDC.')
  await toolbar.getByLabel('Chain').selectOption('Base')
  await expect(result).toContainText('Base could not be read')
  await expect(result).not.toContainText('USDC')
  await toolbar.getByLabel('Check an address').fill(THIEF)
  await expect(result).toHaveCount(0)
})

test('a thief’s transaction is told of its parties, and as "you" only of the user', async () => {
  const { chain } = stage
  await decide(ask.personalSign('mine'), 'No problem found', 'Continue')
  async function theftFrom(victim) {
    await mint(chain, DAI, victim, ether(1000))
    await approve(chain, victim, DAI, THIEF)
    return (await chain.send(THIEF, DAI, calldata('transferFrom(address,address,uint256)', victim, THIEF, ether(1000))))
      .transactionHash
  }
  const toolbar = await stage.browser.open('')
  const hash = await theftFrom(FRIEND)
  await check(toolbar, hash)
  await expect(toolbar.getByLabel('What was mined')).toContainText(
    new RegExp(`1,000 DAI.*${FRIEND}.*Sent by ${THIEF}`, 'i'),
  )
  await expect(toolbar.locator('[data-outcome]')).toContainText(/Mined .*20\d\d/)
  const story = () =>
    toolbar
      .locator('[data-outcome] ~ *')
      .allInnerTexts()
      .then((texts) => texts.join(' '))
  expect(await story()).not.toMatch(/\byour?\b|No problem/i)
  await screenshot(toolbar, 'stranger')
  await toolbar.getByLabel('Whose story').selectOption(FRIEND)
  await expect(toolbar.getByText('They pay', { exact: true })).toBeVisible()
  expect(await download(toolbar, 'CSV')).toContain(`"${hash}","out","DAI","${DAI}","","1000","${THIEF}","",""`)

  // As after a move from another browser: the victim is known only from an import.
  await decide({ method: 'personal_sign', params: ['0x6869', FRIEND] }, 'No problem found', 'Reject')
  const moved = await stage.browser.call('receipt', await stage.lastReceiptId())
  await stage.browser.call('importReceipts', [sealed({ ...moved, choice: 'continued' })])
  await check(toolbar, hash)
  await expect(toolbar.locator('[data-outcome]')).toContainText('took assets from their account')

  await check(toolbar, await theftFrom(USER))
  await expect(toolbar.locator('[data-outcome]')).toContainText('took assets from your account')
  expect(await story()).not.toMatch(/You get|No problem/)
  await expect(toolbar.getByRole('link', { name: 'your open permissions' })).toBeVisible()
  await screenshot(toolbar, 'victim')
})
