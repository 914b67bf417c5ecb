import { contextOf, type Verdict } from '../arbiter/arbiter'
import { askSemanticChecks, suggestReading } from '../arbiter/prompter'
import { unique } from '../core/collections'
import type { Address, Asset } from '../core/hex'
import { orNothing, withinTime } from '../core/host'
import { causeOf } from '../core/text'
import type { Evidence, ModelNotes, Research } from '../evidence'
import { investigate } from '../explain/investigator'
import { explainWithModel, isRoutine } from '../explain/model-agents'
import { resolveName } from '../facts/ens'
import { readFacts } from '../facts/read-facts'
import { noFacts } from '../facts/types'
import { ensNamesIn } from '../intent/read-intent'
import { intentOf } from '../judge'
import type { Scene } from '../scene'
import type { Glossary } from '../services/descriptors'
import type { Model } from '../services/model'
import type { Services } from '../services/services'
import type { Gathered } from './gather'

/** What arrives after the first verdict. Each of these gives up quietly, and returns what it has to add. */
type Late = Promise<Partial<Evidence> | undefined>

const LOOK_UP_MS = 6000
const CALL_TREE_MS = 12_000
const MOST_PRICES = 12

const briefly = <T>(work: Promise<T>, milliseconds = LOOK_UP_MS) =>
  orNothing(withinTime(work, milliseconds, 'too slow'))

export async function lateCallTree({ evidence: { simulation }, simulator }: Gathered): Late {
  const isBare =
    simulation?.route === 'eth_simulateV1' && simulation.outcomes.every(({ status }) => status === 'success')
  const outcomes =
    isBare && simulator ? await briefly(simulator.withCallTrees(simulation.outcomes), CALL_TREE_MS) : undefined
  return outcomes && simulation && { simulation: { ...simulation, outcomes } }
}

export async function lateLists({ evidence, parties }: Gathered, { lists }: Services): Late {
  await briefly(lists.refresh())
  return { lists: lists.screen(parties, evidence.subject.origin) }
}

export async function latePrices({ deeds, chain, evidence, request }: Scene, { prices }: Services): Late {
  const assets: Asset[] = deeds.flatMap(({ pay, get }) =>
    [...pay, ...get].filter(({ nft }) => !nft).map(({ asset }) => asset),
  )
  // Today's prices say nothing of a past trade.
  if (!prices || evidence.subject.executed || (assets.length === 0 && request.body.kind !== 'transaction'))
    return undefined
  const found = await briefly(prices(chain, unique<Asset>(['native', ...assets]).slice(0, MOST_PRICES)))
  return found && { prices: found }
}

function glossaryOf({ names, chain }: Scene, services: Services): Glossary {
  return {
    async token(address: Address) {
      const rpc = services.rpcFor(chain.id)
      const facts = noFacts()
      const wanted = {
        account: names.account,
        tokens: [address],
        supplies: [],
        balances: [],
        allowances: [],
        code: [],
        parties: [],
      }
      if (rpc && names.decimals(address) === undefined) await orNothing(readFacts(rpc, wanted, names.list, facts))
      const decimals = names.decimals(address) ?? facts.tokens[address]?.decimals
      const symbol =
        names.symbol(address) ?? (facts.tokens[address]?.symbol && `"${facts.tokens[address]?.symbol}" (unlisted)`)
      return symbol && decimals !== undefined ? { symbol, decimals } : undefined
    },
    contact: (address) => (/ending in/.test(names.party(address)) ? undefined : names.party(address)),
    collection: (address) => names.collection(address),
  }
}

export async function lateResearch(scene: Scene, services: Services): Late {
  const research: Research = { contracts: {}, guesses: {} }
  const isRead = scene.terms.parts.every(({ read }) => read)
  const [description] = await Promise.all([
    !isRead && services.describe ? briefly(services.describe(scene.request, glossaryOf(scene, services))) : undefined,
    briefly(investigate(scene, scene.profile.tickets, services.sourcesFor(scene.chain.id), research)),
  ])
  return { research: { ...structuredClone(research), description } }
}

export async function lateNames(text: string, { names = {} }: Evidence, services: Services): Late {
  const rpc = services.rpcFor(1)
  const open = ensNamesIn(text).filter((name) => !names[name])
  if (!rpc || open.length === 0) return undefined
  const resolved = await Promise.all(open.map(async (name) => [name, (await briefly(resolveName(rpc, name))) ?? null]))
  return { names: { ...names, ...Object.fromEntries(resolved) } }
}

/** Runs model calls inside the model's time limit. Whatever goes wrong becomes a note, never a failure of the review. */
async function consult(
  model: Model,
  cancel: AbortSignal,
  work: (signal: AbortSignal, notes: ModelNotes) => Promise<unknown>,
): Promise<ModelNotes> {
  const notes: ModelNotes = { name: model.name }
  const stop = new AbortController()
  cancel.addEventListener('abort', () => stop.abort(), { once: true })
  const error = await withinTime(work(stop.signal, notes), model.timeout, 'the model took too long').then(
    () => undefined,
    causeOf,
  )
  stop.abort()
  return { ...structuredClone(notes), ...(error && { error }) }
}

export async function modelExplanation(
  scene: Scene,
  model: Model,
  cancel: AbortSignal,
): Promise<ModelNotes | undefined> {
  return isRoutine(scene)
    ? undefined
    : consult(model, cancel, (signal, notes) => explainWithModel(scene, { model, signal }, notes))
}

export function modelOpinion(
  scene: Scene,
  text: string,
  verdict: Verdict,
  model: Model,
  cancel: AbortSignal,
): Promise<ModelNotes> {
  const intent = intentOf(scene, text)
  return consult(model, cancel, async (signal, notes) => {
    if (intent?.steps.length)
      notes.objections = await askSemanticChecks(contextOf(scene, intent), verdict.nodes, model, signal)
    else notes.reading = await suggestReading(intent?.text ?? '', (reading) => intentOf(scene, reading), model, signal)
  })
}
