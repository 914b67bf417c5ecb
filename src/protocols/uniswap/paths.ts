import { type Address, byteLength, type Hex, sliceBytes } from '../../core/hex'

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
