import type { ActionType } from '../analysis/action-types'
import { type Classified, selectorsOf } from '../analysis/calls'
import { nameOf } from '../analysis/clues'
import type { FlowRole } from '../analysis/hints'
import type { Observed } from '../analysis/observed'
import type { Scene } from '../analysis/scene'
import { groupBy, present, unique } from '../core/collections'
import type { Address, Hex } from '../core/hex'
import { executedParts } from '../effects/effects'
import type { Transfer } from '../effects/types'
import { logsOf } from '../evidence/execution'
import { TOPICS } from '../knowledge/topics'
import { knownContract } from '../protocols/registry'

/** A question for the Investigator. */
export interface Ticket {
  contract: Address
  reason: 'unknown contract' | 'unknown function' | 'unknown event' | 'odd state change'
  /** The selectors and topics that were seen at this contract. */
  hashes: Hex[]
}

export interface Profile extends Classified {
  segments: { range: string; label: string }[]
  hypothesis: string
  tickets: Ticket[]
}

const MOST_TICKETS = 12

const PHASES: Record<ActionType, string> = {
  swap_in: 'trade',
  swap_out: 'trade',
  deposit: 'deposit',
  issue: 'deposit',
  mint: 'issuance',
  burn: 'redemption',
  redeem: 'redemption',
  withdraw: 'redemption',
  borrow: 'loan',
  repay: 'loan',
  fee: 'fees',
  reward: 'rewards',
  route: 'routing',
  direct_transfer: 'payment',
}

function segmentsOf(roles: Map<Transfer, FlowRole>): Profile['segments'] {
  const runs: { first: string; last: string; label: string }[] = []
  for (const [{ ref }, { type }] of roles) {
    const run = runs.at(-1)
    if (run && (run.label === PHASES[type] || type === 'route')) run.last = ref
    else runs.push({ first: ref, last: ref, label: PHASES[type] })
  }
  return runs.map(({ first, last, label }) => ({ range: first === last ? first : `${first}-${last}`, label }))
}

export function ticketsOf(scene: Observed): Ticket[] {
  const { chain, evidence, effects, terms, request, names } = scene
  const outcomes = evidence.simulation?.outcomes ?? []
  const selectors = selectorsOf(scene)
  const seen: [Address | undefined, Hex | undefined][] = [
    ...executedParts(request, terms).map(({ target }, index): [Address | undefined, Hex | undefined] => [
      target,
      selectors[index],
    ]),
    ...[
      ...terms.parts.map(({ target }) => target),
      ...effects.grants.map(({ spender }) => spender),
      ...effects.controls.map(({ to }) => to),
    ].map((contract): [Address | undefined, undefined] => [contract, undefined]),
    ...outcomes
      .flatMap(logsOf)
      .filter(({ topics }) => topics[0] !== TOPICS.transfer && topics[0] !== TOPICS.approval)
      .map(({ address, topics }): [Address, Hex | undefined] => [address, topics[0]]),
    ...outcomes.flatMap(({ frames = [] }) =>
      frames
        .filter(({ type }) => type === 'CALL')
        .map(({ to, selector }): [Address, Hex | undefined] => [to, selector]),
    ),
  ]
  const changed = effects.controls.flatMap(({ contract, to }) => [contract, to])
  const tickets = [...groupBy(seen, ([contract]) => contract)].flatMap(([contract, uses]): Ticket[] => {
    const code = contract && evidence.facts.code[contract]
    // A personal account's address never goes to a look-up service.
    if (!contract || contract === scene.account || contract === request.from || code === 'none' || code === 'delegated')
      return []
    const hashes = unique(present(uses.map(([, hash]) => hash)))
    if (hashes.length === 0 && !code) return []
    const unnamed = hashes.find((hash) => !nameOf(hash, contract, { bundled: true }))
    if (changed.includes(contract)) return [{ contract, reason: 'odd state change', hashes }]
    if (!knownContract(chain.id, contract) && !names.isListed(contract))
      return [{ contract, reason: 'unknown contract', hashes }]
    return unnamed ? [{ contract, reason: unnamed.length === 10 ? 'unknown function' : 'unknown event', hashes }] : []
  })
  return tickets.slice(0, MOST_TICKETS)
}

/** The fast first reading: a type for each transfer, phases, a hypothesis, and a ticket for each unknown. */
export function profile(scene: Scene): Profile {
  const { calls, roles } = scene
  const operations = unique(
    present([...roles.values()].map(({ operation, basis }) => basis !== undefined && operation)),
  )
  return {
    calls,
    roles,
    segments: segmentsOf(roles),
    hypothesis: operations.length > 0 ? operations.join(', then ') : 'not known from the transfers',
    tickets: ticketsOf(scene),
  }
}
