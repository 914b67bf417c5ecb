import type { Address } from '../../core/hex'
import { act, onCall, other } from '../define'
import type { CallContext, CallReader, Decoded, Leg, Operation } from '../types'
import { v2Ends } from './paths'

type Size = Pick<Leg, 'amount' | 'limit'>
type Route = readonly [path: readonly Address[], to: Address, deadline: bigint]

function swap(call: CallContext, paid: Size, got: Size, [path, to, deadline]: Route, coin?: 'in' | 'out'): Decoded {
  const { tokenIn, tokenOut } = v2Ends(path)
  const recipient = other(to, call)
  const pay = [{ asset: coin === 'in' ? 'native' : tokenIn, ...paid } satisfies Leg]
  const get = [{ asset: coin === 'out' ? 'native' : tokenOut, to: recipient, ...got } satisfies Leg]
  const isCoinMissing = coin && (coin === 'in' ? tokenIn : tokenOut) !== call.chain.wrappedCoin
  const faults = isCoinMissing
    ? [`its function trades ${call.chain.coin.symbol}, but its route names another token`]
    : []
  return { actions: [act('swap', { pay, get, recipient, deadline })], faults }
}

const liquidity = (operation: Operation, to: Address, deadline: bigint, call: CallContext) => [
  act(operation, { outline: true, recipient: other(to, call), deadline }),
]

const exactInput = (['', 'SupportingFeeOnTransferTokens'] as const).flatMap((taxed) => [
  onCall(
    `swapExactTokensForTokens${taxed}(uint256,uint256,address[],address,uint256)`,
    ([amount, limit, ...route], call) => swap(call, { amount }, { limit }, route),
  ),
  onCall(
    `swapExactTokensForETH${taxed}(uint256,uint256,address[],address,uint256)`,
    ([amount, limit, ...route], call) => swap(call, { amount }, { limit }, route, 'out'),
  ),
  onCall(`swapExactETHForTokens${taxed}(uint256,address[],address,uint256)`, ([limit, ...route], call) =>
    swap(call, { amount: call.value }, { limit }, route, 'in'),
  ),
  onCall(
    `removeLiquidityETH${taxed}(address,uint256,uint256,uint256,address,uint256)`,
    ([, , , , to, deadline], call) => liquidity('removeLiquidity', to, deadline, call),
  ),
  onCall(
    `removeLiquidityETHWithPermit${taxed}(address,uint256,uint256,uint256,address,uint256,bool,uint8,bytes32,bytes32)`,
    ([, , , , to, deadline], call) => liquidity('removeLiquidity', to, deadline, call),
  ),
])

/** Router02, and the many forks that keep its interface. */
export const v2RouterCalls: CallReader[] = [
  ...exactInput,
  onCall('swapTokensForExactTokens(uint256,uint256,address[],address,uint256)', ([amount, limit, ...route], call) =>
    swap(call, { limit }, { amount }, route),
  ),
  onCall('swapTokensForExactETH(uint256,uint256,address[],address,uint256)', ([amount, limit, ...route], call) =>
    swap(call, { limit }, { amount }, route, 'out'),
  ),
  onCall('swapETHForExactTokens(uint256,address[],address,uint256)', ([amount, ...route], call) =>
    swap(call, { limit: call.value }, { amount }, route, 'in'),
  ),
  onCall('addLiquidity(address,address,uint256,uint256,uint256,uint256,address,uint256)', (args, call) =>
    liquidity('addLiquidity', args[6], args[7], call),
  ),
  onCall('addLiquidityETH(address,uint256,uint256,uint256,address,uint256)', (args, call) =>
    liquidity('addLiquidity', args[4], args[5], call),
  ),
  onCall('removeLiquidity(address,address,uint256,uint256,uint256,address,uint256)', (args, call) =>
    liquidity('removeLiquidity', args[5], args[6], call),
  ),
  onCall(
    'removeLiquidityWithPermit(address,address,uint256,uint256,uint256,address,uint256,bool,uint8,bytes32,bytes32)',
    (args, call) => liquidity('removeLiquidity', args[5], args[6], call),
  ),
]
