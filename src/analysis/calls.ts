import { groupBy, unique } from '../core/collections'
import { type Address, type Hex, selectorOf } from '../core/hex'
import { executedParts } from '../effects/effects'
import type { Transfer } from '../effects/types'
import { logsOf } from '../evidence/execution'
import { roleOfName } from '../knowledge/roles'
import { TOPICS } from '../knowledge/topics'
import { has } from '../protocols/define'
import { knownContract } from '../protocols/registry'
import { allParts } from '../protocols/terms'
import type { Operation, Part } from '../protocols/types'
import { otherFlowClassifier } from './classify-others'
import { classifyOwn } from './classify-own'
import { type Clue, cluesOf, type Knowledge, type Naming, nameOf } from './clues'
import type { FlowRole, Hints } from './hints'
import type { Observed } from './observed'
import { Shape } from './shape'

/** What one call is, by its terms, its name, its events and its transfers. */
export interface CallReading {
  part?: Part
  function?: Naming
  clues: Clue[]
  shape: Shape
}

export function selectorsOf({ request, terms }: Observed): (Hex | undefined)[] {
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
    has(part?.contract, 'netsLoans') &&
    movesBase &&
    !shape.transfers.some(({ asset, amount }) => asset === part?.target && amount > 0n)
  return isLoan ? (moving[0] === 'deposit' ? 'repay' : 'borrow') : moving[0]
}

function classifyCall(scene: Observed, index: number, transfers: Transfer[], knowledge: Knowledge) {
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

export interface Classified {
  calls: CallReading[]
  roles: Map<Transfer, FlowRole>
}

/** A reading of each call, and a role for each transfer. */
export function classify(scene: Observed, knowledge: Knowledge): Classified {
  const byCall = groupBy(scene.effects.transfers, ({ call }) => call)
  const count = Math.max(
    executedParts(scene.request, scene.terms).length,
    scene.evidence.simulation?.outcomes.length ?? 0,
  )
  const read = Array.from({ length: count }, (_, index) =>
    classifyCall(scene, index, byCall.get(index) ?? [], knowledge),
  )
  return { calls: read.map(({ call }) => call), roles: new Map(read.flatMap(({ roles }) => roles)) }
}
