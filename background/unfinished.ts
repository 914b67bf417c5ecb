import type { Subject } from '../src/evidence'
import { noFacts } from '../src/facts/types'
import { judgeOf } from '../src/judge'
import type { Policy } from '../src/policy'
import type { Receipt } from '../src/receipt/types'

/** The receipt of a request that was answered before its first verdict. The worker may not live to see that verdict. */
export function unfinishedReceipt(subject: Subject, policy: Policy): Receipt {
  const now = new Date()
  const gap = 'it was answered before the review had finished'
  const evidence = { subject, time: Math.floor(now.getTime() / 1000), facts: noFacts(), lists: {}, gap }
  return judgeOf(evidence, policy).judge({ createdAt: now.toISOString() })
}
