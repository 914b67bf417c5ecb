// The worst case and the price impact of real swaps.

import { callOf } from '../../src/analysis/deeds'
import { priceImpactBps } from '../../src/analysis/price-impact'
import { systemHost } from '../../src/core/host'
import { DEFAULT_POLICY } from '../../src/evidence/policy'
import { subjectOf } from '../../src/evidence/subject'
import { gather } from '../../src/gather/gather'
import { tryLimits } from '../../src/gather/trials/limit'
import { freshServices, openReview } from '../../test/support/open-review'
import { clockOf, replayed, requestOf } from '../support/data'
import { flag, share } from '../support/report'

/** Runs the trial where it is not needed, to hold it against what a module read. */
async function triedLimit(services, request, scene, deed) {
  const { simulator, evidence } = await gather(subjectOf(request), services, DEFAULT_POLICY)
  const [paid, got] = [deed.pay[0], deed.get[0]]
  const swap = { call: callOf(scene, deed), sold: paid.asset, bought: got.asset, paid: paid.amount, got: got.amount }
  return (await tryLimits(simulator, [swap], evidence.simulation.outcomes, scene.chain)).found?.[0].limit
}

export async function swaps() {
  const all = []
  for await (const { item, url } of replayed(
    ({ expected }) => expected.status === 'success' && expected.logs.length > 1,
  )) {
    const services = freshServices({ rpc: { 1: url }, host: { ...systemHost, now: clockOf(item) } })
    const review = openReview(services, requestOf(item))
    const { display, verdict } = await review.settled()
    const { scene } = review
    const deed = scene.deeds.find(
      ({ operation, pay, get, delivery }) => operation === 'swap' && pay[0] && get[0] && !delivery,
    )
    if (!deed) continue
    const isUnprotected = verdict.nodes.some(({ id, status }) => id === 'mev_risky_parameters' && status === 'FAIL')
    const read = deed.guaranteed && deed.get[0].amount ? (deed.get[0].limit ?? deed.pay[0].limit) : undefined
    const tried = read === undefined ? undefined : await triedLimit(services, requestOf(item), scene, deed)
    const swap = {
      isRead: deed.guaranteed,
      hasWorstCase: isUnprotected || [...display.leaves, ...display.arrives].some(({ worstCase }) => worstCase),
      check: read === undefined ? undefined : !tried ? 'none' : BigInt(tried.amount) === read ? 'equal' : 'differs',
      hasImpact: priceImpactBps(scene) !== undefined,
    }
    all.push(swap)
    if (flag('wrong') !== undefined && (!swap.hasWorstCase || !swap.hasImpact || /none|differs/.test(swap.check)))
      console.log(
        item.id,
        item.tags.protocol,
        item.tags.selector,
        JSON.stringify(swap),
        read ?? '',
        tried?.amount ?? '',
      )
  }
  const shareOf = (items, test) => share(items.filter(test).length, items.length)
  const checked = all.filter(({ check }) => check)
  return [
    ['Swaps that show a worst case, or fail for having none', shareOf(all, ({ hasWorstCase }) => hasWorstCase)],
    [
      'The same, of those that no module reads',
      shareOf(
        all.filter(({ isRead }) => !isRead),
        ({ hasWorstCase }) => hasWorstCase,
      ),
    ],
    ['Limits by trial that equal the decoded one', shareOf(checked, ({ check }) => check === 'equal')],
    ['Limits by trial that differ from it', shareOf(checked, ({ check }) => check === 'differs')],
    ['Swaps whose price impact is measured', shareOf(all, ({ hasImpact }) => hasImpact)],
  ]
}
