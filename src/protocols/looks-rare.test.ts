import { expect, test } from 'vitest'
import { ether, FRIEND, STRANGER, USER, WETH, ZERO } from '../../e2e/support/addresses'
import { typedData } from '../../e2e/support/requests'
import { looksRareOrder } from '../../test/support/orders'
import { DEADLINE, read, UNREAD } from '../../test/support/terms'

const item = (tokenId) => ({ asset: STRANGER, nft: true, tokenId, amount: 1n })
const MAKER =
  'Maker(uint8 quoteType,uint256 globalNonce,uint256 subsetNonce,uint256 orderNonce,uint256 strategyId,uint8 collectionType,address collection,address currency,address signer,uint256 startTime,uint256 endTime,uint256 price,uint256[] itemIds,uint256[] amounts,bytes additionalParameters)'
const DOMAIN = {
  name: 'LooksRareProtocol',
  version: '2',
  chainId: 1,
  verifyingContract: '0x0000000000e655fae4d56241588680f86e3b2377',
}
const ASK = {
  quoteType: 1,
  globalNonce: 0,
  subsetNonce: 0,
  orderNonce: 0,
  strategyId: 0,
  collectionType: 0,
  collection: STRANGER,
  currency: ZERO,
  signer: USER,
  startTime: 0,
  endTime: DEADLINE,
  price: ether(2),
  itemIds: [7, 8],
  amounts: [1, 1],
  additionalParameters: '0x',
}
const SALE = { operation: 'sellNft', pay: [item(7n), item(8n)], get: [{ asset: 'native', amount: ether(2) }] }

test('the first version lists one token, and may bid for any', () => {
  const money = [{ asset: WETH, amount: ether(2) }]
  expect(read(looksRareOrder({ collection: STRANGER })).actions).toMatchObject([{ pay: [item(7n)], get: money }])
  expect(read(looksRareOrder({ collection: STRANGER, isOrderAsk: false })).actions).toMatchObject([
    { operation: 'buyNft', pay: money, get: [item(undefined)] },
  ])
})

test('the second version lists bundles, alone or in a padded batch', () => {
  const batch = typedData(DOMAIN, ['BatchOrder(Maker[2] tree)', MAKER], { tree: [ASK, { ...ASK, collection: ZERO }] })
  expect(read(typedData(DOMAIN, [MAKER], ASK)).actions).toMatchObject([SALE])
  expect(read(batch).actions).toMatchObject([SALE])
})

test.each([
  ['an ask whose price a strategy sets', typedData(DOMAIN, [MAKER], { ...ASK, strategyId: 9 })],
  ["a fork's order", looksRareOrder({ collection: STRANGER }, FRIEND)],
])('%s stays unread, and imitates nothing', (_, request) => {
  expect(read(request)).toMatchObject({ ...UNREAD, imitates: undefined })
})
