import { describe, expect, test } from 'vitest'
import {
  BIRDS,
  calldata,
  DAI,
  ether,
  FRIEND,
  hex,
  STRANGER,
  THIEF,
  USDC,
  USER,
  usdc,
  V2_ROUTER,
  WETH,
} from '../../../e2e/support/addresses'
import { doubles } from '../../../e2e/support/artifacts'
import { startChain } from '../../../e2e/support/chain'
import {
  approval,
  batch,
  buyWithEth,
  callTo,
  payCall,
  sellForEth,
  sellOnV3,
  transaction,
  transfer,
  withFields,
} from '../../../e2e/support/requests'
import { chainForTests, changesOf, checkOf, ROUTES } from '../../../test/support/routes'

const lab = chainForTests(startChain)

async function holdings() {
  const held = { coin: BigInt(await lab.chain.rpc('eth_getBalance', USER, 'latest')) }
  for (const token of [USDC, DAI, WETH])
    held[token] = await lab.chain.read(token, 'uint256', calldata('balanceOf(address)', USER))
  return held
}

test.each([
  ['a payment', () => transaction(FRIEND, '0x', ether(1))],
  ['a token transfer', () => transfer(USDC, FRIEND, usdc(25))],
  ['a purchase on Uniswap V2', () => buyWithEth({ amount: ether(1), least: usdc(2980) })],
  ['a sale on Uniswap V3', () => sellOnV3({ amount: usdc(1500), least: ether(0.498) })],
  ['a mint', () => payCall(ether(0.001), BIRDS, 'mint()')],
  ['coin that a contract passes on', () => payCall(ether(1), STRANGER, 'spray(address[])', [FRIEND, THIEF])],
  ['an inner payment that is undone', () => payCall(ether(1), STRANGER, 'tryAndUndo(address)', THIEF)],
  ['a deployment', () => transaction(undefined, doubles().TwoFaced.bytecode)],
  ['a swap that asks too much', () => sellForEth({ amount: usdc(100), least: ether(1) })],
  ['a call with too little gas', () => withFields(transfer(USDC, FRIEND, 1n), { gas: hex(30_000) })],
])('every route forecasts what is mined for %s', async (_, build) => {
  const request = build()
  const forecasts = []
  // anvil's eth_simulateV1 cannot deploy, so there the built-in EVM takes over.
  for (const route of ROUTES)
    forecasts.push(
      await (request.params[0].to ? lab.review(route, request) : lab.reviewAt(await lab.routeUrl(route), request)),
    )
  const before = await holdings()
  // anvil can mine twice in one second, as no real chain does, and a pool then skips its price update and its gas.
  await lab.chain.rpc('evm_setNextBlockTimestamp', forecasts[0].evidence.time)
  const mined = await lab.mine(request)
  const after = await holdings()
  after.coin += BigInt(mined.gasUsed) * BigInt(mined.effectiveGasPrice)
  const changes = Object.entries(after).map(([asset, amount]) => [asset, amount - before[asset]])

  for (const forecast of forecasts) {
    expect(forecast.effects.status).toBe(mined.status === '0x1' ? 'success' : 'revert')
    expect(changesOf(forecast)).toEqual(Object.fromEntries(changes.filter(([, delta]) => delta !== 0n)))
    expect(BigInt(forecast.evidence.simulation.outcomes[0].gasUsed)).toBe(BigInt(mined.gasUsed))
    expect(forecast.verdict.level).toBe(forecasts[0].verdict.level)
  }
  // By hash, with a tracing node and without one.
  for (const route of ['debug_traceCall', 'local-evm']) {
    const { effects } = await lab
      .reviewer(await lab.routeUrl(route))
      .explain({ chainId: 1, hash: mined.transactionHash })
    for (const forecast of forecasts) expect(forecast.effects.transfers).toEqual(effects.transfers)
  }
})

