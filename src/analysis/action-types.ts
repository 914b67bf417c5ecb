import { type Address, isBurnAddress, ZERO } from '../core/hex'
import type { Transfer } from '../effects/types'

/** MATEX's 14 action types. */
export const ACTION_TYPES = [
  'mint',
  'burn',
  'redeem',
  'issue',
  'swap_in',
  'swap_out',
  'deposit',
  'withdraw',
  'borrow',
  'repay',
  'fee',
  'reward',
  'route',
  'direct_transfer',
] as const

export type ActionType = (typeof ACTION_TYPES)[number]

const ONLY_PAID: ActionType[] = ['swap_in', 'deposit', 'repay', 'burn', 'redeem']
const ONLY_RECEIVED: ActionType[] = ['swap_out', 'withdraw', 'borrow', 'reward', 'mint', 'issue']

/** Whether a type is possible for a transfer at all, going by its direction and its ends. */
export function typeFits(type: ActionType, { from, to }: Transfer, account: Address): boolean {
  if (type === 'mint') return from === ZERO
  if (type === 'burn') return isBurnAddress(to)
  if (from === to) return true
  return !(to === account && ONLY_PAID.includes(type)) && !(from === account && ONLY_RECEIVED.includes(type))
}
