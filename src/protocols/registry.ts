import { groupBy, lazy } from '../core/collections'
import { type Address, lower } from '../core/hex'
import { addressesLookAlike } from '../core/look-alike'
import { aave, spark } from './aave'
import { blur } from './blur'
import { bridges } from './bridges'
import { compoundV2, compoundV3 } from './compound'
import { cow } from './cow'
import { directory } from './directory'
import { lido } from './lido'
import { oneInch } from './one-inch'
import { permit2 } from './permit2'
import { seaport } from './seaport'
import { entryPoint, safe } from './smart-accounts'
import type { KnownContract, Protocol } from './types'
import { uniswap, uniswapForks } from './uniswap'

export const PROTOCOLS: Protocol[] = [
  uniswap,
  ...uniswapForks,
  cow,
  compoundV2,
  compoundV3,
  aave,
  spark,
  lido,
  permit2,
  seaport,
  blur,
  oneInch,
  safe,
  entryPoint,
  ...bridges,
  ...directory,
]

const everyContract = lazy(() =>
  PROTOCOLS.flatMap((protocol) =>
    protocol.deployments.map(({ name, address, chains }) => ({ name, address: lower(address), protocol, chains })),
  ),
)
const byAddress = lazy(() => groupBy(everyContract(), ({ address }) => address))
const isOn = (chainId: number, { chains }: { chains: number[] | 'all' }) => chains === 'all' || chains.includes(chainId)

/** A contract is known by its chain and address, never by what it calls itself. */
export const knownContract = (chainId: number, address?: Address): KnownContract | undefined =>
  address &&
  byAddress()
    .get(address)
    ?.find((contract) => isOn(chainId, contract))

/** A chain's own contracts are numbered in a row, so they all look alike, and nobody can mine so many zeros. */
const isSystemAddress = (address: Address): boolean => address.includes('0'.repeat(28))

/** The known contract that an unknown address passes for. */
export const imitatedContract = (chainId: number, address: Address): KnownContract | undefined =>
  byAddress().has(address) || isSystemAddress(address)
    ? undefined
    : everyContract().find((contract) => isOn(chainId, contract) && addressesLookAlike(contract.address, address))

const MULTICALL3 = lower('0xcA11bde05977b3631167028862bE2a173976CA11')

/** These make any call that their caller, or any CoW solver, hands them, so a right given to one is given to all. */
export const obeysAnyone = (chainId: number, address: Address): boolean =>
  address === MULTICALL3 || /MultiSendCallOnly|CoW Settlement/.test(knownContract(chainId, address)?.name ?? '')

/** Being known is not enough: a Safe's libraries and the relay never need an approval. */
export function isSpender(chainId: number, address: Address): boolean {
  const protocol = knownContract(chainId, address)?.protocol
  return protocol !== undefined && protocol !== safe && protocol !== entryPoint && !obeysAnyone(chainId, address)
}

/** These pass assets on within one call, and owe nothing to whoever leaves some with them. */
export const keepsNoAccounts = (contract?: KnownContract): boolean =>
  /^(Uniswap|SushiSwap|PancakeSwap|QuickSwap).*(Router|Positions)|^Seaport|^Permit2$/.test(contract?.name ?? '')
