import { expect, test } from 'vitest'
import { ether, FRIEND, STRANGER, THIEF, USDC, USER, usdc, WETH, ZERO } from '../../e2e/support/addresses'
import { typedData } from '../../e2e/support/requests'
import { gaslessSwap, witnessed } from '../../test/support/orders'
import { DEADLINE, read, UNREAD } from '../../test/support/terms'

const PROXY = '0xdef1c0ded9bec7f1a1670819833240f027b25eff'
const domain = (verifyingContract = PROXY) => ({ name: 'ZeroEx', version: '1.0.0', chainId: 1, verifyingContract })
const pull = { grant: { kind: 'pull', spender: STRANGER, amount: usdc(300) } }
const intent = (spender, recipient) =>
  witnessed(
    spender,
    'Slippage(address recipient,address buyToken,uint256 minAmountOut)',
    { recipient, buyToken: WETH, minAmountOut: ether(0.099) },
    'slippage',
  )

test.each([
  ['a gasless swap', gaslessSwap],
  ['an intent', intent],
])('%s is a pull, and an order for whoever it names', (_, build) => {
  const swap = (to) => ({ get: [{ asset: WETH, limit: ether(0.099), to }], recipient: to, settledBy: STRANGER })
  expect(read(build(STRANGER, USER)).actions).toMatchObject([pull, swap(undefined)])
  expect(read(build(STRANGER, THIEF)).actions).toMatchObject([pull, swap(THIEF)])
})

test("a maker's quote is an order for what it asks", () => {
  const struct = 'Consideration(address token,uint256 amount,address counterparty,bool partialFillAllowed)'
  const quote = witnessed(
    STRANGER,
    struct,
    { token: WETH, amount: 1, counterparty: THIEF, partialFillAllowed: true },
    'consideration',
  )
  expect(read(quote).actions).toMatchObject([pull, { get: [{ asset: WETH, limit: 1n }] }])
})

test("a Settler's witness means nothing to another known contract", () => {
  expect(read(gaslessSwap(PROXY))).toMatchObject({ read: false, actions: [{ operation: 'approve' }] })
})

const otcOrder = (contract?: string) =>
  typedData(
    domain(contract),
    [
      'OtcOrder(address makerToken,address takerToken,uint128 makerAmount,uint128 takerAmount,address maker,address taker,address txOrigin,uint256 expiryAndNonce)',
    ],
    {
      makerToken: USDC,
      takerToken: WETH,
      makerAmount: usdc(3000),
      takerAmount: ether(1),
      maker: USER,
      taker: ZERO,
      txOrigin: ZERO,
      expiryAndNonce: (DEADLINE << 192n) | 5n,
    },
  )

test('a token order is read on the real contract alone, and is no imitation on a fork', () => {
  expect(read(otcOrder()).actions).toMatchObject([
    { pay: [{ asset: USDC, amount: usdc(3000) }], get: [{ asset: WETH, limit: ether(1) }], deadline: DEADLINE },
  ])
  expect(read(otcOrder(STRANGER))).toMatchObject({ ...UNREAD, imitates: undefined })
})

const nftOrder = (direction, price, recipient, fee) =>
  read(
    typedData(
      domain(),
      [
        'ERC721Order(uint8 direction,address maker,address taker,uint256 expiry,uint256 nonce,address erc20Token,uint256 erc20TokenAmount,Fee[] fees,address erc721Token,uint256 erc721TokenId,Property[] erc721TokenProperties)',
        'Fee(address recipient,uint256 amount,bytes feeData)',
        'Property(address propertyValidator,bytes propertyData)',
      ],
      {
        direction,
        maker: USER,
        taker: ZERO,
        expiry: DEADLINE,
        nonce: 0,
        erc20Token: WETH,
        erc20TokenAmount: price,
        fees: [{ recipient, amount: fee, feeData: '0x' }],
        erc721Token: STRANGER,
        erc721TokenId: 7,
        erc721TokenProperties: [],
      },
    ),
  ).actions[0]

test("an NFT order's fees come on top of its price", () => {
  const fees = [{ to: FRIEND, bps: 500n }]
  expect(nftOrder(0, ether(1.9), FRIEND, ether(0.1))).toMatchObject({
    operation: 'sellNft',
    get: [{ amount: ether(1.9) }],
    fees,
  })
  expect(nftOrder(1, ether(1.9), FRIEND, ether(0.1))).toMatchObject({
    operation: 'buyNft',
    pay: [{ amount: ether(2) }],
    fees,
  })
})

test.each([0, 1])('an NFT order of direction %i that is all fee pays a stranger', (direction) => {
  expect(nftOrder(direction, 1n, THIEF, ether(2))).toMatchObject({ recipient: THIEF })
})
