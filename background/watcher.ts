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
  type SentTransaction,
  toBigInt,
} from '../src/entries/worker'
import { database, type Watched } from './database'
import { changeSettings, engine } from './engine'
import { amendReceipt, getReceipt, rows } from './history'
import { openPopup } from './review-window'
import { noteProgress } from './standing-intents'

export const WATCH_ALARM = 'mined'
const EAGER_POLL_MS = 3000
const EAGER_FOR_MS = 120_000

/** A private relay hides a transaction from the node until it is mined. */
const UNSEEN_FOR_MS = 600_000

const allWatched = async () => (await database()).getAll('watched')

/** Continued transactions that may not be mined yet, to be run before a new one. */
export async function sentOn(chainId: number): Promise<SentTransaction[]> {
  const all = (await orNothing(allWatched())) ?? []
  return all
    .flatMap(({ hash, ...item }) => (hash && item.chainId === chainId ? [{ ...item, hash }] : []))
    .sort((a, b) => a.sentAt - b.sentAt)
}

export async function watch(id: string, { request }: Receipt, hashes: Hex[]): Promise<void> {
  const fields = (request.params as unknown[])[0]
  const item = { id, chainId: request.chainId, hash: hashes[0], hashes, fields, sentAt: Date.now() }
  await (await database()).put('watched', item)
  await chrome.alarms.create(WATCH_ALARM, { periodInMinutes: 0.5 })
  void checkWatched()
}

export const unwatch = async (id: string): Promise<void> => (await database()).delete('watched', id)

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

/** The hashes that it was mined under or, if there are none yet, where it stands. */
async function lookFor(item: Watched, receipt: Receipt, rpc: Rpc): Promise<Hex[] | 'pending' | 'dropped'> {
  const found = await rpc.call<{ nonce: Hex; blockNumber: Hex | null } | null>('eth_getTransactionByHash', item.hash)
  if (found?.blockNumber) return item.hashes
  const { from } = item.fields as { from?: string }
  const since = toBigInt(receipt.simulation?.block)
  const replacement =
    !found && item.nonce && from && (await replacementOf(rpc, lower(from), toBigInt(item.nonce), since))
  if (replacement) return [replacement]
  const seen = found ? { seen: true, nonce: found.nonce } : {}
  await (await database()).put('watched', { ...item, ...seen, isMissing: !found })
  // Behind one URL there may be several nodes, so one miss shows little.
  const isGone = item.seen ? item.isMissing : Date.now() - item.sentAt > UNSEEN_FOR_MS
  return !found && isGone ? 'dropped' : 'pending'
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

/** The user did not cause these, or may not have, so the receipt opens by itself. */
const SURPRISES = ['different', 'replaced', 'reverted']

/** A payment that is tried again gets the same nonce, and so two requests can end as one transaction. */
const isAskedAgain = async ({ createdAt }: Receipt, hash: Hex): Promise<boolean> =>
  [...(await rows()).values()].some((row) => row.createdAt > createdAt && !row.imported && row.hex?.includes(hash))

async function follow(item: Watched, receipt: Receipt): Promise<boolean> {
  const { services, policy } = await engine()
  const rpc = services.rpcFor(item.chainId)
  const found = rpc && item.hash && (await lookFor(item, receipt, rpc))
  // A dropped transaction can be sent again, so it is still watched.
  if (typeof found === 'string' && found !== receipt.outcome?.kind)
    await amendReceipt(item.id, { outcome: { ...receipt.outcome, kind: found } })
  // Release 7f0a6e6 kept the wallet's hashes only here.
  const sent = { ...receipt, outcome: { kind: 'pending' as const, hashes: item.hashes, ...receipt.outcome } }
  const result = Array.isArray(found) && (await compareWithMined(sent, found, services, policy))
  if (!result) return false
  const isResent = result.mined.matched && (await isAskedAgain(receipt, result.mined.hash))
  if (['reverted', 'cancelled'].includes(result.outcome.kind)) await noteProgress(receipt, 'failed')
  await amendReceipt(item.id, isResent ? { outcome: { ...sent.outcome, kind: 'resent' } } : result)
  await unwatch(item.id)
  if (result.mined.matched && result.outcome.kind !== 'reverted') await learnContacts(receipt)
  else if (SURPRISES.includes(result.outcome.kind) && receipt.effects.status !== 'unknown')
    await openPopup(`receipt/${item.id}`)
  return true
}

/** Even one that is past its day gets a last look, since the browser may have been closed all that time. */
async function check(item: Watched): Promise<void> {
  const receipt = await getReceipt(item.id)
  if (!receipt) return unwatch(item.id)
  if ((await orNothing(follow(item, receipt))) || Date.now() - item.sentAt < DAY) return
  const { outcome } = (await getReceipt(item.id)) ?? {}
  if (outcome?.kind !== 'dropped') await amendReceipt(item.id, { outcome: { ...outcome, kind: 'unknown' } })
  await unwatch(item.id)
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
      else if (left.some(({ hash, sentAt }) => hash && Date.now() - sentAt < EAGER_FOR_MS))
        timer = setTimeout(checkWatched, EAGER_POLL_MS)
    })
  return checking
}
