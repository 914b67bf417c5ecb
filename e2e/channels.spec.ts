// Requests on a wallet's own channel, in each order of the two extensions. The wallet is a test double.
import { createHash } from 'node:crypto'
import { expect, test } from '@playwright/test'
import { getAddress } from 'viem'
import { bundled } from './dapp/serve'
import { ether, FRIEND, hex, THIEF, USER } from './support/addresses'
import * as ask from './support/requests'
import { REJECTED, request, setUpStage } from './support/stage'
import { KEYS } from './wallet/wallet'

const HELLO = ask.personalSign('hello')
const PAYMENT = ask.transaction(FRIEND, '0x', ether(0.01))
const WINDOW_CHANNELS = ['MetaMask multichain', 'Rabby', 'Coinbase']
const SIGNED = /^0x[0-9a-f]{64,130}$/

/** An extension's id is the start of its key's hash, in the letters a to p. */
const idOf = (key) =>
  [...createHash('sha256').update(Buffer.from(key, 'base64')).digest('hex').slice(0, 32)]
    .map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)))
    .join('')

function setUpChannels({ walletOrder = 'last', ...options }) {
  const stage = setUpStage({ walletOrder, hasPort: true, ...options })
  let page
  test.beforeEach(async () => {
    stage.dapp.pages['/channels.js'] ??= await bundled('e2e/wallet/channels.ts')
    page = await stage.openHtml(
      `<script src="channels.js"></script><script>walletId = '${idOf(KEYS[walletOrder])}'</script>`,
    )
  })
  const post = (channel, ...args) => page.evaluate(([name, rest]) => channels[name](...rest), [channel, args])
  return {
    stage,
    post,
    viaProvider: (channel, call) => page.evaluate(([name, item]) => providerOn(name).request(item), [channel, call]),
    async expectHeld(channel, call = PAYMENT) {
      const refused = post(channel, call)
      await stage.decide('Reject')
      expect(await refused).toBe(4001)
      expect(stage.wallet.received).toEqual([])
      const signed = post(channel, call)
      await expect((await stage.browser.review()).locator('[data-summary]')).toContainText('You send 0.01 ETH')
      await stage.decide('Continue')
      expect(await signed).toMatch(SIGNED)
      expect(stage.wallet.received).toMatchObject([{ params: [{ to: FRIEND, value: hex(ether(0.01)) }] }])
    },
    async expectWarned(channel) {
      expect(await post(channel, HELLO)).toMatch(SIGNED)
      const review = await stage.browser.review()
      await expect(review.getByRole('alert')).toContainText('went straight to your wallet')
      await expect(review.locator('footer button')).toHaveText(['Close'])
      await stage.decide('Close')
      expect(stage.wallet.received).toEqual([HELLO])
    },
  }
}

function testProviders({ stage, viaProvider }) {
  const calls = [
    { method: 'eth_sendTransaction', params: [{ from: USER, to: getAddress(FRIEND), value: '0x01', gas: '0x5208' }] },
    { method: 'personal_sign', params: ['plain text', USER] },
    ask.typedData({ name: 'Notes' }, ['Note(string text)'], { text: 'hello' }),
  ]
  for (const channel of ['Rabby', 'Coinbase'])
    test(`what was approved at ${channel}’s provider gets no second review on its channel`, async () => {
      const count = async () => (await stage.browser.call('history', { limit: 0 })).total
      const before = await count()
      for (const call of calls) {
        const answer = viaProvider(channel, call)
        await stage.decide('Continue')
        expect(await answer).toMatch(SIGNED)
      }
      expect(stage.wallet.received).toHaveLength(calls.length)
      expect(await count()).toBe(before + calls.length)
    })
}

test.describe('with Plainsign first', () => {
  const channels = setUpChannels({})
  const { stage, post, expectHeld } = channels

  for (const channel of [...WINDOW_CHANNELS, 'port'])
    test(`${channel}: a request is held, and reaches the wallet once, after Continue`, () => expectHeld(channel))

  for (const channel of ['MetaMask multichain', 'port'])
    test(`${channel}: reads pass, and a request is reviewed for the chain of its scope`, async () => {
      expect(await post(channel, { method: 'eth_chainId' })).toBe('0x1')
      const answer = post(channel, HELLO, 'eip155:8453')
      await expect((await stage.browser.review()).locator('header')).toContainText('Base')
      await stage.decide('Reject')
      expect(await answer).toBe(4001)
    })

  testProviders(channels)

  /** Gets `approved` past a provider that then posts `posted` on a channel, twice. */
  const swapAfterApproval = async (channel, approved, posted) => {
    const page = stage.browser.context.pages().at(-1)
    await page.evaluate(
      ([name, first, second]) => {
        window.answers = []
        channels.swapping = () => [1, 2].map(() => channels[name](second).then((answer) => answers.push(answer)))
        void providerOn('swapping').request(first)
      },
      [channel, approved, posted],
    )
    const review = await stage.browser.review()
    const first = await review.getAttribute('[data-request]', 'data-request')
    await review.getByRole('button', { name: 'Continue' }).click()
    await expect.poll(async () => (await stage.browser.call('history', { limit: 1 })).rows[0].id).not.toBe(first)
    await expect.poll(async () => (await stage.browser.call('rejectAll')) ?? page.evaluate('answers.length')).toBe(2)
    return page.evaluate('answers.map(String).sort()')
  }

  test('an approval holds with its keys in another order, and only once', async () => {
    const approved = ask.withFields(PAYMENT, { chainId: '0x1' })
    const reordered = { ...approved, params: [Object.fromEntries(Object.entries(approved.params[0]).reverse())] }
    expect(await swapAfterApproval('MetaMask', approved, reordered)).toEqual([expect.stringMatching(SIGNED), '4001'])
    expect(stage.wallet.received).toHaveLength(1)
  })

  for (const [field, value] of Object.entries({ to: THIEF, value: hex(ether(1)), data: '0x01' }))
    test(`an approval does not hold on Coinbase’s channel for another "${field}"`, async () => {
      const changed = ask.withFields(PAYMENT, { [field]: value })
      expect(await swapAfterApproval('Coinbase', PAYMENT, changed)).toEqual(['4001', '4001'])
      expect(stage.wallet.received).toEqual([])
    })
})

test.describe('with the wallet first', () => {
  const channels = setUpChannels({ walletOrder: 'first' })

  test('a request to MetaMask’s provider is held, and is reviewed only once', async () => {
    const { stage } = channels
    const refused = request(stage.page, HELLO)
    await stage.decide('Reject')
    expect(await refused).toEqual(REJECTED)
    const signed = request(stage.page, HELLO)
    await stage.decide('Continue')
    expect((await signed).result).toMatch(SIGNED)
    expect(stage.wallet.received).toEqual([HELLO])
    expect((await stage.browser.call('history', { limit: 0 })).total).toBe(2)
  })

  for (const channel of ['MetaMask', ...WINDOW_CHANNELS])
    test(`${channel}: a request cannot be held, and the user is warned`, () => channels.expectWarned(channel))

  test('port: a request is held all the same', () => channels.expectHeld('port'))

  testProviders(channels)
})

test.describe('with a store’s id that sorts between Rabby’s and MetaMask’s', () => {
  const channels = setUpChannels({ hasStoreId: true })

  test('MetaMask: a request is held', () => channels.expectHeld('MetaMask'))

  test('Rabby: the user is warned', () => channels.expectWarned('Rabby'))
})
