// Rewrites the table of labels: whose a directory says that a contract is.
import { posix } from 'node:path'
import { groupBy, unique } from '../../src/core/collections'
import { isAddress, isBurnAddress } from '../../src/core/hex'
import { isPlainName } from '../../src/core/plain-name'
import type { Directory } from '../../src/knowledge/labels'
import { extract } from './extract'
import { writeTable } from './source'

interface Claim {
  directory: Directory
  name: string
  /** 0 is any chain. */
  chainId: number
  address: string
}

function registryClaims(): Claim[] {
  const { calldataIndex, files } = extract<{
    calldataIndex: Record<string, string>
    files: Record<string, { includes?: string; metadata?: { owner?: string } }>
  }>('erc7730/descriptors.json.gz')
  function ownerOf(path: string): string {
    const { includes, metadata } = files[path] ?? {}
    return metadata?.owner ?? (includes ? ownerOf(posix.join(posix.dirname(path), includes)) : '')
  }
  return Object.entries(calldataIndex).map(([key, path]) => {
    const [, chainId, address = ''] = key.toLowerCase().split(':')
    return { directory: 'erc7730', name: ownerOf(path), chainId: Number(chainId), address }
  })
}

function observerClaims(): Claim[] {
  type Project = { name: string; contracts: [address: string, chainIds: number[]][] }
  return extract<{ projects: Project[] }>('knowledge/projects.json.gz').projects.flatMap(({ name, contracts }) =>
    contracts.flatMap(([address, chainIds]) =>
      chainIds.map((chainId): Claim => ({ directory: 'oso', name: name.trim(), chainId, address })),
    ),
  )
}

/** Projects list what they use as well as what they made, so an address that two of them claim gets no label. */
const undisputed = (claims: Claim[]): Claim[] =>
  [...groupBy(claims, ({ address }) => address).values()]
    .filter((same) => unique(same.map(({ name }) => name)).length === 1)
    .flat()

const registry = registryClaims()
const inRegistry = new Set(registry.map(({ address }) => address))
const claims = [...registry, ...undisputed(observerClaims()).filter(({ address }) => !inRegistry.has(address))].filter(
  ({ name, address }) => isPlainName(name, 4) && isAddress(address) && !isBurnAddress(address),
)
const contracts = [...groupBy(claims, ({ name, address }) => name + address).values()].map((same) => ({
  ...(same[0] as Claim),
  chainIds: unique(same.map(({ chainId }) => chainId)).sort((a, b) => a - b),
}))
writeTable(
  'labels',
  [...groupBy(contracts, ({ directory, name, chainIds }) => JSON.stringify([directory, name, chainIds]))].map(
    ([head, same]) => [...JSON.parse(head), same.map(({ address }) => address.slice(2)).join(' ')],
  ),
)
