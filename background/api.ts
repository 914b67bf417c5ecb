import * as z from 'zod/mini'
import { ask, describeVerification, type Receipt, sampleReceipt, verifyReceipt } from '../src/entries/worker'
import { guardingIn, refreshBadges } from './badge'
import { database } from './database'
import { decisions } from './decisions'
import { changeSettings, engine, modelOf } from './engine'
import { deleteReceipt, getReceipt, searchHistory } from './history'
import { importReceipts } from './import'
import { lookUp } from './look-up'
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
  lookUp,
  history: searchHistory,
  receipt: getReceipt,
  importCheck: async (id: string) => (await (await database()).get('rows', id))?.imported,
  deleteReceipt,
  sampleReceipt: async () => sampleReceipt(new Date()),
  verify: async (receipt: Receipt) => describeVerification(verifyReceipt(receipt)),
  importReceipts,
}

export type Api = typeof api
