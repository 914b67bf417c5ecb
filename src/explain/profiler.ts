import { groupBy, present, unique } from '../core/collections'
import { type Address, type Hex, selectorOf } from '../core/hex'
import { executedParts } from '../effects/effects'
import type { Transfer } from '../effects/types'
import { roleOfName } from '../knowledge/roles'
import { TOPICS } from '../knowledge/topics'
import { compoundV3 } from '../protocols/compound'
import { knownContract } from '../protocols/registry'
import { allParts } from '../protocols/terms'
import type { Operation, Part } from '../protocols/types'
import type { Observed } from '../scene'
import { logsOf } from '../simulate/call-tree'
import type { ActionType } from './action-types'
import { otherFlowClassifier } from './classify-others'
import { classifyOwn } from './classify-own'
import { type Clue, cluesOf, type Knowledge, type Naming, nameOf } from './clues'
import type { FlowRole, Hints } from './hints'
import { Shape } from './shape'

/** A question for the Investigator. */
export interface Ticket {
  contract: Address
  reason: 'unknown contract' | 'unknown function' | 'unknown event' | 'odd state change'
  /** The selectors and topics that were seen at this contract. */
  hashes: Hex[]
}

/** What the Profiler makes of one call. */
export interface CallProfile {
  part?: Part
  function?: Naming
  clues: Clue[]
  shape: Shape
}

export interface Profile {
  calls: CallProfile[]
  roles: Map<Transfer, FlowRole>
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

function selectorsOf({ request, terms }: Observed): (Hex | undefined)[] {
  const calls = request.body.kind === 'transaction' ? request.body.calls : (terms.parts[0]?.inner?.calls ?? [])
  return calls.map(({ to, data }) => to && selectorOf(data))
}

/** A smart account's inner calls are what matters. Several are told together if the terms give all their amounts. */
function innermost(part?: Part): Part | undefined {
  if (!part?.nested) return part
  if (part.nested.length === 1 && part.actions.length === 0) return innermost(part.nested[0])
  const parts = [...allParts(part.nested), part]
  const isStated = parts.every(({ read, actions }) => read && !actions.some(({ outline }) => outline))
  return { ...part, actions: isStated ? parts.flatMap(({ actions }) => actions) : [] }
}

function declaredOperation(part: Part | undefined, shape: Shape, clues: Clue[]): Operation | undefined {
  const moving = (part?.actions ?? []).filter(({ grant }) => !grant).map(({ operation }) => operation)
  if (part?.imitates || unique(moving).length !== 1) return undefined
  // Comet logs a transfer of its own token for a deposit or a withdrawal, and none for the part that is a loan.
  const movesBase = clues.some(
    ({ name, emitter }) => emitter === part?.target && (name === 'Supply' || name === 'Withdraw'),
  )
  const isLoan =
    part?.contract?.protocol === compoundV3 &&
    movesBase &&
    !shape.transfers.some(({ asset, amount }) => asset === part.target && amount > 0n)
  return isLoan ? (moving[0] === 'deposit' ? 'repay' : 'borrow') : moving[0]
}

function profileCall(scene: Observed, index: number, transfers: Transfer[], knowledge: Knowledge) {
  const { account, chain, request, terms, evidence, names } = scene
  const outer = executedParts(request, terms)[index]
  const isCaller = account === request.from || account === outer?.inner?.from || request.body.kind !== 'transaction'
  const part = account === outer?.inner?.from ? innermost(outer) : outer
  const inner = part?.target === outer?.target ? undefined : outer?.inner?.calls[0]
  const selector = inner ? selectorOf(inner.data) : selectorsOf(scene)[index]
  const named: Naming | undefined = part?.functionName
    ? { name: part.functionName, role: roleOfName(part.functionName), source: 'protocol module' }
    : selector && part?.target && nameOf(selector, part.target, knowledge)
  const outcome = evidence.simulation?.outcomes[index]
  const clues = outcome ? cluesOf(outcome, chain.wrappedCoin, knowledge) : []
  const shape = new Shape(transfers, account, chain.wrappedCoin)
  const declared = knowledge.bundled ? declaredOperation(part, shape, clues) : undefined
  const loggers = (outcome ? logsOf(outcome) : [])
    .filter(({ topics }) => topics[0] !== TOPICS.transfer)
    .map(({ address }) => address)
  const active = new Set([
    ...loggers,
    part?.target,
    ...transfers.filter(({ from, to }) => from !== account && to !== account).map(({ from }) => from),
  ])
  const kindOf = (address?: Address) =>
    knowledge.bundled ? knownContract(chain.id, address)?.protocol.kind : undefined
  const hints: Hints = {
    shape,
    clues,
    isCaller,
    declared: isCaller || declared === 'send' ? declared : undefined,
    functionRole: named?.role,
    target: part?.target,
    kind: kindOf(part?.target),
    kindOf,
    isActive: (address) => active.has(address) || evidence.facts.code[address] === 'contract',
    symbolOf: ({ asset }) => names.claimedSymbol(asset),
  }
  const own = classifyOwn(hints)
  const classifyOther = otherFlowClassifier(hints)
  const roles = transfers.map((transfer) => [transfer, own.get(transfer) ?? classifyOther(transfer)] as const)
  return { call: { part, function: named, clues, shape }, roles }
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

function ticketsOf(scene: Observed, knowledge: Knowledge): Ticket[] {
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
    const unnamed = hashes.find((hash) => !nameOf(hash, contract, { bundled: knowledge.bundled }))
    if (changed.includes(contract)) return [{ contract, reason: 'odd state change', hashes }]
    if (!knownContract(chain.id, contract) && !names.isListed(contract))
      return [{ contract, reason: 'unknown contract', hashes }]
    return unnamed ? [{ contract, reason: unnamed.length === 10 ? 'unknown function' : 'unknown event', hashes }] : []
  })
  return tickets.slice(0, MOST_TICKETS)
}

/** The fast first reading: a type for each transfer, phases, a hypothesis, and a ticket for each unknown. */
export function profile(scene: Observed, knowledge: Knowledge): Profile {
  const byCall = groupBy(scene.effects.transfers, ({ call }) => call)
  const count = Math.max(
    executedParts(scene.request, scene.terms).length,
    scene.evidence.simulation?.outcomes.length ?? 0,
  )
  const profiled = Array.from({ length: count }, (_, index) =>
    profileCall(scene, index, byCall.get(index) ?? [], knowledge),
  )
  const roles = new Map(profiled.flatMap((item) => item.roles))
  const operations = unique(
    present([...roles.values()].map(({ operation, basis }) => basis !== undefined && operation)),
  )
  return {
    calls: profiled.map(({ call }) => call),
    roles,
    segments: segmentsOf(roles),
    hypothesis: operations.length > 0 ? operations.join(', then ') : 'not known from the transfers',
    tickets: ticketsOf(scene, knowledge),
  }
}
