import { groupBy, lazy } from '../core/collections'
import { type Address, lower } from '../core/hex'
import { addressesLookAlike } from '../core/look-alike'
import * as modules from './all'
import { OPEN_CONTRACTS } from './open-contracts'
import type { ControlChange, KnownContract, Protocol, Trait } from './types'

/** Sorted, since bundlers do not agree on the order of a module's exports. */
export const PROTOCOLS: Protocol[] = Object.entries(modules)
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .flatMap(([, protocols]) => protocols)

const everyContract = lazy(() =>
  PROTOCOLS.flatMap((protocol) =>
    protocol.deployments.map((deployment) => ({ ...deployment, address: lower(deployment.address), protocol })),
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

export function hasTrait(chainId: number, address: Address | undefined, trait: Trait): boolean {
  const contract = knownContract(chainId, address) ?? OPEN_CONTRACTS.find((open) => lower(open.address) === address)
  return contract?.traits.includes(trait) ?? false
}

/** Whether a change only moves a smart account to code that its makers published. */
export const isOfficialUpgrade = (chainId: number, { kind, to }: ControlChange): boolean =>
  kind === 'singleton'
    ? hasTrait(chainId, to, 'accountCode')
    : kind === 'fallbackHandler' && hasTrait(chainId, to, 'accountHandler')
