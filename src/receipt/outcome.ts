// What came of a request, in words. The history, the receipt's page and the reports all lead with this.
import type { Level } from '../arbiter/verdict'
import { groupBy } from '../core/collections'
import { percent } from '../core/format'
import { listed, visible } from '../core/text'
import { methodKind } from '../request/methods'
import { othersDoing } from './others-doing'
import type { OrderStatus, OutcomeKind, Receipt } from './types'

export interface Ending {
  kind: OutcomeKind | NonNullable<Receipt['choice']> | 'lookedUp'
  /** For a list. */
  label: string
  title: string
  /** Absent where it is neither good nor bad news. */
  level?: Level
}

const ENDINGS: Record<Ending['kind'], [label: string, title: string, level?: Level]> = {
  unanswered: ['not answered', 'No answer was given, so it has not gone to the wallet.'],
  unheld: ['not held', 'It went straight to the wallet, and Plainsign did not see what came of it.', 'unverified'],
  rejected: ['rejected', 'You rejected it, so it never reached the wallet.'],
  abandoned: ['abandoned', 'The page closed before an answer, so it never reached the wallet.'],
  continued: ['continued', 'You passed it on to the wallet. Plainsign has not seen what came of it.'],
  refused: ['refused in the wallet', 'It was refused in the wallet.', 'unverified'],
  signed: ['signed', 'The wallet signed it.'],
  pending: ['waiting to be mined', 'It was sent, and is waiting to be mined.'],
  asForecast: ['mined as forecast', 'It was mined as forecast.', 'clear'],
  spedUp: ['sped up, and mined as forecast', 'It was sped up, and mined as forecast.', 'clear'],
  resent: [
    'sent again',
    'It was sent again by a later request, and mined only once. That request’s receipt has it.',
    'unverified',
  ],
  different: ['mined, but not as forecast', 'It was mined, but not as forecast.', 'risky'],
  cancelled: ['cancelled', 'It was cancelled, so nothing that it asked for happened.', 'unverified'],
  replaced: ['replaced', 'It was replaced: another transaction was mined in its place.', 'risky'],
  reverted: ['reverted', 'It failed on the chain, so nothing that it asked for happened.', 'risky'],
  dropped: ['dropped', 'It was dropped: it is not mined, and your node does not have it.', 'unverified'],
  unknown: ['outcome not seen', 'It was sent, but Plainsign could not see how it ended.', 'unverified'],
  lookedUp: ['looked up', 'This transaction was mined.'],
}

const ORDER_WORDS: Record<OrderStatus['state'], string> = {
  open: 'still open',
  partlyFilled: 'partly filled',
  filled: 'filled',
  traded: 'filled in whole or in part',
  cancelled: 'cancelled',
  filledOrCancelled: 'filled or cancelled',
  expired: 'expired',
}

function ordersEnding(orders: OrderStatus[]): Partial<Ending> {
  const told = orders.map(({ state, filledBps }) => {
    const share = filledBps ? ` (${percent(BigInt(filledBps))}${state === 'partlyFilled' ? '' : ' was filled'})` : ''
    return (Object.hasOwn(ORDER_WORDS, state) ? ORDER_WORDS[state] : 'of an unknown state') + share
  })
  const counted = [...groupBy(told, (words) => words)].map(([words, { length }]) => `${length} ${words}`)
  const label = orders.length > 1 ? `orders: ${listed(counted)}` : `order ${told[0]}`
  return { label, title: orders.length > 1 ? `Of its ${orders.length} ${label}.` : `The order is ${told[0]}.` }
}

const USER_REFUSAL = 4001

/** Release 7f0a6e6 stored no outcome, and took any transaction that lost nothing for a match. */
function olderKind({ mined, effects }: Receipt): OutcomeKind | undefined {
  if (!mined) return undefined
  if (mined.effects.status === 'revert') return 'reverted'
  const deedsOf = ({ transfers, grants }: Receipt['effects']) => transfers.length + grants.length
  return mined.matched && (deedsOf(mined.effects) > 0 || deedsOf(effects) === 0) ? 'asForecast' : 'different'
}

