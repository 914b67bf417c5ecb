import { afterAll, expect, test } from 'vitest'
import { ether, FRIEND, STRANGER, THIEF, USDC, USER, ZERO } from '../e2e/support/addresses'
import { addSigningProtocols, startChain } from '../e2e/support/chain'
import * as ask from '../e2e/support/requests'
import { createReviewer } from '../src'
import * as order from './support/orders'

const chain = await startChain()
afterAll(() => chain.stop())
await addSigningProtocols(chain)

const [SETTLER, VAULT, UNLISTED] = [
  await chain.deploy('Vault'),
  await chain.deploy('Vault'),
  await chain.deploy('Vault'),
]
const FUSION_SETTLEMENT = '0x2ad5004c60e16e54d5007c80ce329adde5b51ef5'
const PLACEHOLDER = '0xda0000d4000015a526378bb6fafc650cea5966f8'
const BASE_USDC = '0x833589fcd6edb6e08f4c7c32d4f71b54bda02913'
const TEST_DOUBLES = {
  // 0x's registry, which names one Settler whatever it is asked.
  '0x00000000000004533fe15556b1e086bb1a72ceae': `0x73${SETTLER.slice(2)}5f5260205ff3`,
  // Morpho's factory, which says whether its argument is one vault.
  '0xa1d94f746defa1928926b84fb2596c06926c0405': `0x60043573${VAULT.slice(2)}145f5260205ff3`,
  // Across's pool and Relay's depository, which keep what they are paid.
  '0x5c7bcd6e7de5423a257d81b442095a1a6ced35c5': '0x00',
  '0x4cd00e387622c35bddb9b4c962c136462338bc31': '0x00',
}
for (const [address, code] of Object.entries(TEST_DOUBLES)) await chain.rpc('anvil_setCode', address, code)

const reviewer = createReviewer({ offline: true, rpc: { 1: chain.url } })
const review = (request, site = 'app.example') => reviewer.review({ ...request, chainId: 1, origin: `https://${site}` })

test.each([
  ['a gasless swap through a listed Settler', order.gaslessSwap(SETTLER), 'clear', '0x Protocol'],
  ['a gasless swap through an unlisted contract', order.gaslessSwap(UNLISTED), 'caution', 'on the contract ending in'],
  ['an approval to a listed vault', ask.approval(USDC, VAULT), 'clear', 'Morpho'],
  ['an x402 payment', order.x402Payment(FRIEND), 'clear', '300 USDC'],
  ['a burn intent', order.burnIntents({}), 'clear', '300 USDC should reach you on Base'],
  ['a Fusion order with a fee', order.fusionOrder({ receiver: FUSION_SETTLEMENT }), 'caution', 'hidden', '1inch.com'],
  ['a Fusion+ order', order.fusionOrder({ takerAsset: PLACEHOLDER }), 'caution', 'another chain', '1inch.com'],
  ['an Across deposit', order.acrossDeposit({}), 'clear', '0.999 ETH should reach you on Base'],
  ['an Across deposit for an unknown token', order.acrossDeposit({ farToken: STRANGER }), 'caution', 'Across'],
  ["a Relay deposit on Relay's site", order.relayDeposit(USER), 'clear', 'not checked', 'relay.link'],
  ['a Relay deposit elsewhere', order.relayDeposit(ZERO), 'caution', 'not checked'],
])('%s is accepted', async (_, request, level, words, site?: string) => {
  const { verdict, explanation } = await review(request, site)
  expect({ level: verdict.level, summary: explanation.summary }).toEqual({
    level,
    summary: expect.stringContaining(words),
  })
})

test.each([
  ['a gasless swap that pays a stranger', order.gaslessSwap(SETTLER, THIEF), 'empty_exchange'],
  ['a gasless swap for nothing', order.gaslessSwap(SETTLER, USER, 1n), 'empty_exchange'],
  ['a lasting approval to a Settler', ask.approval(USDC, SETTLER), 'broad_grant'],
  ['an approval to a vault that no factory lists', ask.approval(USDC, UNLISTED), 'broad_grant'],
  ['a listing for nothing', order.looksRareOrder({ collection: STRANGER, price: 0 }), 'empty_exchange'],
  ['a burn intent for a stranger', order.burnIntents({}, { to: THIEF }), 'empty_exchange'],
  ['a Fusion order on another site', order.fusionOrder({ receiver: FUSION_SETTLEMENT }), 'blind_signature'],
  ['a Fusion order for a stranger', order.fusionOrder({ receiver: THIEF }), 'empty_exchange', '1inch.com'],
  [
    'a settlement as receiver with no extension',
    order.fusionOrder({ receiver: FUSION_SETTLEMENT, makerTraits: 0 }),
    'empty_exchange',
  ],
  [
    'the placeholder with no extension',
    order.fusionOrder({ takerAsset: PLACEHOLDER, makerTraits: 0 }),
    'empty_exchange',
  ],
  ["an Across deposit in a stranger's name", order.acrossDeposit({ depositor: THIEF }), 'empty_exchange'],
  ['an Across deposit for a pittance', order.acrossDeposit({ least: ether(0.01) }), 'fair_price'],
  [
    'an Across deposit for a pittance of another token',
    order.acrossDeposit({ farToken: BASE_USDC, least: 1_000_000n }),
    'fair_price',
  ],
  ["a Relay deposit in a stranger's name", order.relayDeposit(THIEF), 'empty_exchange', 'relay.link'],
])('%s is rejected', async (_, request, check, site?: string) => {
  const { verdict } = await review(request, site)
  expect(['risky', 'critical']).toContain(verdict.level)
  expect(verdict.nodes.filter(({ status }) => status === 'FAIL').map(({ id }) => id)).toContain(check)
})

test('a witness that was not read is not cleared by its spender being known', async () => {
  const reactor = '0x00000011f84b9aa48e5f8aa8b9897600006289be'
  const { verdict } = await review(order.witnessed(reactor, 'Relayed(bytes calls)', { calls: '0x1234' }))
  expect(verdict.level).toBe('unverified')
})
