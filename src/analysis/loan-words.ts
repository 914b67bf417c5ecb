import { exactAmount } from '../core/format'
import type { LoanChange } from './loans'

/** Two decimals, rounded down so that it promises no more. */
export const healthFigure = (bps: bigint): string => (bps > 1_000_000n ? 'over 100' : exactAmount(bps / 100n, 2))

export function loanPhrase({ lender, before, after }: LoanChange): string | undefined {
  if (after === undefined) return undefined
  if (after === 'noDebt') return before === undefined ? undefined : `your loan on ${lender} is paid off`
  const [from, to] = [typeof before === 'bigint' && healthFigure(before), healthFigure(after)]
  const change = from && from !== to ? `goes from ${from} to ${to}` : `will be ${to}`
  return `the health of your loan on ${lender} ${change} (below 1, your collateral can be sold off)`
}
