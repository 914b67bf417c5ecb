import { zeroHash } from 'viem'
import { expect, test } from 'vitest'
import { BIRDS, ether, FRIEND, STRANGER, THIEF, USER, WETH, ZERO } from '../../e2e/support/addresses'
import { callTo, typedData } from '../../e2e/support/requests'
import { DEADLINE, read, UNREAD } from '../../test/support/terms'

const EXCHANGE = '0x000000000000ad05ccc4f10045630fb830b95127'
const EXCHANGE_V2 = '0xb2ecfe4e4d61f8790bbb9de2d1259b9e2410cea5'
const DELEGATE = '0x00000000000111abe46ff893f3b2fdf1f759a8a8'
const [BUY, SELL] = [0, 1]
const BIRD = { asset: BIRDS, nft: true, tokenId: 7n, amount: 1n }

const domain = (verifyingContract) => ({ name: 'Blur Exchange', version: '1.0', chainId: 1, verifyingContract })
const order = (fields, exchange = EXCHANGE) =>
  typedData(
    domain(exchange),
    [
      'Order(address trader,uint8 side,address matchingPolicy,address collection,uint256 tokenId,uint256 amount,address paymentToken,uint256 price,uint256 listingTime,uint256 expirationTime,Fee[] fees,uint256 salt,bytes extraParams,uint256 nonce)',
      'Fee(uint16 rate,address recipient)',
    ],
    {
      trader: USER,
      side: SELL,
      matchingPolicy: STRANGER,
      collection: BIRDS,
      tokenId: 7,
      amount: 1,
      paymentToken: ZERO,
      price: ether(10),
      listingTime: 0,
      expirationTime: DEADLINE,
      fees: [],
      salt: 1,
      extraParams: '0x',
      nonce: 0,
      ...fields,
    },
  )

test('a listing gives the NFT for its price less royalties', () => {
  expect(read(order({ fees: [{ rate: 500, recipient: FRIEND }] })).actions).toMatchObject([
    {
      operation: 'sellNft',
      pay: [BIRD],
      get: [{ asset: 'native', amount: ether(9.5), to: undefined }],
      fees: [{ to: FRIEND, bps: 500n }],
      recipient: undefined,
      deadline: DEADLINE,
      delivery: { by: 'order' },
      drawnBy: DELEGATE,
    },
  ])
})

test.each([
  [9000, ether(1), ether(9)],
  [10_000, 0n, ether(10)],
])('a "fee" of %i basis points is a payment to its recipient', (rate, kept, taken) => {
  expect(read(order({ fees: [{ rate, recipient: THIEF }] })).actions).toMatchObject([
    {
      get: [
        { amount: kept, to: undefined },
        { amount: taken, to: THIEF },
      ],
      fees: [],
      recipient: THIEF,
    },
  ])
})

test('a bid pays its price for the NFT', () => {
  expect(read(order({ side: BUY, paymentToken: WETH })).actions).toMatchObject([
    { operation: 'buyNft', pay: [{ asset: WETH, amount: ether(10) }], get: [BIRD], deadline: DEADLINE },
  ])
})

test.each([
  ['a bulk listing', typedData(domain(EXCHANGE), ['Root(bytes32 root)'], { root: zeroHash })],
  [
    'a V2 order',
    typedData(
      domain(EXCHANGE_V2),
      [
        'Order(address trader,address collection,bytes32 listingsRoot,uint256 numberOfListings,uint256 expirationTime,uint8 assetType,FeeRate makerFee,uint256 salt,uint8 orderType,uint256 nonce)',
        'FeeRate(address recipient,uint16 rate)',
      ],
      {
        trader: USER,
        collection: BIRDS,
        listingsRoot: zeroHash,
        numberOfListings: 3,
        expirationTime: DEADLINE,
        assetType: 0,
        makerFee: { recipient: ZERO, rate: 0 },
        salt: 1,
        orderType: 0,
        nonce: 0,
      },
    ),
  ],
])('%s hides its prices behind a root', (_, request) => {
  expect(read(request)).toMatchObject({ actions: [], hidden: 'a set of NFT orders' })
})

test('an order signed for another contract imitates Blur', () => {
  expect(read(order({}, STRANGER))).toMatchObject({ contract: undefined, imitates: { name: 'Blur' } })
})

test.each([
  [
    'an order of another shape',
    typedData(domain(EXCHANGE), ['Order(address trader,uint256 price)'], { trader: USER, price: 1 }),
  ],
  ['a call to the exchange', callTo(EXCHANGE, 'setOracle(address)', THIEF)],
])('%s stays unread', (_, request) => {
  expect(read(request)).toMatchObject(UNREAD)
})
