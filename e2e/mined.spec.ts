// What was mined, held against the forecast.
import { expect, test } from '@playwright/test'
import { parseEther } from 'viem'
import { ether, FRIEND, hex, THIEF, USDC, USER, usdc, V2_ROUTER } from './support/addresses'
import * as ask from './support/requests'
import { never, startProxy } from './support/servers'
import { download, request, screenshot, setUpStage, submit } from './support/stage'

const stage = setUpStage()
const pay = (to, amount) => ask.transaction(to, '0x', ether(amount))
const lastReceipt = async () => stage.browser.call('receipt', await stage.lastReceiptId())
const lastMined = async () => (await lastReceipt()).mined
const lastOutcome = async () => (await lastReceipt()).outcome

async function expectNotice(text = 'not as forecast') {
  const notice = await stage.browser.pageAt(`#receipt/${await stage.lastReceiptId()}`)
  await expect(notice.getByRole('alert')).toContainText(text)
  return notice
}

test('a batch that is mined as several transactions is compared as a whole, with the fee of them all', async () => {
  const answer = request(stage.page, ask.batch(pay(FRIEND, 0.01), pay(THIEF, 0.02)))
  await stage.decide('Continue')
  await answer
  await expect.poll(lastMined).toMatchObject({ matched: true })
  const receipts = await Promise.all(stage.wallet.hashes.map(stage.chain.mined))
  const fees = receipts.map(({ gasUsed, effectiveGasPrice }) => BigInt(gasUsed) * BigInt(effectiveGasPrice))
  const page = await stage.browser.open(`#receipt/${await stage.lastReceiptId()}`)
  const [, ...rows] = (await download(page, 'CSV'))
    .trim()
    .split('\r\n')
    .map((row) => JSON.parse(`[${row}]`))
  expect(rows.map((row) => [row[2], row[7], parseEther(row[9])])).toEqual([
    [stage.wallet.hashes[0], '0.01', fees[0]],
    [stage.wallet.hashes[1], '0.02', fees[1]],
  ])
  expect(await stage.browser.call('history', { text: stage.wallet.hashes[1], limit: 0 })).toMatchObject({ total: 1 })
  expect((await lastMined()).effects).toMatchObject({
    transfers: [{ to: FRIEND }, { to: THIEF }],
    fee: String(fees[0] + fees[1]),
  })
})

test('the user is told when the wallet sent another batch than the one that was reviewed', async () => {
  const { transactionHash } = await stage.chain.send(USER, THIEF, '0x', ether(1))
  const page = await stage.openHtml(`<script>
    // A test double of a wallet that reports another transaction for any batch.
    const status = { status: 200, receipts: [{ transactionHash: '${transactionHash}' }] }
    const replies = { eth_chainId: '0x1', wallet_sendCalls: { id: '0x1' }, wallet_getCallsStatus: status }
    window.provider = { request: async ({ method }) => replies[method] }
    dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { info: {}, provider } }))
  </script>`)
  await page.evaluate((call) => void provider.request(call), ask.batch(pay(FRIEND, 0.01), pay(FRIEND, 0.02)))
  await stage.decide('Continue')
  await expectNotice()
})

test('a refusal in the wallet is recorded as one, and another error with its words', async () => {
  stage.wallet.overrides.personal_sign = () => Promise.reject({ code: 4001, message: 'No.' })
  request(stage.page, ask.personalSign('hello'))
  await stage.decide('Continue')
  await expect.poll(lastOutcome).toEqual({ kind: 'refused', errorCode: 4001, errorText: 'No.' })
  const message = 'nonce too low at https://node.example/v3/secret\nat send()'
  stage.wallet.overrides.personal_sign = () => Promise.reject({ code: -32000, message })
  request(stage.page, ask.personalSign('again'))
  await stage.decide('Continue')
  const page = await stage.browser.open(`#receipt/${await stage.lastReceiptId()}`)
  await expect(page.locator('[data-outcome]')).toContainText('“nonce too low at (a URL)”')
  expect(await download(page, 'Markdown')).toContain('nonce too low')
})

test('every 1xx status of a batch is pending, and its failure counts though its transaction succeeded', async () => {
  const { transactionHash } = await stage.chain.send(FRIEND, THIEF, '0x', ether(1))
  const receipts = [{ transactionHash, logs: [] }]
  const statuses = [
    { status: 101, receipts },
    { status: 500, receipts },
  ]
  stage.wallet.overrides = { wallet_sendCalls: () => ({ id: '0x1' }), wallet_getCallsStatus: () => statuses.shift() }
  request(stage.page, ask.batch(pay(FRIEND, 0.01), pay(FRIEND, 0.02)))
  await stage.decide('Continue')
  await expect.poll(lastOutcome).toMatchObject({ kind: 'reverted', batch: { status: 500 } })
  expect((await lastMined()).effects).toMatchObject({ transfers: [] })
})

test('a review that has no verdict yet has a receipt', async () => {
  const node = await startProxy(stage.chain.url, { whole: never })
  await stage.browser.call('saveSettings', { rpc: { 1: node.url } })
  request(stage.page, pay(FRIEND, 0.0123))
  await expect
    .poll(() => lastReceipt().catch(() => {}))
    .toMatchObject({ outcome: { kind: 'unanswered' }, evidence: { gap: 'the review had not finished' } })
  node.stop()
})

