// Every request for another host is recorded and answered here. The browser could not resolve one anyway.
import { expect, test } from '@playwright/test'
import { startModelServer } from '../test/support/model-server'
import { calldata, STRANGER, USDC, USER, WETH } from './support/addresses'
import * as ask from './support/requests'
import { startProxy } from './support/servers'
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
      const { host, pathname, search } = new URL(sent.url())
      asked.push({
        host,
        path: pathname + search,
        body: sent.postData(),
        text: JSON.stringify([sent.url(), await sent.allHeaders(), sent.postData()]),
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

const V2_PAIR = '0xb4e16d0168e52d35cacd2c6185b44281ec28c9dc'
const CONTRACT = `(${STRANGER}|${V2_PAIR})`
/** All that a service may be sent, after its host. */
const PATHS = {
  lists:
    '/(0xB10C/ofac-[a-z-]+|scamsniffer/scam-database|MetaMask/eth-phishing-detect|RevokeCash/approval-exploit-list)/[\\w/-]+\\.(txt|json)',
  descriptors: '/ethereum/clear-signing-erc7730-registry/master/index\\.(calldata|eip712)\\.json',
  sourcify: `/server/v2/contract/1/${CONTRACT}\\?fields=[A-Za-z.,]+`,
  signatures: '/signature-database/v1/lookup\\?(function=(0x[0-9a-f]{8},?)+&)?(event=(0x[0-9a-f]{64},?)+&)?filter=true',
  prices: `/prices/current/(ethereum:(${WETH}|${USDC}),?)+`,
  etherscan: `/v2/api\\?chainid=1&module=contract&action=getsourcecode&address=${CONTRACT}&apikey=made-up-key`,
}

for (const [name, path] of Object.entries(PATHS))
  test(`with only ${name} on, only it is asked, and only for what the privacy page says`, async () => {
    const etherscanKey = name === 'etherscan' ? 'made-up-key' : ''
    await stage.browser.call('saveSettings', { switches: only(name), etherscanKey })
    await reviewBoth()
    expect(hostsAsked()).toEqual([HOSTS[name] ?? 'api.etherscan.io'])
    for (const sent of asked) {
      expect(sent.path).toMatch(new RegExp(`^${path}$`))
      expect(sent.text).not.toMatch(/"(cookie|referer|authorization)"/)
      expect(sent.body).toBeNull()
    }
  })

test('the node learns the account but no intent, the model the intent, and neither the site', async () => {
  const [node, model] = [await startProxy(stage.chain.url), await startModelServer()]
  const reviewWithIntent = async () => {
    await stage.browser.call('stateIntent', stage.dapp.url, 'swap 0.01 ETH for USDC')
    await reviewBoth()
  }
  const settings = { switches: only(), rpc: { 1: `${node.url}/?made-up-key` }, model: model.config }
  await stage.browser.call('saveSettings', settings)
  await reviewWithIntent()
  const [toNode, toModel] = [JSON.stringify(node.calls), JSON.stringify(model.prompts.splice(0))]
  await stage.browser.call('saveSettings', { model: null })
  await reviewWithIntent()
  for (const server of [node, model]) server.stop()

  expect(toNode).toContain(USER)
  for (const secret of ['0.01 ETH', model.config.apiKey, '127.0.0.1']) expect(toNode).not.toContain(secret)
  expect(toModel).toContain('swap 0.01 ETH')
  for (const secret of ['made-up-key', '127.0.0.1']) expect(toModel).not.toContain(secret)
  expect(model.prompts).toEqual([])
  expect(asked).toEqual([])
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
