import {
  type Address,
  compareWithMined,
  DAY,
  type Hex,
  lower,
  orNothing,
  payeesOf,
  quantity,
  type Receipt,
  type Rpc,
  toBigInt,
} from '../src/entries/worker'
import { database, type Watched } from './database'
import { changeSettings, engine } from './engine'
import { amendReceipt, getReceipt } from './history'
import { openPopup } from './review-window'

export const WATCH_ALARM = 'mined'
const EAGER_POLL_MS = 3000
const EAGER_FOR_MS = 120_000

const allWatched = async () => (await database()).getAll('watched')

/** Continued transactions that may not be mined yet, to be run before a new one. */
export async function sentOn(chainId: number): Promise<Watched[]> {
  const all = (await orNothing(allWatched())) ?? []
  return all.filter((item) => item.chainId === chainId).sort((a, b) => a.sentAt - b.sentAt)
}

/** `hashes` comes by way of the page, so it is only a place to look. */
export async function watch(id: string, hashes: string): Promise<void> {
  const receipt = await getReceipt(id)
  const list = hashes
    .split(',')
    .filter((hash) => /^0x[0-9a-f]{64}$/i.test(hash))
    .map(lower)
  const [hash] = list
  if (receipt?.choice !== 'continued' || !hash) return
  const fields = (receipt.request.params as unknown[])[0]
  await (await database()).put('watched', {
    id,
    chainId: receipt.request.chainId,
    hash,
    hashes: list,
    fields,
    sentAt: Date.now(),
  })
  await chrome.alarms.create(WATCH_ALARM, { periodInMinutes: 0.5 })
  await checkWatched()
}

/** A sped-up or cancelled transaction has the same nonce and another hash. Its block is where the nonce moved on. */
async function replacementOf(rpc: Rpc, from: Address, nonce: bigint, since: bigint): Promise<Hex | undefined> {
  const isUsedBy = async (block: bigint) =>
    toBigInt(await rpc.call<Hex>('eth_getTransactionCount', from, quantity(block))) > nonce
  let [low, high] = [since, toBigInt(await rpc.call<Hex>('eth_blockNumber'))]
  if (!(await isUsedBy(high))) return undefined
  while (low < high) {
    const middle = (low + high) / 2n
    if (await isUsedBy(middle)) high = middle
    else low = middle + 1n
  }
  const block = await rpc.call<{ transactions: { from: string; nonce: Hex; hash: Hex }[] }>(
    'eth_getBlockByNumber',
    quantity(high),
    true,
  )
  return block.transactions.find((item) => lower(item.from) === from && toBigInt(item.nonce) === nonce)?.hash
}

async function minedHashes(item: Watched, receipt: Receipt, rpc: Rpc): Promise<Hex[] | undefined> {
  const found = await rpc.call<{ nonce: Hex; blockNumber: Hex | null } | null>('eth_getTransactionByHash', item.hash)
  if (found?.blockNumber) return item.hashes
  if (found && !item.seen) await (await database()).put('watched', { ...item, seen: true, nonce: found.nonce })
  const from = (item.fields as { from?: string }).from
  if (found || !item.nonce || !from) return undefined
  const replacement = await replacementOf(rpc, lower(from), toBigInt(item.nonce), toBigInt(receipt.simulation?.block))
  return replacement && [replacement]
}

/** Someone who was paid as forecast is remembered, so that a look-alike of their address stands out. */
async function learnContacts(receipt: Receipt): Promise<void> {
  const payees = payeesOf(receipt)
  if (receipt.verdict.decision !== 'ACCEPT' || payees.length === 0) return
  await changeSettings(({ contacts }) => {
    const fresh = payees.filter((address) => !contacts.some((contact) => contact.address === address))
    return {
      contacts: [
        ...contacts,
        ...fresh.map((address) => ({ name: 'an address you paid before', address, learned: true })),
      ],
    }
  })
}

async function check(item: Watched): Promise<void> {
  const { services, policy } = await engine()
  const [receipt, rpc, db] = [await getReceipt(item.id), services.rpcFor(item.chainId), await database()]
  if (!receipt || !rpc || Date.now() - item.sentAt > DAY) return db.delete('watched', item.id)
  const hashes = await minedHashes(item, receipt, rpc)
  const mined = hashes && (await compareWithMined(receipt, hashes, services, policy))
  if (!mined) return
  await amendReceipt(item.id, { mined })
  await db.delete('watched', item.id)
  if (mined.matched) await learnContacts(receipt)
  else if (receipt.effects.status !== 'unknown') await openPopup(`receipt/${item.id}`)
}

let checking: Promise<void> = Promise.resolve()
let timer: ReturnType<typeof setTimeout> | undefined

export function checkWatched(): Promise<void> {
  checking = checking
    .catch(() => {})
    .then(async () => {
      for (const item of await allWatched()) await orNothing(check(item))
      const left = await allWatched()
      clearTimeout(timer)
      if (left.length === 0) await chrome.alarms.clear(WATCH_ALARM)
      else if (left.some(({ sentAt }) => Date.now() - sentAt < EAGER_FOR_MS))
        timer = setTimeout(checkWatched, EAGER_POLL_MS)
    })
  return checking
}
