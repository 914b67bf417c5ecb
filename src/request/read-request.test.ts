import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { BIRDS, ether, FRIEND, STRANGER, THIEF, USDC, USER, usdc, WETH, ZERO } from '../../e2e/support/addresses'
import * as requests from '../../e2e/support/requests'
import { INTERNAL_FAULT, judgeAsHarmless, junk, pathsIn, replaced } from '../../test/support/damage'
import { createReviewer } from '..'
import { subjectOf } from '../evidence/subject'
import { readRequest } from './read-request'

const { transfer, withFields, item } = requests
const reviewer = createReviewer({ offline: true })

const asObject = ({ method, params }) => ({ method, params: [params[0], JSON.parse(params[1])] })
const VALID = [
  withFields(transfer(USDC, FRIEND, 1n), {
    gas: '0x10000',
    nonce: '0x1',
    maxFeePerGas: '0x100',
    chainId: '0x1',
    accessList: [{ address: USDC, storageKeys: ['0x1'] }],
    authorizationList: [{ address: STRANGER, chainId: '0x1', nonce: '0x0', yParity: '0x0', r: '0x1', s: '0x1' }],
  }),
  requests.batch(requests.approval(USDC, STRANGER), requests.sellOnV3({ amount: usdc(1), least: 1n })),
  requests.signIn('app.example'),
  { method: 'eth_sign', params: [USER, `0x${'11'.repeat(32)}`] },
  { method: 'eth_signTypedData', params: [[{ type: 'string', name: 'note', value: 'hi' }], USER] },
  { method: 'wallet_signAuthorization', params: [{ address: STRANGER, chainId: 1, nonce: 0 }] },
  {
    method: 'wallet_requestExecutionPermissions',
    params: [
      {
        chainId: '0x1',
        to: STRANGER,
        permission: { type: 'erc20-token-periodic', data: { tokenAddress: USDC, periodAmount: '0x10' } },
        rules: [{ type: 'expiry', data: { timestamp: 4_000_000_000 } }],
      },
    ],
  },
  ...[
    requests.permit(STRANGER),
    requests.permit2Allowance(STRANGER, [USDC, WETH]),
    requests.permit2Pull(STRANGER, [{ token: USDC, amount: 1 }]),
    requests.cowOrder({ sellAmount: usdc(3000), buyAmount: ether(1) }),
    requests.seaportOrder([[item(2, BIRDS, 1, 1)], [item(0, ZERO, 0, ether(1), USER)]]),
    requests.safeTx(STRANGER, transfer(USDC, THIEF, 1n)),
  ].map(asObject),
]

const nearlyValid = fc
  .constantFrom(...VALID.map((request) => ({ ...request, chainId: 1 })))
  .chain((request) =>
    fc.tuple(fc.constantFrom(...pathsIn(request)), junk).map(([path, value]) => replaced(request, path, value)),
  )
const anyParams = fc.record({
  method: fc.constantFrom(...VALID.map(({ method }) => method)),
  params: fc.array(junk, { maxLength: 3 }),
  chainId: fc.oneof(fc.constant(1), junk),
})

/** Types that may be missing, circular or misspelt, with values that may not fit them. */
const typeName = fc.constantFrom(
  ...'A B A[] B[2] A[][] C address bool string bytes bytes33 uint8 uint7 int256 uint256[0] [] __proto__'.split(' '),
)
const struct = fc.array(fc.record({ name: fc.constantFrom('a', 'b', 'constructor'), type: typeName }), { maxLength: 3 })
const { value: anyValue } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, junk, fc.record({ a: tie('value'), b: tie('value') }), fc.array(tie('value'))),
}))
const anyTypedData = fc
  .record({
    types: fc.record({ EIP712Domain: fc.constant([]), A: struct, B: struct }),
    primaryType: fc.oneof(fc.constant('A'), typeName),
    domain: fc.constant({}),
    message: fc.record({ a: anyValue, b: anyValue }),
  })
  .map((data) => ({ method: 'eth_signTypedData_v4', params: [USER, data], chainId: 1 }))

describe('the request reader', () => {
  test('finds no problem in the requests that the properties start from', () => {
    expect(VALID.flatMap((request) => readRequest({ ...request, chainId: 1 }).problems)).toEqual([])
  })

  test('says why it cannot read something, and never throws', () => {
    const property = fc.property(fc.oneof(nearlyValid, anyParams, anyTypedData), (input) => {
      const { body, problems } = readRequest(input)
      if (body.kind === 'unreadable') expect(problems[0] ?? body.cause).toMatch(/"|JSON/)
      expect(problems.join(' ')).not.toMatch(INTERNAL_FAULT)
    })
    fc.assert(property, { seed: 1, numRuns: 3000 })
  })

  test('leads to a receipt for any input, and to a rejection of what was not read', async () => {
    const property = fc.asyncProperty(
      fc.oneof({ arbitrary: nearlyValid, weight: 6 }, anyParams, junk),
      async (input) => {
        const { verdict, explanation } = await reviewer.review(input)
        expect(`${verdict.headline} ${explanation.summary}`).not.toMatch(INTERNAL_FAULT)
        const { body, problems } = readRequest(subjectOf(input))
        if (body.kind === 'unreadable' || problems.length > 0) expect(verdict.decision).toBe('REJECT')
      },
    )
    await fc.assert(property, { seed: 2, numRuns: 500 })
  })

  test('is never accepted for what it did not read, however well the request runs', () => {
    const decisions = { read: new Set(), unread: new Set() }
    const property = fc.property(fc.oneof(nearlyValid, anyTypedData), (input) => {
      const { verdict, scene } = judgeAsHarmless(input)
      const { body, problems } = scene.request
      decisions[body.kind === 'unreadable' || problems.length > 0 ? 'unread' : 'read'].add(verdict.decision)
      expect(decisions.unread).not.toContain('ACCEPT')
    })
    fc.assert(property, { seed: 8, numRuns: 1000 })
    expect(decisions).toEqual({ read: new Set(['ACCEPT', 'REJECT']), unread: new Set(['REJECT']) })
  })

  test('leads to a receipt for a damaged recording', async () => {
    const recording = {
      chainId: 1,
      transaction: { from: USER, to: USDC, input: '0x12345678', value: '0x0' },
      logs: [{ address: USDC, topics: [`0x${'11'.repeat(32)}`], data: '0x' }],
      trace: {
        type: 'CALL',
        from: USER,
        to: USDC,
        value: '0x0',
        input: '0x',
        calls: [{ type: 'CALL', from: USDC, to: FRIEND, value: '0x1' }],
      },
      status: 1,
      timestamp: 1_700_000_000,
    }
    const property = fc.asyncProperty(fc.constantFrom(...pathsIn(recording)), junk, async (path, value) => {
      const { verdict, explanation } = await reviewer.explain(replaced(recording, path, value))
      expect(`${verdict.headline} ${explanation.summary}`).not.toMatch(INTERNAL_FAULT)
    })
    await fc.assert(property, { seed: 3, numRuns: 250 })
  })
})
