import { present, unique } from '../core/collections'
import type { Address, Hex } from '../core/hex'
import { orNothing } from '../core/host'
import { listed } from '../core/text'
import type { ContractFinding, Research } from '../evidence'
import { knownContract } from '../protocols/registry'
import type { Observed } from '../scene'
import { nameOf } from './clues'
import type { Ticket } from './profiler'

/** Where answers come from. A source that the user switched off is absent. */
export interface Sources {
  bytecode?(contract: Address): Promise<{ selectors: Hex[]; implementation?: Address } | undefined>
  /** Verified source code, tried in order. */
  registries: ((chainId: number, contract: Address) => Promise<ContractFinding | undefined>)[]
  signatures?(hashes: Hex[]): Promise<Record<Hex, string>>
}

/** The answer to one ticket. */
export interface Patch {
  contract: Address
  question: Ticket['reason']
  status: 'verified' | 'nothing verifiable'
  answer: string
  source?: string
  block?: string
}

async function verifiedSource(sources: Sources, chainId: number, contract: Address) {
  for (const registry of sources.registries) {
    const finding = await orNothing(registry(chainId, contract))
    if (finding) return finding
  }
  return undefined
}

const only = (table: Record<Hex, string> | undefined, hashes: Hex[]) =>
  Object.fromEntries(Object.entries(table ?? {}).filter(([hash]) => hashes.includes(hash as Hex)))

async function answer(
  { contract, hashes }: Ticket,
  scene: Observed,
  sources: Sources,
): Promise<ContractFinding | undefined> {
  const code = sources.bytecode && (await orNothing(sources.bytecode(contract)))
  // No code: a personal account, whose address must not leave the machine.
  if (sources.bytecode && !code) return undefined
  const own = await verifiedSource(sources, scene.chain.id, contract)
  const implementation = code?.implementation ?? own?.implementation
  const behind = implementation && (await verifiedSource(sources, scene.chain.id, implementation))
  // A proxy is only as verified as the code that it runs.
  const main = implementation ? behind : own
  return {
    source: main?.source,
    name: main?.name,
    deployedAt: own?.deployedAt,
    implementation,
    block: scene.evidence.simulation?.block,
    names: only({ ...own?.names, ...behind?.names }, hashes),
    notices: only({ ...own?.notices, ...behind?.notices }, hashes),
    selectors: code?.selectors.filter((selector) => hashes.includes(selector)),
  }
}

/** Looks up what bundled knowledge left open. It fills `research` as answers come, so a time-out loses only the rest. */
export async function investigate(
  scene: Observed,
  tickets: Ticket[],
  sources: Sources,
  research: Research,
): Promise<void> {
  await Promise.all(
    tickets.map(async (ticket) => {
      const finding = await answer(ticket, scene, sources)
      if (finding) research.contracts[ticket.contract] = finding
    }),
  )
  const unnamed = tickets.flatMap(({ contract, hashes }) =>
    hashes.filter((hash) => !nameOf(hash, contract, { bundled: true, research })),
  )
  if (unnamed.length > 0 && sources.signatures)
    Object.assign(research.guesses, await orNothing(sources.signatures(unique(unnamed))))
}

export function patchesOf({ evidence, chain, names }: Observed, tickets: Ticket[]): Patch[] {
  const { research } = evidence
  return tickets.map(({ contract, reason, hashes }): Patch => {
    const finding = research?.contracts[contract]
    const named = present(hashes.map((hash) => nameOf(hash, contract, { bundled: true, research })))
    const sure = unique(named.filter(({ guess }) => !guess).map(({ name }) => name))
    const guessed = unique(named.filter(({ guess }) => guess).map(({ name }) => name))
    const known = knownContract(chain.id, contract)?.name ?? names.list.at(contract)?.symbol
    const source = finding?.source ?? (known && named.length === hashes.length ? 'bundled knowledge' : undefined)
    const facts = present([
      source
        ? `It is ${known ?? names.sourceName(contract) ?? 'a contract with published source code'}.`
        : 'No verified source was found.',
      finding?.implementation && `It is a proxy for ${finding.implementation}.`,
      sure.length > 0 && `It has ${listed(sure)}.`,
      guessed.length > 0 && `A signature database guesses ${listed(guessed)}.`,
    ])
    const block = source && (finding?.block ?? evidence.simulation?.block)
    return {
      contract,
      question: reason,
      status: source ? 'verified' : 'nothing verifiable',
      answer: facts.join(' '),
      source,
      block,
    }
  })
}
