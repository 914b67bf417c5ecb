import { nameOf } from '../analysis/clues'
import type { Observed } from '../analysis/observed'
import type { Scene } from '../analysis/scene'
import { unique } from '../core/collections'
import type { Address, Hex } from '../core/hex'
import { orNothing } from '../core/host'
import type { ContractFinding, Research } from '../evidence/evidence'
import { noFacts } from '../evidence/facts'
import { readFacts } from './facts/read-facts'
import type { Gathered } from './gather'
import { briefly, type Late } from './late'
import type { Glossary } from './services/descriptors'
import type { Services } from './services/services'
import type { Code, Sources } from './services/sources'

/** A contract to look up, with the selectors and topics that were seen at it. */
export interface Question {
  contract: Address
  hashes: Hex[]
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

/** A call tree shows whose code a contract runs. One that gains a right may run other code for that. */
function codeSeen(contract: Address, { evidence, effects }: Observed): Code | undefined {
  if (effects.grants.some(({ spender }) => spender === contract)) return undefined
  for (const { frames = [] } of evidence.simulation?.outcomes ?? []) {
    const index = frames.findIndex(({ type, to }) => type === 'CALL' && to === contract)
    const inner = frames.filter(({ parent }) => parent === index)
    const passedOn = inner.find(({ type, selector }) => type === 'DELEGATECALL' && selector === frames[index]?.selector)
    if (index >= 0) return { implementation: passedOn?.to }
  }
  return undefined
}

async function answer(
  { contract, hashes }: Question,
  scene: Observed,
  sources: Sources,
): Promise<ContractFinding | undefined> {
  const code = sources.bytecode && (await orNothing(sources.bytecode(contract, { seen: codeSeen(contract, scene) })))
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
  }
}

/** Looks up what bundled knowledge left open. It fills `research` as answers come, so a time-out loses only the rest. */
async function lookUp(scene: Observed, questions: Question[], sources: Sources, research: Research): Promise<void> {
  await Promise.all(
    questions.map(async (question) => {
      const finding = await answer(question, scene, sources)
      if (finding) research.contracts[question.contract] = finding
    }),
  )
  const unnamed = questions.flatMap(({ contract, hashes }) =>
    hashes.filter((hash) => !nameOf(hash, contract, { bundled: true, research })),
  )
  if (unnamed.length > 0 && sources.signatures)
    Object.assign(research.guesses, await orNothing(sources.signatures(unique(unnamed))))
}

function glossaryOf({ names, chain }: Scene, services: Services): Glossary {
  return {
    async token(address: Address) {
      const rpc = services.rpcFor(chain.id)
      const facts = noFacts()
      const wanted = { tokens: [address], supplies: [], code: [], owners: [] }
      if (rpc && names.decimals(address) === undefined) await orNothing(readFacts(rpc, wanted, names.list, facts))
      const decimals = names.decimals(address) ?? facts.tokens[address]?.decimals
      const symbol =
        names.symbol(address) ?? (facts.tokens[address]?.symbol && `"${facts.tokens[address]?.symbol}" (unlisted)`)
      return symbol && decimals !== undefined ? { symbol, decimals } : undefined
    },
    contact: (address) => (names.isNameless(address) ? undefined : names.party(address).text),
    collection: (address) => names.collection(address),
  }
}

export async function lateResearch(scene: Scene, questions: Question[], services: Services, { state }: Gathered): Late {
  const { bytecode, ...others } = services.sourcesFor(scene.chain.id)
  const sources: Sources = {
    ...others,
    bytecode: bytecode && ((contract, known) => bytecode(contract, { ...known, state: state?.remote })),
  }
  const research: Research = { contracts: {}, guesses: {} }
  const isRead = scene.terms.parts.every(({ read }) => read)
  const [description] = await Promise.all([
    !isRead && services.describe ? briefly(services.describe(scene.request, glossaryOf(scene, services))) : undefined,
    briefly(lookUp(scene, questions, sources, research)),
  ])
  return { research: { ...structuredClone(research), description } }
}