describe.each(ROUTES)('on %s', (route) => {
  const review = (request) => lab.review(route, request)

  test('the calls of a batch share state, and the allowance that is left is shown', async () => {
    const swap = callTo(
      V2_ROUTER,
      'swapExactTokensForTokens(uint256,uint256,address[],address,uint256)',
      ether(1),
      usdc(2980),
      [WETH, USDC],
      USER,
      4_000_000_000n,
    )
    const receipt = await review(batch(payCall(ether(1), WETH, 'deposit()'), approval(WETH, V2_ROUTER, ether(3)), swap))
    expect(receipt.effects.status).toBe('success')
    expect(changesOf(receipt)).toEqual({ coin: -ether(1), [USDC]: expect.any(BigInt) })
    expect(receipt.effects.grants).toMatchObject([{ token: WETH, spender: V2_ROUTER }])
    expect(receipt.display.rights[0].text).toMatch(/\b2 WETH/)
  })

  test('a long batch leaves enough gas for one heavy call', async () => {
    const crowd = Array.from({ length: 80 }, (_, index) => `0x${'ab'.repeat(19)}${index.toString(16).padStart(2, '0')}`)
    const light = Array.from({ length: 11 }, () => transfer(USDC, FRIEND, 1n))
    const receipt = await review(batch(...light, payCall(ether(0.8), STRANGER, 'spray(address[])', crowd)))
    expect(receipt.effects.failure).toBeUndefined()
    expect(changesOf(receipt)).toEqual({ coin: -ether(0.8), [USDC]: -11n })
  })

  test("a revert is told in the contract's words", async () => {
    const { effects } = await review(callTo(STRANGER, 'refuse(string)', 'sold out'))
    expect(effects).toMatchObject({ status: 'revert', failure: expect.stringContaining('sold out'), transfers: [] })
  })

  test('a payment of more than the account holds fails', async () => {
    const receipt = await review(transaction(FRIEND, '0x', ether(11)))
    expect(receipt.effects.status).toBe('revert')
    expect(checkOf(receipt, 'execution_result').status).toBe('FAIL')
  })

  test('a new owner and a new implementation are changes of control', async () => {
    const proxy = await lab.chain.deploy('Proxied', await lab.chain.deploy('Upgradeable'))
    const code = await lab.chain.deploy('Upgradeable')
    expect((await review(callTo(proxy, 'upgradeTo(address)', code))).effects.controls).toMatchObject([
      { contract: proxy, to: code },
    ])
    const from = await lab.chain.read(STRANGER, 'address', calldata('owner()'))
    const handover = withFields(callTo(STRANGER, 'transferOwnership(address)', THIEF), { from })
    expect((await review(handover)).effects.controls).toMatchObject([{ contract: STRANGER, to: THIEF }])
  })

  describe('a contract that tests whether it is simulated', () => {
    const pay = async (signature, ...args) => payCall(ether(1), await lab.chain.deploy('TwoFaced'), signature, ...args)

    test('meets real fees, so the loss is shown', async () => {
      expect(changesOf(await review(await pay('byFreeGas()')))).toEqual({ coin: -ether(1) })
    })

    test("meets the request's own gas limit", async () => {
      const request = await pay('byGasLeft(uint256)', 500_000n)
      expect(changesOf(await review(withFields(request, { gas: hex(100_000) })))).toEqual({ coin: -ether(1) })
      expect(changesOf(await review(withFields(request, { gas: hex(900_000) })))).toEqual({})
    })

    test.each([
      ['byCoinbase(address)', (head) => head.miner],
      ['byRandao(uint256)', (head) => BigInt(head.mixHash)],
      ['byTime(uint256)', (head) => BigInt(head.timestamp) + 20n],
      ['byGasPrice(uint256)', (head) => BigInt(head.baseFeePerGas) + 1_500_000_000n],
    ])('is caught at %s', async (signature, seenIn) => {
      const contract = await lab.chain.deploy('TwoFaced')
      const seen = seenIn(await lab.chain.rpc('eth_getBlockByNumber', 'latest', false))
      const receipt = await review(payCall(ether(1), contract, signature, seen))
      expect(changesOf(receipt)).toEqual({})
      expect(checkOf(receipt, 'simulation_stability').status).toBe('FAIL')
    })
  })

  test('an honest price or deadline that depends on the time is stable', async () => {
    const auction = await lab.chain.deploy('Auction')
    const soon = (await lab.chain.now()) + 30n
    for (const request of [payCall(ether(1), auction, 'buy()'), payCall(ether(1), auction, 'buyBefore(uint256)', soon)])
      expect(checkOf(await review(request), 'simulation_stability').status).toBe('PASS')
  })
})
