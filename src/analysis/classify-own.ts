import { groupBy } from '../core/collections'
import { type Asset, isBurnAddress, ZERO } from '../core/hex'
import { isNft, type Transfer } from '../effects/types'
import type { Operation } from '../protocols/types'
import { exchangeOf } from './classify-exchange'
import { bestClue, byEvidence, type Finding, type FlowRole, type Hints, logs, type Side, says } from './hints'

/** Interface fees and token taxes stay below this share of a payment. */
const CUT_CEILING_BPS = 1000n

const PUTS_IN: Operation[] = ['deposit', 'stake', 'addLiquidity', 'wrap', 'mint']
const TAKES_OUT: Operation[] = ['withdraw', 'unstake', 'removeLiquidity', 'unwrap']
const TRADES: Operation[] = ['swap', 'buyNft', 'sellNft']

/** A debt token is created or destroyed beside the loan itself. */
function isDebtToken(transfer: Transfer, { shape, symbolOf }: Hints): boolean {
  if (transfer.from !== ZERO && transfer.to !== ZERO) return false
  const side = transfer.from === ZERO ? shape.receivedBy(transfer.to) : shape.sentBy(transfer.from)
  return (
    /debt/i.test(symbolOf(transfer) ?? '') ||
    side.some((item) => item.asset !== transfer.asset && item.from !== ZERO && item.to !== ZERO)
  )
}

function paidRole(transfer: Transfer, { operation, basis }: Finding, hints: Hints): FlowRole {
  const isBurned = isBurnAddress(transfer.to)
  if (operation === 'fee') return { type: 'fee', operation: 'pay', basis }
  if (TAKES_OUT.includes(operation) || (operation === 'repay' && isDebtToken(transfer, hints)))
    return { type: isBurned ? 'burn' : 'redeem', operation, basis, receipt: true }
  if (operation === 'repay') return { type: 'repay', operation, basis }
  if (TRADES.includes(operation) || operation === 'mint') return { type: 'swap_in', operation, basis }
  if (operation === 'bridge') return { type: 'deposit', operation, basis }
  if (isBurned)
    return {
      type: 'burn',
      operation: operation === 'pay' || operation === 'send' ? 'burn' : operation,
      basis: basis ?? 'the burn address',
    }
  const isPlain = operation === 'send' || (operation === 'pay' && !hints.isActive(transfer.to))
  return { type: isPlain ? 'direct_transfer' : 'deposit', operation, basis }
}

function receivedRole(transfer: Transfer, { operation, basis }: Finding, hints: Hints): FlowRole {
  const type = transfer.from === ZERO ? 'mint' : 'issue'
  if (operation === 'fee') return { type: 'fee', operation: 'receive', basis }
  if (PUTS_IN.includes(operation) || (operation === 'borrow' && isDebtToken(transfer, hints)))
    return { type, operation, basis, receipt: true }
  if (operation === 'borrow') return { type: 'borrow', operation, basis }
  if (TRADES.includes(operation)) return { type: 'swap_out', operation, basis }
  if (operation === 'claim') return { type: 'reward', operation: basis ? operation : 'receive', basis }
  if (operation === 'send') return { type: 'direct_transfer', operation: 'receive', basis }
  if (operation !== 'receive') return { type: 'withdraw', operation, basis }
  if (transfer.from === ZERO) return { type, operation: 'mint', basis: 'the zero address' }
  // MATEX's reward is whatever the user collects with nothing given for it.
  if (hints.isCaller) return { type: 'reward', operation }
  const isHeld = hints.isActive(transfer.from) && !hints.shape.passesOn(transfer.from, transfer.asset)
  return { type: isHeld ? 'withdraw' : 'direct_transfer', operation }
}

