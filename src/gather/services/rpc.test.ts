import { describe, expect, test } from 'vitest'
import { ether, FRIEND, STRANGER, USDC, usdc } from '../../../e2e/support/addresses'
import { startChain } from '../../../e2e/support/chain'
import { permit, sellOnV3, transaction, transfer } from '../../../e2e/support/requests'
import { FORCES_ROUTE, never } from '../../../e2e/support/servers'
import { chainForTests, changesOf, ROUTES } from '../../../test/support/routes'

const lab = chainForTests(startChain)
const swap = { ...sellOnV3({ amount: usdc(1500), least: ether(0.498) }), intent: 'swap 1500 USDC for ETH' }
const REQUESTS = [swap, transfer(USDC, FRIEND, usdc(5)), transaction(FRIEND, '0x', ether(1)), permit(STRANGER, usdc(5))]
const failing = (code, message) => ({ answer: () => ({ error: { code, message } }) })
const giving = (result) => ({ answer: ({ method }) => (method === 'eth_chainId' ? undefined : { result }) })

function expectUnchecked({ verdict, effects, display }, cause = /./) {
  expect(verdict, verdict.headline).toMatchObject({
    decision: 'REJECT',
    level: 'unverified',
    headline: expect.stringMatching(cause),
  })
  expect(verdict.headline).not.toMatch(/Cannot |undefined|is not a function|Plainsign failed/)
  expect(effects.status).toBe('unknown')
  expect(display.unchecked).not.toEqual([])
}

describe('a node that fails', () => {
  test.each([
    ['HTTP 429', { whole: () => ({ status: 429 }) }, /limiting requests/],
    ['HTTP 503', { whole: () => ({ status: 503 }) }, /unavailable/],
    ['a web page', { whole: () => ({ body: '<html>Welcome</html>' }) }, /JSON-RPC/],
    ['an empty list', { whole: () => ({ body: [] }) }, /JSON-RPC/],
    ['a rate limit in JSON-RPC', failing(-32005, 'rate limit exceeded'), /rate limit/],
    ['no method at all', failing(-32601, 'method not found'), /method|lacks/],
    [
      'another chain',
      { answer: ({ method }) => (method === 'eth_chainId' ? { result: '0x2105' } : undefined) },
      /8453/,
    ],
    ['null for everything', giving(null), /./],
    ['text for everything', giving('hello'), /./],
    ['an object for everything', giving({ number: 'x', timestamp: 'y' }), /./],
  ])('with %s leaves each request unverified', async (_, options, cause) => {
    const { url } = await lab.proxy(options)
    for (const request of REQUESTS) expectUnchecked(await lab.reviewAt(url, request), cause)
  })

  test('by being down is named by its host, never by the key in its URL', async () => {
    const { url, stop } = await lab.proxy()
    stop()
    const receipt = await lab.reviewAt(`${url}/v3/secret-key`, swap)
    expectUnchecked(receipt, /could not be reached/)
    expect(JSON.stringify(receipt)).not.toContain('secret-key')
  })

  test('by never answering is given up on', async () => {
    const { url } = await lab.proxy({ whole: never })
    expectUnchecked(await lab.open(lab.services(url, { rpcTimeout: 100 }), swap).settled(), /did not answer/)
  })

  test('with endless 429s is asked a bounded number of times', async () => {
    const { url, calls } = await lab.proxy({ whole: () => ({ status: 429 }) })
    await lab.reviewAt(url, swap)
    expect(calls.filter(({ method }) => method === 'eth_getBalance')).toHaveLength(4)
  })

  test.each(ROUTES)('at one method on %s gives the true result or none', async (route) => {
    const healthy = await lab.proxy({ refuse: FORCES_ROUTE[route] })
    const request = transfer(USDC, STRANGER, usdc(5))
    const truth = await lab.reviewAt(healthy.url, request)
    const wrong = []
    for (const broken of new Set(healthy.calls.map(({ method }) => method)))
      for (const reply of [
        { result: null },
        { result: 'junk' },
        { error: { code: -32603, message: 'internal error' } },
      ]) {
        const { url } = await lab.proxy({
          refuse: FORCES_ROUTE[route],
          answer: ({ method }) => (method === broken ? reply : undefined),
        })
        const { verdict, effects } = await lab.reviewAt(url, request)
        const isTrue =
          verdict.level === truth.verdict.level &&
          JSON.stringify(effects.netChanges) === JSON.stringify(truth.effects.netChanges)
        const isHonest = verdict.level === 'unverified' && !/Cannot |undefined|null/.test(verdict.headline)
        if (!isTrue && !isHonest) wrong.push(`${broken} ${JSON.stringify(reply)}: ${verdict.headline}`)
      }
    expect(wrong, wrong.join('\n')).toEqual([])
  })
})

describe('a node that is only awkward', () => {
  const expectSimulated = (receipt) =>
    expect([receipt.verdict.level, changesOf(receipt)[USDC]]).toEqual(['clear', -usdc(1500)])

  test('is waited for after two 429s', async () => {
    let refusals = 2
    const whole = (calls) =>
      calls.some(({ method }) => method === 'eth_getBalance') && refusals-- > 0 && { status: 429 }
    expectSimulated(await lab.reviewAt((await lab.proxy({ whole })).url, swap))
  })

  test.each([3, 1])('gets batches of %i if it allows no more', async (most) => {
    const whole = (calls) =>
      calls.length > most && { body: { id: null, error: { code: -32600, message: 'batch too large' } } }
    expectSimulated(await lab.reviewAt((await lab.proxy({ whole })).url, swap))
  })

  test('is simulated locally if a gateway forbids both simulation methods', async () => {
    const whole = (calls) =>
      calls.some(({ method }) => FORCES_ROUTE['local-evm'].test(method)) && { status: 403, body: 'Forbidden' }
    const receipt = await lab.reviewAt((await lab.proxy({ whole })).url, swap)
    expectSimulated(receipt)
    expect(receipt.simulation.route).toBe('local-evm')
  })

  test('is replaced by the next one if it is down or on another chain', async () => {
    const down = await lab.proxy({ whole: () => ({ status: 503 }) })
    const elsewhere = await lab.proxy({ answer: () => ({ result: '0x5' }) })
    expectSimulated(await lab.reviewAt([down.url, elsewhere.url, lab.chain.url], swap))
  })

  test('gets its batches and its best route back after an outage', async () => {
    const proxy = await lab.proxy()
    const reviewer = lab.reviewer(proxy.url)
    const review = () => reviewer.review({ ...swap, chainId: 1 })
    proxy.options.whole = () => ({ status: 500, body: 'Oops' })
    expectUnchecked(await review())
    const sizes = []
    proxy.options.whole = (calls) => void sizes.push(calls.length)
    expect((await review()).simulation.route).toBe('debug_traceCall')
    expect(Math.max(...sizes)).toBeGreaterThan(3)
  })
})
