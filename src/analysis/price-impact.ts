import { BPS, max } from '../core/math'
import type { Scene } from './scene'

/** How much of a swap's worth is lost because it moves the price, by the rate of a far smaller one. */
export function priceImpactBps({ trials, deeds }: Pick<Scene, 'trials' | 'deeds'>): bigint | undefined {
  const { full, small } = trials.smallerTrade?.found ?? {}
  if (!full || !small || !deeds.some(({ operation }) => operation === 'swap')) return undefined
  const [paid, got, paidSmall, gotSmall] = [...full, ...small].map(BigInt) as [bigint, bigint, bigint, bigint]
  return max(0n, ((paid * gotSmall - got * paidSmall) * BPS) / (paid * gotSmall))
}
