import type { Address } from './core/hex'
import { effectsOf } from './effects/effects'
import type { Effects } from './effects/types'
import type { Evidence, Subject } from './evidence'
import { type Deed, deedsOf } from './explain/deeds'
import { Names } from './explain/names'
import { type Profile, profile } from './explain/profiler'
import { type Chain, chainById } from './knowledge/chains'
import type { Policy } from './policy'
import { readTerms, type Terms } from './protocols/terms'
import { readRequest } from './request/read-request'
import type { Request } from './request/types'

/** What follows directly from the evidence. */
export interface Observed {
  evidence: Evidence
  policy: Policy
  chain: Chain
  request: Request
  terms: Terms
  /** Whose story is told: the signer, or a smart account that the signer drives. */
  account: Address
  effects: Effects
  names: Names
}

/** All that is known of a request apart from the intent, so that an edited intent repeats none of this work. */
export interface Scene extends Observed {
  profile: Profile
  deeds: Deed[]
}

export function requestOf(subject: Subject): Request {
  const { refusal, unavailable } = subject
  if (!refusal && !unavailable) return readRequest(subject)
  const cause = unavailable ? `The transaction could not be fetched: ${unavailable}.` : 'The input is malformed.'
  return {
    chainId: Number(subject.chainId) || 0,
    body: { kind: 'unreadable', cause },
    problems: refusal ? [refusal] : [],
    warnings: [],
  }
}

export function observe(evidence: Evidence, policy: Policy): Observed {
  const request = requestOf(evidence.subject)
  const terms = readTerms(request)
  const chain = chainById(request.chainId)
  const { account, ...effects } = effectsOf(request, terms, evidence)
  return {
    evidence,
    policy,
    chain,
    request,
    terms,
    account,
    effects,
    names: new Names(chain, account, evidence, policy),
  }
}

export function sceneOf(evidence: Evidence, policy: Policy): Scene {
  const observed = observe(evidence, policy)
  const profiled = profile(observed, { bundled: true, research: evidence.research })
  return { ...observed, profile: profiled, deeds: deedsOf(observed, profiled) }
}
