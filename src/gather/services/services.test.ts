import { expect, test } from 'vitest'
import { ether, FRIEND, STRANGER, THIEF, USDC, USER, usdc } from '../../../e2e/support/addresses'
import { startChain } from '../../../e2e/support/chain'
import { payCall, sellOnV3, transaction, transfer } from '../../../e2e/support/requests'
import { chainForTests, checkOf } from '../../../test/support/routes'
import { systemHost } from '../../core/host'
import { allSwitches, SERVICE_URLS } from './services'

const lab = chainForTests(startChain)
const origin = 'https://private-site.example'
const unknownCall = { ...transaction(STRANGER, '0x12345678', ether(1)), origin }
const swap = { ...sellOnV3({ amount: usdc(1500), least: ether(0.498) }), origin }

/** A test double for the internet: loopback is reached, and any other request is only recorded and answered by `reply`. */
function internet(reply = (_url) => new Response('', { status: 404 })) {
  const asked = []
  async function fetchOrRecord(url, init) {
    if (new URL(url).hostname === '127.0.0.1') return fetch(url, init)
    asked.push(String(url))
    return reply(String(url))
  }
  return { asked, host: { ...systemHost, fetch: fetchOrRecord, sleep: async () => {} } }
}

test('offline, only the RPC is contacted, even with an Etherscan key', async () => {
  const { asked, host } = internet()
  for (const request of [swap, unknownCall, { ...swap, chainId: 8453 }])
    await lab.reviewAt(lab.chain.url, request, { host, etherscanKey: 'key' })
  expect(asked).toEqual([])
})

test.each(Object.keys(SERVICE_URLS))('with only "%s" switched on, no other service is contacted', async (name) => {
  const { asked, host } = internet()
  const services = lab.services(lab.chain.url, { host, switches: { ...allSwitches(false), [name]: true } })
  await lab.open(services, unknownCall).settled()
  expect(asked.length).toBeGreaterThan(0)
  expect(asked.filter((url) => !url.startsWith(SERVICE_URLS[name]))).toEqual([])
})

test("no service learns the user's address or the site", async () => {
  const { asked, host } = internet()
  for (const request of [swap, unknownCall])
    await lab.reviewAt(lab.chain.url, request, { host, offline: false, etherscanKey: 'key' })
  expect(asked.length).toBeGreaterThan(0)
  expect(asked.filter((url) => url.toLowerCase().includes(USER.slice(2)) || url.includes('private-site'))).toEqual([])
})

test("the user's own RPC is not bypassed when it is down", async () => {
  const { asked, host } = internet()
  const { url } = await lab.proxy({ whole: () => ({ status: 503 }) })
  const services = lab.services(url, { host, switches: { ...allSwitches(false), defaultRpcs: true } })
  expect((await lab.open(services, swap).settled()).verdict.level).toBe('unverified')
  expect(asked).toEqual([])
})

test.each([
  ['unreachable', () => Promise.reject(new TypeError('fetch failed'))],
  ['rate limited', () => new Response('', { status: 429 })],
  ['a web page', () => new Response('<html>Hello</html>')],
  ['null', () => Response.json(null)],
  [
    'of the wrong shape',
    () =>
      Response.json({ abi: [null, 7], result: { function: 7 }, coins: 7, blacklist: [7], compilation: { name: 7 } }),
  ],
  ['a list of numbers', () => Response.json([1, 2, 3])],
])('look-ups that are %s neither improve a verdict nor count as screening', async (_, reply) => {
  for (const request of [unknownCall, { ...payCall(ether(1), STRANGER, 'claimReward()'), origin }, swap]) {
    const receipt = await lab.reviewAt(lab.chain.url, request, { host: internet(reply).host, offline: false })
    const offline = await lab.reviewAt(lab.chain.url, request)
    expect(receipt.verdict.level).toBe(offline.verdict.level)
    expect(receipt.explanation.summary).toBe(offline.explanation.summary)
    expect(receipt.versions.lists).toEqual({})
  }
})

test('a sanctions list that was downloaded still counts when its server is gone', async () => {
  const saved = new Map()
  const store = { get: async (key) => saved.get(key), set: async (key, value) => void saved.set(key, value) }
  const screen = async (host, to) =>
    checkOf(
      await lab.reviewAt(lab.chain.url, transfer(USDC, to, 1n), { host, store, offline: false }),
      'sanctions_screening',
    ).status
  const listing = internet((url) =>
    url.includes('sanctioned') ? new Response(`${THIEF}\n`) : new Response('', { status: 404 }),
  )
  expect(await screen(listing.host, THIEF)).toBe('FAIL')
  const nextWeek = { ...internet(() => new Response('', { status: 500 })).host, now: () => Date.now() + 7 * 86_400_000 }
  expect([await screen(nextWeek, THIEF), await screen(nextWeek, FRIEND)]).toEqual(['FAIL', 'PASS'])
})
