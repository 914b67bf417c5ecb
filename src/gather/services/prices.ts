import { parseUnits } from 'viem'
import type { Asset } from '../../core/hex'
import type { Host } from '../../core/host'
import type { Evidence } from '../../evidence/evidence'
import type { Chain } from '../../knowledge/chains'
import { fetchJson, HOUR, remembering } from './http'

/** DefiLlama's names for chains. */
const CHAIN_NAMES: Record<number, string> = {
  1: 'ethereum',
  10: 'optimism',
  56: 'bsc',
  100: 'xdai',
  137: 'polygon',
  324: 'era',
  8453: 'base',
  42161: 'arbitrum',
  43114: 'avax',
  59144: 'linea',
  534352: 'scroll',
}
/** A thin token is priced from one pool, which whoever made the token can move. */
const LEAST_CONFIDENCE = 0.9
const OLDEST_PRICE = 6 * HOUR

interface Quote {
  price?: number
  confidence?: number
  timestamp?: number
}

export type Prices = (chain: Chain, assets: Asset[]) => Promise<Evidence['prices']>

export function createPrices(host: Host, base: string): Prices {
  const remember = remembering<{ coins?: Record<string, Quote> } | undefined>(host, 60_000)
  return async (chain, assets) => {
    const idOf = (asset: Asset) => `${CHAIN_NAMES[chain.id]}:${asset === 'native' ? chain.wrappedCoin : asset}`
    if (!CHAIN_NAMES[chain.id]) return undefined
    const url = `${base}/prices/current/${assets.map(idOf).sort().join(',')}`
    const { coins = {} } = (await remember(url, () => fetchJson(host, url))) ?? {}
    return Object.fromEntries(
      assets.flatMap((asset) => {
        const { price = 0, confidence = 1, timestamp = 0 } = coins[idOf(asset)] ?? {}
        const isUsable =
          price > 0 && price < 1e15 && confidence >= LEAST_CONFIDENCE && host.now() - timestamp * 1000 < OLDEST_PRICE
        return isUsable ? [[asset, parseUnits(price.toFixed(18), 18).toString()]] : []
      }),
    )
  }
}
