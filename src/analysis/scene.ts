import type { Evidence } from '../evidence/evidence'
import type { Policy } from '../evidence/policy'
import { type Classified, classify } from './calls'
import { type Deed, deedsOf } from './deeds'
import { type Observed, observe } from './observed'
import { namedStakes } from './stakes/named'
import { outlaysOf } from './stakes/outlays'
import type { NamedStake, Outlay } from './stakes/types'

/** All that is known of a request apart from the intent, so that an edited intent repeats none of this work. */
export interface Scene extends Observed, Classified {
  deeds: Deed[]
  outlays: Outlay[]
  strangers: NamedStake[]
}

export function sceneOf(evidence: Evidence, policy: Policy): Scene {
  const observed = observe(evidence, policy)
  const classified = classify(observed, { bundled: true, research: evidence.research })
  return {
    ...observed,
    ...classified,
    deeds: deedsOf(observed, classified),
    outlays: outlaysOf(observed),
    strangers: namedStakes(observed),
  }
}
