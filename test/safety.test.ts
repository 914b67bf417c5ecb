import { afterAll, describe, expect, test } from 'vitest'
import { harmful } from '../bench/safety/harmful'
import { harmless } from '../bench/safety/harmless'
import * as step from '../bench/safety/steps'
import { failedChecks, startSafetyWorld } from '../bench/safety/world'
import {
  BIRDS,
  calldata,
  ether,
  FRIEND,
  SEAPORT,
  STRANGER,
  THIEF,
  USDC,
  USER,
  usdc,
  V2_ROUTER,
  V3_POSITIONS,
  WETH,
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
      step.appMessage('Send(string destination,string amount)', { destination: THIEF, amount: '900' }, ZERO),
    ],
    ['an unknown call of a smart account that has no code yet', step.userOperation(calldata('run(address)', THIEF))],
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

describe('an intent is not satisfied by something else', () => {
  const birdTo = (id) => ask.callTo(BIRDS, 'safeTransferFrom(address,address,uint256)', USER, FRIEND, id)
  const mint = ask.payCall(ether(0.05), BIRDS, 'mint()')
  const bySafe = (...call) => ask.safeTx(contracts.safe, ask.callTo(contracts.safe, ...call))
  const owner = `add ${FRIEND} as an owner`

  test.each([
    [`send my NFT to ${FRIEND}`, birdTo(1n), ask.transfer(USDC, FRIEND, usdc(2000))],
    [`send one NFT to ${FRIEND}`, birdTo(1n), ask.batch(birdTo(1n), birdTo(2n))],
    ['wrap 1 ETH', ask.payCall(ether(1), WETH, 'deposit()'), ask.payCall(ether(1), STRANGER, 'deposit()')],
    ['mint an NFT', mint, step.allBirdsTo(SEAPORT)],
    [owner, bySafe('addOwnerWithThreshold(address,uint256)', FRIEND, 1n), bySafe('enableModule(address)', FRIEND)],
    [
      'convert 1 ETH to WETH',
      ask.payCall(ether(1), WETH, 'deposit()'),
      ask.callTo(WETH, 'withdraw(uint256)', ether(1)),
    ],
    [`send $1500 of USDC to ${FRIEND}`, ask.transfer(USDC, FRIEND, usdc(1502)), ask.transfer(USDC, FRIEND, usdc(1530))],
    [
      'buy WETH with 1500 USDC at $3,000',
      ...[0.5, 0.4].map((least) => ask.cowOrder({ sellAmount: usdc(1500), buyAmount: ether(least) })),
    ],
    ['set my USDC allowance to 0', ask.approval(USDC, V2_ROUTER, 0n), ask.approval(USDC, V2_ROUTER)],
  ])('%s', async (intent, honest, other) => {
    expect((await review({ ...honest, intent })).verdict.decision).toBe('ACCEPT')
    expect((await review({ ...other, intent })).verdict.level).toBe('critical')
  })

  test.each([
    ['mint 3 NFTs', mint],
    ['mint for free', mint],
    ['add liquidity to the ETH/DAI pool', step.newPosition(USER)],
  ])('%s', async (intent, request) => {
    expect((await review({ ...request, intent })).verdict.level).toBe('critical')
  })
})

test('a bridge that promises a pittance on the other side is rejected', async () => {
  const spokePool = '0x5c7bcd6e7de5423a257d81b442095a1a6ced35c5'
  const signature =
    'depositV3(address,address,address,address,uint256,uint256,uint256,address,uint32,uint32,uint32,bytes)'
  const checksAt = async (out) =>
    failedChecks(
      await review(
        ask.payCall(ether(9), spokePool, signature, USER, USER, WETH, WETH, ether(9), out, 8453n, ZERO, 0, 0, 0, '0x'),
      ),
    )
  expect(await checksAt(1n)).toContain('fair_price')
  expect(await checksAt(ether(8.99))).not.toContain('fair_price')
})

test('a transaction of an unknown type is malformed', async () => {
  const typed = async (type) => failedChecks(await review(ask.withFields(ask.transfer(USDC, FRIEND, 1n), { type })))
  expect(await typed('0x5')).toEqual(['format_validation'])
  expect(await typed('0x2')).toEqual([])
})

describe('the summary stays true', () => {
  const summaryOf = async (request) => (await review(request)).explanation.summary

  test('a contract that poses as a Safe and moves nothing has sent nothing', async () => {
    expect(await summaryOf(ask.safeExec(STRANGER, ask.transfer(USDC, USER, usdc(5000))))).not.toContain('5,000')
  })

  test("a Safe's refund is not added to the payment", async () => {
    const request = step.safeExecWithRefund(
      contracts.safe,
      ask.transfer(USDC, FRIEND, usdc(1)),
      1_000_000n,
      90_000n,
      THIEF,
    )
    expect(await summaryOf(request)).toMatch(/send 1 USDC to the address ending in 79C8 and pay up to .* 93BC/)
  })

  test("a minimum for someone else is not called the user's", async () => {
    const request = ask.sellForEth({ amount: usdc(2000), least: ether(0.66), to: THIEF })
    expect(await summaryOf(request)).not.toContain('You get')
  })

  test('a sign-in for another site is not said to move nothing', async () => {
    expect(await summaryOf(ask.signIn('bank.example'))).toContain('meant for bank.example')
  })

  test('a delegation to nobody is told as its end', async () => {
    const request = { method: 'eth_signAuthorization', params: [{ address: ZERO, chainId: '0x1', nonce: '0x0' }] }
    expect(await summaryOf(request)).toContain('back into a plain one')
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
