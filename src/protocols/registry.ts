import { groupBy, lazy } from '../core/collections'
import { type Address, lower } from '../core/hex'
import { addressesLookAlike } from '../core/look-alike'
import * as modules from './all'
import { deploymentsInBook } from './books'
import { OPEN_CONTRACTS } from './open-contracts'
import type { ControlChange, ControlKind, KnownContract, Protocol, Trait } from './types'

/** Sorted, since bundlers do not agree on the order of a module's exports. */
export const PROTOCOLS: Protocol[] = Object.entries(modules)
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .flatMap(([, protocols]) => protocols)

const everyContract = lazy(() =>
  PROTOCOLS.flatMap((protocol) =>
    [...protocol.deployments, ...deploymentsInBook(protocol)].map((deployment) => ({
      ...deployment,
      address: lower(deployment.address),
      protocol,
    })),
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

let lastChain: { id: number; contracts: KnownContract[] } | undefined

function contractsOn(id: number): KnownContract[] {
  if (lastChain?.id !== id) lastChain = { id, contracts: everyContract().filter((contract) => isOn(id, contract)) }
  return lastChain.contracts
}

/** A chain's own contracts are numbered in a row, so they all look alike, and nobody can mine so many zeros. */
const isSystemAddress = (address: Address): boolean => address.includes('0'.repeat(28))

/** The known contract that an unknown address passes for. */
export const imitatedContract = (chainId: number, address: Address): KnownContract | undefined =>
  byAddress().has(address) || isSystemAddress(address)
    ? undefined
    : contractsOn(chainId).find((contract) => addressesLookAlike(contract.address, address))

export function hasTrait(chainId: number, address: Address | undefined, trait: Trait): boolean {
  const contract = knownContract(chainId, address) ?? OPEN_CONTRACTS.find((open) => lower(open.address) === address)
  return contract?.traits.includes(trait) ?? false
}

const OFFICIAL_CODE: Partial<Record<ControlKind, Trait>> = {
  singleton: 'accountCode',
  fallbackHandler: 'accountHandler',
  delegation: 'delegateCode',
}

/** Whether a change only moves an account to code that its makers published. */
export function isOfficialUpgrade(chainId: number, { kind, to }: ControlChange): boolean {
  const trait = OFFICIAL_CODE[kind]
  return trait !== undefined && hasTrait(chainId, to, trait)
}
