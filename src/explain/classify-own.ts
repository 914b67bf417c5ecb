import { isBurnAddress, ZERO } from '../core/hex'
import { isNft, type Transfer } from '../effects/types'
import type { Role } from '../knowledge/roles'
import type { Operation, Protocol } from '../protocols/types'
import type { ActionType } from './action-types'
import { type Clue, mentions } from './clues'
import type { Shape } from './shape'

/** What is known about one call, beside its transfers. */
export interface Hints {
  shape: Shape
  clues: Clue[]
  /** The operation that a protocol module read from the call. */
  declared?: Operation
  /** What the called function's name says. */
  functionRole?: Role
  /** What the called protocol is for. */
  kind?: Protocol['kind']
  /** Whether the account made the call itself. */
  isCaller: boolean
  symbolOf(transfer: Transfer): string | undefined
}

export interface FlowRole {
  type: ActionType
  /** The user's operation that the transfer belongs to; absent for other parties' transfers and for change. */
  operation?: Operation
  /** What the classification rests on; absent where only the direction is known. */
  basis?: string
  /** A token that only records a position or a debt. */
  receipt?: boolean
  /** It rests on a model's reading. */
  guess?: boolean
}

type Finding = { operation: Operation | 'fee'; basis?: string }
type Side = 'paid' | 'received'

/** Interface fees and token taxes stay below this share of a payment. */
const CUT_CEILING_BPS = 1000n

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
function bestClue(transfer: Transfer, side: Side, { clues, shape }: Hints): (Finding & { score: number }) | undefined {
  const counterparty = side === 'paid' ? transfer.to : transfer.from
  let best: (Finding & { score: number }) | undefined
  for (const clue of clues) {
    const operation = MEANING[side][clue.role]
    if (!operation) continue
    const hasAmount = mentions(clue, transfer.tokenId ?? transfer.amount) && (transfer.tokenId ?? transfer.amount) > 1n
    const isParty = clue.emitter === counterparty || clue.emitter === transfer.asset
    // A fee is named beside many payments that are not fees; a bridge or a loan explains the steps around it.
    const weight = clue.role === 'fee' && !hasAmount ? -9 : ['bridge', 'borrow', 'repay'].includes(clue.role) ? 1.5 : 0
    const nearness = 0.4 / (1 + Math.abs(clue.entry - transfer.entry))
    const score =
      1 + weight + nearness + (hasAmount ? 4 : 0) + (isParty ? 2 : 0) + (mentions(clue, shape.account) ? 1 : 0)
    if (score > (best?.score ?? 0)) best = { operation, basis: `event ${clue.name}`, score }
  }
  return best
}

/** A clue this strong names the transfer's very amount. */
const EXACT_SCORE = 5

function byEvidence(transfer: Transfer, side: Side, hints: Hints): Finding | undefined {
  const clue = bestClue(transfer, side, hints)
  const named = hints.functionRole && MEANING[side][hints.functionRole]
  if (clue && (clue.score >= EXACT_SCORE || !named || clue.operation === 'bridge')) return clue
  if (named) return { operation: named, basis: "the function's name" }
  const basis = 'the protocol that is called'
  if (hints.kind === 'bridge') return { operation: 'bridge', basis }
  if (hints.kind === 'staking') return { operation: side === 'paid' ? 'stake' : 'withdraw', basis }
  return hints.kind === 'lending' ? { operation: side === 'paid' ? 'deposit' : 'withdraw', basis } : undefined
}

const has = ({ clues }: Hints, ...roles: Role[]): boolean => clues.some(({ role }) => roles.includes(role))
const says = (hints: Hints, ...roles: Role[]): boolean =>
  has(hints, ...roles) || roles.includes(hints.functionRole as Role)

