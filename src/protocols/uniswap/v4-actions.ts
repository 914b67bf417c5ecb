import { hexToBytes } from 'viem'
import { decode } from '../../core/abi'
import { type Asset, assetOf, type Hex } from '../../core/hex'
import { max, min } from '../../core/math'
import type { Ledger, Swap } from './ledger'

/** "Whatever the router holds", in the Universal Router and in V4's actions. */
export const WHOLE_BALANCE = 2n ** 255n

type Trade = Pick<Swap, 'tokenIn' | 'tokenOut' | 'exact'> & { amount: bigint; limit: bigint }

function singleHop(input: Hex, exact: Swap['exact'], hopPrices: boolean): Trade {
  const [[[first, second], firstForSecond, amount, limit]] = hopPrices
    ? decode('((address,address,uint24,int24,address),bool,uint128,uint128,uint256,bytes)', input)
    : decode('((address,address,uint24,int24,address),bool,uint128,uint128,bytes)', input)
  const [tokenIn, tokenOut] = firstForSecond ? [first, second] : [second, first]
  return { tokenIn: assetOf(tokenIn), tokenOut: assetOf(tokenOut), exact, amount, limit }
}

function multiHop(input: Hex, exact: Swap['exact'], hopPrices: boolean): Trade {
  const [trade] = hopPrices
    ? decode(
        '(address end,(address,uint24,int24,address,bytes)[] path,uint256[] prices,uint128 amount,uint128 limit)',
        input,
      )
    : decode('(address end,(address,uint24,int24,address,bytes)[] path,uint128 amount,uint128 limit)', input)
  const far = trade.path.at(exact === 'in' ? -1 : 0)?.[0]
  if (!far) throw new Error('an empty path')
  const [tokenIn, tokenOut] = exact === 'in' ? [trade.end, far] : [far, trade.end]
  return { tokenIn: assetOf(tokenIn), tokenOut: assetOf(tokenOut), exact, amount: trade.amount, limit: trade.limit }
}

/**
 * A V4 plan trades on credit in the pool manager and settles afterwards. The ledger treats that credit as
 * the router's own balance. `hopPrices` is the layout of Universal Router 2.1.1 and later.
 */
export function applyV4Plan(ledger: Ledger, input: Hex, hopPrices: boolean): void {
  const [codes, inputs] = decode('bytes,bytes[]', input)
  const { from, to: router } = ledger.call
  /** The most that is owed to the pool manager. */
  const owed = new Map<Asset, bigint>()

  function trade({ amount, limit, ...ends }: Trade): void {
    const [amountIn, amountOut] = ends.exact === 'in' ? [amount || undefined, limit] : [limit, amount]
    const uncovered = max((amountIn ?? 0n) - ledger.holds(ends.tokenIn), 0n)
    owed.set(ends.tokenIn, (owed.get(ends.tokenIn) ?? 0n) + uncovered)
    ledger.swap({ ...ends, amountIn, amountOut, fromSigner: false, to: router })
  }

  function settle(asset: Asset, most: bigint | undefined, fromSigner: boolean): void {
    const debt = owed.get(asset) ?? 0n
    owed.delete(asset)
    // The coin comes with the call, and what the router holds is already counted.
    if (!fromSigner || asset === 'native') return
    ledger.draw(asset, most ?? debt, router)
    ledger.spend(asset, debt)
  }

  for (const [index, code] of hexToBytes(codes).entries()) {
    const data = inputs[index] ?? '0x'
    if (code === 0x06 || code === 0x08) trade(singleHop(data, code === 0x06 ? 'in' : 'out', hopPrices))
    else if (code === 0x07 || code === 0x09) trade(multiHop(data, code === 0x07 ? 'in' : 'out', hopPrices))
    else if (code === 0x0b) {
      const [token, amount, fromSigner] = decode('address,uint256,bool', data)
      settle(assetOf(token), amount || undefined, fromSigner && amount !== WHOLE_BALANCE)
    } else if (code === 0x0c) {
      const [token, most] = decode('address,uint256', data)
      settle(assetOf(token), min(most, owed.get(assetOf(token)) ?? 0n), true)
    } else if (code === 0x0e) {
      const [token, to, amount] = decode('address,address,uint256', data)
      if (amount === 0n) ledger.release(assetOf(token), 0n, to)
      else ledger.transfer(assetOf(token), amount, to)
    } else if (code === 0x0f) {
      const [token, least] = decode('address,uint256', data)
      ledger.release(assetOf(token), least, from)
    } else if (code === 0x10) {
      const [token, to, bps] = decode('address,address,uint256', data)
      ledger.portion(assetOf(token), bps, to)
    } else throw new Error(`V4 action ${code} is not known`)
  }
}
