import { describe, expect, test } from 'vitest'
import { ether, FRIEND, STRANGER } from '../../../e2e/support/addresses'
import { startEmptyChain } from '../../../e2e/support/chain'
import { callTo, transaction } from '../../../e2e/support/requests'
import { FORCES_ROUTE } from '../../../e2e/support/servers'
import { chainForTests, checkOf, ROUTES } from '../../../test/support/routes'

const payment = transaction(FRIEND, '0x', ether(1))

describe('the data fee on Base', () => {
  const lab = chainForTests(startEmptyChain, 8453)

  test.each(ROUTES)('is part of the total on %s', async (route) => {
    await lab.chain.deployAt('0x420000000000000000000000000000000000000F', 'Oracle')
    const { effects, evidence } = await lab.review(route, payment)
    expect(BigInt(effects.fee)).toBe(21_000n * BigInt(evidence.simulation.fee.gasPrice) + ether(0.001))
  })

  test('is said to be left out when the oracle is silent', async () => {
    const { display } = await lab.review('eth_simulateV1', payment)
    expect([display.fee, ...display.unchecked].join(' ')).toMatch(/data/)
  })
})

describe('a feature of Arbitrum that the simulator lacks', () => {
  const lab = chainForTests(startEmptyChain, 42161)

  function expectNotSimulated(receipt) {
    expect(receipt.effects.status).toBe('unknown')
    expect(checkOf(receipt, 'execution_result').status).not.toBe('FAIL')
    expect(receipt.verdict.level).toBe('unverified')
  }
  async function needingArbSys() {
    await lab.chain.deployAt(STRANGER, 'Stranger')
    // Arbitrum's built-in contracts show this one byte as their code.
    await lab.chain.rpc('anvil_setCode', `0x${'64'.padStart(40, '0')}`, '0xfe')
    return callTo(STRANGER, 'callArbSys()')
  }

  test('is not taken for a revert by the built-in EVM', async () => {
    expectNotSimulated(await lab.review('local-evm', await needingArbSys()))
  })

  const error = 'precompile not supported'
  test.each([
    [
      'eth_simulateV1',
      [{ calls: [{ status: '0x0', gasUsed: '0x5208', returnData: '0x', error: { message: error } }] }],
    ],
    [
      'debug_traceCall',
      { type: 'CALL', from: FRIEND, to: STRANGER, gasUsed: '0x5208', input: '0x', error, pre: {}, post: {} },
    ],
  ])('is not taken for a revert when %s reports it', async (route, result) => {
    const answer = ({ method }) => (method === route ? { result } : undefined)
    const { url } = await lab.proxy({ refuse: FORCES_ROUTE[route], answer })
    expectNotSimulated(await lab.reviewAt(url, await needingArbSys()))
  })

  test.each(ROUTES)('is not confused with a contract that reverts with "not supported" on %s', async (route) => {
    await lab.chain.deployAt(STRANGER, 'Stranger')
    const { effects } = await lab.review(route, callTo(STRANGER, 'refuse(string)', 'token not supported'))
    expect(effects).toMatchObject({ status: 'revert', failure: expect.stringContaining('token not supported') })
  })

  test("is not confused with a contract's reason that the node repeats in its message", async () => {
    await lab.chain.deployAt(STRANGER, 'Stranger')
    async function answer({ method }, forward) {
      if (method !== 'eth_simulateV1') return undefined
      const { result } = await forward()
      for (const call of result.flatMap(({ calls }) => calls).filter(({ status }) => status === '0x0'))
        call.error = { code: 3, message: 'execution reverted: token not supported', data: call.returnData }
      return { result }
    }
    const { url } = await lab.proxy({ refuse: FORCES_ROUTE.eth_simulateV1, answer })
    const { simulation, effects } = await lab.reviewAt(url, callTo(STRANGER, 'refuse(string)', 'token not supported'))
    expect([simulation.route, effects.status]).toEqual(['eth_simulateV1', 'revert'])
  })
})