/** The one operation behind a call in which the account both pays and receives. */
function exchangeOf(paid: Transfer[], received: Transfer[], hints: Hints): Finding | undefined {
  const { shape, kind, functionRole } = hints
  const fresh = received.filter((item) => shape.isFresh(item) || item.from === item.asset)
  const returned = paid.filter((item) => shape.isDestroyed(item) || item.to === item.asset)
  const families = new Set([...paid, ...received].map(({ asset }) => shape.family(asset)))
  if (families.size === 1 && families.has('native'))
    return { operation: paid[0]?.asset === 'native' ? 'wrap' : 'unwrap', basis: 'the wrapped coin' }
  const trades = { operation: 'swap', basis: 'one asset leaves and another arrives' } as const
  if (says(hints, 'nftTrade') && [...paid, ...received].some(isNft))
    return { operation: received.some(isNft) ? 'buyNft' : 'sellNft', basis: 'a marketplace event' }
  const isPosition = fresh.some(isNft) && says(hints, 'addLiquidity')
  if ((kind === 'exchange' && has(hints, 'swap') && !isPosition) || functionRole === 'swap') return trades
  if (says(hints, 'borrow', 'repay', 'bridge')) return undefined

  const issued = 'a new token is issued for the payment'
  const redeemed = 'a token is destroyed for what arrives'
  const isPool = fresh.some((token) => shape.receivedBy(token.asset as `0x${string}`).length > 1) || paid.length > 1
  if (fresh.length > 0 && returned.length > 0)
    return says(hints, 'deposit', 'withdraw', 'stake') ? { operation: 'deposit', basis: issued } : trades
  if (fresh.length > 0) {
    if (says(hints, 'addLiquidity') || (isPool && !fresh.some(isNft) && !says(hints, 'stake', 'claim')))
      return { operation: 'addLiquidity', basis: issued }
    if (says(hints, 'stake')) return { operation: 'stake', basis: issued }
    if (fresh.every(isNft) && !says(hints, 'deposit', 'unstake', 'withdraw') && paid.length === 1)
      return { operation: 'mint', basis: issued }
    return { operation: 'deposit', basis: issued }
  }
  if (returned.length > 0) {
    if (says(hints, 'removeLiquidity')) return { operation: 'removeLiquidity', basis: redeemed }
    return { operation: says(hints, 'unstake') ? 'unstake' : 'withdraw', basis: redeemed }
  }
  if ([...paid, ...received].some(isNft) && !says(hints, 'deposit', 'stake', 'withdraw', 'unstake', 'claim'))
    return { operation: received.some(isNft) ? 'buyNft' : 'sellNft', basis: trades.basis }
  return has(hints, 'swap') || !says(hints, 'deposit', 'stake', 'withdraw', 'unstake', 'claim') ? trades : undefined
}

const PUTS_IN: Operation[] = ['deposit', 'stake', 'addLiquidity', 'wrap', 'mint']
const TAKES_OUT: Operation[] = ['withdraw', 'unstake', 'removeLiquidity', 'unwrap']

function paidRole(transfer: Transfer, { operation, basis }: Finding, hints: Hints): FlowRole {
  const destroyed = isBurnAddress(transfer.to)
  const returns: FlowRole = { type: destroyed ? 'burn' : 'redeem', basis, receipt: true }
  if (operation === 'fee') return { type: 'fee', operation: 'pay', basis }
  if (TAKES_OUT.includes(operation)) return { ...returns, operation }
  if (operation === 'repay')
    return isDebtToken(transfer, hints) ? { ...returns, operation } : { type: 'repay', operation, basis }
  if (['swap', 'buyNft', 'sellNft', 'mint'].includes(operation)) return { type: 'swap_in', operation, basis }
  if (operation === 'bridge') return { type: 'deposit', operation, basis }
  if (destroyed)
    return {
      type: 'burn',
      operation: operation === 'pay' || operation === 'send' ? 'burn' : operation,
      basis: basis ?? 'the burn address',
    }
  return { type: operation === 'send' ? 'direct_transfer' : 'deposit', operation, basis }
}

function receivedRole(transfer: Transfer, { operation, basis }: Finding, hints: Hints): FlowRole {
  const issued: FlowRole = { type: transfer.from === ZERO ? 'mint' : 'issue', basis, receipt: true }
  if (operation === 'fee') return { type: 'fee', operation: 'receive', basis }
  if (PUTS_IN.includes(operation)) return { ...issued, operation }
  if (operation === 'borrow')
    return isDebtToken(transfer, hints) ? { ...issued, operation } : { type: 'borrow', operation, basis }
  if (['swap', 'buyNft', 'sellNft'].includes(operation)) return { type: 'swap_out', operation, basis }
  if (operation === 'claim') return { type: 'reward', operation, basis }
  if (operation === 'send') return { type: 'direct_transfer', operation: 'receive', basis }
  if (operation !== 'receive') return { type: 'withdraw', operation, basis }
  if (transfer.from === ZERO) return { ...issued, operation: 'mint', basis: 'the zero address', receipt: false }
  return { type: hints.isCaller ? 'withdraw' : 'direct_transfer', operation }
}

