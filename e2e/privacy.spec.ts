// Every request for another host is recorded and answered here. The browser could not resolve one anyway.
import { expect, test } from '@playwright/test'
import { calldata, STRANGER, USER } from './support/addresses'
import * as ask from './support/requests'
import { request, setUpStage } from './support/stage'

const stage = setUpStage()
const HOSTS = {
  lists: 'raw.githubusercontent.com',
  descriptors: 'raw.githubusercontent.com',
  sourcify: 'sourcify.dev',
  signatures: 'api.4byte.sourcify.dev',
  prices: 'coins.llama.fi',
}
let asked = []
const hostsAsked = () => [...new Set(asked.map(({ host }) => host))].sort()
const only = (...on) =>
  Object.fromEntries([...Object.keys(HOSTS), 'defaultRpcs'].map((name) => [name, on.includes(name)]))

test.beforeAll(() =>
  stage.browser.context.route(
    ({ protocol, hostname }) => protocol.startsWith('http') && hostname !== '127.0.0.1',
    async (route) => {
      const sent = route.request()
      asked.push({
        host: new URL(sent.url()).host,
        text: JSON.stringify([sent.url(), sent.headers(), sent.postData()]),
      })
      await route.fulfill({ status: 404 })
    },
  ),
)
test.beforeEach(() => {
  asked = []
})

/** A swap, which has prices, and a call that nothing explains, which sends the reviewer to every registry. */
async function reviewBoth() {
  const swap = ask.buyWithEth({ amount: 10n ** 16n, least: 29_000_000n })
  for (const call of [swap, ask.transaction(STRANGER, calldata('neverHeardOf(uint256)', 1n))]) {
    request(stage.page, call)
    await expect((await stage.browser.review()).getByText('Still checking')).toHaveCount(0)
    await stage.decide('Reject')
  }
}

test('browsing and reading from a wallet asks nobody', async () => {
  for (const _ of [1, 2, 3])
    expect(await request(await stage.browser.open(stage.dapp.url), { method: 'eth_chainId' })).toEqual({
      result: '0x1',
    })
  expect(asked).toEqual([])
})

test('by default only the listed services are asked, and none learns the account or the site', async () => {
  await reviewBoth()
  expect(hostsAsked()).toEqual([...new Set(Object.values(HOSTS))].sort())
  for (const { text } of asked) {
    expect(text.toLowerCase()).not.toContain(USER.slice(2))
    expect(text).not.toContain(new URL(stage.dapp.url).host)
  }
})

test('with every switch off, nothing but the user’s own node is asked', async () => {
  await stage.browser.call('saveSettings', { switches: only() })
  await reviewBoth()
  await stage.browser.call('saveSettings', { rpc: {} })
  await reviewBoth()
  expect(asked).toEqual([])
})

for (const name of ['prices', 'sourcify', 'signatures'])
  test(`with only ${name} on, only its host is asked`, async () => {
    await stage.browser.call('saveSettings', { switches: only(name) })
    await reviewBoth()
    expect(hostsAsked()).toEqual([HOSTS[name]])
  })

test('public nodes are asked only for a chain with no RPC of the user’s', async () => {
  await stage.browser.call('saveSettings', { switches: only('defaultRpcs') })
  await reviewBoth()
  expect(asked).toEqual([])
  await stage.browser.call('saveSettings', { rpc: {} })
  await reviewBoth()
  expect(asked.length).toBeGreaterThan(0)
  for (const { text } of asked) expect(text).toContain('jsonrpc')
})

test('keys and RPC URLs stay out of receipts and of the storage that content scripts can read', async () => {
  await stage.browser.call('saveSettings', {
    etherscanKey: 'made-up-key',
    rpc: { 1: `${stage.chain.url}/?made-up-key` },
  })
  await reviewBoth()
  const receipt = await stage.browser.call('receipt', await stage.lastReceiptId())
  const storage = await stage.browser.home.evaluate(() =>
    Promise.all([chrome.storage.local.get(), chrome.storage.sync.get()]),
  )
  expect(JSON.stringify([receipt, storage])).not.toContain('made-up-key')
  expect(asked.filter(({ text }) => text.includes('made-up-key')).map(({ host }) => host)).toContain('api.etherscan.io')
})