/** It went to the wallet, and what it moved was not seen. A wallet can send a transaction and then time out. */
export function mayBeMinedUnseen({ request, choice, outcome, mined, display, orders }: Receipt): boolean {
  // Someone else sends in a signed order or payment, so its transaction is never seen.
  const isVoid = orders?.every(({ state, filledBps }) => !filledBps && (state === 'cancelled' || state === 'expired'))
  if (outcome?.kind === 'signed') return display.leaves.length > 0 && !isVoid
  const kind = outcome?.kind ?? choice
  const isOpen =
    kind === 'refused'
      ? outcome?.errorCode !== USER_REFUSAL
      : ['pending', 'unknown', 'continued', 'unheld'].includes(kind ?? '')
  return !mined && isOpen && ['transaction', 'batch'].includes(methodKind(String(request.method)) ?? '')
}

function particular(receipt: Receipt, kind: Ending['kind']): Partial<Ending> | undefined {
  const { automatic, outcome, mined, effects, orders } = receipt
  if (orders?.length && kind !== 'different') return ordersEnding(orders)
  if (automatic && kind === 'rejected')
    return {
      label: 'rejected automatically',
      title: 'Plainsign rejected it automatically, so it never reached the wallet.',
    }
  if (automatic && kind === 'continued')
    return { title: 'Quiet mode passed it on to the wallet. Plainsign has not seen what came of it.' }
  if (kind === 'refused' && outcome?.errorCode !== USER_REFUSAL) {
    const doubt = mayBeMinedUnseen(receipt)
      ? ' It may have sent it all the same, so look there before you try again.'
      : ''
    return { label: 'wallet error', title: `The wallet answered with an error.${doubt}` }
  }
  if (kind === 'dropped' && outcome?.batch)
    return { title: 'It was dropped: the wallet says that it will not be mined.' }
  if (kind === 'pending' && outcome?.batch && !outcome.hashes)
    return {
      label: 'waiting when last seen',
      title:
        'It was sent, and was waiting when the wallet last answered. A batch is followed only while its tab is open.',
    }
  if (kind === 'lookedUp')
    return effects.status === 'revert' ? { title: 'This transaction was mined, and failed.' } : othersDoing(receipt)
  if (kind !== 'different') return undefined
  if (effects.status === 'unknown')
    return { label: 'mined', title: 'It was mined. There was no forecast to compare it with.', level: 'unverified' }
  const title = `${ENDINGS.different[1]} ${mined?.difference ?? 'Nothing that it asked for happened.'}`
  return mined?.transactions?.some(({ hasFailed }) => hasFailed) ? { title, label: 'partly failed' } : { title }
}

/** Absent for a review that no wallet was behind, as the library writes them. */
export function endingOf(receipt: Receipt): Ending | undefined {
  const { outcome, choice, simulation } = receipt
  const stated = outcome && (Object.hasOwn(ENDINGS, outcome.kind) ? outcome.kind : 'unknown')
  const kind = stated ?? olderKind(receipt) ?? choice ?? (simulation?.route === 'mined' ? 'lookedUp' : undefined)
  if (!kind) return undefined
  const [label, title, level] = ENDINGS[kind]
  return { kind, label, title, level, ...particular(receipt, kind) }
}

export function earlierStopText({ earlierStop }: Receipt): string | undefined {
  const meant = earlierStop?.intent ? ` With “${earlierStop.intent}”, the review said:` : ' The review said:'
  return earlierStop && `The intent was changed after a stop.${meant} ${earlierStop.headline}`
}

/** The page could have written it, so it is given as a quote. A user's own refusal needs no more words. */
export function walletErrorText({ outcome }: Receipt): string | undefined {
  const { errorText, errorCode } = outcome ?? {}
  if (!errorText || errorCode === USER_REFUSAL) return undefined
  return `The error, as the site passed it on: “${visible(errorText, 210)}”`
}