/** Whether a transfer is a part of the call's main operation, and not a reward or a cost beside it. */
function belongsTo(main: Operation, transfer: Transfer, side: Side, peers: Transfer[], hints: Hints): boolean {
  const { shape } = hints
  if (TRADES.includes(main)) return true
  if (side === 'paid') {
    const isReceipt = shape.isDestroyed(transfer) || transfer.to === transfer.asset
    return isReceipt || (TAKES_OUT.includes(main) ? peers.length === 1 : !['borrow', 'claim'].includes(main))
  }
  const clue = bestClue(transfer, side, hints)
  if (
    main === 'send' ||
    (clue?.exact &&
      clue.operation === 'claim' &&
      main !== 'removeLiquidity' &&
      (peers.length > 1 || !TAKES_OUT.includes(main)))
  )
    return false
  const isReceipt = shape.isFresh(transfer) || transfer.from === transfer.asset
  return PUTS_IN.includes(main) ? isReceipt || peers.length === 1 : main !== 'repay'
}

/** Of what the account receives: what an event names as a reward, and the assets that one names as withdrawn. */
interface NamedInEvents {
  rewards: Set<Transfer>
  withdrawn: Set<Asset>
}

function namedInEvents(received: Transfer[], hints: Hints): NamedInEvents {
  const byOperation = groupBy(received, (item) => {
    const clue = bestClue(item, 'received', hints)
    return clue?.exact && clue.operation
  })
  const withdrawn = [...(byOperation.get('withdraw') ?? []), ...(byOperation.get('unstake') ?? [])]
  return {
    rewards: new Set(byOperation.get('claim')),
    withdrawn: new Set(withdrawn.map(({ asset }) => hints.shape.family(asset))),
  }
}

function findingFor(
  transfer: Transfer,
  side: Side,
  peers: Transfer[],
  main: Finding | undefined,
  named: NamedInEvents,
  hints: Hints,
): Finding {
  const own = byEvidence(transfer, side, hints)
  if (main && main.operation !== 'fee') {
    if (belongsTo(main.operation, transfer, side, peers, hints)) return main
    return own ?? { operation: side === 'received' ? 'claim' : 'fee' }
  }
  const { shape } = hints
  const isWeak = !own || own.operation === 'swap'
  if (side === 'paid') {
    const isReceipt = shape.isDestroyed(transfer) || transfer.to === transfer.asset
    if (isWeak && says(hints, 'borrow')) return { operation: 'deposit', basis: 'collateral for a loan' }
    if (!own && says(hints, 'withdraw', 'unstake') && (isReceipt || hints.functionRole))
      return { operation: 'withdraw', basis: 'a token is given back for a withdrawal' }
    return own ?? { operation: 'pay' }
  }
  if (isWeak && shape.isFresh(transfer) && says(hints, 'deposit', 'stake'))
    return { operation: 'deposit', basis: 'a token is issued for a deposit' }
  if (!own && says(hints, 'repay')) return { operation: 'withdraw', basis: 'collateral of a repaid loan' }
  // Where events name each reward, what else arrives is the stake itself.
  const isPrincipal =
    own?.operation === 'claim' &&
    hints.functionRole !== 'claim' &&
    !named.rewards.has(transfer) &&
    !shape.isFresh(transfer) &&
    named.rewards.size > 0
  return isPrincipal
    ? { operation: 'withdraw', basis: 'it comes beside the rewards' }
    : (own ?? { operation: 'receive' })
}

/** Where an event names the amount of one withdrawn asset, the others that come with it are rewards. */
const isRewardBeside = ({ asset }: Transfer, { withdrawn }: NamedInEvents, hints: Hints): boolean =>
  withdrawn.size > 0 && !withdrawn.has(hints.shape.family(asset)) && !logs(hints, 'removeLiquidity')

/** What the account sends and gets in the call, counted once for all its transfers. */
interface Beside {
  sent: number
  toActive: number
  sendsTokens: boolean
  gotFamilies: Set<Asset>
}

