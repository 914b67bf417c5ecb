import { unique } from '../core/collections'
import type { Asset } from '../core/hex'
import { abs, bpsOf, max, sum } from '../core/math'
import { say, type Words } from '../core/sentence'
import { loggedGrants } from '../effects/grants'
import { transfersOf } from '../effects/transfers'
import { isNft, type Transfer } from '../effects/types'
import type { Outcome } from '../evidence/execution'
import type { Observed } from './observed'

/**
 * How the second run of a request is worse for the user than the first, in words; `undefined` if it is not.
 * A loss counts from `thresholdBps` of what the first run moves of that asset.
 */
export function worsening(
  scene: Observed,
  first: Outcome[],
  second: Outcome[],
  thresholdBps: bigint,
): Words | undefined {
  const { account, chain, names, evidence } = scene
  const [before, after] = [transfersOf(first, chain, evidence.facts), transfersOf(second, chain, evidence.facts)]
  const total = (transfers: Transfer[], asset: Asset, end: 'from' | 'to') =>
    sum(transfers.filter((item) => item.asset === asset && item[end] === account).map(({ amount }) => amount))
  const net = (transfers: Transfer[], asset: Asset) => total(transfers, asset, 'to') - total(transfers, asset, 'from')
  const paysAnything = after.some(({ from, amount }) => from === account && amount > 0n)

  const own = [...before, ...after].filter(({ from, to }) => from === account || to === account)
  for (const asset of unique(own.map((item) => item.asset))) {
    const loss = net(before, asset) - net(after, asset)
    const stake = max(abs(net(before, asset)), total(before, asset, 'from'))
    // Getting less of something that costs nothing is no loss.
    if (loss <= 0n || !paysAnything || (stake > 0n && bpsOf(loss, stake) < thresholdBps)) continue
    const nft = own.some((item) => item.asset === asset && isNft(item))
    return say`you end up with ${nft ? say`${names.nfts(asset, loss)} fewer` : say`${names.amount(asset, loss)} less`}`
  }
  const given = (outcomes: Outcome[]) =>
    loggedGrants(outcomes, [account], evidence.facts).filter(({ amount }) => amount > 0n)
  const isNew = given(second).some(
    (grant) => !given(first).some(({ token, spender }) => token === grant.token && spender === grant.spender),
  )
  return isNew ? 'you give someone a new right to your assets' : undefined
}
