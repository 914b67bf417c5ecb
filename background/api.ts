import * as z from 'zod/mini'
import {
  type Address,
  type AddressCheck,
  ask,
  capitalized,
  describeAddress,
  describeVerification,
  isAddress,
  type Receipt,
  Review,
  readPasted,
  sampleReceipt,
  verifyReceipt,
} from '../src/entries/worker'
import { guardingIn, refreshBadges } from './badge'
import { database, type HistoryRow } from './database'
import { decisions } from './decisions'
import { changeSettings, engine, modelOf } from './engine'
import { deleteReceipt, getReceipt, ownAccounts, searchHistory } from './history'
import { importReceipts } from './import'
import { chainsWithoutCode, testRpc } from './nodes'
import { permissionCalls } from './permissions'
import type { Settings } from './settings'
import { standingIntent } from './standing-intents'

/** What the extension's own pages can ask of the worker. Content scripts cannot reach it. */
export const api = {
  ...decisions,
  ...permissionCalls,
  settings: async () => (await engine()).settings,
  async saveSettings(change: Partial<Settings>): Promise<Settings> {
    const { settings } = await changeSettings(() => change)
    if (change.paused) refreshBadges()
    return settings
  },
  testRpc,
  chainsWithoutCode,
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
    return { guarding: await guardingIn(tabId, origin), intent: await standingIntent(origin) }
  },
  /** `account` is whose story of a transaction to tell. */
  async lookUp(
    text: string,
    chainId: number,
    account?: Address,
  ): Promise<Partial<AddressCheck> & { address?: Address; receipt?: Receipt; own?: Address[]; stored?: HistoryRow }> {
    const pasted = readPasted(text, chainId)
    const { services, policy } = await engine()
    if (isAddress(pasted)) return { ...(await describeAddress(pasted, chainId, services, policy)), address: pasted }
    const own = await ownAccounts()
    const input = { chainId, hash: pasted, account, ownAccounts: own }
    const receipt = await Review.ofExecuted(input, { services, policy }).settled()
    if (receipt.simulation) return { receipt, own }
    // No node has a transaction that was cancelled, sped up or dropped, but the history does.
    const [stored] = (await searchHistory({ text: pasted, limit: 1 })).rows
    if (stored) return { stored }
    throw new Error(`${capitalized(receipt.evidence.gap ?? receipt.verdict.headline)}.`)
  },
  history: searchHistory,
  receipt: getReceipt,
  importCheck: async (id: string) => (await (await database()).get('rows', id))?.imported,
  deleteReceipt,
  sampleReceipt: async () => sampleReceipt(new Date()),
  verify: async (receipt: Receipt) => describeVerification(verifyReceipt(receipt)),
  importReceipts,
}

export type Api = typeof api
