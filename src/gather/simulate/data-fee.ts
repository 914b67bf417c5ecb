import { serializeTransaction } from 'viem'
import { encodeCall } from '../../core/abi'
import { type Hex, MAX_UINT256, toBigInt, toWord, wordsOf, ZERO } from '../../core/hex'
import { orNothing } from '../../core/host'
import type { Chain } from '../../knowledge/chains'
import type { Rpc } from '../services/rpc'
import type { Tx } from './types'

const OP_ORACLE = '0x420000000000000000000000000000000000000F'
const SCROLL_ORACLE = '0x5300000000000000000000000000000000000002'
const ARBITRUM_NODE_INTERFACE = '0x00000000000000000000000000000000000000C8'
/** Scroll prices the signed bytes, and only their number matters. */
const ANY_SIGNATURE = { r: toWord(MAX_UINT256), s: toWord(MAX_UINT256), yParity: 1 }

/** What a rollup charges for posting the transaction to Ethereum; `undefined` if the chain would not say. */
export async function dataFee(rpc: Rpc, chain: Chain, tx: Tx, gasUsed: bigint): Promise<bigint | undefined> {
  const ask = async (to: string, data: Hex) =>
    wordsOf((await orNothing(rpc.call<Hex>('eth_call', { to, data }, 'latest'))) ?? '0x').map(toBigInt)
  if (chain.dataFee === 'arbitrum') {
    const call = encodeCall('gasEstimateL1Component(address,bool,bytes)', tx.to ?? ZERO, !tx.to, tx.data)
    const [gas, price] = await ask(ARBITRUM_NODE_INTERFACE, call)
    return gas === undefined || price === undefined ? undefined : gas * price
  }
  const { to, data, value, gas, maxFeePerGas, maxPriorityFeePerGas } = tx
  const fields = { chainId: chain.id, to, data, value, gas, maxFeePerGas, maxPriorityFeePerGas }
  if (chain.dataFee === 'scroll')
    return (await ask(SCROLL_ORACLE, encodeCall('getL1Fee(bytes)', serializeTransaction(fields, ANY_SIGNATURE))))[0]
  const [[posting], [operator]] = await Promise.all([
    ask(OP_ORACLE, encodeCall('getL1Fee(bytes)', serializeTransaction(fields))),
    ask(OP_ORACLE, encodeCall('getOperatorFee(uint256)', gasUsed)),
  ])
  return posting === undefined ? undefined : posting + (operator ?? 0n)
}
