// The history page reads receipts through this file, so it takes only types from the engine.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb'
import type {
  Address,
  Ending,
  Hex,
  Level,
  PermissionRecord,
  Receipt,
  SentTransaction,
  Store,
  Verification,
} from '../src/entries/worker'

/** What the history lists and searches, so that it need not load whole receipts. One of another version is made anew. */
export interface HistoryRow {
  version?: number
  id: string
  createdAt: string
  /** In milliseconds. The list shows and finds a mined transaction by this. */
  minedAt?: number
  site: string
  chain: string
  level: Level
  summary: string
  /** What moved, where that is not what was asked for. */
  instead?: string
  choice?: Receipt['choice']
  matched?: boolean
  ending?: Omit<Ending, 'title'>
  /** The intent was changed after a stop. */
  wasStopped?: boolean
  /** For an imported receipt: how verifying it ended. Of one that an earlier release imported, only the digest is checked. */
  imported?: Verification['result'] | 'intact'
  /** Its accounts, if the request went to a wallet. */
  accounts?: Address[]
  /** In lower case: the site, the summary, the tokens and the intent. */
  words: string
  /** Its addresses and hashes. */
  hex?: string
  /** What it may have left open. These hold bigints, so they are not sent to a page. */
  permissions?: PermissionRecord[]
}

/** A continued transaction or batch that has not been seen in a block yet. */
export interface Watched extends Omit<SentTransaction, 'hash'> {
  id: string
  chainId: number
  /** Absent for a batch that the wallet has not sent yet. */
  hash?: Hex
  /** For a batch that was mined as several transactions. */
  hashes: Hex[]
  nonce?: Hex
  /** The node did not have it at the last look. */
  isMissing?: boolean
}

interface Schema extends DBSchema {
  /** Settings and downloads. IndexedDB, unlike `storage.local`, is out of the content scripts' reach. */
  values: { key: string; value: unknown }
  receipts: { key: string; value: Receipt }
  rows: { key: string; value: HistoryRow }
  watched: { key: string; value: Watched }
}

let opened: Promise<IDBPDatabase<Schema>> | undefined
export function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>('plainsign', 1, {
    upgrade(created) {
      created.createObjectStore('values')
      created.createObjectStore('receipts')
      created.createObjectStore('rows', { keyPath: 'id' })
      created.createObjectStore('watched', { keyPath: 'id' })
    },
  })
  return opened
}

/** In one transaction, which is several times quicker than one by one. */
export async function getReceipts(ids: string[]): Promise<Receipt[]> {
  const { store } = (await database()).transaction('receipts')
  return (await Promise.all(ids.map((id) => store.get(id)))).filter((receipt) => receipt !== undefined)
}

/** Open pages hear on this channel that a receipt was stored, changed or deleted. */
export const HISTORY_CHANNEL = 'history'

export const values: Store = {
  get: async (key) => (await database()).get('values', key),
  set: async (key, value) => void (await (await database()).put('values', value, key)),
}

/** Outlives the worker but not the browser, and is hidden from content scripts. */
export const session = {
  get: async <T>(key: string) => (await chrome.storage.session.get(key))[key] as T | undefined,
  set: (key: string, value: unknown) => chrome.storage.session.set({ [key]: value }),
  remove: (key: string) => chrome.storage.session.remove(key),
  async withPrefix<T>(prefix: string): Promise<[string, T][]> {
    const all = Object.entries(await chrome.storage.session.get(null))
    return all.filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value as T])
  },
}
