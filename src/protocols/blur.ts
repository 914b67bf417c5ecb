import { type Address, assetOf, lower } from '../core/hex'
import { BPS, max, sum } from '../core/math'
import { act, deployed, onMessage } from './define'
import { ROYALTY_CEILING_BPS, splitProceeds } from './proceeds'
import type { Leg, Protocol } from './types'

const DELEGATE = '0x00000000000111AbE46ff893f3B2fdF1F759a8A8'

interface Order {
  side: bigint
  collection: Address
  tokenId: bigint
  amount: bigint
  paymentToken: Address
  price: bigint
  expirationTime: bigint
  fees: { rate: bigint; recipient: Address }[]
}

export const blur: Protocol = {
  name: 'Blur',
  kind: 'market',
  sites: ['blur.io'],
  deployments: [
    ...deployed([1], ['spender'], {
      'Blur Exchange': '0x000000000000Ad05Ccc4F10045630fb830B95127',
      'Blur Exchange V2': '0xb2ecfE4E4D61f8790bbb9DE2D1259B9e2410CEA5',
      'Blur delegate': DELEGATE,
      'Blur V2 delegate': '0x2f18F339620a63e43f0839Eeb18D7de1e1Be4DfB',
      'Blur Blend': '0x29469395eAf6f95920E59F858042f0e28D98a20B',
      'Blur aggregator': '0x39da41747a83aeE658334415666f3EF92DD0D541',
    }),
    ...deployed([1], [], { 'Blur Pool': '0x0000000000A39bb272e79075ade125fd351887Ac' }),
  ],
  messages: [
    onMessage<Order>(
      /^Order\(address trader,uint8 side,address matchingPolicy,address collection,/,
      (order, { from }) => {
        const item: Leg = { asset: order.collection, nft: true, tokenId: order.tokenId, amount: max(order.amount, 1n) }
        const asset = assetOf(order.paymentToken)
        const terms = { deadline: order.expirationTime, delivery: { by: 'order' }, drawnBy: lower(DELEGATE) } as const
        if (order.side === 0n) return [act('buyNft', { pay: [{ asset, amount: order.price }], get: [item], ...terms })]
        const cuts = order.fees.map(({ rate, recipient }) => ({
          asset,
          amount: (order.price * rate) / BPS,
          to: recipient,
        }))
        const kept = { asset, amount: max(order.price - sum(cuts.map(({ amount }) => amount)), 0n) }
        return [act('sellNft', { pay: [item], ...splitProceeds([kept, ...cuts], from, ROYALTY_CEILING_BPS), ...terms })]
      },
    ),
    onMessage('Root(bytes32 root)', () => ({ hidden: 'a set of NFT orders' })),
    onMessage(/^Order\(address trader,address collection,bytes32 listingsRoot,/, () => ({
      hidden: 'a set of NFT orders',
    })),
  ],
}
