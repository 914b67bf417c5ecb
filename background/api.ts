import * as z from 'zod/mini'
import {
  ask,
  chainById,
  createRpc,
  describeAddress,
  describeVerification,
  type Hex,
  isAddress,
  lower,
  type Receipt,
  Review,
  sampleReceipt,
  systemHost,
  verifyReceipt,
} from '../src/entries/worker'
import { coverageOf, refreshBadges } from './badge'
import { session } from './database'
import { decisions } from './decisions'
import { changeSettings, engine, modelOf } from './engine'
import { deleteReceipt, getReceipt, importReceipts, searchHistory } from './history'
import type { Settings } from './settings'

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
    const { services, policy } = await engine()
    if (isAddress(pasted)) return { lines: await describeAddress(lower(pasted), chainId, services, policy) }
    if (pasted.length !== 66) throw new Error('Paste an address (42 characters) or a transaction hash (66).')
    return { receipt: await Review.ofExecuted({ chainId, hash: pasted }, { services, policy }).settled() }
  },
  history: searchHistory,
  receipt: getReceipt,
  deleteReceipt,
  sampleReceipt: async () => sampleReceipt(new Date()),
  verify: async (receipt: Receipt) => describeVerification(verifyReceipt(receipt)),
  importReceipts,
}

export type Api = typeof api
