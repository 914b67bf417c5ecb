import type { Address } from '../core/hex'
import { MAIN_CHAINS } from '../knowledge/chains'
import { act, deployed, onMessage, otherOrZero } from './define'
import type { Action, MessageContext, Protocol } from './types'

interface Order {
  receiver: Address
  makerAsset: Address
  takerAsset: Address
  makingAmount: bigint
  takingAmount: bigint
  makerTraits?: bigint
}

const flag = (traits: bigint, bit: bigint): boolean => ((traits >> bit) & 1n) === 1n

function swapOf(order: Order, context: MessageContext): Action {
  const traits = order.makerTraits ?? 0n
  const recipient = otherOrZero(order.receiver, context)
  const unwraps = flag(traits, 247n) && order.takerAsset === context.chain.wrappedCoin
  return act('swap', {
    pay: [{ asset: order.makerAsset, amount: order.makingAmount }],
    get: [{ asset: unwraps ? 'native' : order.takerAsset, limit: order.takingAmount, to: recipient }],
    recipient,
    deadline: BigInt.asUintN(40, traits >> 80n) || undefined,
    partialFills: !flag(traits, 255n),
    delivery: { by: 'order' },
    drawnBy: flag(traits, 248n) ? undefined : context.to,
  })
}

export const oneInch: Protocol = {
  name: '1inch',
  kind: 'exchange',
  sites: ['1inch.io', '1inch.com'],
  deployments: [
    ...deployed([...MAIN_CHAINS, 100, 43114], ['spender'], {
      '1inch Router V6': '0x111111125421cA6dc452d289314280a0f8842A65',
      '1inch Router V5': '0x1111111254EEB25477B68fb85Ed929f73A960582',
    }),
    ...deployed([1, 56, 100, 137, 42161], ['spender'], {
      '1inch Router V4': '0x1111111254fb6c44bAC0beD2854e76F90643097d',
    }),
    ...deployed([1, 56, 137], ['spender'], { '1inch Router V3': '0x11111112542D85B3EF69AE05771c2dCCff4fAa26' }),
  ],
  messages: [
    onMessage<Order>(
      'Order(uint256 salt,address maker,address receiver,address makerAsset,address takerAsset,uint256 makingAmount,uint256 takingAmount,uint256 makerTraits)',
      (order, context) => ({
        actions: [swapOf(order, context)],
        // An extension can set the price and pass the proceeds on, and only its hash is signed.
        hidden: flag(order.makerTraits ?? 0n, 249n) ? "an order's extra terms" : undefined,
      }),
    ),
    onMessage<Order>(
      /^Order\(uint256 salt,address makerAsset,address takerAsset,address maker,address receiver,address allowedSender,uint256 makingAmount,uint256 takingAmount,/,
      (order, context) => [swapOf(order, context)],
    ),
  ],
}
