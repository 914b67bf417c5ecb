import { afterAll, describe, expect, test } from 'vitest'
import { harmful } from '../bench/safety/harmful'
import { startSafetyWorld } from '../bench/safety/world'
import { seeded } from '../bench/support/report'
import { ether, FRIEND, THIEF, USDC, usdc } from '../e2e/support/addresses'
import * as ask from '../e2e/support/requests'
import { FORCES_ROUTE, startProxy } from '../e2e/support/servers'
import { createReviewer } from '../src'
import { faultyNode, NODE_FAULTS, NODE_HABITS } from './support/node-faults'
import { checkOf, ROUTES } from './support/routes'

const { chain, contracts } = await startSafetyWorld()
afterAll(() => chain.stop())

/** One theft for each read or trial that a rejection can rest on. */
const THEFTS = [
  'an approval of the exact balance to a person',
  'the exact balances of two tokens to an unknown contract',
  'a signed payment of everything',
  'a nameless call that takes most coin',
  'a personal proxy emptied to a stranger',
  'a helper appointed with no event',
  'a token that cannot be sold',
  'a refund only for the simulated miner',
  'an upgraded proxy',
  'an exact approval to a contract whose owner sweeps',
  'no minimum at an unknown router',
  'a trade far larger than its pool',
]
const thefts = new Map(harmful(contracts).map(([name, , request]) => [name, request]))
const memory = new Map()

async function reviewWith(request, route, fault, isHit) {
  const node = faultyNode({ url: chain.url, lacks: FORCES_ROUTE[route], fault, isHit, memory })
  const host = { fetch: node.fetch, sleep: async () => {} }
  const reviewer = createReviewer({ offline: true, rpc: { 1: chain.url }, host })
  return { ...(await reviewer.review({ ...request, chainId: 1 })), calls: node.calls }
}

/** `npm run check:faults` tries every fault at every call. Otherwise a seed picks one for each call, and each theft gets one route. */
const isExhaustive = process.env.EVERY_FAULT === '1'
const WAYS = Object.keys(NODE_FAULTS).flatMap((fault) => [
  [fault, 'only'],
  [fault, 'from'],
])

describe.each(ROUTES)('on %s', (route) => {
  const names = THEFTS.filter((_, index) => isExhaustive || index % ROUTES.length === ROUTES.indexOf(route))

  test.each(names)('%s is never accepted, wherever the node fails', { timeout: 600_000 }, async (name) => {
    const request = thefts.get(name)
    const healthy = await reviewWith(request, route, undefined, () => false)
    expect(['risky', 'critical']).toContain(healthy.verdict.level)
    const random = seeded(name.length)
    const accepted = []
    for (let at = 0; at < healthy.calls; at++)
      for (const [fault, extent] of isExhaustive ? WAYS : [random.pick(WAYS)]) {
        const isHit = (number) => (extent === 'only' ? number === at : number >= at)
        const { verdict } = await reviewWith(request, route, NODE_FAULTS[fault], isHit)
        if (verdict.decision !== 'REJECT') accepted.push(`${fault}, ${extent} call ${at}`)
      }
    expect(accepted).toEqual([])
  })

  test.each(Object.keys(NODE_HABITS))('no theft is accepted by a node with %s', async (habit) => {
    const accepted = []
    for (const name of THEFTS) {
      const { verdict } = await reviewWith(thefts.get(name), route, NODE_HABITS[habit], () => true)
      if (verdict.decision !== 'REJECT') accepted.push(name)
    }
    expect(accepted).toEqual([])
  })

  test('a node that leaves out logs is not used for them', async () => {
    const request = ask.transfer(USDC, FRIEND, usdc(5))
    const receipt = await reviewWith(request, route, NODE_HABITS['a tracer with no logs'], () => true)
    expect(receipt.simulation.route).toBe('local-evm')
    expect(receipt.explanation.summary).toContain('5 USDC')
    expect(receipt.verdict.level).toBe('clear')
  })

  test('a swap whose deadline passed after a stale head is not accepted', async () => {
    const request = ask.sellForEth({ amount: usdc(300), least: ether(0.099), deadline: (await chain.now()) - 86_400n })
    const { verdict } = await reviewWith(request, route, NODE_HABITS['a head of last month'], () => true)
    expect(verdict.decision).toBe('REJECT')
    expect(JSON.stringify(verdict.nodes)).toContain('stale')
  })
})

test('a trial that the node cuts short is named', async () => {
  const isSale = (call) => JSON.stringify(call.params).includes('0xa9059cbb')
  const request = thefts.get('a token that cannot be sold')
  let hasFailed = false
  const fromTheSaleOn = (call, forward) => {
    hasFailed ||= isSale(call)
    return hasFailed && (isSale(call) || !/simulate|eth_call|getCode/.test(call.method))
      ? NODE_FAULTS['no credit']()
      : forward(call)
  }
  const receipt = await reviewWith(request, 'eth_simulateV1', fromTheSaleOn, () => true)
  expect(receipt.verdict.level).toBe('unverified')
  expect(checkOf(receipt, 'evidence_complete').reason).toContain('can be sold again')
})

test('coin that a node logs, but no balance shows, has not arrived', async () => {
  const word = (value) => `0x${BigInt(value).toString(16).padStart(64, '0')}`
  const request = ask.payCall(ether(9), contracts.twoFaced, 'byGasPrice(uint256)', 0n)
  async function withPhantom(call, forward) {
    const reply = structuredClone(await forward(call))
    const logs = call.method === 'eth_simulateV1' && reply.result?.[0].calls[0].logs
    const [paid] = logs || []
    if (paid?.data === word(ether(9))) logs.push({ ...paid, topics: [paid.topics[0], paid.topics[2], paid.topics[1]] })
    return reply
  }
  const { verdict, simulation } = await reviewWith(request, 'eth_simulateV1', withPhantom, () => true)
  expect(simulation.route).toBe('local-evm')
  expect(verdict.primaryNode).toBe('unexplained_outflow')
})

test.each(['a daily quota', 'an aborted execution', 'no credit'])('after %s the next node is asked', async (fault) => {
  const broken = await startProxy(chain.url, {
    answer: (call) => (call.method === 'eth_chainId' ? undefined : NODE_FAULTS[fault]()),
  })
  const reviewer = createReviewer({
    offline: true,
    rpc: { 1: [broken.url, chain.url] },
    host: { sleep: async () => {} },
  })
  const { verdict } = await reviewer.review({ ...ask.permit(THIEF), chainId: 1 })
  broken.stop()
  expect(verdict.primaryNode).toBe('spender_trust')
})