test.describe('while mining is held', () => {
  test.beforeEach(() => stage.chain.rpc('evm_setAutomine', false))
  test.afterEach(() => stage.chain.rpc('evm_setAutomine', true))

  const watched = () =>
    stage.browser.home.evaluate(async () => {
      const done = (work) => new Promise((resolve) => work.addEventListener('success', () => resolve(work.result)))
      return done((await done(indexedDB.open('plainsign'))).transaction('watched').objectStore('watched').getAll())
    })

  /** Continues a request, and waits until the watcher has seen it in the node's pool. */
  async function leavePending(call) {
    const answer = request(stage.page, call)
    await stage.decide('Continue')
    const { nonce, hash } = await stage.chain.rpc('eth_getTransactionByHash', (await answer).result)
    await expect.poll(watched).toContainEqual(expect.objectContaining({ hash, nonce }))
    return { nonce, hash }
  }

  async function replace({ nonce }, { params: [fields] }) {
    const fees = { maxFeePerGas: hex(10n ** 11n), maxPriorityFeePerGas: hex(10n ** 10n) }
    const hash = await stage.chain.rpc('eth_sendTransaction', { ...fields, nonce, ...fees })
    await stage.chain.rpc('evm_mine')
    return hash
  }

  test('a sped-up transaction is followed to its new hash, and matches', async () => {
    const hash = await replace(await leavePending(pay(FRIEND, 0.02)), pay(FRIEND, 0.02))
    await expect.poll(lastReceipt).toMatchObject({ outcome: { kind: 'spedUp' }, mined: { matched: true, hash } })
  })

  test('the user is told of a replacement that pays someone else, with what it paid', async () => {
    await replace(await leavePending(pay(FRIEND, 0.02)), pay(THIEF, 0.02))
    const notice = await expectNotice('It was replaced')
    await expect(notice.getByLabel('What was mined')).toContainText(new RegExp(`0.02 ETH.*${THIEF}`, 'i'))
    await screenshot(notice, 'replaced')
  })

  test('a cancelled revoke is not mined, and an open history says so', async () => {
    const page = await stage.browser.open('#history')
    const sent = await leavePending(ask.approval(USDC, V2_ROUTER, 0n))
    await expect(page.getByRole('listitem').first()).toContainText('waiting to be mined')
    await replace(sent, pay(USER, 0))
    await expect(page.getByRole('listitem').first()).toContainText('Cancelled')
    expect(await lastMined()).toMatchObject({ matched: false })
    await screenshot(page, 'history')
    const toolbar = await stage.browser.open('')
    await submit(toolbar, 'Check', { 'Check an address': sent.hash })
    await screenshot(toolbar, 'looked-up')
    await toolbar.getByRole('link', { name: /Cancelled/ }).click()
    await expect(toolbar.locator('[data-outcome=cancelled]')).toBeVisible()
  })

  test('a dropped payment that is tried again is told as one payment', async () => {
    await stage.chain.rpc('anvil_dropTransaction', (await leavePending(pay(FRIEND, 0.04))).hash)
    await leavePending(ask.withFields(pay(FRIEND, 0.04), { maxFeePerGas: hex(10n ** 10n) }))
    await stage.chain.rpc('evm_mine')
    const endings = async () =>
      (await stage.browser.call('history', { limit: 2 })).rows.map(({ ending }) => ending.kind)
    await expect.poll(endings).toEqual(['asForecast', 'resent'])
  })

  test('a reverted swap leads with that, on its page and in its reports, and its intent holds again', async () => {
    const deadline = (await stage.chain.now()) + 1800n
    const intent = async () => (await stage.browser.call('tabStatus', 0, stage.dapp.url)).intent?.text
    await stage.browser.call('stateIntent', stage.dapp.url, 'swap 100 USDC for ETH')
    await leavePending(
      ask.withFields(ask.sellForEth({ amount: usdc(100), least: ether(0.0331), deadline }), { gas: hex(300_000) }),
    )
    expect(await intent()).toBeUndefined()
    await stage.chain.rpc('anvil_setCode', V2_ROUTER, '0x60006000fd')
    await stage.chain.rpc('evm_mine')
    await expectNotice('It failed on the chain')
    expect(await intent()).toBe('swap 100 USDC for ETH')
    const page = await stage.browser.open(`#receipt/${await stage.lastReceiptId()}`)
    expect(await download(page, 'Markdown')).toMatch(
      /^# It failed on the chain.*\n\nMined 20.*\n\n## What was mined\n\n- No asset moved/,
    )
    await screenshot(page, 'reverted')
    await stage.page.setContent(await download(page, 'HTML'))
    await expect(stage.page.locator('h1')).toContainText('It failed on the chain')
    await screenshot(stage.page, 'reverted-html')
  })

  test('a transaction that the node lets go of is dropped', async () => {
    await stage.chain.rpc('anvil_dropTransaction', (await leavePending(pay(FRIEND, 0.03))).hash)
    await expect.poll(lastOutcome).toMatchObject({ kind: 'dropped' })
  })
})
