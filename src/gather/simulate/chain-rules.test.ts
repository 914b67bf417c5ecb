import { describe, expect, test } from 'vitest'
import { ether, FRIEND, hex, STRANGER } from '../../../e2e/support/addresses'
import { startEmptyChain } from '../../../e2e/support/chain'
import { transaction, withFields } from '../../../e2e/support/requests'
import { FORCES_ROUTE } from '../../../e2e/support/servers'
import { chainForTests, ROUTES } from '../../../test/support/routes'

/** Reverts unless more than 20 million gas is left. */
const NEEDS_MUCH_GAS = '0x6301312d005a11600d575f5ffd5b00'
/** Returns `block.number`. */
const TELLS_NUMBER = '0x435f5260205ff3'

const call = transaction(STRANGER, '0x12345678')
const payment = transaction(FRIEND, '0x', ether(1))
const gasPaid = ({ effects, evidence }) => BigInt(effects.fee) / BigInt(evidence.simulation.fee.gasPrice)

describe.each([
  ['Ethereum', 1, 'revert'],
  ['Arbitrum', 42161, 'success'],
  ['Monad', 143, 'success'],
])('a call that needs 20 million gas on %s', (_, chainId, status) => {
  const lab = chainForTests(startEmptyChain, chainId)

  test.each(ROUTES)(`ends in ${status} on %s`, async (route) => {
    await lab.chain.rpc('anvil_setCode', STRANGER, NEEDS_MUCH_GAS)
    const { effects } = await lab.review(route, withFields(call, { gas: hex(25_000_000) }))
    expect(effects.status).toBe(status)
  })
})

describe('on Arbitrum', () => {
  const lab = chainForTests(startEmptyChain, 42161)

  test("the built-in EVM gives contracts Ethereum's block number, and the receipt has Arbitrum's", async () => {
    await lab.chain.rpc('anvil_setCode', STRANGER, TELLS_NUMBER)
    const answer = async ({ method }, forward) =>
      method === 'eth_getBlockByNumber'
        ? { result: { ...(await forward()).result, l1BlockNumber: hex(24_000_000) } }
        : undefined
    const { url } = await lab.proxy({ refuse: FORCES_ROUTE['local-evm'], answer })
    const { simulation } = (await lab.reviewAt(url, call)).evidence
    expect([BigInt(simulation.outcomes[0].output), simulation.block]).toEqual([24_000_000n, '1'])
  })
})

describe('the fee on Monad', () => {
  const lab = chainForTests(startEmptyChain, 143)

  test.each(ROUTES)('is for the gas limit that the request names, on %s', async (route) => {
    expect(gasPaid(await lab.review(route, withFields(payment, { gas: hex(5_000_000) })))).toBe(5_000_000n)
  })

  test("is for a wallet's limit where the request names none", async () => {
    await lab.chain.rpc('anvil_setCode', STRANGER, TELLS_NUMBER)
    expect(gasPaid(await lab.review('eth_simulateV1', payment))).toBe(21_000n)
    expect(Number(gasPaid(await lab.review('eth_simulateV1', call)))).toBeCloseTo(31_700, -3)
  })
})

describe('the data fee on Scroll', () => {
  const lab = chainForTests(startEmptyChain, 534352)

  test.each(ROUTES)('is part of the total on %s', async (route) => {
    await lab.chain.deployAt('0x5300000000000000000000000000000000000002', 'Oracle')
    const { effects, evidence } = await lab.review(route, payment)
    expect(BigInt(effects.fee)).toBe(21_000n * BigInt(evidence.simulation.fee.gasPrice) + ether(0.001))
  })

  test('is said to be left out when the oracle is silent', async () => {
    expect((await lab.review('eth_simulateV1', payment)).evidence.simulation.fee.dataFeeMissing).toBe(true)
  })
})
