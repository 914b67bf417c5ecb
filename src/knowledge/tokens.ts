import { groupBy } from '../core/collections'
import { type Address, lower } from '../core/hex'
import { skeleton } from '../core/look-alike'
import { chainById } from './chains'
import { DOLLAR_SYMBOLS } from './major-tokens'
import { majorLines } from './tables/majors'
import { tokenRows } from './tables/tokens'

export interface VouchedToken {
  chainId: number
  address: string
  symbol: string
  decimals: number
}

export interface ListedToken {
  address: Address
  symbol: string
  decimals: number
  name?: string
  /** Widely held, so that another token with its symbol is an impostor and not a namesake. */
  major?: boolean
  /** From the wider lists, where many a symbol is an everyday word. It answers only to its own spelling. */
  wide?: boolean
}

export interface TokenList {
  all: ListedToken[]
  at(address: Address): ListedToken | undefined
  /** The tokens that a symbol means on this chain. Letter case matters only for a `wide` one. */
  named(symbol: string): ListedToken[]
  /** The major token or coin whose symbol this one passes for. */
  imitatedBy(symbol: string): string | undefined
  isDollar(address: Address): boolean
}

export function majorTokens(chainId: number): ListedToken[] {
  const tokens = majorLines(chainId).map((line): ListedToken => {
    const [address = '', symbol = '', decimals, ...name] = line.split(' ')
    return { address: lower(address), symbol, decimals: Number(decimals), name: name.join(' '), major: true }
  })
  const { wrappedCoin, coin } = chainById(chainId)
  if (wrappedCoin && !tokens.some(({ address }) => address === wrappedCoin))
    tokens.push({ address: wrappedCoin, symbol: `W${coin.symbol}`, decimals: coin.decimals, major: true })
  return tokens
}

function bundledTokens(chainId: number): ListedToken[] {
  return tokenRows()
    .filter(([chain]) => chain === chainId)
    .map(([, address, symbol, decimals, name]) => ({ address, symbol, decimals, name, wide: name === undefined }))
}

function buildList(chainId: number, vouched: VouchedToken[]): TokenList {
  const own = vouched.map((token): ListedToken => ({ ...token, address: lower(token.address) }))
  const majors = majorTokens(chainId)
  const byAddress = new Map([...bundledTokens(chainId), ...own, ...majors].map((token) => [token.address, token]))
  const all = [...byAddress.values()]
  const bySymbol = groupBy([...all, ...own], ({ symbol }) => symbol.toLowerCase())
  const protectedSymbols = [chainById(chainId).coin.symbol, ...[...own, ...majors].map(({ symbol }) => symbol)]
  const bySkeleton = new Map(protectedSymbols.map((symbol) => [skeleton(symbol), symbol]))
  return {
    all,
    at: (address) => byAddress.get(address),
    named(symbol) {
      const isSpelled = (token: ListedToken) => token.symbol === symbol && symbol !== symbol.toLowerCase()
      const same = bySymbol.get(symbol.toLowerCase()) ?? []
      const narrow = same.filter(({ wide }) => !wide)
      const tokens = narrow.length > 0 ? narrow : same.filter(isSpelled)
      return tokens.some(({ major }) => major) ? tokens.filter((token) => token.major || own.includes(token)) : tokens
    },
    imitatedBy: (symbol) => bySkeleton.get(skeleton(symbol)),
    isDollar: (address) => majors.some((token) => token.address === address && DOLLAR_SYMBOLS.includes(token.symbol)),
  }
}

const built = new WeakMap<VouchedToken[], Map<number, TokenList>>()

/** Each stored receipt has an empty list of its own. They share what is built. */
const NONE: VouchedToken[] = []

export function tokenList(chainId: number, vouched: VouchedToken[]): TokenList {
  const key = vouched.length > 0 ? vouched : NONE
  const byChain = built.get(key) ?? new Map<number, TokenList>()
  built.set(key, byChain)
  const onChain = () => vouched.filter((token) => token.chainId === chainId)
  const list = byChain.get(chainId) ?? buildList(chainId, onChain())
  byChain.set(chainId, list)
  return list
}
