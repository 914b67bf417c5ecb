import { expect, test } from 'vitest'
import { ether, THIEF } from '../../e2e/support/addresses'
import { callTo } from '../../e2e/support/requests'
import { read } from '../../test/support/terms'

const PUNKS = '0xb47e3cd837ddf8e4c57f05d70ab865de6e193bbb'
const offerTo = (price) => read(callTo(PUNKS, 'offerPunkForSaleToAddress(uint256,uint256,address)', 7n, price, THIEF))

test('an offer at a price is a listing', () => {
  expect(offerTo(ether(40)).actions).toMatchObject([
    { operation: 'sellNft', pay: [{ asset: PUNKS, tokenId: 7n }], get: [{ asset: 'native', limit: ether(40) }] },
  ])
})

test('an offer to one address at no price is an approval', () => {
  expect(offerTo(0n).actions).toMatchObject([{ grant: { kind: 'nft', spender: THIEF, tokenId: 7n } }])
})
