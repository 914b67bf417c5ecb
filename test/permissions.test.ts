import { describe, expect, test } from 'vitest'
import * as at from '../e2e/support/addresses'
import { calldata, DEPLOYER, ether, FRIEND, THIEF, USDC, USER, usdc } from '../e2e/support/addresses'
import { addSigningProtocols, approve, startChain } from '../e2e/support/chain'
import * as redeem from '../e2e/support/redeem'
import * as ask from '../e2e/support/requests'
import { listPermissions } from '../src'
import { systemHost } from '../src/core/host'
import { DEFAULT_POLICY } from '../src/evidence/policy'
import { isSearchedWhole, searchLogs } from '../src/gather/permissions/search-logs'
import { endingOf } from '../src/receipt/outcome'
import { permissionsOf } from '../src/review/permissions/list'
import { orderStatuses } from '../src/review/permissions/orders'
import { recordsOf } from '../src/review/permissions/records'
import { chainForTests } from './support/routes'

const lab = chainForTests(async () => {
  const chain = await startChain()
  await addSigningProtocols(chain)
  await redeem.openCowSettlement(chain)
  await approve(chain, USER, USDC, at.PERMIT2)
  await chain.send(USER, at.BIRDS, calldata('setApprovalForAll(address,bool)', at.SEAPORT, true))
  return chain
})
const host = { ...systemHost, sleep: async () => {} }
const review = (request) => lab.reviewAt(lab.chain.url, { ...request, origin: 'https://app.example' })
const list = (receipts, options) =>
  listPermissions(receipts, { rpc: { 1: lab.chain.url }, offline: true, host, ...options })
const statesOf = async (...receipts) => (await list(receipts)).map(({ kind, state }) => `${kind} ${state}`)
const signed = async (request) => [await review(request), await redeem.signatureOf(lab.chain, request)]

async function mined(request) {
  const receipt = await review(request)
  await lab.chain.send(USER, request.params[0].to, request.params[0].data)
  return receipt
}

/** Sends the closing call, which a review must accept. */
async function close({ close: { to, data, sign } }) {
  const signing = sign && { method: 'eth_signTypedData_v4', params: [USER, sign] }
  const signature = signing && (await redeem.signatureOf(lab.chain, signing))
  const whole = sign ? data + signature.slice(130).padStart(64, '0') + signature.slice(2, 130) : data
  for (const request of [signing, ask.transaction(to, whole)].filter(Boolean))
    expect((await review(request)).verdict).toMatchObject({ level: 'clear' })
  await lab.chain.send(USER, to, whole)
}

async function passTime(seconds) {
  await lab.chain.rpc('evm_increaseTime', seconds)
  await lab.chain.rpc('evm_mine')
}

const cowOrder = (more) => ask.cowOrder({ sellAmount: usdc(300), buyAmount: ether(0.1), ...more })
const listing = (id) => [[ask.item(2, at.BIRDS, id, 1)], [ask.item(0, at.ZERO, 0, ether(1), USER)]]

