import { expect, test } from 'vitest'
import {
  calldata,
  DRAINER,
  MAX,
  PERMIT2,
  THIEF,
  USDC,
  USER,
  V2_ROUTER,
  V3_ROUTER,
} from '../../../e2e/support/addresses'
import { createReviewer } from '../..'
import { systemHost } from '../../core/host'
import { TOPICS } from '../../knowledge/topics'
import { DAY, memoryStore } from './http'
import { Lists } from './lists'

const exploit = (date, address, more) => ({ date, addresses: [{ chainId: 1, address }], ...more })
const someFiles = () => ({
  'address.json': [THIEF],
  'all.json': { address: [THIEF, 'null', DRAINER, PERMIT2] },
  'index.json': ['early', 'late', 'mended', 'removed'],
  'early.json': exploit('2022-03-20', V2_ROUTER),
  'late.json': exploit('2024-07-16', V2_ROUTER.toUpperCase().replace('X', 'x')),
  'mended.json': exploit('2023-10-25', V3_ROUTER, { fixed: true }),
})

/** Lists served from `files` by a test double, with a clock that the test moves. */
function served(files = someFiles()) {
  let now = Date.parse('2026-03-01')
  async function fetch(url) {
    const file = files[String(url).split('/').at(-1)]
    return file instanceof Error ? Promise.reject(file) : file ? Response.json(file) : new Response('', { status: 404 })
  }
  const [host, store] = [{ ...systemHost, fetch, now: () => now }, memoryStore()]
  async function screen(parties, { days = 0, chainId = 1 } = {}) {
    now += days * DAY
    const lists = new Lists({ host, store, base: 'https://lists.example' })
    await lists.refresh()
    return lists.screen(chainId, parties, undefined)
  }
  return { files, host, store, screen }
}

test("the fuller file counts, but a maker's own contract is no scam by list", async () => {
  expect((await served().screen([THIEF, DRAINER, PERMIT2, USER])).scams.hits).toEqual([THIEF, DRAINER])
})

test('scam addresses are dated by their last change, not by their download', async () => {
  const { files, screen } = served()
  const dateAfter = async (days) => (await screen([], { days })).scams.dated
  expect(await dateAfter(0)).toBe('undated')
  files['all.json'].address.reverse()
  expect(await dateAfter(10)).toBe('undated')
  files['all.json'].address.push(USER)
  expect([await dateAfter(10), await dateAfter(30)]).toEqual(['2026-03-21', '2026-03-21'])
})

test('an exploit counts on its own chain, by its latest day, unless it was mended', async () => {
  const { screen } = served()
  expect((await screen([V2_ROUTER, V3_ROUTER])).exploits.days).toEqual({ [V2_ROUTER]: '2024-07-16' })
  expect((await screen([V2_ROUTER], { chainId: 10 })).exploits.hits).toEqual([])
})

test.each([
  ['a file cannot be fetched', { 'late.json': new Error('no answer') }],
  ['the index names a path', { 'index.json': ['../early'] }],
])('there is no list of exploits if %s', async (_, change) => {
  expect((await served({ ...someFiles(), ...change }).screen([V2_ROUTER])).exploits).toBeUndefined()
})

test('an approval to an exploited spender gets a dated notice, and taking it back gets none', async () => {
  const { host, store, screen } = served()
  await screen([])
  async function checked(spender, amount) {
    const word = (value) => `0x${BigInt(value).toString(16).padStart(64, '0')}`
    const { verdict } = await createReviewer({ host, store }).explain({
      chainId: 1,
      transaction: { from: USER, to: USDC, data: calldata('approve(address,uint256)', spender, amount) },
      logs: [{ address: USDC, topics: [TOPICS.approval, word(USER), word(spender)], data: word(amount) }],
    })
    return verdict.nodes.find(({ id }) => id === 'exploited_spender')
  }
  expect(await checked(V2_ROUTER, MAX)).toMatchObject({ status: 'PASS', notice: expect.stringContaining('2024-07-16') })
  expect([(await checked(V2_ROUTER, 0n)).notice, (await checked(V3_ROUTER, MAX)).notice]).toEqual([
    undefined,
    undefined,
  ])
})
