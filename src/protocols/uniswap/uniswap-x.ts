import { type Address, assetOf, lower } from '../../core/hex'
import { max, min } from '../../core/math'
import { act, deployed } from '../define'
import { splitProceeds } from '../proceeds'
import type { Action, MessageContext } from '../types'

export const REACTORS = [
  ...deployed([1], ['spender', 'onlyTrades'], {
    'UniswapX Dutch reactor': '0x6000da47483062A0D734Ba3dc7576Ce6A0B645C4',
    'UniswapX V2 reactor': '0x00000011F84B9aa48e5f8aA8B9897600006289Be',
    'UniswapX V3 reactor': '0x0000000015757c461808EA25Eb309638B62681cf',
  }),
  ...deployed([42161], ['spender', 'onlyTrades'], {
    'UniswapX V3 reactor': '0xB274d5F4b833b61B340b654d600A864fB604a87c',
  }),
  ...deployed([8453], ['spender', 'onlyTrades'], {
    'UniswapX priority reactor': '0x000000001Ec5656dcdB24D90DFa42742738De729',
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
}

const leastOf = ({ minAmount, startAmount, endAmount, amount }: Output): bigint =>
  minAmount ?? amount ?? min(startAmount ?? 0n, endAmount ?? 0n)

/** The swap behind a Permit2 witness. Only a real reactor gives the witness this meaning. */
export function readUniswapXOrder(spender: Address, deadline: bigint, context: MessageContext): Action[] | undefined {
  const isReactor = REACTORS.some(
    ({ address, chains }) => lower(address) === spender && (chains as number[]).includes(context.chain.id),
  )
  const { witness, permitted } = context.body.message as { witness?: Order; permitted?: Output }
  const outputs = witness?.outputs ?? witness?.baseOutputs
  if (!isReactor || !outputs || permitted?.amount === undefined) return undefined
  const start = witness?.inputStartAmount ?? witness?.baseInputStartAmount ?? permitted.amount
  const most = max(start, permitted.amount)
  const pay = start === most ? { asset: permitted.token, amount: most } : { asset: permitted.token, limit: most }
  const legs = outputs.map((output) => ({ asset: assetOf(output.token), limit: leastOf(output), to: output.recipient }))
  return [
    act('swap', {
      pay: [pay],
      ...splitProceeds(legs, context.from),
      deadline,
      delivery: { by: 'order' },
      venue: 'UniswapX',
    }),
  ]
}
