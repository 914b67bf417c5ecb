import { type Address, assetOf, lower, ZERO } from '../core/hex'
import { max } from '../core/math'
import { act, deployed, onMessage } from './define'
import type { Action, Leg, Protocol } from './types'

// Addresses and types from @looksrare/sdk 0.12.1 and @looksrare/sdk-v2 0.6.0.

/** The first version's strategies for a fixed price: to anyone, in two editions, and to one named buyer. */
const FIXED_PRICE = [
  '0x579af6FD30BF83a5Ac0D636bc619f98DBdeb930c',
  '0x56244Bb70CbD3EA9Dc8007399F61dFC065190031',
  '0x58D83536D3EfeDB9F7f2A1Ec3BDaad2b1A4DD98C',
].map(lower)

interface Order {
  collection: Address
  currency: Address
  price: bigint
  endTime: bigint
}

interface FirstOrder extends Order {
  isOrderAsk: boolean
  tokenId: bigint
  amount: bigint
  strategy: Address
}

interface SecondOrder extends Order {
  quoteType: bigint
  strategyId: bigint
  itemIds: bigint[]
  amounts: bigint[]
}

function trade({ currency, price, endTime }: Order, isAsk: boolean, items: Leg[]): Action {
  const money = [{ asset: assetOf(currency), amount: price }]
  const [pay, get] = isAsk ? [items, money] : [money, items]
  return act(isAsk ? 'sellNft' : 'buyNft', { pay, get, deadline: endTime, delivery: { by: 'order' } })
}

/** Under any other strategy a bid is for any token of the collection, and an ask's price is the least that it takes. */
function firstTrade(order: FirstOrder): Action {
  const tokenId = order.isOrderAsk || FIXED_PRICE.includes(order.strategy) ? order.tokenId : undefined
  return trade(order, order.isOrderAsk, [
    { asset: order.collection, nft: true, tokenId, amount: max(order.amount, 1n) },
  ])
}

function secondTrades(orders: SecondOrder[]): Action[] | undefined {
  // A batch's tree is padded with empty orders.
  const real = orders.filter(({ collection }) => collection !== ZERO)
  // Past the first strategy, something other than the order may set the price of an ask.
  if (real.some(({ quoteType, strategyId }) => quoteType === 1n && strategyId !== 0n)) return undefined
  return real.map((order) => {
    const items = order.amounts.map((amount, index) => {
      const tokenId = order.strategyId === 0n ? order.itemIds[index] : undefined
      return { asset: order.collection, nft: true, tokenId, amount }
    })
    return trade(order, order.quoteType === 1n, items)
  })
}

export const looksRare: Protocol = {
  name: 'LooksRare',
  kind: 'market',
  sites: ['looksrare.org'],
  deployments: deployed([1], ['spender'], {
    'LooksRare Exchange': '0x59728544B08AB483533076417FbBB2fD0B17CE3a',
    'LooksRare V2 Exchange': '0x0000000000E655fAe4d56241588680F86E3b2377',
    'LooksRare transfer manager': '0x000000000060C4Ca14CfC4325359062ace33Fe3D',
    'LooksRare ERC-721 manager': '0xf42aa99F011A1fA7CDA90E5E98b277E306BcA83e',
    'LooksRare ERC-1155 manager': '0xFED24eC7E22f573c2e08AEF55aA6797Ca2b3A051',
  }),
  sharesMessages: true,
  messages: [
    onMessage<FirstOrder>(/^MakerOrder\(bool isOrderAsk,/, (order) => [firstTrade(order)]),
    onMessage<SecondOrder>(/^Maker\(uint8 quoteType,/, (order) => secondTrades([order])),
    onMessage<{ tree: SecondOrder[] }>(/^BatchOrder\(Maker(\[2\])+ tree\)$/, ({ tree }) => secondTrades(tree.flat(10))),
  ],
}
