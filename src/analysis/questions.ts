import { groupBy, largestFirst, present } from '../core/collections'
import { type Address, type Asset, ZERO } from '../core/hex'
import { executedParts } from '../effects/effects'
import type { GrantEffect } from '../effects/types'
import type { TrialKind } from '../evidence/trials'
import { hasTrait } from '../protocols/registry'
import { allParts } from '../protocols/terms'
import { callOf } from './deeds'
import type { Observed } from './observed'
import type { Scene } from './scene'
import { isTrustedSpender } from './stakes/stakes'
import { roughWorth } from './worth'

// What no protocol module answers, and a trial may.

export interface OpenGrant extends GrantEffect {
  /** It is given by a signature, which the spender may want to be shown. */
  isSigned: boolean
  /** The contract that holds the right, if the token itself does not. */
  keeper?: Address
}

export interface OpenSwap {
  call: number
  sold: Asset
  bought: Asset
  paid: bigint
  got: bigint
}

/** The rights that go to a contract that nobody vouches for, the largest first. */
export function openGrants(scene: Observed): OpenGrant[] {
  const { effects, evidence, request, terms, chain } = scene
  if (evidence.subject.executed) return []
  const { body } = request
  // A witness binds the pull to an order, in a way that only the real signature would show.
  const isBound = body.kind === 'typedData' && 'witness' in body.message
  const keeper = allParts(terms.parts).find(({ target }) => hasTrait(chain.id, target, 'holdsAllowances'))?.target
  const open = effects.grants.filter(
    ({ kind, token, owner, spender, amount, left, isSession }) =>
      !isSession &&
      kind !== 'manager' &&
      kind !== 'credit' &&
      !(kind === 'pull' && isBound) &&
      token !== ZERO &&
      spender !== owner &&
      amount > 0n &&
      left !== 0n &&
      evidence.facts.code[spender] === 'contract' &&
      !isTrustedSpender(scene, spender, kind) &&
      !hasTrait(chain.id, spender, 'obeysAnyone'),
  )
  const ranked = largestFirst(open, ({ token, amount }) => roughWorth(scene, { asset: token, amount }))
  // Each spender's first right is tried before any spender's second.
  const bySpender = groupBy(ranked, ({ spender }) => spender)
  return largestFirst(ranked, (grant) => BigInt(bySpender.get(grant.spender)?.[0] === grant)).map((grant) => ({
    ...grant,
    isSigned: body.kind === 'typedData' && executedParts(request, terms).length === 0,
    keeper: grant.kind === 'permit2' || grant.kind === 'pull' ? keeper : undefined,
  }))
}

/** The swaps whose limits no module has read. */
export function openSwaps(scene: Scene): OpenSwap[] {
  if (scene.evidence.subject.executed || scene.effects.status !== 'success') return []
  return scene.deeds.flatMap((deed) => {
    const [paid, got] = [deed.pay[0], deed.get[0]]
    const isOpen = deed.operation === 'swap' && !deed.guaranteed && !paid?.nft && !got?.nft
    const call = isOpen ? callOf(scene, deed) : -1
    return call >= 0 && paid?.amount && got?.amount
      ? [{ call, sold: paid.asset, bought: got.asset, paid: paid.amount, got: got.amount }]
      : []
  })
}

/** The trials that the request needs, and that have not ended. Evidence of release 7f0a6e6 awaits none. */
export function dueTrials(scene: Scene): TrialKind[] {
  const { trials, gap } = scene.evidence
  if (!trials || gap) return []
  return present<TrialKind>([
    !trials.spender && openGrants(scene).length > 0 && 'spender',
    !trials.limit && openSwaps(scene).length > 0 && 'limit',
  ])
}
