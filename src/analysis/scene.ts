import type { Evidence } from '../evidence/evidence'
import type { Policy } from '../evidence/policy'
import { type Classified, classify } from './calls'
import { type Deed, deedsOf } from './deeds'
import { type Observed, observe } from './observed'

/** All that is known of a request apart from the intent, so that an edited intent repeats none of this work. */
export interface Scene extends Observed, Classified {
  deeds: Deed[]
}

export function sceneOf(evidence: Evidence, policy: Policy): Scene {
  const observed = observe(evidence, policy)
  const classified = classify(observed, { bundled: true, research: evidence.research })
  return { ...observed, ...classified, deeds: deedsOf(observed, classified) }
}
