import { zeroHash } from 'viem'
import { expect, test } from 'vitest'
import {
  BIRDS,
  ether,
  FRIEND,
  SEAPORT,
  STRANGER,
  THIEF,
  USDC,
  USER,
  usdc,
  WETH,
  ZERO,
} from '../../e2e/support/addresses'
import { callTo, item, seaportOrder } from '../../e2e/support/requests'
import { DEADLINE, read, UNREAD } from '../../test/support/terms'

const CONDUIT = '0x1e0049783f008a0085193e00003d00cd54003c71'
const CONDUIT_KEY = '0x0000007b02230091a7ed01230072f7006a004d60a8d4e71d599b8104250f0000'
const [NATIVE, ERC20, ERC721, ERC1155, ERC721_WITH_CRITERIA] = [0, 1, 2, 3, 4]
const BIRD = { asset: BIRDS, nft: true, tokenId: 7n, amount: 1n }

const bird = (to, id = 7n) => item(ERC721, BIRDS, id, 1n, to)
const coins = (amount, to) => item(NATIVE, ZERO, 0n, ether(amount), to)
const weth = (amount, to) => item(ERC20, WETH, 0n, ether(amount), to)
const tradesOf = (...orders) => read(seaportOrder(...orders)).actions

function validate({ offerer = USER, conduitKey = zeroHash, contract = SEAPORT }) {
  const ITEM = 'uint8,address,uint256,uint256,uint256'
  const offer = [[ERC721, BIRDS, 7n, 1n, 1n]]
  const consideration = [[NATIVE, ZERO, 0n, ether(10), ether(10), offerer]]
  return callTo(
    contract,
    `validate(((address,address,(${ITEM})[],(${ITEM},address)[],uint8,uint256,uint256,bytes32,uint256,bytes32,uint256),bytes)[])`,
    [[[offerer, ZERO, offer, consideration, 0, 0n, DEADLINE, zeroHash, 1n, conduitKey, 1n], '0x']],
  )
}

test("a listing gives the NFT for the seller's share, and the rest is fees", () => {
  expect(tradesOf([[bird()], [coins(9.75, USER), coins(0.25, FRIEND)]])).toMatchObject([
    {
      operation: 'sellNft',
      pay: [BIRD],
      get: [{ asset: 'native', amount: ether(9.75), to: undefined }],
      fees: [{ to: FRIEND, bps: 250n }],
      recipient: undefined,
      delivery: { by: 'order' },
    },
  ])
})

test.each([
  ['pays a stranger', [coins(10, THIEF)], { get: [{ amount: ether(10), to: THIEF }], recipient: THIEF }],
  ['pays a stranger most of the price', [coins(1, USER), coins(9, THIEF)], { fees: [], recipient: THIEF }],
  ['asks for nothing', [], { get: [] }],
  ['only passes the NFT on', [bird(THIEF)], { get: [] }],
  ['names its buyer', [coins(10, USER), bird(FRIEND)], { get: [{ amount: ether(10) }], recipient: undefined }],
  [
    'falls in price guarantees the last price',
    [{ ...coins(10, USER), endAmount: ether(4) }],
    { get: [{ limit: ether(4) }] },
  ],
])('a listing that %s', (_, consideration, trade) => {
  expect(tradesOf([[bird()], consideration])).toMatchObject([{ operation: 'sellNft', pay: [BIRD], ...trade }])
})

test.each([
  [
    'pays its fees out of the offer',
    weth(10),
    [bird(USER), weth(0.25, FRIEND)],
    { pay: [{ asset: WETH, amount: ether(10) }], get: [BIRD], fees: [{ to: FRIEND, bps: 250n }], recipient: undefined },
  ],
  ['can send the NFT to a stranger', weth(10), [bird(THIEF)], { get: [{ ...BIRD, to: THIEF }], recipient: THIEF }],
  [
    'that rises may cost its last price',
    { ...weth(10), endAmount: ether(12) },
    [bird(USER)],
    { pay: [{ limit: ether(12) }] },
  ],
  [
    'on a collection names no token',
    weth(10),
    [item(ERC721_WITH_CRITERIA, BIRDS, 0n, 1n, USER)],
    { get: [{ asset: BIRDS, nft: true, tokenId: undefined }] },
  ],
  [
    'on an edition counts its copies',
    weth(10),
    [item(ERC1155, BIRDS, 7n, 5n, USER)],
    { get: [{ ...BIRD, amount: 5n }] },
  ],
])('a bid %s', (_, offer, consideration, trade) => {
  expect(tradesOf([[offer], consideration])).toMatchObject([{ operation: 'buyNft', ...trade }])
})

test('an order with no NFT is a swap', () => {
  expect(tradesOf([[weth(1)], [item(ERC20, USDC, 0n, usdc(3000), USER)]])).toMatchObject([
    { operation: 'swap', pay: [{ asset: WETH, amount: ether(1) }], get: [{ asset: USDC, amount: usdc(3000) }] },
  ])
})

test('a bulk order is each of its orders, without the padding', () => {
  const listing = [[bird()], [coins(10, USER)]]
  expect(tradesOf(listing, [[bird(undefined, 8n)], [coins(10, THIEF)]])).toMatchObject([
    { pay: [{ tokenId: 7n }], recipient: undefined },
    { pay: [{ tokenId: 8n }], recipient: THIEF },
  ])
  expect(tradesOf(listing, [[], []])).toMatchObject([{ pay: [BIRD] }])
})

test.each([
  ['Seaport itself', zeroHash, SEAPORT],
  ["OpenSea's conduit", CONDUIT_KEY, CONDUIT],
])('validate lists with no signature, to be drawn by %s', (_, conduitKey, drawnBy) => {
  expect(read(validate({ conduitKey })).actions).toMatchObject([
    { operation: 'sellNft', pay: [BIRD], get: [{ amount: ether(10) }], deadline: DEADLINE, drawnBy },
  ])
})

test("validating another's order commits the signer to nothing", () => {
  expect(read(validate({ offerer: FRIEND }))).toMatchObject({ read: true, actions: [] })
})

test('incrementCounter cancels every order', () => {
  expect(read(callTo(SEAPORT, 'incrementCounter()'))).toMatchObject({
    purpose: 'cancel all your open orders',
    actions: [],
  })
})

test('validate on an unknown contract stays unread', () => {
  expect(read(validate({ contract: STRANGER }))).toMatchObject(UNREAD)
})
