import type { Address } from '../core/hex'
import type { Transfer } from '../effects/types'
import type { Role } from '../knowledge/roles'
import type { Operation, Protocol } from '../protocols/types'
import type { ActionType } from './action-types'
import { type Clue, mentions, wordsFor } from './clues'
import type { Shape } from './shape'

/** What is known about one call, beside its transfers. */
export interface Hints {
  shape: Shape
  clues: Clue[]
  /** The operation that a protocol module read from the call. */
  declared?: Operation
  /** What the called function's name says. */
  functionRole?: Role
  target?: Address
  /** What the called protocol is for. */
  kind?: Protocol['kind']
  /** Whether the account made the call itself. */
  isCaller: boolean
  /** Whether an address shows itself to be a contract at work: it logs an event of its own, or is called. */
  isActive(address: Address): boolean
  kindOf(address: Address): Protocol['kind'] | undefined
  symbolOf(transfer: Transfer): string | undefined
}

export interface FlowRole {
  type: ActionType
  /** The user's operation that the transfer belongs to; absent for other parties' transfers, fees and change. */
  operation?: Operation
  /** What the classification rests on; absent where only the direction is known. */
  basis?: string
  /** A token that only records a position or a debt. */
  receipt?: boolean
  /** It rests on a model's reading. */
  guess?: boolean
}

export type Finding = { operation: Operation | 'fee'; basis?: string }
export type Side = 'paid' | 'received'

export const logs = ({ clues }: Hints, ...roles: Role[]): boolean => clues.some(({ role }) => roles.includes(role))
export const says = (hints: Hints, ...roles: Role[]): boolean =>
  logs(hints, ...roles) || roles.includes(hints.functionRole as Role)

/** As `says`, but only of the account itself: a vault that repays a loan of its own is no repayment of the user's. */
export function saysOfAccount({ clues, shape, functionRole, target }: Hints, ...roles: Role[]): boolean {
  const own = [...shape.sentBy(shape.account), ...shape.receivedBy(shape.account)]
  const concerns = (clue: Clue) =>
    clue.emitter === target ||
    mentions(clue, shape.account) ||
    own.some(({ amount }) => amount > 1n && mentions(clue, amount))
  return roles.includes(functionRole as Role) || clues.some((clue) => roles.includes(clue.role) && concerns(clue))
}

/** What each role makes of a payment, and of something received. A role that is missing says nothing of that side. */
const MEANING: Record<Side, Partial<Record<Role, Finding['operation']>>> = {
  paid: {
    swap: 'swap',
    nftTrade: 'buyNft',
    addLiquidity: 'addLiquidity',
    deposit: 'deposit',
    stake: 'stake',
    repay: 'repay',
    bridge: 'bridge',
    fee: 'fee',
    send: 'send',
    flashLoan: 'repay',
  },
  received: {
    swap: 'swap',
    nftTrade: 'sellNft',
    removeLiquidity: 'removeLiquidity',
    withdraw: 'withdraw',
    unstake: 'unstake',
    claim: 'claim',
    borrow: 'borrow',
    bridge: 'bridge',
    send: 'send',
    flashLoan: 'borrow',
  },
}

/** The event that best accounts for a transfer: by its amount, its emitter and the parties that it names. */
export function bestClue(
  transfer: Transfer,
  side: Side,
  { clues, shape }: Hints,
): (Finding & { exact: boolean }) | undefined {
  const counterparty = side === 'paid' ? transfer.to : transfer.from
  const size = transfer.tokenId ?? transfer.amount
  const [amounts, own] = [wordsFor(size), wordsFor(shape.account)]
  let best: (Finding & { exact: boolean; score: number }) | undefined
  for (const clue of clues) {
    const operation = MEANING[side][clue.role]
    const exact = size > 1n && amounts.some((word) => clue.words.has(word))
    // A fee is named beside many payments that are not fees.
    if (!operation || (clue.role === 'fee' && !exact)) continue
    const isParty = clue.emitter === counterparty || clue.emitter === transfer.asset
    const isOwn = own.some((word) => clue.words.has(word))
    // A crossing or a loan explains the steps around it; a swap with only one side here is a step of something else.
    const weight =
      clue.role === 'bridge' || (isOwn && ['borrow', 'repay'].includes(clue.role))
        ? 1.5
        : clue.role === 'swap'
          ? -0.5
          : 0
    const score =
      (exact && clue.role !== 'swap' ? 4 : 0) +
      (isParty ? 2 : 0) +
      (isOwn ? 1 : 0) +
      weight +
      0.4 / (1 + Math.abs(clue.entry - transfer.entry))
    if (!best || score > best.score) best = { operation, basis: `event ${clue.name}`, exact, score }
  }
  return best
}

/** What the events, the function's name and the protocol say of one transfer, in that order of trust. */
export function byEvidence(transfer: Transfer, side: Side, hints: Hints): Finding | undefined {
  const clue = bestClue(transfer, side, hints)
  const named = hints.functionRole && MEANING[side][hints.functionRole]
  const crossing = hints.clues.find(({ role }) => role === 'bridge')
  if (crossing && (!clue?.exact || clue.operation === 'swap'))
    return { operation: 'bridge', basis: `event ${crossing.name}` }
  if (clue && (clue.exact || !named)) return clue
  if (named) return { operation: named, basis: "the function's name" }
  const kind = hints.kind ?? hints.kindOf(side === 'paid' ? transfer.to : transfer.from)
  const basis = 'the protocol involved'
  if (kind === 'bridge') return { operation: 'bridge', basis }
  if (kind === 'staking') return { operation: side === 'paid' ? 'stake' : 'withdraw', basis }
  return kind === 'lending' ? { operation: side === 'paid' ? 'deposit' : 'withdraw', basis } : undefined
}
