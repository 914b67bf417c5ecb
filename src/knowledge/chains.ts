import rows from '../../assets/chains.json'
import { lazy } from '../core/collections'
import { type Address, lower } from '../core/hex'

export interface Chain {
  id: number
  name: string
  coin: { symbol: string; decimals: number }
  blockSeconds: number
  /** Keyless endpoints, in the order they are tried. */
  rpcs: string[]
  /** How the chain charges for posting its data to Ethereum. */
  dataFee?: 'op' | 'arbitrum'
  wrappedCoin?: Address
  explorer?: string
}

type Row = [
  id: number,
  name: string,
  symbol: string,
  decimals: number,
  seconds: number,
  rpc: string,
  op: boolean,
  explorer?: string,
]

const publicNode = (name: string) => `https://${name}-rpc.publicnode.com`
const drpc = (name: string) => `https://${name}.drpc.org`

const FAILOVER: Record<number, string[]> = {
  1: [publicNode('ethereum'), 'https://ethereum.reth.rs/rpc', drpc('eth')],
  10: [publicNode('optimism'), 'https://mainnet.optimism.io', drpc('optimism')],
  56: [publicNode('bsc'), 'https://bsc-dataseed.bnbchain.org', drpc('bsc')],
  137: [publicNode('polygon-bor'), drpc('polygon'), 'https://137.rpc.thirdweb.com'],
  8453: [publicNode('base'), 'https://mainnet.base.org', drpc('base')],
  42161: [publicNode('arbitrum-one'), 'https://arb1.arbitrum.io/rpc', drpc('arbitrum')],
}

const OP_WETH = '0x4200000000000000000000000000000000000006'
const WRAPPED_COINS: Record<number, string> = {
  1: '0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2',
  56: '0xbb4CdB9CBd36B01bD1cBaEBF2De08d9173bc095c',
  100: '0xe91D153E0b41518A2Ce8Dd3D7944Fa863463a97d',
  137: '0x0d500B1d8E8eF31E21C99d1Db9A6444d3ADf1270',
  143: '0x3bd359C1119dA7Da1D913D1C4D2B7c461115433A',
  146: '0x039e2fB66102314Ce7b64Ce5Ce3E5183bc94aD38',
  250: '0x21be370D5312f44cB42ce377BC9b8a0cEF1A4C83',
  324: '0x5AEa5775959fBC2557Cc8789bC1bf90A239D9a91',
  999: '0x5555555555555555555555555555555555555555',
  42161: '0x82aF49447D8a07e3bd95BD0d56f35241523fBab1',
  43114: '0xB31f66AA3C1e785363F0875A1B74E27b85FD66c7',
  59144: '0xe5D7C2a44FfDDf6b295A15c148167daaAf5Cf34f',
  81457: '0x4300000000000000000000000000000000000004',
  534352: '0x5300000000000000000000000000000000000004',
  11155111: '0xfFf9976782d46CC05630D1f6eBAb18b2324d6B14',
}
const ARBITRUM_CHAINS = [42161, 42170, 421614]
const SHORT_NAMES: Record<number, string> = { 10: 'Optimism', 56: 'BNB Chain', 42161: 'Arbitrum' }

function toChain([id, name, symbol, decimals, blockSeconds, rpc, op, explorer]: Row): Chain {
  const wrapped = WRAPPED_COINS[id] ?? (op && symbol === 'ETH' ? OP_WETH : undefined)
  return {
    id,
    name: SHORT_NAMES[id] ?? name,
    coin: { symbol, decimals },
    blockSeconds,
    explorer: explorer?.startsWith('https://') ? explorer.replace(/\/$/, '') : undefined,
    // A page chooses the chain id, so no default may point into the user's own machine or network.
    rpcs: FAILOVER[id] ?? (rpc.startsWith('https://') ? [rpc] : []),
    dataFee: op ? 'op' : ARBITRUM_CHAINS.includes(id) ? 'arbitrum' : undefined,
    wrappedCoin: wrapped ? lower(wrapped) : undefined,
  }
}

const chains = lazy(() => new Map((rows as Row[]).map((row) => [row[0], toChain(row)])))

export const isKnownChain = (id: number): boolean => chains().has(id)
export const chainById = (id: number): Chain =>
  chains().get(id) ?? toChain([id, `chain ${id}`, 'ETH', 18, 12, '', false])

/** The chains with the most use, where most protocols share an address. */
export const MAIN_CHAINS = [1, 10, 56, 137, 8453, 42161]
