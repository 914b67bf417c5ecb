// What the user can do about a verdict, short of rejecting the request.

import type { Scene } from '../analysis/scene'
import { arbitrate, contextOf } from '../arbiter/arbiter'
import { graphFor } from '../arbiter/controller'
import { leadOf, type NodeResult } from '../arbiter/verdict'
import { encodeCall } from '../core/abi'
import { unique } from '../core/collections'
import { exactAmount } from '../core/format'
import { type Address, MAX_UINT256 } from '../core/hex'
import { readTypedAmount } from '../core/typed-fields'
import { describeIntent } from '../intent/describe'
import type { Receipt } from '../receipt/types'
import { methodKind } from '../request/methods'
import { intentOf } from './judge'
import { restate } from './restate'
import type { Review } from './review'

const stopsOf = ({ verdict }: Receipt) => verdict.nodes.filter(({ status, critical }) => status === 'FAIL' && critical)

const isMatterOfIntent = ({ id, family }: NodeResult) =>
  (family === 'intent' && id !== 'page_claim') || id === 'mev_risky_parameters'

export interface Restatement {
  /** The intent that "I meant this" would state. */
  text: string
  understood?: string
  /** What fails besides the headline. One press would accept it all, so it must all be seen. */
  others: string[]
}

/** The graph ends a branch at its first stop, so each check of the intent is run here for itself. */
function mismatchesOf(scene: Scene, { intent }: Receipt): string[] {
  const context = contextOf(scene, intentOf(scene, intent?.text))
  return graphFor(scene)
    .nodes.filter(({ check }) => check.family === 'intent')
    .map(({ check }) => check.run(context))
    .flatMap(({ status, reason }) => (status === 'FAIL' ? reason.text : []))
}

/** Only a mismatch with the intent, or wide slippage, can be answered by saying what one meant. */
export function restatement({ receipt, scene }: Pick<Review, 'receipt' | 'scene'>): Restatement | undefined {
  const stops = receipt ? stopsOf(receipt) : []
  if (!scene || !receipt || stops.length === 0 || !stops.every(isMatterOfIntent)) return undefined
  // A stated slippage overrides the standing limit, so it is stated only where nothing less will do.
  for (const text of unique([restate(scene, false), restate(scene, true)])) {
    const intent = intentOf(scene, text)
    const failures = arbitrate(scene, intent).verdict.nodes.filter(({ status }) => status === 'FAIL')
    if (!intent || failures.some(({ critical, id }) => critical || id === 'evidence_complete')) continue
    const { nodes } = receipt.verdict
    const reasons = [...nodes.filter(({ status }) => status === 'FAIL'), ...failures].map(({ reason }) => reason)
    const others = unique([...mismatchesOf(scene, receipt), ...reasons]).filter(
      (reason) => reason !== leadOf(nodes)?.reason,
    )
    return { text, understood: describeIntent(intent, scene.chain.coin.symbol), others }
  }
  return undefined
}

/** An unlimited approval, with all that is needed to ask for it again with a cap. */
export interface Cappable {
  spender: Address
  decimals: number
  /** Absent for a token with no name that is fit to say. */
  symbol?: string
}

/** A cap does not make a thief's approval safe, so none is offered where more than the intent stops the request. */
export function cappableOf({ scene, receipt }: Review): Cappable | undefined {
  if (!scene || !receipt || stopsOf(receipt).some((node) => !isMatterOfIntent(node))) return undefined
  const { request, terms, effects, names, evidence } = scene
  const [grant] = effects.grants
  const isPlain =
    request.body.kind === 'transaction' &&
    methodKind(String(evidence.subject.method)) === 'transaction' &&
    terms.parts.length === 1 &&
    terms.parts[0]?.functionName === 'approve'
  if (!isPlain || grant?.kind !== 'allowance' || !grant.unlimited) return undefined
  const decimals = names.decimals(grant.token)
  return decimals === undefined ? undefined : { spender: grant.spender, decimals, symbol: names.symbol(grant.token) }
}

/** The same approval, for `typed` tokens only, and that amount in figures. */
export function capped(params: unknown, { spender, decimals, symbol = 'tokens' }: Cappable, typed: string) {
  const amount = readTypedAmount(typed, { decimals, units: [symbol, symbol.replace(/^\w+ /, '')], example: '250' })
  if (amount === 0n) throw new Error('A cap of 0 would allow nothing. Type more, or reject the request.')
  if (amount >= MAX_UINT256) throw new Error('This is more than a token can count.')
  const [{ input: _, ...fields }] = params as [Record<string, unknown>]
  const data = encodeCall('approve(address,uint256)', spender, amount)
  return { params: [{ ...fields, data }], amount: exactAmount(amount, decimals) }
}
