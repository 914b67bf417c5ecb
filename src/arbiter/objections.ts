import { legsPhrase } from '../analysis/phrases'
import { present } from '../core/collections'
import { duration } from '../core/format'
import { visible } from '../core/text'
import { type Check, type Context, fail, type Result } from './check'
import { deedPhrase, who } from './wording'

/** The request as named fields, in our own words. A model sees these, and may object only by naming one. */
export function fieldsOf(context: Context): Record<string, string> {
  const [deed] = context.deeds
  const grants = (context.pairings ?? [])
    .filter((pairing) => pairing.deed.grant)
    .map((pairing) => deedPhrase(context, pairing.deed))
  const least = deed?.get.find(({ limit }) => limit !== undefined)
  const fields = {
    action: deed?.operation,
    pays: deed && legsPhrase(context, deed.pay, 'pay'),
    receives: deed && legsPhrase(context, deed.get, 'get'),
    minimum: least && context.names.amount(least.asset, least.limit ?? 0n, 'down'),
    recipient: deed && who(context, deed.recipient ?? context.account),
    deadline:
      deed?.deadline && deed.deadline > context.evidence.time
        ? `in ${duration(deed.deadline - BigInt(context.evidence.time))}`
        : undefined,
    protocol: deed?.part?.contract?.protocol.name,
    approvals: grants.join('; '),
  }
  return Object.fromEntries(
    present(Object.entries(fields).map(([name, value]) => (value?.toString() ? [name, String(value)] : undefined))),
  )
}

const LEAST_QUOTE = 3

/** A model can turn a pass into a failure, never the reverse, and only by quoting words and a field that exist. */
export function withObjection(check: Check, result: Result, context: Context): Result {
  const { intent, evidence } = context
  if (!check.semantic || !intent || result.status === 'FAIL') return result
  const objection = evidence.model?.objections?.find((item) => item.check === check.id && item.intent === intent.text)
  if (!objection) return result
  const fields = fieldsOf(context)
  const { quote, field } = objection
  const isGrounded =
    quote.trim().length >= LEAST_QUOTE &&
    intent.text.toLowerCase().includes(quote.trim().toLowerCase()) &&
    Object.hasOwn(fields, field)
  return isGrounded
    ? fail`Your model objects: you wrote "${visible(quote.trim(), 80)}", and the request has ${field}: ${fields[field]}.`
    : result
}
