import { present } from '../core/collections'
import { causeOf } from '../core/text'
import { judgeOf } from '../judge'
import { canonicalJson, digestOf } from './digest'
import type { Receipt } from './types'

export interface Verification {
  verified: boolean
  differences: string[]
}

export const WHAT_IT_PROVES =
  'Verifying tests whether a receipt agrees with its own digest and evidence. A digest is not a signature: it does not show who made the receipt, or that the evidence is true.'

function rejudged(receipt: Receipt): string[] {
  const again = judgeOf(receipt.evidence, receipt.policy).judge({
    intent: receipt.intent?.text,
    createdAt: receipt.createdAt,
  })
  const differs = (pick: (side: Receipt) => unknown) => canonicalJson(pick(receipt)) !== canonicalJson(pick(again))
  const grantsOf = ({ effects }: Receipt) =>
    effects.grants.map(({ token, owner, spender, amount, unlimited }) => [token, owner, spender, amount, unlimited])
  return present([
    differs(({ request }) => request) && 'The request is not the one in the evidence.',
    differs(({ effects }) => [effects.status, effects.transfers, effects.netChanges]) &&
      'The transfers do not follow from the evidence.',
    differs(grantsOf) && 'The grants do not follow from the evidence.',
    ...receipt.verdict.nodes.map(({ id, status }) => {
      const now = again.verdict.nodes.find((node) => node.id === id)?.status
      return now !== status && `${id} is recorded as ${status}, but now gives ${now ?? 'no result'}.`
    }),
    differs(({ verdict }) => [verdict.decision, verdict.level, verdict.primaryNode]) &&
      `The verdict is recorded as ${receipt.verdict.level}, but now gives ${again.verdict.level}.`,
  ])
}

/** Checks the digest, then runs the rule checks again from the stored evidence. It needs no network. */
export function verifyReceipt(receipt: Receipt): Verification {
  const differences =
    digestOf(receipt) === receipt.digest
      ? []
      : ['The digest does not match: the receipt was changed after it was made.']
  try {
    differences.push(...rejudged(receipt))
  } catch (error) {
    differences.push(`The evidence could not be judged again: ${causeOf(error)}`)
  }
  return { verified: differences.length === 0, differences }
}
