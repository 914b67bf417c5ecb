import { encodePacked, zeroHash } from 'viem'
import { expect, test } from 'vitest'
import { COW, COW_RELAYER, ether, STRANGER, THIEF, USDC, USER, usdc, WETH, ZERO } from '../../e2e/support/addresses'
import { callTo, cowOrder, payCall, typedData } from '../../e2e/support/requests'
import { DEADLINE, read, UNREAD } from '../../test/support/terms'

const ETH_FLOW = '0xba3cb449bd2b4adddbc894d8697f5170800eadec'
const COIN = `0x${'e'.repeat(40)}`
const DOMAIN = { name: 'Gnosis Protocol', version: 'v2', chainId: 1, verifyingContract: COW }

const order = (fields, contract) =>
  cowOrder({ sellAmount: usdc(2970), buyAmount: ether(1), validTo: DEADLINE, ...fields }, contract)
const uidOf = (owner) => encodePacked(['bytes32', 'address', 'uint32'], [zeroHash, owner, Number(DEADLINE)])
const preSign = (uid, signed = true) => callTo(COW, 'setPreSignature(bytes,bool)', uid, signed)
const sellCoin = (receiver, value = ether(1)) =>
  payCall(value, ETH_FLOW, 'createOrder((address,address,uint256,uint256,bytes32,uint256,uint32,bool,int64))', [
    USDC,
    receiver,
    ether(0.99),
    usdc(2900),
    zeroHash,
    ether(0.01),
    Number(DEADLINE),
    false,
    1n,
  ])

test('a sell order fixes what is paid, and the least that is bought', () => {
  expect(read(order({}))).toMatchObject({
    faults: [],
    actions: [
      {
        operation: 'swap',
        pay: [{ asset: USDC, amount: usdc(2970) }],
        get: [{ asset: WETH, limit: ether(1) }],
        fees: [],
        deadline: DEADLINE,
        delivery: { by: 'order' },
        partialFills: false,
        drawnBy: COW_RELAYER,
      },
    ],
  })
})

test.each([
  ['a buy order caps what is paid', { kind: 'buy' }, { pay: [{ limit: usdc(2970) }], get: [{ amount: ether(1) }] }],
  [
    'the fee is paid on top',
    { feeAmount: usdc(30) },
    { pay: [{ amount: usdc(3000) }], fees: [{ to: COW, bps: 100n }] },
  ],
  ['0xeee… buys the coin', { buyToken: COIN }, { get: [{ asset: 'native' }] }],
  ['an order may be filled in part', { partiallyFillable: true }, { partialFills: true }],
  ['a receiver of zero is the signer', { receiver: ZERO }, { recipient: undefined }],
  ['the signer may be named as receiver', { receiver: USER }, { recipient: undefined }],
  ['any other receiver gets the proceeds', { receiver: THIEF }, { recipient: THIEF, get: [{ to: THIEF }] }],
])('%s', (_, fields, swap) => {
  expect(read(order(fields))).toMatchObject({ faults: [], actions: [swap] })
})

test("EthFlow sells the call's value for whoever it names", () => {
  const swap = {
    pay: [{ asset: 'native', amount: ether(1) }],
    get: [{ asset: USDC, limit: usdc(2900) }],
    deadline: DEADLINE,
  }
  expect(read(sellCoin(USER))).toMatchObject({ faults: [], actions: [{ ...swap, recipient: undefined }] })
  expect(read(sellCoin(THIEF)).actions).toMatchObject([{ ...swap, recipient: THIEF }])
})

test('a pre-signature approves an order that it does not show', () => {
  expect(read(preSign(uidOf(USER)))).toMatchObject({ hidden: 'an order', faults: [], actions: [] })
})

test.each([
  ['an unknown kind', order({ kind: 'Sell' }), /kind/],
  ['one token on both sides', order({ buyToken: USDC }), /same token/],
  ['a signed sale of the coin', order({ sellToken: COIN }), /sells no real token/],
  ['a purchase of the zero address', order({ buyToken: ZERO }), /buys no real token/],
  ['an unknown source of funds', order({ sellTokenBalance: 'vault' }), /source of funds/],
  ['an external balance for the proceeds', order({ buyTokenBalance: 'external' }), /proceeds/],
  ["a pre-signature of another's order", preSign(uidOf(THIEF)), /another account/],
  ['a pre-signature of a bare hash', preSign(zeroHash), /56 bytes/],
  ['an EthFlow value that leaves out the fee', sellCoin(USER, ether(0.99)), /value sent/],
  ['an EthFlow order with no receiver', sellCoin(ZERO), /no receiver/],
])('%s is a fault', (_, request, fault) => {
  expect(read(request).faults).toEqual([expect.stringMatching(fault)])
})

test.each([
  ['a withdrawn pre-signature', preSign(uidOf(USER), false)],
  ['invalidateOrder', callTo(COW, 'invalidateOrder(bytes)', uidOf(USER))],
  ['OrderCancellation', typedData(DOMAIN, ['OrderCancellation(bytes orderUid)'], { orderUid: uidOf(USER) })],
  ['OrderCancellations', typedData(DOMAIN, ['OrderCancellations(bytes[] orderUids)'], { orderUids: [uidOf(USER)] })],
])('%s cancels', (_, request) => {
  expect(read(request)).toMatchObject({ purpose: 'cancel an order', actions: [] })
})

test('an order signed for another contract imitates CoW Swap', () => {
  expect(read(order({}, STRANGER))).toMatchObject({ contract: undefined, imitates: { name: 'CoW Swap' } })
})

test.each([
  [
    'an order of another shape',
    typedData(DOMAIN, ['Order(address sellToken,uint256 sellAmount)'], { sellToken: USDC, sellAmount: 1 }),
  ],
  ["a solver's call", callTo(COW, 'freeFilledAmountStorage(bytes[])', [uidOf(USER)])],
])('%s stays unread', (_, request) => {
  expect(read(request)).toMatchObject(UNREAD)
})
