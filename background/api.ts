import * as z from 'zod/mini'
import { present } from '../src/core/collections'
import { type Hex, isAddress, lower } from '../src/core/hex'
import { orNothing, systemHost } from '../src/core/host'
import { addressesLookAlike } from '../src/core/look-alike'
import { codeKind } from '../src/facts/read-facts'
import { gatherExecuted } from '../src/gather/gather-executed'
import { chainById } from '../src/knowledge/chains'
import { tokenList } from '../src/knowledge/tokens'
import { imitatedContract, knownContract } from '../src/protocols/registry'
import type { Receipt } from '../src/receipt/types'
import { verifyReceipt, WHAT_IT_PROVES } from '../src/receipt/verify'
import { Review } from '../src/review'
import { ask } from '../src/services/model'
import { createRpc } from '../src/services/rpc'
import { coverageOf, refreshBadges } from './badge'
import { session } from './database'
import { decisions } from './decisions'
import { changeSettings, engine, modelOf } from './engine'
import { deleteReceipt, getReceipt, importReceipts, searchHistory } from './history'
import { sampleReceipt } from './sample'
import type { Settings } from './settings'

const CODE_WORDS = {
  none: 'It is a personal account, not a contract.',
  delegated: 'It is a personal account with smart account features.',
  contract: 'It is a contract.',
  open: 'It is a contract that obeys anyone: never approve it.',
}

async function describeAddress(address: Hex, chainId: number): Promise<string[]> {
  const { services, policy } = await engine()
  const [code] = await Promise.all([
    orNothing(services.rpcFor(chainId)?.call<Hex>('eth_getCode', address, 'latest') ?? Promise.reject()),
    services.lists.refresh(),
  ])
  const { sanctions, scams } = services.lists.screen([address], undefined)
  const name =
    knownContract(chainId, address)?.name ??
    tokenList(chainId, policy.tokens).at(address)?.symbol ??
    policy.contacts.find((contact) => contact.address === address)?.name
  const twin =
    policy.contacts.find((contact) => addressesLookAlike(contact.address, address)) ??
    imitatedContract(chainId, address)
  return present([
    Boolean(sanctions?.hits.length) && 'It is on a sanctions list.',
    Boolean(scams?.hits.length) && 'It is on a list of scams.',
    twin && `It looks like ${twin.name}, but it is another address.`,
    name && `It is ${name}.`,
    code ? CODE_WORDS[codeKind(code)] : 'The chain could not be read.',
    !(sanctions && scams) && 'The sanctions and scam lists were not checked.',
  ])
}

/** What the extension's own pages can ask of the worker. Content scripts cannot reach it. */
export const api = {
  ...decisions,
  settings: async () => (await engine()).settings,
  async saveSettings(change: Partial<Settings>): Promise<Settings> {
    const { settings } = await changeSettings(() => change)
    if (change.paused) void refreshBadges()
    return settings
  },
  /** Resolves with what the endpoint can do, or rejects with its fault. */
  async testRpc(chainId: number, url: string): Promise<string> {
    const block = await createRpc({ chainId, urls: [url], host: systemHost }).call<Hex>('eth_blockNumber')
    return `Connected to ${chainById(chainId).name}, at block ${Number(block).toLocaleString('en-US')}.`
  },
  async addRpc(chainId: number, url: string): Promise<string> {
    const status = await api.testRpc(chainId, url)
    await changeSettings(({ rpc }) => ({ rpc: { ...rpc, [chainId]: url } }))
    return status
  },
  /** A real completion, since listing an endpoint's models proves nothing. */
  async testModel(config: Settings['model']): Promise<string> {
    const model = modelOf(config)
    if (!model) throw new Error('No model is set.')
    await ask(model, z.strictObject({ ready: z.boolean() }), {
      name: 'test',
      system: 'Say that you are ready.',
      user: 'Ready?',
      signal: AbortSignal.timeout(model.timeout),
    })
    return 'The model answers.'
  },
  async tabStatus(tabId: number, origin: string) {
    return { coverage: await coverageOf(tabId), intent: await session.get<string>(`intent:${origin}`) }
  },
  stateIntent: (origin: string, text: string) =>
    text.trim() ? session.set(`intent:${origin}`, text) : session.remove(`intent:${origin}`),
  async lookUp(text: string, chainId: number): Promise<{ lines?: string[]; receipt?: Receipt }> {
    const pasted = /0x[0-9a-f]+/i.exec(text)?.[0] ?? ''
    if (isAddress(pasted)) return { lines: await describeAddress(lower(pasted), chainId) }
    if (pasted.length !== 66) throw new Error('Paste an address (42 characters) or a transaction hash (66).')
    const { services, policy } = await engine()
    return {
      receipt: await new Review({
        gather: () => gatherExecuted({ chainId, hash: pasted }, services, policy),
        services,
        policy,
      }).settled(),
    }
  },
  history: searchHistory,
  receipt: getReceipt,
  deleteReceipt,
  sampleReceipt: async () => sampleReceipt(),
  verify: async (receipt: Receipt) => ({ ...verifyReceipt(receipt), proves: WHAT_IT_PROVES }),
  importReceipts,
}

export type Api = typeof api
