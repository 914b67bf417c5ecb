import { present } from '../core/collections'
import { LIMITS } from '../core/limits'
import { abs } from '../core/math'
import { say, timeSpan, type Words } from '../core/sentence'
import { deltaOf } from '../effects/net-changes'
import type { TrialKind } from '../evidence/trials'
import { allParts } from '../protocols/terms'
import { loanChanges } from './loans'
import type { Observed } from './observed'
import { dueTrials } from './questions'
import type { Scene } from './scene'

// What gathering set out to learn and did not. None of it may pass for fine.

export interface Unknown {
  /** For the line "Not checked". */
  what: string
  reason: Words
  /** The request cannot be cleared without it. */
  matters: boolean
}

export const TRIAL_QUESTIONS: Record<TrialKind, string> = {
  spender: 'whether someone else could take what you allow',
  limit: 'what the worst case of this swap is',
  smallerTrade: 'how far this trade moves the price',
  changedBlock: 'whether it acts the same in another block',
  sellBack: 'whether what you buy can be sold again',
  storage: 'what it writes down about the addresses that it names',
}

function staleness({ evidence: { behind, time }, terms }: Observed): Unknown | undefined {
  if (!behind) return undefined
  const age = timeSpan(BigInt(behind))
  const hasExpired = allParts(terms.parts).some(({ actions }) =>
    actions.some(({ deadline }) => deadline && deadline < time + behind),
  )
  return {
    what: say`anything since the stale node's latest block, ${age} ago`.text,
    reason: say`The node is stale: its latest block is ${age} old, and by this machine's clock the deadline has passed.`,
    matters: hasExpired,
  }
}

/** A major token always logs, and the coin's moves are all traced, so their balances must agree with their events. */
function hasSilentChange({ effects, evidence: { facts, subject }, account, names, request }: Observed): boolean {
  if (effects.status !== 'success' || subject.executed) return false
  const moved = new Set(effects.transfers.map(({ asset }) => asset))
  const isSilent = effects.netChanges.some(
    ({ account: holder, asset, delta }) =>
      holder === account && asset !== 'native' && names.list.at(asset)?.major && !moved.has(asset) && abs(delta) > 2n,
  )
  // The signer's coin is held against its balance as it is simulated. A smart account's is read, and pays no gas.
  const { before, after } =
    (account !== request.from && request.body.kind === 'transaction' && facts.balances.native) || {}
  const isPhantom =
    before !== undefined &&
    after !== undefined &&
    BigInt(after) - BigInt(before) < deltaOf(effects.netChanges, account, 'native')
  return isSilent || isPhantom
}

export function unknownsOf(scene: Scene): Unknown[] {
  const { evidence, trials, terms, effects } = scene
  const hasRun = effects.status === 'success'
  const cutTrials = (Object.keys(TRIAL_QUESTIONS) as TrialKind[]).map((kind) => {
    const [what, cause] = [TRIAL_QUESTIONS[kind], trials[kind]?.unknown]
    return (
      cause !== undefined && {
        what,
        reason: `Plainsign could not try ${what}: ${cause}.`,
        matters: hasRun || kind === 'spender',
      }
    )
  })
  const running = dueTrials(scene).map((kind) => ({
    what: TRIAL_QUESTIONS[kind],
    reason: `Plainsign is still trying ${TRIAL_QUESTIONS[kind]}.`,
    matters: true,
  }))
  return present<Unknown>([
    staleness(scene),
    ...cutTrials,
    ...running,
    loanChanges(scene).some(({ after }) => after === undefined) && {
      what: 'how near your loan is to liquidation',
      reason: 'The health of your loan could not be read.',
      matters: false,
    },
    hasSilentChange(scene) && {
      what: 'where your assets go',
      reason: "The node's events do not add up to its balances, so the simulation cannot be trusted.",
      matters: true,
    },
    evidence.isPartlyRead && {
      what: `more than ${LIMITS.readsOfAKind} tokens or accounts`,
      reason: `It involves more tokens or accounts than the limit of ${LIMITS.readsOfAKind}, so some were not read.`,
      matters: true,
    },
    evidence.simulation?.pendingUnknown && {
      what: 'your pending transactions',
      reason: 'Your pending transactions could not be read, and they may change what this call does.',
      matters: allParts(terms.parts).some(({ read }) => !read),
    },
    (evidence.subject.pageClaim?.length ?? 0) > LIMITS.labelCharacters && {
      what: 'the label that you pressed',
      reason: `The label that you pressed is past the limit of ${LIMITS.labelCharacters} characters, so what it promised is not known.`,
      matters: true,
    },
  ])
}
