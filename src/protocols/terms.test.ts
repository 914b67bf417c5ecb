import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  BIRDS,
  calldata,
  ether,
  FRIEND,
  MAX,
  STRANGER,
  UNIVERSAL_ROUTER,
  USDC,
  USER,
  usdc,
  WETH,
  ZERO,
} from '../../e2e/support/addresses'
import * as requests from '../../e2e/support/requests'
import { judgeAsHarmless } from '../../test/support/damage'
import { createReviewer } from '..'
import { chainById } from '../knowledge/chains'
import { PROTOCOLS } from './registry'
import { readCall } from './terms'

const reviewer = createReviewer({ offline: true })
const word = (value) => BigInt(value).toString(16).padStart(64, '0')
/** Lengths, offsets, addresses and extremes: the values that take a reader down its rarer paths. */
const words = fc
  .oneof(
    fc.constantFrom(0, 1, 2, 3, 32, 64, 96, 128, 160, 10_000, 2n ** 255n, MAX, USDC, WETH, USER),
    fc.bigInt(0n, MAX),
  )
  .map(word)

const argumentsFor = (types, ...values) => `0x${calldata(`f(${types})`, ...values).slice(10)}`
const routerCall = requests.callTo(
  UNIVERSAL_ROUTER,
  'execute(bytes,bytes[],uint256)',
  '0x08060c',
  [
    argumentsFor('address,uint256,uint256,address[],bool', `${ZERO.slice(0, -1)}2`, usdc(3000), 0n, [USDC, WETH], true),
    argumentsFor('address,address,uint256', WETH, FRIEND, 25n),
    argumentsFor('address,uint256', USER, ether(0.99)),
  ],
  MAX,
)
const CALLS = [
  routerCall,
  requests.transfer(USDC, FRIEND, 1n),
  requests.approval(USDC, STRANGER),
  requests.callTo(BIRDS, 'safeTransferFrom(address,address,uint256)', USER, FRIEND, 1n),
  requests.sellForEth({ amount: usdc(3000), least: ether(0.99) }),
  requests.buyWithEth({ amount: ether(1), least: usdc(2990) }),
  requests.sellOnV3({ amount: usdc(3000), least: ether(0.99) }),
  requests.safeExec(STRANGER, requests.multiSend(requests.transfer(USDC, FRIEND, 1n), routerCall), 1),
].map(({ params: [{ to, data, value }] }) => ({ to, data, value: BigInt(value) }))

const mutated = fc
  .tuple(
    fc.constantFrom(...CALLS),
    fc.array(fc.tuple(fc.nat(), words), { minLength: 1, maxLength: 3 }),
    fc.option(fc.nat(64), { freq: 2 }),
  )
  .map(([call, edits, cut]) => {
    const body = call.data.slice(10).match(/.{64}/g)
    for (const [place, value] of edits) body[place % body.length] = value
    return { ...call, data: call.data.slice(0, 10) + body.join('').slice(0, body.length * 64 - 2 * (cut ?? 0)) }
  })

const everyReader = PROTOCOLS.flatMap(({ calls = [], deployments }) => {
  const contract = deployments.find(({ chains }) => chains === 'all' || chains.includes(1))
  return contract ? calls.map((reader) => ({ to: contract.address.toLowerCase(), selector: reader.selector() })) : []
})
const invented = fc
  .tuple(
    fc.constantFrom(...everyReader),
    fc.array(words, { maxLength: 24, size: 'max' }),
    fc.constantFrom(0n, ether(1)),
  )
  .map(([{ to, selector }, body, value]) => ({ to, data: selector + body.join(''), value }))

const read = (call) => readCall(call, USER, chainById(1))

test('the calls that are mutated are read in full to begin with', () => {
  expect(CALLS.filter((call) => !read(call).read)).toEqual([])
})

test('a reader never throws, and never gives a negative amount or a leg with no asset', () => {
  const property = fc.property(fc.oneof(mutated, invented), (call) => {
    const { actions, target } = read(call)
    expect(target).toBe(call.to)
    for (const { asset, amount = 0n, limit = 0n } of actions.flatMap(({ pay, get }) => [...pay, ...get])) {
      expect(asset).toMatch(/^(native|0x[0-9a-f]{40})$/)
      expect(amount >= 0n && limit >= 0n).toBe(true)
    }
  })
  fc.assert(property, { seed: 6, numRuns: 4000 })
})

test('whatever a reader makes of a call can be explained and judged', async () => {
  const property = fc.asyncProperty(fc.oneof(mutated, invented), async ({ to, data, value }) => {
    const { verdict, explanation } = await reviewer.review({ ...requests.transaction(to, data, value), chainId: 1 })
    expect(`${verdict.headline} ${explanation.summary}`).not.toMatch(/Plainsign failed|undefined|NaN/)
    expect(verdict.decision).toBe('REJECT')
  })
  await fc.assert(property, { seed: 7, numRuns: 400 })
})

test('router commands that were not all read are never accepted, however well they run', () => {
  const swap = ['08', argumentsFor('address,uint256,uint256,address[],bool', USER, usdc(1), 1n, [USDC, WETH], true)]
  const anyCommand = fc.tuple(
    fc.oneof(fc.nat(0x22), fc.nat(0xff)).map((code) => code.toString(16).padStart(2, '0')),
    fc.array(words, { maxLength: 8 }).map((body) => `0x${body.join('')}`),
  )
  const decisions = { read: new Set(), unread: new Set() }
  const property = fc.property(fc.array(fc.oneof(fc.constant(swap), anyCommand), { maxLength: 4 }), (commands) => {
    const codes = `0x${commands.map(([code]) => code).join('')}`
    const inputs = commands.map(([, input]) => input)
    const call = requests.callTo(UNIVERSAL_ROUTER, 'execute(bytes,bytes[])', codes, inputs)
    const { verdict, scene } = judgeAsHarmless({ ...call, chainId: 1 })
    decisions[scene.terms.parts[0].read ? 'read' : 'unread'].add(verdict.decision)
    expect(decisions.unread).not.toContain('ACCEPT')
  })
  fc.assert(property, { seed: 9, numRuns: 600 })
  expect(decisions).toEqual({ read: new Set(['ACCEPT', 'REJECT']), unread: new Set(['REJECT']) })
})