describe('a right on the chain', () => {
  test.each([
    ['approval', ask.approval(USDC, THIEF, usdc(500)), '500 USDC ($500.00)'],
    ['approval', ask.approval(USDC, at.V2_ROUTER), '2,000 USDC ($2,000)'],
    ['nftApproval', ask.callTo(at.BIRDS, 'approve(address,uint256)', THIEF, 1n), /#1/],
    ['collectionApproval', ask.callTo(at.BIRDS, 'setApprovalForAll(address,bool)', THIEF, true), /^2 /],
    [
      'permit2Allowance',
      ask.callTo(at.PERMIT2, 'approve(address,address,uint160,uint48)', USDC, THIEF, usdc(70), 4e9),
      '70 USDC',
    ],
  ])('%s is open until its closing call is mined', async (kind, request, stake) => {
    const receipt = await mined(request)
    const [found, ...rest] = await list([receipt, receipt])
    expect([found, rest]).toMatchObject([
      { kind, status: 'open', origin: 'https://app.example', receipt: receipt.digest },
      [],
    ])
    expect(found.display.stake).toMatch(stake)
    await close(found)
    expect(await statesOf(receipt)).toEqual([`${kind} revoked`])
  })

  test('is not laid to a receipt that cannot have given it', async () => {
    const smaller = await mined(ask.approval(USDC, THIEF, usdc(50)))
    await approve(lab.chain, USER, USDC, THIEF)
    const cancelled = { ...(await review(ask.approval(USDC, THIEF))), outcome: { kind: 'cancelled' } }
    for (const receipt of [smaller, cancelled, await review(ask.permit(THIEF))]) {
      const standing = (await list([receipt])).find(({ kind }) => kind === 'approval')
      expect(standing).toMatchObject({ status: 'open', origin: undefined, receipt: undefined })
    }
  })

  test('is sorted by what could be taken now', async () => {
    const receipts = [
      await mined(ask.approval(at.DAI, at.V2_ROUTER)),
      await mined(ask.approval(USDC, FRIEND, usdc(5))),
      await mined(ask.approval(USDC, THIEF, usdc(900))),
    ]
    expect((await list(receipts)).map(({ atStake }) => atStake)).toEqual(['900000000', '5000000', '0'])
  })

  test('is flagged by today’s lists and by a trial', async () => {
    const receipts = [await mined(ask.approval(USDC, at.DRAINER)), await mined(ask.approval(USDC, THIEF, 1n))]
    const flags = (await list(receipts, { sanctioned: [THIEF] })).map((one) => one.flags.map(({ code }) => code))
    expect(flags).toEqual([['takenInTrial'], ['sanctioned', 'person']])
  })

  test('code that the account runs is found with no receipt of its own', async () => {
    const receipt = await review(ask.transaction(FRIEND, '0x', 1n))
    expect(await list([receipt])).toEqual([])
    await lab.chain.rpc('anvil_setCode', USER, `0xef0100${at.STRANGER.slice(2)}`)
    expect(await list([receipt])).toMatchObject([{ kind: 'delegation', status: 'open', spender: at.STRANGER }])
  })

  test('is found in the logs, in the ranges that the node allows', async () => {
    await lab.chain.rpc('anvil_mine', '0x40')
    const asked = []
    const rpc = {
      async call(method, ...params) {
        const span = method === 'eth_getLogs' ? params[0].toBlock - params[0].fromBlock + 1 : 0
        if (span > 10) throw new Error('range too wide')
        if (span) asked.push(span)
        return lab.chain.rpc(method, ...params)
      },
    }
    let step = await searchLogs(rpc, 1, USER)
    expect([isSearchedWhole(step.searched), step.found]).toEqual([false, []])
    await approve(lab.chain, USER, at.DAI, THIEF)
    const found = []
    while (!isSearchedWhole(step.searched)) {
      step = await searchLogs(rpc, 1, USER, step.searched)
      found.push(...step.found.map(({ spender }) => spender))
    }
    expect(found).toEqual(expect.arrayContaining([THIEF, at.V2_ROUTER, at.PERMIT2, at.SEAPORT]))
    expect(asked.reduce((a, b) => a + b)).toBe(Number(step.searched.head) + 1)
  })
})

describe('a signature', () => {
  const pull = ask.permit2Pull(THIEF, [{ token: USDC, amount: usdc(40) }])
  const SIGNED = [
    ['a permit', ask.permit(THIEF), redeem.usePermit, ['approval open', 'permit used'], 'permit used'],
    [
      'a Permit2 allowance',
      ask.permit2Allowance(THIEF, [USDC]),
      redeem.usePermit2,
      ['permit2Allowance open', 'permit used'],
      'permit used',
    ],
    ['a Permit2 withdrawal', pull, redeem.usePull, ['permit used'], 'permit used'],
    ['a CoW order', cowOrder(), redeem.fillCowOrder, ['order filled'], 'order cancelled'],
    ['a listing', ask.seaportOrder(listing(1)), redeem.fillListing, ['order filled'], 'order cancelled'],
  ]

  test.each(SIGNED)('%s is open until it is used', async (_, request, use, after) => {
    const [receipt, signature] = await signed(request)
    expect(await list([receipt])).toMatchObject([{ status: 'open' }])
    await lab.chain.send(...use(request, signature))
    expect(await statesOf(receipt)).toEqual(after)
  })

  test.each(SIGNED)('%s cannot be used once it is closed', async (_, request, use, __, closed) => {
    const [receipt, signature] = await signed(request)
    expect(await redeem.wouldWork(lab.chain, use(request, signature))).toBe(true)
    await close((await list([receipt]))[0])
    expect(await redeem.wouldWork(lab.chain, use(request, signature))).toBe(false)
    expect(await statesOf(receipt)).toEqual([closed])
  })

  test('a permit outlives an approval of 0, and ends by the chain’s clock', async () => {
    const receipt = await review(ask.permit(THIEF, usdc(5), { deadline: (await lab.chain.now()) + 600n }))
    await approve(lab.chain, USER, USDC, THIEF, 0n)
    expect(await statesOf(receipt)).toEqual(['permit open'])
    await passTime(700)
    expect(await statesOf(receipt)).toEqual(['permit expired'])
  })

  test('a permit for a later nonce gets no call that would bring it closer', async () => {
    const { method, params } = ask.permit(THIEF)
    const [found] = await list([await review({ method, params: [USER, params[1].replace('"nonce":0', '"nonce":1')] })])
    expect(found).toMatchObject({
      status: 'open',
      close: undefined,
      display: { remark: expect.stringMatching(/later nonce/) },
    })
  })

  test('each order of a bulk listing stands alone', async () => {
    const receipt = await review(ask.seaportOrder(listing(1), listing(2)))
    await close((await list([receipt])).find(({ tokenId }) => tokenId === '2'))
    expect((await list([receipt])).map(({ tokenId, state }) => `${tokenId} ${state}`)).toEqual([
      '1 open',
      '2 cancelled',
    ])
  })

  test('an order is followed through a part to its expiry, and its receipt says so', async () => {
    const request = cowOrder({ partiallyFillable: true, validTo: (await lab.chain.now()) + 600n })
    const [receipt, signature] = await signed(request)
    const title = async () => {
      const orders = (await orderStatuses(recordsOf(receipt, 'id'), lab.services(lab.chain.url))).get('id')
      return endingOf({ ...receipt, choice: 'continued', orders }).title
    }
    await lab.chain.send(...redeem.fillCowOrder(request, signature, usdc(120)))
    expect(await list([receipt])).toMatchObject([{ state: 'partlyFilled', filledBps: 4000, atStake: '180000000' }])
    expect(await title()).toBe('The order is partly filled (40%).')
    await passTime(700)
    expect(await title()).toBe('The order is expired (40% was filled).')
  })

  test('an order that rides on a Permit2 nonce is told apart as filled or cancelled', async () => {
    const [receipt, signature] = await signed(pull)
    const asOrder = recordsOf(receipt, 'id').map((record) => ({
      ...record,
      kind: record.kind === 'permit' ? 'order' : record.kind,
    }))
    const state = async () => (await orderStatuses(asOrder, lab.services(lab.chain.url))).get('id')[0].state
    const before = await lab.chain.rpc('evm_snapshot')
    await lab.chain.send(...redeem.usePull(pull, signature))
    expect(await state()).toBe('filled')
    await lab.chain.rpc('evm_revert', before)
    await close((await list([receipt]))[0])
    expect(await state()).toBe('cancelled')
  })

  test('an order that was signed by a call is listed and closed', async () => {
    const uid = `0x${'ab'.repeat(32)}${USER.slice(2)}ee6b2800`
    const signing = ask.callTo(at.COW, 'setPreSignature(bytes,bool)', uid, true)
    const early = await review(signing)
    expect(await statesOf(early)).toEqual(['order absent'])
    expect((await orderStatuses(recordsOf(early, 'id'), lab.services(lab.chain.url))).size).toBe(0)
    const receipt = await mined(signing)
    const [found] = await list([receipt])
    expect(found).toMatchObject({ kind: 'order', status: 'open', expires: '4000000000' })
    await close(found)
    expect(await statesOf(receipt)).toEqual(['order cancelled'])
  })

  const respelled = ({ method, params }, from, to) => ({ method, params: [USER, params[1].replace(from, to)] })

  test.each([
    ['an order for nothing', cowOrder({ kind: 'buy', buyAmount: 0 })],
    ['a permit with a number that is not quoted', respelled(ask.permit(THIEF, 10n ** 21n), /"(10{21})"/, '$1')],
    [
      'a bulk listing with a null in it',
      respelled(ask.seaportOrder(listing(1), [[], []]), /,\{"offerer":[^{]*\}\]/, ',null]'),
    ],
  ])('%s is open, and can be closed', async (_, request) => {
    expect(await list([await review(request)])).toMatchObject([{ status: 'open', close: { to: expect.any(String) } }])
  })

  test.each([
    [
      { chainId: 1, nonce: 0 },
      { chainId: 1, status: 'closed' },
    ],
    [
      { chainId: 1, nonce: 9000 },
      { chainId: 1, status: 'open' },
    ],
    [
      { chainId: 10, nonce: 0 },
      { chainId: 10, status: 'notChecked' },
    ],
    [{ chainId: 0, nonce: 0 }, { status: 'notChecked' }],
    [{ chainId: 1 }, { status: 'notChecked' }],
  ])('an authorization with %j is %j', async (fields, expected) => {
    const request = { method: 'eth_signAuthorization', params: [{ address: at.STRANGER, ...fields }], account: USER }
    expect(await list([await review(request)])).toMatchObject([
      { kind: 'delegation', spender: at.STRANGER, ...expected },
    ])
  })

  test('a session key that only the wallet knows of is not checked, until its end', async () => {
    const expiry = Number(await lab.chain.now()) + 600
    const permission = { type: 'erc20-token-allowance', data: { tokenAddress: USDC, allowanceAmount: '0x4c4b40' } }
    const params = [{ from: USER, chainId: '0x1', to: FRIEND, expiry, permission }]
    const receipt = await review({ method: 'wallet_requestExecutionPermissions', params })
    expect(await list([receipt])).toMatchObject([
      { kind: 'sessionKey', status: 'notChecked', display: { what: 'A session key that may spend up to 5 USDC' } },
    ])
    await passTime(700)
    expect(await statesOf(receipt)).toEqual(['sessionKey lapsed'])
  })

  test.each([
    [{ choice: 'rejected' }, []],
    [{ outcome: { kind: 'unanswered' } }, []],
    [{ choice: 'continued', outcome: { kind: 'refused', errorCode: 4001 } }, ['permit refused']],
    [{ choice: 'continued' }, ['permit open']],
    [{ outcome: { kind: 'unheld' } }, ['permit open']],
  ])('with %j it gives %j', async (record, states) => {
    expect(await statesOf({ ...(await review(ask.permit(THIEF))), ...record })).toEqual(states)
  })
})

describe('what cannot be read is never closed', () => {
  test('code that a transaction gave the account is listed with no node', async () => {
    const authorizationList = [{ address: at.STRANGER, chainId: '0x1', nonce: '0x0' }]
    const receipt = await review(ask.transaction(USER, '0x', 0n, { authorizationList }))
    expect(await list([receipt], { rpc: {} })).toMatchObject([{ kind: 'delegation', status: 'notChecked' }])
  })

  test('with a stale node', async () => {
    const records = recordsOf(await review(ask.approval(USDC, THIEF)), 'id')
    const later = { ...host, now: () => Date.now() + 86_400_000 }
    const services = lab.services(lab.chain.url, { host: later, allowsForks: false })
    const [found] = await permissionsOf(records, { services, policy: DEFAULT_POLICY })
    expect([found.status, found.display.remark]).toEqual(['notChecked', expect.stringContaining('stale')])
  })

  const receipts = async () => [
    await mined(ask.approval(USDC, THIEF)),
    await review(ask.permit(DEPLOYER)),
    await review(cowOrder()),
    await review(ask.seaportOrder(listing(1))),
    await review(ask.permit2Allowance(THIEF, [USDC])),
  ]

  test.each([
    ['no node', () => undefined],
    ['a node that is down', () => async () => Promise.reject(new Error('down'))],
    [
      'a node that fails each call',
      (real) => (call) => (call.method === 'eth_call' ? Promise.reject({ code: -32000 }) : real(call)),
    ],
    ['a node that answers nothing', (real) => async (call) => (call.method === 'eth_call' ? '0x' : real(call))],
  ])('with %s', async (_, nodeOf) => {
    const node = nodeOf(({ method, params }) => lab.chain.rpc(method, ...params))
    const found = await list(await receipts(), { rpc: node ? { 1: node } : {} })
    expect(found.map(({ status }) => status)).toEqual(Array(5).fill('notChecked'))
  })
})
