import { arbitrate } from '../src/arbiter/arbiter'
import { encodeCall } from '../src/core/abi'
import { readNumber, scaled } from '../src/intent/decimal'
import { restate } from '../src/intent/restate'
import { intentOf } from '../src/judge'
import type { Receipt } from '../src/receipt/types'
import type { Review } from '../src/review'
import type { Scene } from '../src/scene'

/** The review that the window shows. */
export interface ReviewView {
  id: string
  origin: string
  /** The tab's own origin, if the request comes from a frame of another. */
  topOrigin?: string
  /** How many more are waiting. */
  waiting: number
  receipt?: Receipt
  settled: boolean
  /** It reached the wallet already. */
  escaped: boolean
  /** The forecast got worse while the window was open. */
  warning?: string
  strict: boolean
  /** The intent that "I meant this" would state. */
  restated?: string
  /** The symbol of an unlimited approval that can be capped. */
  cappable?: string
  /** The chain, if no node answered for it. */
  needsRpc?: number
}

/** Only a mismatch with the intent, or wide slippage, can be answered by saying what one meant. */
export function restatement({ receipt, scene }: Review): string | undefined {
  const failures = receipt?.verdict.nodes.filter(({ status, critical }) => status === 'FAIL' && critical) ?? []
  const isMatter = failures.every(
    ({ id, family }) => (family === 'intent' && id !== 'page_claim') || id === 'mev_risky_parameters',
  )
  if (!scene || failures.length === 0 || !isMatter) return undefined
  const text = restate(scene)
  const { nodes } = arbitrate(scene, intentOf(scene, text)).verdict
  return text &&
    !nodes.some(({ status, critical, id }) => status === 'FAIL' && (critical || id === 'evidence_complete'))
    ? text
    : undefined
}

export function cappableGrant({ request, terms, effects, names }: Scene) {
  const [grant] = effects.grants
  const isPlain =
    request.body.kind === 'transaction' && terms.parts.length === 1 && terms.parts[0]?.functionName === 'approve'
  return isPlain && grant?.kind === 'allowance' && grant.unlimited && names.decimals(grant.token) !== undefined
    ? grant
    : undefined
}

/** The same approval, for `typed` tokens only. */
export function cappedParams(scene: Scene, typed: string): unknown[] {
  const grant = cappableGrant(scene)
  const [fields] = scene.evidence.subject.params as Record<string, unknown>[]
  const value = /^[\d.,' ]*\d$/.test(typed.trim()) ? readNumber(typed.trim()) : undefined
  if (!grant || !fields || fields.calls) throw new Error('This approval cannot be changed here.')
  if (typeof value !== 'object') throw new Error('Type an amount, such as 250.')
  const { input: _, ...rest } = fields
  return [
    {
      ...rest,
      data: encodeCall(
        'approve(address,uint256)',
        grant.spender,
        scaled(value, scene.names.decimals(grant.token) ?? 0),
      ),
    },
  ]
}
