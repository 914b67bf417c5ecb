import { type Address, assetOf, lower } from '../../core/hex'
import { max, min } from '../../core/math'
import { act, deployed, deployedByChain } from '../define'
import { splitProceeds } from '../proceeds'
import type { Action, MessageContext, Trait } from '../types'
import type { Witnessed } from '../witness'

const REACTOR: Trait[] = ['spender', 'onlyTrades']

/** `REACTOR_ADDRESS_MAPPING` of @uniswap/uniswapx-sdk 3.1.0. */
export const REACTORS = [
  ...deployed([1, 137], REACTOR, { 'UniswapX Dutch reactor': '0x6000da47483062A0D734Ba3dc7576Ce6A0B645C4' }),
  ...deployedByChain('UniswapX V2 reactor', REACTOR, {
    1: '0x00000011F84B9aa48e5f8aA8B9897600006289Be',
    42161: '0x1bd1aAdc9E230626C44a139d7E70d842749351eb',
  }),
  ...deployed([130, 196, 1868], REACTOR, { 'UniswapX V3 reactor': '0x000000005aF66799D1a6317714D66800f9CA1406' }),
  ...deployed([4663, 57073], REACTOR, { 'UniswapX V3 reactor': '0x000000007A1C8e570011EeDF86A2A35593013cBA' }),
  ...deployedByChain('UniswapX V3 reactor', REACTOR, {
    1: '0x0000000015757c461808EA25Eb309638B62681cf',
    10: '0x000000000923439A92daE8930613568824108631',
    56: '0x00000000a55e50C71b70Db3C8B58749cd1E18eB2',
    137: '0x00000000bAB6E234db8AD638B6A6395b7c499Bc4',
    143: '0x000000000Ac008F7e07210CFb6648e40249232c2',
    480: '0x00000000d714EA34028930b762E96bFBe50F42C2',
    4217: '0x00000000fc1E66C9f582566EAd00108e55F1c0C6',
    5042: '0x0000000015134054eA82AE0bb9fda66b36402C36',
    8453: '0x000000008a8330B5d1F43A62Bf4C673A49f27ba0',
    42161: '0xB274d5F4b833b61B340b654d600A864fB604a87c',
    42220: '0x00000000B8077fdf2281A80bE96f6c282B5d943A',
    43114: '0x00000000862cCF095823fc7576Fa6C7e6b7385ef',
    81457: '0x0000000086f50C5E1a2500602183D4390A7FFc98',
    7777777: '0x000000002C9A3812e15cf233190992E9a57EDB56',
  }),
  ...deployedByChain('UniswapX priority reactor', REACTOR, {
    130: '0x00000006021a6Bce796be7ba509BBBA71e956e37',
    8453: '0x000000001Ec5656dcdB24D90DFa42742738De729',
  }),
]

interface Output {
  token: Address
  recipient: Address
  startAmount?: bigint
  endAmount?: bigint
  minAmount?: bigint
  amount?: bigint
}

interface Order {
  outputs?: Output[]
  baseOutputs?: Output[]
  inputStartAmount?: bigint
  baseInputStartAmount?: bigint
  baseInput?: { startAmount: bigint }
}

const leastOf = ({ minAmount, startAmount, endAmount, amount }: Output): bigint =>
  minAmount ?? amount ?? min(startAmount ?? 0n, endAmount ?? 0n)

/** The swap behind a Permit2 witness. Only a real reactor gives the witness this meaning. */
export function readUniswapXOrder(bound: Witnessed, context: MessageContext): Action | undefined {
  const { permitted, spender, deadline, witness } = bound as Witnessed<Order>
  const isReactor = REACTORS.some(
    ({ address, chains }) => lower(address) === spender && (chains as number[]).includes(context.chain.id),
  )
  const outputs = isReactor ? (witness.outputs ?? witness.baseOutputs) : undefined
  if (!outputs) return undefined
  const start =
    witness.inputStartAmount ?? witness.baseInputStartAmount ?? witness.baseInput?.startAmount ?? permitted.amount
  const most = max(start, permitted.amount)
  const pay = start === most ? { asset: permitted.token, amount: most } : { asset: permitted.token, limit: most }
  const legs = outputs.map((output) => ({ asset: assetOf(output.token), limit: leastOf(output), to: output.recipient }))
  return act('swap', {
    pay: [pay],
    ...splitProceeds(legs, context.from),
    deadline,
    delivery: { by: 'order' },
    venue: 'UniswapX',
  })
}
