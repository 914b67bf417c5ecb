import { healthFigure } from '../../analysis/loan-words'
import { type LoanChange, loanChanges } from '../../analysis/loans'
import { THRESHOLDS } from '../../analysis/thresholds'
import { percent } from '../../core/format'
import { BPS, bpsOf } from '../../core/math'
import { defineCheck, notice, pass, type Result, skip, worstOf } from '../check'

function judgeLoan({ lender, before, after }: LoanChange): Result {
  if (after === undefined) return skip`The health of your loan on ${lender} could not be read.`
  if (after === 'noDebt') return pass`You owe nothing on ${lender} after this.`
  const figure = healthFigure(after)
  // Whoever is rescuing a loan should not be warned off.
  const isBetter = typeof before === 'bigint' && after > before
  if (after >= THRESHOLDS.nearLiquidationBps || (isBetter && after >= BPS))
    return pass`Your loan on ${lender} has a health of ${figure} after this.`
  if (after < BPS) return notice`Your loan on ${lender} can be liquidated right after this: its health is ${figure}.`
  return notice`This brings your loan on ${lender} near liquidation. If your collateral loses ${percent(bpsOf(after - BPS, after))} against your debt, it can be sold off at a penalty.`
}

export const loanHealth = defineCheck(
  {
    id: 'loan_health',
    family: 'technical',
    evidence: ['facts.views'],
    failsWhen:
      "never (a notice if it lowers a loan's health to under 1.1, or leaves it under 1, where it can be liquidated)",
  },
  (context) => worstOf(loanChanges(context).map(judgeLoan), skip('It changes no loan that Plainsign can read.')),
)
