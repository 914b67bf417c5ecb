import type { Address } from '../core/hex'
import { isNft, type Transfer } from '../effects/types'
import { type Finding, type Hints, logs, says, saysOfAccount } from './hints'

const TRADE = { operation: 'swap', basis: 'one asset leaves and another arrives' } as const
const ISSUED = 'a new token is issued for the payment'
const REDEEMED = 'a token is given back for what arrives'

function issuanceOf(paid: Transfer[], fresh: Transfer[], hints: Hints): Finding {
  const onlyNfts = fresh.every(isNft)
  const fundsPool =
    fresh.some(({ asset }) => hints.shape.receivedBy(asset as Address).length > 1) ||
    new Set(paid.map(({ asset }) => asset)).size > 1
  if (says(hints, 'addLiquidity') || (fundsPool && !onlyNfts && !says(hints, 'stake', 'claim', 'deposit')))
    return { operation: 'addLiquidity', basis: ISSUED }
  if (says(hints, 'stake')) return { operation: 'stake', basis: ISSUED }
  const isPurchase = onlyNfts && (hints.functionRole === 'mint' || !says(hints, 'deposit', 'unstake', 'withdraw'))
  return { operation: isPurchase ? 'mint' : 'deposit', basis: ISSUED }
}

/** The one operation behind a call in which the account both pays and receives; `undefined` if the two sides are unrelated. */
export function exchangeOf(paid: Transfer[], received: Transfer[], hints: Hints): Finding | undefined {
  const { shape, kind, functionRole } = hints
  const fresh = received.filter(
    (item) => shape.isFresh(item) || (item.from === item.asset && says(hints, 'deposit', 'stake')),
  )
  const returned = paid.filter((item) => shape.isDestroyed(item) || (item.to === item.asset && !logs(hints, 'swap')))
  const hasNfts = [...paid, ...received].some(isNft)
  const sale = { operation: received.some(isNft) ? 'buyNft' : 'sellNft', basis: TRADE.basis } as const
  if (hasNfts && says(hints, 'nftTrade')) return { ...sale, basis: 'a marketplace event' }

  const isLiquidity =
    (fresh.length > 0 && (paid.length > 1 || fresh.some(isNft)) && says(hints, 'addLiquidity')) ||
    (returned.length > 0 && received.length > 1 && says(hints, 'removeLiquidity'))
  if (functionRole === 'swap' || (kind === 'exchange' && !isLiquidity)) return hasNfts ? sale : TRADE
  if ([...paid, ...received].every(({ asset }) => shape.family(asset) === 'native')) {
    const isConverted = received.some(({ asset }) => asset !== paid[0]?.asset)
    return isConverted
      ? { operation: paid[0]?.asset === 'native' ? 'wrap' : 'unwrap', basis: 'the wrapped coin' }
      : undefined
  }
  if (saysOfAccount(hints, 'borrow', 'repay', 'bridge')) return undefined

  if (fresh.length > 0 && returned.length > 0) {
    if (logs(hints, 'swap') || !says(hints, 'deposit', 'withdraw', 'stake')) return TRADE
    const isLeaving = functionRole === 'withdraw' || functionRole === 'unstake' || !says(hints, 'deposit', 'stake')
    return isLeaving ? { operation: 'withdraw', basis: REDEEMED } : issuanceOf(paid, fresh, hints)
  }
  // A router that mints or redeems on the way, and says that it swapped this very amount, is swapping.
  const isRouted = hints.clues.some(({ role, emitter }) => role === 'swap' && emitter === hints.target) && !isLiquidity
  if (fresh.length > 0 && !isRouted) return issuanceOf(paid, fresh, hints)
  if (returned.length > 0 && !isRouted)
    return {
      operation: says(hints, 'removeLiquidity') ? 'removeLiquidity' : says(hints, 'unstake') ? 'unstake' : 'withdraw',
      basis: REDEEMED,
    }
  const isPosition =
    saysOfAccount(hints, 'deposit', 'stake', 'withdraw', 'unstake', 'claim') &&
    (functionRole !== undefined || !logs(hints, 'swap'))
  return isPosition ? undefined : hasNfts ? sale : TRADE
}
