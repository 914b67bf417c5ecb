import { concat, getCreate2Address, keccak256 } from 'viem'
import { type Address, byteLength, type Hex, lower, sliceBytes } from '../../core/hex'

export interface Ends {
  tokenIn: Address
  tokenOut: Address
}

export function v2Ends(path: readonly Address[]): Ends {
  const [tokenIn, tokenOut] = [path[0], path.at(-1)]
  if (!tokenIn || !tokenOut || path.length < 2) throw new Error('a path needs two tokens')
  return { tokenIn, tokenOut }
}

/** A V3 path is a token, then three bytes of fee and a token for each pool. For an exact output it runs backwards. */
export function v3Ends(path: Hex, exact: 'in' | 'out'): Ends {
  const length = byteLength(path)
  if (length < 43 || (length - 20) % 23 !== 0) throw new Error('not a V3 path')
  const [first, last] = [sliceBytes(path, 0, 20), sliceBytes(path, length - 20)]
  return exact === 'in' ? { tokenIn: first, tokenOut: last } : { tokenIn: last, tokenOut: first }
}

/** Uniswap's V2 factories: Ethereum, Base and BNB Chain, Arbitrum, Optimism, Polygon. */
const V2_FACTORIES: Address[] = [
  '0x5C69bEe701ef814a2B6a3EDD4B1652CB9cc5aA6f',
  '0x8909Dc15e40173Ff4699343b6eB8132c65e18eC6',
  '0xf1D7CC64Fb4452F05c498126312eBE29f30Fbcf9',
  '0x0c3c1c532F1e39EdF36BE9Fe0bE1410313E074Bf',
  '0x9e5A52f57b3038F1B8EeE45F28b3C1967e22799C',
]
const V2_PAIR_CODE_HASH = '0x96e8ac4277198ff8b6f785478aa9a39f403cb768dd02cbee326c3e7da348845f'

export function isFirstV2Pair(path: readonly Address[], address: Address): boolean {
  const salt = keccak256(concat(path.slice(0, 2).sort()))
  return V2_FACTORIES.some(
    (from) => lower(getCreate2Address({ from, salt, bytecodeHash: V2_PAIR_CODE_HASH })) === address,
  )
}
