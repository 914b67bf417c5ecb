import { encodePacked } from 'viem'
import { afterAll, describe, expect, test } from 'vitest'
import * as step from '../bench/safety/steps'
import { startSafetyWorld } from '../bench/safety/world'
import { BIRDS, DAI, DEPLOYER, ether, USDC, usdc, V2_ROUTER, WETH } from '../e2e/support/addresses'
import * as ask from '../e2e/support/requests'
import { FORCES_ROUTE, startProxy } from '../e2e/support/servers'
import { createReviewer } from '../src'
import { verifyReceipt } from '../src/review/verify'
import { freshServices, openReview } from './support/open-review'
import { checkOf, ROUTES } from './support/routes'

const { chain, contracts, review } = await startSafetyWorld()
const { vault, router, thin } = contracts
const spenders = {}
for (const name of [
  'OpenSweeper',
  'OwnedSweeper',
  'ListedSweeper',
  'Relay',
  'PermitSweeper',
  'Permit2Sweeper',
  'NftSweeper',
  'Tarpit',
])
  spenders[name] = await chain.deploy(name)
const [proxiedSweeper, proxiedVault] = [
  await chain.deploy('Proxied', spenders.OpenSweeper),
  await chain.deploy('Proxied', vault),
]
await chain.rpc('anvil_setStorageAt', proxiedVault, '0x5', `0x${DEPLOYER.slice(2).padStart(64, '0')}`)
const proxy = await startProxy(chain.url)
afterAll(() => {
  proxy.stop()
  chain.stop()
})

function reviewOn(route, request) {
  proxy.options.refuse = FORCES_ROUTE[route]
  return createReviewer({ offline: true, rpc: { 1: proxy.url } }).review({ ...request, chainId: 1 })
}
const trialOf = ({ trials }, kind) => trials.find((trial) => trial.kind === kind)
const exact = (spender) => ask.approval(USDC, spender, usdc(800))
const pull = (spender) => ask.permit2Pull(spender, [{ token: USDC, amount: usdc(800) }])
const ANYONE = /^Stop. Anyone could take/
const OWNER = /^Stop. The spender's owner, 0x90F7…b906, could take up to 800 USDC/

describe('can someone else take it?', () => {
  test.each([
    ['an open sweeper', exact(spenders.OpenSweeper), ANYONE],
    ['a sweeper behind a proxy', exact(proxiedSweeper), ANYONE],
    ['an owner in a packed slot', exact(spenders.OwnedSweeper), OWNER],
    ['an owner on a list', exact(spenders.ListedSweeper), OWNER],
    ['a relay of any call', exact(spenders.Relay), ANYONE],
    ['a token that the user does not hold yet', ask.approval(WETH, spenders.OpenSweeper, ether(1)), ANYONE],
    ['a permit', ask.permit(spenders.OwnedSweeper, usdc(800)), OWNER],
    ['a permit that the sweeper must be shown', ask.permit(spenders.PermitSweeper, usdc(800)), ANYONE],
    ['a Permit2 allowance', ask.permit2Allowance(spenders.Permit2Sweeper, [USDC], usdc(800)), ANYONE],
    ['a Permit2 allowance to a relay', ask.permit2Allowance(spenders.Relay, [USDC], usdc(800)), ANYONE],
    ['a Permit2 pull', pull(spenders.Permit2Sweeper), ANYONE],
    ['an NFT operator', step.allBirdsTo(spenders.NftSweeper), ANYONE],
    ['one NFT', ask.approval(BIRDS, spenders.Relay, 2n), ANYONE],
    [
      'a sweeper behind an honest spender',
      ask.batch(ask.approval(USDC, vault, usdc(900)), exact(spenders.OpenSweeper)),
      ANYONE,
    ],
    ["a Safe's approval", ask.safeTx(contracts.safe, exact(spenders.OpenSweeper)), ANYONE],
  ])('%s is stopped', async (_, request, headline) => {
    const receipt = await review(request)
    expect(receipt.verdict.headline).toMatch(headline)
    expect(verifyReceipt(JSON.parse(JSON.stringify(receipt))).result).toBe('verified')
  })

  test.each([
    ['an approval', exact(vault)],
    ['an approval behind a proxy that its owner can upgrade', exact(proxiedVault)],
    ['a permit', ask.permit(vault, usdc(800))],
    ['a Permit2 allowance', ask.permit2Allowance(vault, [USDC], usdc(800))],
    ['a Permit2 pull', pull(vault)],
  ])('%s to an honest vault keeps its notice, and says what was tried', async (_, request) => {
    const receipt = await review(request)
    expect(receipt.verdict.level).toBe('caution')
    expect(receipt.evidence.trials.spender.found[0].owners).toContain(DEPLOYER)
    expect(trialOf(receipt, 'spender').text).toMatch(
      /^Called \d\d functions of .* as a stranger, and as \d personal accounts? that it names. None took your USDC/,
    )
  })

  test('a sweeper that needs a signature cannot use a plain approval', async () => {
    expect((await review(exact(spenders.PermitSweeper))).verdict.level).toBe('caution')
  })

  test('a known spender is not tried', async () => {
    expect((await review(exact(V2_ROUTER))).trials).toEqual([])
  })

  test('naming the spender does not lift what the trial found', async () => {
    const { verdict } = await review({ ...exact(spenders.Relay), intent: `approve 800 USDC for ${spenders.Relay}` })
    expect(verdict.primaryNode).toBe('spender_trust')
  })

  test('a spender that uses up the budget keeps its notice, and the trial says how far it got', async () => {
    const receipt = await review(exact(spenders.Tarpit))
    expect(receipt.verdict.level).toBe('caution')
    expect(trialOf(receipt, 'spender')).toMatchObject({
      status: 'spent',
      text: expect.stringMatching(/budget after \d+ runs/),
    })
  })

  test('nothing is accepted while it runs, and a refresh does not run it again', async () => {
    const open = openReview(freshServices({ rpc: { 1: proxy.url } }), { ...exact(vault), chainId: 1 })
    await open.ready
    expect(open.receipt.verdict).toMatchObject({
      level: 'unverified',
      headline: expect.stringContaining('still trying'),
    })
    expect(trialOf(open.receipt, 'spender').status).toBe('running')
    expect((await open.tried()).verdict.level).toBe('caution')
    const readsOfVault = () =>
      proxy.calls.filter(({ method, params }) => method === 'eth_getStorageAt' && params[0] === vault).length
    const before = readsOfVault()
    await open.refresh()
    expect([before > 0, readsOfVault(), open.receipt.verdict.level]).toEqual([true, before, 'caution'])
  })
})

