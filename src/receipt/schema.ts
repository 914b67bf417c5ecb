import * as z from 'zod/mini'
import { ACTION_TYPES } from '../analysis/action-types'

const address = z.string().check(z.regex(/^0x[0-9a-f]{40}$/))
const amount = z.string().check(z.regex(/^-?\d+$/))
const token = z.nullable(address)
const texts = z.array(z.string())
const object = z.looseObject

const effects = object({
  status: z.enum(['success', 'revert', 'unknown']),
  transfers: z.array(
    object({
      ref: z.string(),
      standard: z.enum(['native', 'erc20', 'erc721', 'erc1155']),
      token,
      tokenId: z.optional(amount),
      from: address,
      to: address,
      amount,
    }),
  ),
  netChanges: z.array(object({ account: address, token, delta: amount })),
  grants: z.array(object({ token, owner: address, spender: address, amount, unlimited: z.boolean() })),
  fee: z.optional(amount),
})

/** Typed parts of a sentence. Later releases may add kinds. */
const parts = z.optional(z.array(z.union([z.string(), object({ kind: z.string() })])))

const flow = object({
  ref: z.string(),
  actionType: z.enum(ACTION_TYPES),
  intent: z.string(),
  mechanism: z.string(),
  precondition: z.string(),
  result: z.string(),
  sources: texts,
})

const node = object({
  id: z.string(),
  family: z.enum(['intent', 'technical', 'legal', 'adversarial']),
  critical: z.boolean(),
  guess: z.optional(z.literal(true)),
  status: z.enum(['PASS', 'FAIL', 'SKIP']),
  reason: z.string(),
  notice: z.optional(z.string()),
  parts,
  modelAnswer: z.optional(z.enum(['fine', 'objection', 'ungrounded', 'unreliable'])),
})

const rows = z.array(object({ text: z.string(), parts }))
const labels = z.record(z.string(), z.string())

const rights = z.array(object({ text: z.string(), parts, unlisted: z.optional(z.array(address)) }))

const mined = object({
  hash: z.string(),
  matched: z.boolean(),
  difference: z.optional(z.string()),
  time: z.number(),
  effects,
  display: z.optional(
    object({ amounts: labels, fee: z.optional(z.string()), parties: z.optional(labels), rights: z.optional(rights) }),
  ),
  transactions: z.optional(
    z.array(
      object({
        hash: z.string(),
        time: z.number(),
        sender: z.optional(address),
        fee: z.optional(amount),
        hasFailed: z.optional(z.boolean()),
        refs: texts,
      }),
    ),
  ),
  tokens: z.optional(z.record(z.string(), object({ symbol: z.optional(z.string()), decimals: z.optional(z.int()) }))),
})

/** Version 1 of the receipt. Later releases may add fields, so none is forbidden. */
export const receiptSchema = object({
  version: z.literal(1),
  createdAt: z.iso.datetime(),
  request: object({ chainId: z.number(), origin: z.optional(z.string()), pageClaim: z.optional(z.string()) }),
  intent: z.optional(
    object({ text: z.string(), understood: z.optional(z.string()), problems: texts, value: z.optional(object({})) }),
  ),
  effects,
  stakes: z.optional(
    z.array(object({ kind: z.string(), text: z.string(), parts, ground: z.nullable(z.string()), reason: z.string() })),
  ),
  moreStakes: z.optional(z.number()),
  trials: z.optional(
    z.array(object({ kind: z.string(), question: z.string(), status: z.string(), text: z.string(), parts })),
  ),
  explanation: object({ summary: z.string(), sentences: z.optional(rows), flows: z.array(flow) }),
  verdict: object({
    decision: z.enum(['ACCEPT', 'REJECT']),
    level: z.enum(['clear', 'caution', 'unverified', 'risky', 'critical']),
    primaryNode: z.nullable(z.string()),
    headline: z.string(),
    nodes: z.array(node),
  }),
  display: object({
    chain: z.string(),
    account: address,
    leaves: rows,
    arrives: rows,
    rights,
    othersRights: z.optional(z.array(object({ owner: address, address, text: z.string() }))),
    unchecked: texts,
    intentExample: z.optional(z.string()),
    parties: labels,
    amounts: labels,
  }),
  versions: object({ graph: z.string(), engine: z.optional(z.string()), lists: labels, model: z.optional(z.string()) }),
  evidence: object({ subject: object({}), time: z.number(), facts: object({}), lists: object({}) }),
  policy: object({}),
  choice: z.optional(z.enum(['continued', 'rejected', 'abandoned'])),
  automatic: z.optional(z.literal(true)),
  earlierStop: z.optional(object({ intent: z.optional(z.string()), headline: z.string() })),
  outcome: z.optional(
    object({
      kind: z.string(),
      hashes: z.optional(texts),
      batch: z.optional(object({ status: z.number() })),
      errorCode: z.optional(z.number()),
      errorText: z.optional(z.string()),
    }),
  ),
  mined: z.optional(mined),
  orders: z.optional(z.array(object({ state: z.string(), filledBps: z.optional(z.int()) }))),
  digest: z.string().check(z.regex(/^sha256:[0-9a-f]{64}$/)),
})