/** A debt token is created or destroyed beside the loan, and says so or is logged by itself. */
function isDebtToken(transfer: Transfer, hints: Hints): boolean {
  if (transfer.from !== ZERO && transfer.to !== ZERO) return false
  if (/debt/i.test(hints.symbolOf(transfer) ?? '')) return true
  const side = transfer.from === ZERO ? hints.shape.receivedBy(transfer.to) : hints.shape.sentBy(transfer.from)
  return side.some((item) => item.asset !== transfer.asset && item.from !== ZERO && item.to !== ZERO)
}

function findingFor(transfer: Transfer, side: Side, whole: Finding | undefined, hints: Hints): Finding {
  const { shape, declared } = hints
  const own = byEvidence(transfer, side, hints)
  const isReceiptToken =
    side === 'received' ? shape.isFresh(transfer) || transfer.from === transfer.asset : shape.isDestroyed(transfer)
  const main = declared ? { operation: declared, basis: "the call's terms" } : whole
  if (main && main.operation !== 'fee') {
    // Rewards are often paid out beside another operation.
    const isBeside = side === 'received' && !['swap', 'buyNft', 'sellNft', 'send'].includes(main.operation)
    const exact = bestClue(transfer, side, hints)
    if (isBeside && exact?.operation === 'claim' && exact.score >= EXACT_SCORE && main.operation !== 'removeLiquidity')
      return exact
    const against = side === 'received' ? [...PUTS_IN, 'repay'] : [...TAKES_OUT, 'borrow', 'claim']
    const isOnlyReturn =
      (side === 'received' ? shape.receivedBy(shape.account) : shape.sentBy(shape.account)).length === 1
    if (
      !against.includes(main.operation) ||
      isReceiptToken ||
      (isOnlyReturn && !['repay', 'borrow', 'claim'].includes(main.operation))
    )
      return main
    return own ?? (side === 'received' ? { operation: 'claim' } : { operation: 'fee' })
  }
  if (side === 'received' && isReceiptToken && (!own || own.operation === 'swap') && says(hints, 'deposit', 'stake'))
    return { operation: 'deposit', basis: 'a token is issued for a deposit' }
  if (side === 'paid' && isReceiptToken && !own && says(hints, 'withdraw', 'unstake'))
    return { operation: 'withdraw', basis: 'a token is destroyed for a withdrawal' }
  if (side === 'paid' && !own && says(hints, 'borrow')) return { operation: 'deposit', basis: 'collateral for a loan' }
  if (side === 'received' && !own && says(hints, 'repay'))
    return { operation: 'withdraw', basis: 'collateral of a repaid loan' }
  const isBare = shape.transfers.length === 1 && hints.clues.length === 0 && !hints.isCaller
  return own ?? { operation: isBare && side === 'paid' ? 'send' : side === 'paid' ? 'pay' : 'receive' }
}

/** Classifies the transfers that the account itself sends or receives. */
export function classifyOwn(hints: Hints): Map<Transfer, FlowRole> {
  const { shape } = hints
  const { account } = shape
  const roles = new Map<Transfer, FlowRole>()
  const sent = shape.sentBy(account).filter(({ to }) => to !== account)
  const got = shape.receivedBy(account).filter(({ from }) => from !== account)
  for (const item of shape.sentBy(account))
    if (item.to === account) roles.set(item, { type: 'direct_transfer', operation: 'send', basis: 'its two ends' })

  const isChange = (item: Transfer) =>
    !isNft(item) &&
    item.from !== ZERO &&
    shape.net(account, item.asset) < 0n &&
    !says(hints, 'claim', 'borrow', 'withdraw')
  const isCut = (item: Transfer) =>
    !isNft(item) &&
    hints.declared !== 'send' &&
    !says(hints, 'send') &&
    shape.isCut(item, CUT_CEILING_BPS) &&
    (sent.length > 1 || got.some(({ asset }) => shape.family(asset) === shape.family(item.asset)))
  for (const item of got.filter(isChange)) roles.set(item, { type: 'route', basis: 'part of the payment comes back' })
  for (const item of sent.filter(isCut))
    roles.set(item, { type: 'fee', basis: 'a small cut to someone who gives nothing back' })

  const paid = sent.filter((item) => !roles.has(item))
  const received = got.filter((item) => !roles.has(item))
  const moves = (items: Transfer[]) => items.filter(({ amount }) => amount > 0n)
  const whole =
    moves(paid).length > 0 && moves(received).length > 0 ? exchangeOf(moves(paid), moves(received), hints) : undefined
  for (const item of paid) roles.set(item, paidRole(item, findingFor(item, 'paid', whole, hints), hints))
  for (const item of received) roles.set(item, receivedRole(item, findingFor(item, 'received', whole, hints), hints))
  return roles
}
