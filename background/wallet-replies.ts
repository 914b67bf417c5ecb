// What the wallet answered to a continued request. It comes by way of the page, so a hash is only a place to look.
import * as z from 'zod/mini'
import {
  attempt,
  causeOf,
  type Hex,
  isFollowed,
  lower,
  type RequestOutcome,
  recordsOf,
  unique,
} from '../src/entries/worker'
import { amendReceipt, getReceipt } from './history'
import { ORDERS_ALARM } from './orders'
import { noteProgress } from './standing-intents'
import { unwatch, watch } from './watcher'

const hex = z.pipe(z.string().check(z.regex(/^0x[0-9a-f]*$/i)), z.transform(lower))
const hash = z.pipe(z.string().check(z.regex(/^0x[0-9a-f]{64}$/i)), z.transform(lower))
const logs = z.array(z.object({ address: hex, topics: z.array(hex), data: hex })).check(z.maxLength(2000))
/** Before EIP-5792 was final, the statuses were words. */
const OLD_STATUSES: Record<string, number> = { PENDING: 100, CONFIRMED: 200 }

const replySchema = z.object({
  error: z.optional(z.catch(z.number(), 0)),
  message: z.catch(z.optional(z.string()), undefined),
  hash: z.catch(z.optional(hash), undefined),
  signed: z.optional(z.boolean()),
  batch: z.optional(
    z.object({
      status: z.union([z.number(), z.string()]),
      receipts: z.nullish(
        z
          .array(z.object({ transactionHash: hash, logs: z.catch(z.optional(logs), undefined) }))
          .check(z.maxLength(100)),
      ),
    }),
  ),
})

/** A wallet may quote its node's URL, with the key in it, and receipts get shared. */
const withoutUrls = (message: string) => causeOf(message.slice(0, 2000).replace(/\w+:\/\/\S+/g, '(a URL)'))

function outcomeOf({ error, message, hash: sent, signed, batch }: z.infer<typeof replySchema>): RequestOutcome {
  if (error !== undefined) return { kind: 'refused', errorCode: error, errorText: message && withoutUrls(message) }
  if (!batch) return sent ? { kind: 'pending', hashes: [sent] } : { kind: signed ? 'signed' : 'unknown' }
  const status = OLD_STATUSES[batch.status] ?? Number(batch.status)
  const receipts = batch.receipts ?? []
  if (status < 200) return { kind: 'pending', batch: { status } }
  if (receipts.length === 0)
    return {
      kind: ({ 4: 'dropped', 5: 'reverted' } as const)[Math.floor(status / 100)] ?? 'unknown',
      batch: { status },
    }
  const own: Record<Hex, z.infer<typeof logs>> = {}
  for (const item of receipts)
    if (item.logs) own[item.transactionHash] = [...(own[item.transactionHash] ?? []), ...item.logs]
  return { kind: 'pending', hashes: unique(receipts.map((item) => item.transactionHash)), batch: { status, logs: own } }
}

async function record(id: string, json: string): Promise<void> {
  const [receipt, reply] = [await getReceipt(id), replySchema.safeParse(attempt(() => JSON.parse(json))).data]
  const isOpen = !receipt?.outcome || (receipt.outcome.batch && !receipt.outcome.hashes)
  if (receipt?.choice !== 'continued' || !isOpen) return
  const outcome = reply ? outcomeOf(reply) : { kind: 'unknown' as const }
  if (!receipt.outcome) await noteProgress(receipt, outcome.kind === 'refused' ? 'refused' : 'taken')
  await amendReceipt(id, { outcome })
  await (outcome.kind === 'pending' ? watch(id, receipt, outcome.hashes ?? []) : unwatch(id))
  if (recordsOf({ ...receipt, outcome }, id).some(isFollowed))
    await chrome.alarms.create(ORDERS_ALARM, { delayInMinutes: 0.5 })
}

let recording = Promise.resolve()

/** Replies are taken in turn, since a batch gives several. */
export function recordReply(id: string, json: string): Promise<void> {
  recording = recording.then(() => record(id, json)).catch(() => {})
  return recording
}
