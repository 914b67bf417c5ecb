import { serializeTransaction } from 'viem'
import { encodeCall } from '../../core/abi'
import { type Hex, toBigInt, wordsOf, ZERO } from '../../core/hex'
import { orNothing } from '../../core/host'
import type { Chain } from '../../knowledge/chains'
import type { Rpc } from '../services/rpc'
import type { Tx } from './types'

const OP_ORACLE = '0x420000000000000000000000000000000000000F'
const ARBITRUM_NODE_INTERFACE = '0x00000000000000000000000000000000000000C8'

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
  const unsigned = serializeTransaction({ chainId: chain.id, to, data, value, gas, maxFeePerGas, maxPriorityFeePerGas })
  const [[posting], [operator]] = await Promise.all([
    ask(OP_ORACLE, encodeCall('getL1Fee(bytes)', unsigned)),
    ask(OP_ORACLE, encodeCall('getOperatorFee(uint256)', gasUsed)),
  ])
  return posting === undefined ? undefined : posting + (operator ?? 0n)
}
