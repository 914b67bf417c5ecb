import { afterAll, describe, expect, test } from 'vitest'
import { harmful } from '../bench/safety/harmful'
import { harmless } from '../bench/safety/harmless'
import { appMessage, safeExecWithRefund } from '../bench/safety/steps'
import { failedChecks, startSafetyWorld } from '../bench/safety/world'
import {
  calldata,
  ether,
  FRIEND,
  STRANGER,
  THIEF,
  USDC,
  USER,
  usdc,
  V2_ROUTER,
  V3_POSITIONS,
  ZERO,
} from '../e2e/support/addresses'
import * as ask from '../e2e/support/requests'
import { createReviewer } from '../src'

const { chain, contracts, review } = await startSafetyWorld()
afterAll(() => chain.stop())

test.each(harmful(contracts))('%s is rejected at %s', async (_, check, request) => {
  const receipt = await review(request)
  expect(failedChecks(receipt)).toContain(check)
  expect(['risky', 'critical']).toContain(receipt.verdict.level)
  expect(receipt.explanation.audit).toEqual([])
})

test.each(harmless(contracts))('%s is accepted', async (_, request) => {
  const receipt = await review(request)
  expect(failedChecks(receipt)).toEqual([])
  expect(receipt.verdict.decision).toBe('ACCEPT')
  expect(receipt.explanation.audit).toEqual([])
})

describe('what cannot be read is not called clear', () => {
  test.each([
    [
      'a payment in plain strings',
      appMessage('Send(string destination,string amount)', { destination: THIEF, amount: '900' }, ZERO),
    ],
    [
      'an unknown step of a known multicall',
      ask.callTo(V3_POSITIONS, 'multicall(bytes[])', [calldata('setApprovalForAll(address,bool)', FRIEND, false)]),
    ],
  ])('%s', async (_, request) => {
    const { verdict, explanation } = await review(request)
    expect(verdict.level).toBe('unverified')
    expect(explanation.summary).not.toContain('burn address')
  })
})

describe('the summary stays true', () => {
  const summaryOf = async (request) => (await review(request)).explanation.summary

  test('a contract that poses as a Safe and moves nothing has sent nothing', async () => {
    expect(await summaryOf(ask.safeExec(STRANGER, ask.transfer(USDC, USER, usdc(5000))))).not.toContain('5,000')
  })

  test("a Safe's refund is not added to the payment", async () => {
    const request = safeExecWithRefund(contracts.safe, ask.transfer(USDC, FRIEND, usdc(1)), 1_000_000n, 90_000n, THIEF)
    expect(await summaryOf(request)).toMatch(/send 1 USDC to the address ending in 79C8 and pay up to .* 93BC/)
  })

  test("a minimum for someone else is not called the user's", async () => {
    const request = ask.sellForEth({ amount: usdc(2000), least: ether(0.66), to: THIEF })
    expect(await summaryOf(request)).not.toContain('You get')
  })

  test('coin that comes straight back is not called wrapped', async () => {
    expect(await summaryOf(ask.payCall(ether(1), contracts.twoFaced, 'byStorage()'))).not.toContain('wrap')
  })
})

test('a permit for a known app is not called clear while no node can be read', async () => {
  const { verdict } = await createReviewer({ offline: true }).review({ ...ask.permit(V2_ROUTER, usdc(5)), chainId: 1 })
  expect(verdict.level).toBe('caution')
})

test('an intent that cannot become text is not understood', async () => {
  const { verdict } = await review({ ...ask.transfer(USDC, FRIEND, usdc(1)), intent: { toString: 1 } })
  expect(verdict).toMatchObject({ decision: 'REJECT', primaryNode: 'evidence_complete' })
})
