import { groupBy } from '../core/collections'
import { type Address, isBurnAddress, ZERO } from '../core/hex'
import { isNft, type Transfer } from '../effects/types'
import type { Role } from '../knowledge/roles'
import type { ActionType } from './action-types'
import { mentions } from './clues'
import type { FlowRole, Hints } from './hints'

/** Fees, taxes and royalties on one move stay below this share of it. */
const CUT_CEILING_BPS = 1200n

/** The type of a transfer into, and out of, a contract that logs an event with this role. */
const INTO: Partial<Record<Role, ActionType>> = {
  swap: 'swap_in',
  deposit: 'deposit',
  stake: 'deposit',
  addLiquidity: 'deposit',
  bridge: 'deposit',
  repay: 'repay',
  flashLoan: 'repay',
  removeLiquidity: 'redeem',
  withdraw: 'redeem',
  fee: 'fee',
}
const OUT_OF: Partial<Record<Role, ActionType>> = {
  swap: 'swap_out',
  withdraw: 'withdraw',
  unstake: 'withdraw',
  removeLiquidity: 'withdraw',
  bridge: 'withdraw',
  borrow: 'borrow',
  flashLoan: 'borrow',
  claim: 'reward',
  deposit: 'issue',
}

/** Classifies transfers between other parties: routers, pools, fee collectors. */
export function otherFlowClassifier({ shape, clues }: Hints): (transfer: Transfer) => FlowRole {
  const byEmitter = groupBy(clues, ({ emitter }) => emitter)
  const isSale = clues.some(({ role }) => role === 'nftTrade')
  return (transfer) => {
    const { from, to, asset, amount } = transfer
    if (from === ZERO) return { type: 'mint', basis: 'the zero address' }
    if (isBurnAddress(to)) return { type: 'burn', basis: 'the burn address' }
    if (asset === 'native' && to === shape.wrappedCoin) return { type: 'deposit', basis: 'the wrapped coin' }
    if (asset === 'native' && from === shape.wrappedCoin) return { type: 'redeem', basis: 'the wrapped coin' }

    // A router logs the whole swap too, but it only passes tokens on.
    const at = (party: Address, types: typeof INTO) => {
      const logged = shape.passesOn(party, asset) ? [] : (byEmitter.get(party) ?? []).filter(({ role }) => types[role])
      const clue = logged.find((item) => mentions(item, amount)) ?? logged[0]
      return clue && { type: types[clue.role] as ActionType, basis: `event ${clue.name}` }
    }
    const logged = at(from, OUT_OF) ?? at(to, INTO)
    if (!isNft(transfer) && shape.isCut(transfer, CUT_CEILING_BPS) && !at(to, INTO))
      return { type: 'fee', basis: 'a small cut to someone who gives nothing back' }
    if (logged) return logged
    if (isSale) return { type: isNft(transfer) ? 'swap_out' : 'swap_in', basis: 'a marketplace event' }
    if (shape.passesOn(to, asset) || shape.passesOn(from, asset))
      return { type: 'route', basis: 'the tokens are passed on' }
    const trades = (party: Address, own: Transfer[]) => party !== ZERO && own.some((item) => item.asset !== asset)
    if (trades(to, shape.sentBy(to))) return { type: 'swap_in', basis: 'the receiver gives another asset' }
    if (trades(from, shape.receivedBy(from))) return { type: 'swap_out', basis: 'the sender gets another asset' }
    return { type: 'direct_transfer' }
  }
}