/** Transfers that are no operation of their own: change, interest, cuts and costs. */
function incidentalRole(transfer: Transfer, beside: Beside, hints: Hints): FlowRole | undefined {
  const { shape, declared } = hints
  if (isNft(transfer)) return undefined
  if (transfer.to === shape.account) {
    if (shape.net(shape.account, transfer.asset) >= 0n) return undefined
    if (transfer.from === ZERO)
      return transfer.asset === shape.wrappedCoin || (says(hints, 'deposit') && hints.functionRole !== 'withdraw')
        ? undefined
        : { type: 'reward', basis: 'interest on a token that is paid out' }
    return says(hints, 'claim', 'borrow', 'withdraw') && !says(hints, 'nftTrade')
      ? undefined
      : { type: 'route', basis: 'part of the payment comes back' }
  }
  if (declared === 'send' || says(hints, 'send')) return undefined
  const isPartOfMore = beside.toActive > Number(hints.isActive(transfer.to)) || beside.gotFamilies.size > 0
  if (
    isPartOfMore &&
    shape.isCut(transfer, CUT_CEILING_BPS) &&
    (beside.sent > 1 || beside.gotFamilies.has(shape.family(transfer.asset)))
  )
    return { type: 'fee', basis: 'a small cut to someone who gives nothing back' }
  // The coin that goes with tokens pays for a message or a keeper, unless it is wrapped or pooled with them.
  const isBeside =
    transfer.asset === 'native' &&
    (beside.sendsTokens ||
      hints.functionRole === 'claim' ||
      (logs(hints, 'claim') && !says(hints, 'deposit', 'stake', 'swap', 'nftTrade', 'mint')))
  if (!isBeside) return undefined
  const isUsed =
    says(hints, 'addLiquidity', 'nftTrade') ||
    shape.moves(shape.wrappedCoin) > 0 ||
    (bestClue(transfer, 'paid', hints)?.exact && !logs(hints, 'bridge'))
  return !isUsed ? { type: 'fee', operation: 'pay', basis: 'coin that goes with the call' } : undefined
}

/** Classifies the transfers that the account itself sends or receives. */
export function classifyOwn(hints: Hints): Map<Transfer, FlowRole> {
  const { shape, declared } = hints
  const { account } = shape
  const roles = new Map<Transfer, FlowRole>()
  const sent = shape.sentBy(account).filter(({ to }) => to !== account)
  const got = shape.receivedBy(account).filter(({ from }) => from !== account)
  for (const item of shape.sentBy(account).filter(({ to }) => to === account))
    roles.set(item, { type: 'direct_transfer', operation: 'send', basis: 'its two ends' })
  const beside = {
    sent: sent.length,
    toActive: sent.filter(({ to }) => hints.isActive(to)).length,
    sendsTokens: sent.some(({ asset }) => asset !== 'native'),
    gotFamilies: new Set(got.map(({ asset }) => shape.family(asset))),
  }
  for (const item of [...sent, ...got]) {
    const role = incidentalRole(item, beside, hints)
    if (role) roles.set(item, role)
  }

  const [paid, received] = [sent, got].map((items) => items.filter((item) => !roles.has(item))) as [
    Transfer[],
    Transfer[],
  ]
  const [pays, gets] = [paid, received].map((items) => items.filter(({ amount }) => amount > 0n)) as [
    Transfer[],
    Transfer[],
  ]
  // A plain transfer to a bridge is a crossing, and one that brings something back is more than a payment.
  const isMore =
    declared === 'send' &&
    (logs(hints, 'bridge') || gets.length > 0 || paid.some(({ to }) => hints.kindOf(to) === 'bridge'))
  const whole = pays.length > 0 && gets.length > 0 ? exchangeOf(pays, gets, hints) : undefined
  const main = declared && !isMore ? { operation: declared, basis: "the call's terms" } : whole
  const named = namedInEvents(received, hints)
  for (const item of paid) roles.set(item, paidRole(item, findingFor(item, 'paid', paid, main, named, hints), hints))
  for (const item of received) {
    const finding = findingFor(item, 'received', received, main, named, hints)
    const isReward =
      ['withdraw', 'unstake', 'receive'].includes(finding.operation) && isRewardBeside(item, named, hints)
    roles.set(
      item,
      receivedRole(item, isReward ? { operation: 'claim', basis: 'it comes beside the withdrawal' } : finding, hints),
    )
  }
  return roles
}