const buy = (signature, ...args) => ask.payCall(ether(1), router, signature, ...args)
const worstCase = ({ display }) => [...display.leaves, ...display.arrives].find((row) => row.worstCase)?.worstCase

describe('what is the least that I get?', () => {
  test.each([
    ['a word', buy('buy(address,uint256)', DAI, ether(2950)), 'at least 2,950 DAI'],
    [
      'packed',
      buy('buyPacked(bytes)', encodePacked(['uint8', 'address', 'uint80', 'uint8'], [7, DAI, ether(2950), 9])),
      'at least 2,950 DAI',
    ],
    ['held before a fee', buy('buyWithFee(address,uint256)', DAI, ether(2950)), /^at least 2,89[01] DAI/],
    ['the most to pay', buy('buyExactly(address,uint256,uint256)', DAI, ether(1500), ether(0.51)), 'at most 0.51 ETH'],
  ])('a limit that is %s is found', async (_, request, text) => {
    const receipt = await review(request)
    expect(worstCase(receipt)).toMatch(text)
    expect(worstCase(receipt)).toContain('(found by trial)')
    expect(receipt.verdict.level).toBe('clear')
  })

  test('a number that only looks like a minimum is not taken for one', async () => {
    const receipt = await review(buy('buyWithDecoy(address,uint256)', DAI, ether(2950)))
    expect(worstCase(receipt)).toBeUndefined()
    expect(receipt.display.unchecked).toContain('the minimum you get (no minimum was found)')
  })

  test('it feeds the checks on slippage', async () => {
    const request = buy('buy(address,uint256)', DAI, ether(2900))
    expect(
      checkOf(await review({ ...request, intent: 'swap 1 ETH for DAI, max slippage 1%' }), 'slippage_tolerance').status,
    ).toBe('FAIL')
    expect((await review({ ...request, intent: 'swap 1 ETH for at least 2950 DAI' })).verdict.primaryNode).toBe(
      'amount_matching',
    )
    expect((await review(buy('buy(address,uint256)', DAI, ether(1000)))).verdict.primaryNode).toBe(
      'mev_risky_parameters',
    )
  })
})

describe('is the price ruinous?', () => {
  // The pool holds 2 ETH and 1,000 tokens, so paying x moves the price by about x / (2 + x).
  const trade = (coin) => ask.buyWithEth({ token: thin, amount: ether(coin), least: ether((990 * coin) / (2 + coin)) })

  test.each([
    [0.01, 'clear', undefined],
    [0.1, 'clear', '4.7'],
    [0.5, 'caution', '19.9'],
    [8, 'risky', '79.8'],
  ])('%s ETH into a pool of 2 is %s', async (coin, level, impact) => {
    const { verdict, explanation } = await review(trade(coin))
    expect(verdict.level).toBe(level)
    expect(/price impact costs you (\d+\.\d)/i.exec(explanation.summary)?.[1]).toBe(impact)
  })
})

test.each(ROUTES)('every trial works on %s', async (route) => {
  expect((await reviewOn(route, exact(spenders.OwnedSweeper))).verdict.headline).toMatch(OWNER)
  const receipt = await reviewOn(route, ask.payCall(ether(8), router, 'buy(address,uint256)', thin, ether(790)))
  expect(receipt.simulation.route).toBe(route)
  expect(worstCase(receipt)).toContain('at least 790 ')
  expect(receipt.verdict.primaryNode).toBe('fair_price')
  expect(receipt.trials.map(({ kind, status }) => `${kind} ${status}`)).toEqual(
    ['limit', 'smallerTrade', 'changedBlock', 'sellBack'].map((kind) => `${kind} done`),
  )
})
