import { encodeCall } from '../core/abi'
import { type Address, assetOf } from '../core/hex'
import { sum } from '../core/math'
import { MAIN_CHAINS } from '../knowledge/chains'
import { act, deployed, onMessage, other } from './define'
import { ROYALTY_CEILING_BPS, splitProceeds } from './proceeds'
import type { Action, Leg, MessageContext, Protocol } from './types'
import type { Witnessed } from './witness'

interface Slippage {
  recipient: Address
  buyToken: Address
  minAmountOut: bigint
}

/**
 * The three witnesses that a Settler takes: of a gasless swap, an intent and a maker's quote. Settlers are replaced
 * often, so the order is read for any spender. The right to pull stays a stake until the registry vouches for it.
 */
export function readSettlerOrder(bound: Witnessed, context: MessageContext): Action | undefined {
  const { permitted, spender, deadline, signature, witness } = bound
  const swap = (get: Leg) =>
    act('swap', {
      pay: [{ asset: permitted.token, amount: permitted.amount }],
      get: [get],
      recipient: get.to,
      deadline,
      delivery: { by: 'order' },
      settledBy: spender,
    })
  // Another maker's contract gives the same fields a meaning of its own, or none.
  if (context.known(spender)) return undefined
  if (/^Slippage(AndActions)?\(address recipient,address buyToken,uint256 minAmountOut[,)]/.test(signature)) {
    const { recipient, buyToken, minAmountOut } = witness as Slippage
    return swap({ asset: assetOf(buyToken), limit: minAmountOut, to: other(recipient, context) })
  }
  if (!signature.startsWith('Consideration(address token,uint256 amount,address counterparty,')) return undefined
  const { token, amount } = witness as Witnessed['permitted']
  return swap({ asset: token, limit: amount })
}

interface TokenOrder {
  makerToken: Address
  takerToken: Address
  makerAmount: bigint
  takerAmount: bigint
  expiry?: bigint
  expiryAndNonce?: bigint
}

interface NftOrder {
  direction: bigint
  expiry: bigint
  erc20Token: Address
  erc20TokenAmount: bigint
  fees: { recipient: Address; amount: bigint }[]
}

/** The buyer pays the fees on top of the price. */
function nftTrade(order: NftOrder, item: Leg, properties: unknown[], { from, to }: MessageContext): Action[] {
  const asset = assetOf(order.erc20Token)
  const terms = { deadline: order.expiry, delivery: { by: 'order' }, drawnBy: to } as const
  const cuts = order.fees.map(({ recipient, amount }) => ({ asset, amount, to: recipient }))
  const shares = [{ asset, amount: order.erc20TokenAmount }, ...cuts]
  const proceeds = splitProceeds(shares, from, ROYALTY_CEILING_BPS)
  if (order.direction === 0n) return [act('sellNft', { pay: [item], ...proceeds, ...terms })]
  const pay = [{ asset, amount: sum(shares.map(({ amount }) => amount)) }]
  // A bid with properties takes any token that has them.
  const get = [properties.length > 0 ? { ...item, tokenId: undefined } : item]
  return [act('buyNft', { ...proceeds, pay, get, ...terms })]
}

/** Swaps that the taker sends, gasless swaps, intents and bridging. */
const SETTLER_FEATURES = [2n, 3n, 4n, 5n]

// Addresses from the README of 0xProject/0x-settler and @0x/contract-addresses 8.13.0. Orders from @0x/protocol-utils.
export const zeroEx: Protocol = {
  name: '0x Protocol',
  kind: 'exchange',
  aliases: ['matcha', 'zeroex'],
  sites: ['matcha.xyz', '0x.org'],
  deployments: [
    ...deployed([1, 56, 137, 8453, 42161, 42220, 43114], ['spender'], {
      '0x Exchange Proxy': '0xDef1C0ded9bec7F1a1670819833240f027b25EfF',
    }),
    ...deployed([10], ['spender'], { '0x Exchange Proxy': '0xDEF1ABE32c034e558Cdd535791643C58a13aCC10' }),
    ...deployed(
      [
        ...MAIN_CHAINS,
        100,
        130,
        143,
        146,
        480,
        999,
        2741,
        4217,
        9745,
        34443,
        43114,
        57073,
        59144,
        80094,
        81457,
        534352,
        747474,
      ],
      ['spender'],
      { '0x AllowanceHolder': '0x0000000000001fF3684f28c67538d4D072C22734' },
    ),
    ...deployed([5000, 167000], ['spender'], { '0x AllowanceHolder': '0x0000000000005E88410CcDFaDe4a5EfaE4b49562' }),
  ],
  registers: [
    {
      name: '0x Settler',
      address: '0x00000000000004533Fe15556B1E086BB1A72cEae',
      chains: 'all',
      // A Settler makes any call that it is handed, so anyone could spend a lasting approval.
      grants: ['pull'],
      // The API goes on using the previous Settler for a while after a new one is deployed.
      questions: (candidate) =>
        SETTLER_FEATURES.flatMap((feature) =>
          ['ownerOf(uint256)', 'prev(uint128)'].map((getter) => ({
            data: encodeCall(getter, feature),
            yes: BigInt(candidate),
          })),
        ),
    },
  ],
  sharesMessages: true,
  messages: [
    onMessage<TokenOrder>(
      /^(Limit|Rfq|Otc)Order\(address makerToken,address takerToken,uint128 makerAmount,uint128 takerAmount,/,
      (order, { to }) => [
        act('swap', {
          pay: [{ asset: order.makerToken, amount: order.makerAmount }],
          get: [{ asset: assetOf(order.takerToken), limit: order.takerAmount }],
          deadline: order.expiry ?? (order.expiryAndNonce ?? 0n) >> 192n,
          partialFills: true,
          delivery: { by: 'order' },
          drawnBy: to,
        }),
      ],
    ),
    onMessage<NftOrder & { erc721Token: Address; erc721TokenId: bigint; erc721TokenProperties: unknown[] }>(
      /^ERC721Order\(uint8 direction,/,
      (order, context) => {
        const item = { asset: order.erc721Token, nft: true, tokenId: order.erc721TokenId, amount: 1n }
        return nftTrade(order, item, order.erc721TokenProperties, context)
      },
    ),
    onMessage<
      NftOrder & {
        erc1155Token: Address
        erc1155TokenId: bigint
        erc1155TokenAmount: bigint
        erc1155TokenProperties: unknown[]
      }
    >(/^ERC1155Order\(uint8 direction,/, (order, context) => {
      const item = {
        asset: order.erc1155Token,
        nft: true,
        tokenId: order.erc1155TokenId,
        amount: order.erc1155TokenAmount,
      }
      return nftTrade(order, item, order.erc1155TokenProperties, context)
    }),
  ],
}
