import { expect, test } from 'vitest'
import { CUSDC, calldata, ether, USDC, USER, usdc, V2_ROUTER, WETH } from '../../e2e/support/addresses'
import * as ask from '../../e2e/support/requests'
import { judgeAsHarmless } from '../../test/support/damage'
import { CHECKS, graphOf, OVERLAY_NAMES } from './controller'
import { withOverlays } from './graph'

const ETH_FLOW = '0xba3cb449bd2b4adddbc894d8697f5170800eadec'
const swap = ask.sellForEth({ amount: usdc(1), least: ether(0.0003) })
const order = (to) =>
  ask.transaction(
    to,
    calldata('createOrder((address,address,uint256,uint256,bytes32,uint256,uint32,bool,int64))', [
      USDC,
      USER,
      ether(1),
      usdc(2900),
      `0x${'0'.repeat(64)}`,
      0n,
      4_000_000_000,
      false,
      1n,
    ]),
    ether(1),
  )
const judged = (request) => judgeAsHarmless({ ...request, chainId: 1 })

test('every check is in the union of the graphs, once', () => {
  const idsOf = (items) => items.map(({ id }) => id).sort()
  expect(idsOf(graphOf(OVERLAY_NAMES).nodes)).toEqual(idsOf(CHECKS))
})

test.each([
  ['general', ask.payCall(1n, WETH, 'deposit()')],
  ['uniswap', swap],
  ['uniswap+cow', ask.batch(order(ETH_FLOW), swap)],
  ['uniswap+compound+cow', ask.batch(swap, ask.approval(USDC, CUSDC), order(ETH_FLOW))],
])('a request gets the graph %s', (name, request) => {
  const { verdict, versions } = judged(request)
  expect(verdict.graph).toEqual({ name, version: expect.any(Number) })
  expect(versions.graph).toBe(`${name}@${verdict.graph.version}`)
})

test("a call in front does not turn off the next protocol's checks", () => {
  const statusFor = (to) =>
    judged(ask.batch(ask.approval(USDC, V2_ROUTER, 1n), order(to))).verdict.nodes.find(
      ({ id }) => id === 'settlement_contract',
    ).status
  expect(statusFor(ETH_FLOW)).toBe('PASS')
  expect(statusFor(`${ETH_FLOW.slice(0, 10)}${'12'.repeat(12)}${ETH_FLOW.slice(-8)}`)).toBe('FAIL')
})

test('an overlay that names no node of the base is refused', () => {
  const overlay = { name: 'odd', version: 1, nodes: [{ id: 'a', critical: false, after: [], before: ['gone'] }] }
  expect(() => withOverlays({ name: 'base', version: 1, nodes: [] }, [overlay])).toThrow('"gone"')
})
