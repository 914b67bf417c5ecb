import { THRESHOLDS } from '../../analysis/thresholds'
import { near } from '../../core/math'
import { overlayOf } from '../../protocols/terms'
import { defineCheck, fail, pass, skip, worstOf } from '../check'

// The checks that the Arbiter paper gives to Compound.

export const gasReasonableness = defineCheck(
  {
    id: 'gas_reasonableness',
    family: 'technical',
    evidence: ['request'],
    failsWhen: 'the gas limit is far too low or too high for a lending call',
  },
  ({ request: { body }, terms, effects }) => {
    const gas = body.kind === 'transaction' ? body.gas : undefined
    if (gas === undefined) return skip('The request leaves the gas limit to the wallet.')
    const isLending = terms.parts.some(({ actions }) => actions.some(({ grant }) => !grant))
    const figure = gas.toLocaleString('en-US')
    if ((isLending && gas < THRESHOLDS.leastLendingGas) || effects.failure?.code === 'outOfGas')
      return fail`A gas limit of ${figure} is too low for this call; you would pay the fee and get nothing.`
    return gas > THRESHOLDS.mostLendingGas
      ? fail`A gas limit of ${figure} is far more than a lending call needs.`
      : pass(`A gas limit of ${figure} is reasonable.`)
  },
)

export const consistencyAnalysis = defineCheck(
  {
    id: 'consistency_analysis',
    family: 'intent',
    semantic: true,
    evidence: ['terms', 'effects'],
    failsWhen: 'what a lending call moves differs from what it states',
  },
  (context) => {
    const { effects, calls, account, names, evidence } = context
    // A recording with no logs shows nothing to compare.
    if (effects.status !== 'success' || effects.failure || effects.transfers.length === 0)
      return skip('There is no execution to compare with the call.')
    const lending = calls.filter(({ part }) => part && overlayOf(part) === 'compound')
    const results = lending.flatMap(({ part, shape }) =>
      (part?.actions ?? []).flatMap((action) =>
        (['pay', 'get'] as const).flatMap((side) =>
          action[side].map(({ asset, amount, to }) => {
            const moved = shape.net(to ?? account, asset) * (side === 'pay' ? -1n : 1n)
            const isUnseen = asset === 'native' && evidence.simulation?.innerMovesUnknown
            // Rewards may be paid in the very token that is moved.
            const isRewardToo =
              side === 'get' ? moved > (amount ?? 0n) : shape.receivedBy(account).some((item) => item.asset === asset)
            if (amount === undefined || isUnseen || isRewardToo || near(moved, amount, 10n)) return undefined
            return fail`The call states ${names.amount(asset, amount)}, but ${names.amount(asset, moved > 0n ? moved : 0n)} would move.`
          }),
        ),
      ),
    )
    return worstOf(results, pass('What moves is what the call states.'))
  },
)
