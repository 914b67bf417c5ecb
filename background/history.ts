import { type Address, digestOf, type Receipt, sealed, unique } from '../src/entries/worker'
import { database, HISTORY_CHANNEL, type HistoryRow, session } from './database'
import { engine } from './engine'
import { ROW_VERSION, rowOf } from './history-row'
import { searchFor } from './search'

export interface HistoryQuery {
  text?: string
  level?: string
  limit: number
}

const RENEWED_AT_ONCE = 200

/** Rows of an earlier release are made again from their receipts, which stay as they are. */
async function renewed(old: HistoryRow[]): Promise<HistoryRow[]> {
  const transaction = (await database()).transaction(['receipts', 'rows'], 'readwrite')
  const made = await Promise.all(
    old.map(async (row) => {
      const receipt = await transaction.objectStore('receipts').get(row.id)
      if (!receipt) return row
      // Imports were stored under their digest.
      const check = () => (digestOf(receipt) === receipt.digest ? 'intact' : 'notVerified')
      return rowOf(row.id, receipt, row.imported ?? (row.id.startsWith('sha256:') ? check() : undefined))
    }),
  )
  // On a full disk they are made again the next time.
  await Promise.allSettled([...made.map((row) => transaction.objectStore('rows').put(row)), transaction.done])
  return made
}

async function loadRows(): Promise<Map<string, HistoryRow>> {
  const all = await (await database()).getAll('rows')
  const old = all.filter(({ version }) => version !== ROW_VERSION)
  for (let at = 0; at < old.length; at += RENEWED_AT_ONCE)
    all.push(...(await renewed(old.slice(at, at + RENEWED_AT_ONCE))))
  return new Map(all.map((row) => [row.id, row]))
}

/** All rows, read once: ten thousand of them are searched in memory in a few milliseconds. */
let loaded: Promise<Map<string, HistoryRow>> | undefined
export function rows(): Promise<Map<string, HistoryRow>> {
  loaded ??= loadRows()
  return loaded
}

function announce(): void {
  const channel = new BroadcastChannel(HISTORY_CHANNEL)
  channel.postMessage('changed')
  channel.close()
}

export type Stored = [id: string, receipt: Receipt, imported?: HistoryRow['imported']]

export async function putReceipts(entries: Stored[]): Promise<void> {
  const made = entries.map((entry) => rowOf(...entry))
  const transaction = (await database()).transaction(['receipts', 'rows'], 'readwrite')
  await Promise.all([
    ...entries.map(([id, receipt]) => transaction.objectStore('receipts').put(receipt, id)),
    ...made.map((row) => transaction.objectStore('rows').put(row)),
    transaction.done,
  ])
  // Not awaited: a review must not wait for ten thousand rows to load.
  void loaded?.then((known) => made.map((row) => known.set(row.id, row)))
  if (made.length > 0) announce()
}

/** Receipts that did not fit on the disk wait in memory, and the history page says so. */
async function saveWaiting(): Promise<number> {
  const waiting = await session.withPrefix<Receipt | 'lost'>('unsaved:')
  if (waiting.length === 0) return 0
  const kept = waiting.filter((entry): entry is [string, Receipt] => entry[1] !== 'lost')
  try {
    await putReceipts(kept)
    await Promise.all(kept.map(([id]) => session.remove(`unsaved:${id}`)))
    return waiting.length - kept.length
  } catch {
    return waiting.length
  }
}

/** Open requests and their window are kept in the same memory, and must always fit. */
async function hasRoomFor(receipt: Receipt): Promise<boolean> {
  const { session: memory } = chrome.storage
  return (await memory.getBytesInUse(null)) + 2 * JSON.stringify(receipt).length < 0.8 * memory.QUOTA_BYTES
}

/** Never throws: a full disk must not keep a request from its answer. */
export async function saveReceipt(id: string, receipt: Receipt): Promise<void> {
  const key = `unsaved:${id}`
  try {
    await putReceipts([[id, receipt]])
    await session.remove(key)
  } catch {
    await hasRoomFor(receipt)
      .then((fits) => session.set(key, fits ? receipt : 'lost'))
      .catch(() => session.set(key, 'lost'))
      .catch(() => {})
  }
}

export async function getReceipt(id: string): Promise<Receipt | undefined> {
  const waiting = await session.get<Receipt | 'lost'>(`unsaved:${id}`)
  return typeof waiting === 'object' ? waiting : (await database()).get('receipts', id)
}

export async function amendReceipt(
  id: string,
  addition: Pick<Receipt, 'choice' | 'outcome' | 'mined' | 'orders'>,
): Promise<void> {
  const receipt = await getReceipt(id)
  if (receipt) await saveReceipt(id, sealed({ ...receipt, ...addition }))
}

export async function searchHistory({ text = '', level, limit }: HistoryQuery) {
  const unsaved = await saveWaiting()
  const matches = searchFor(text, (await engine()).settings.contacts)
  const found = [...(await rows()).values()].filter((row) => (!level || row.level === level) && matches(row))
  found.sort((a, b) => (a.createdAt < b.createdAt ? 1 : -1))
  return {
    rows: found.slice(0, limit).map(({ permissions: _, ...row }): HistoryRow => row),
    total: found.length,
    unsaved,
  }
}

async function accountsOf(areImported: boolean): Promise<Address[]> {
  const some = [...(await rows()).values()].filter(({ imported }) => Boolean(imported) === areImported)
  return unique(some.flatMap(({ accounts = [] }) => accounts))
}

/** The accounts that the user has passed a request on for. */
export const ownAccounts = (): Promise<Address[]> => accountsOf(false)
/** These may be the user's from another browser, or a friend's. */
export const importedAccounts = (): Promise<Address[]> => accountsOf(true)

export async function deleteReceipt(id: string): Promise<void> {
  const transaction = (await database()).transaction(['receipts', 'rows'], 'readwrite')
  await Promise.all([
    transaction.objectStore('receipts').delete(id),
    transaction.objectStore('rows').delete(id),
    transaction.done,
  ])
  ;(await loaded)?.delete(id)
  announce()
}
