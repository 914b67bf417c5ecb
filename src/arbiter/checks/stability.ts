import { THRESHOLDS } from '../../analysis/thresholds'
import { worsening } from '../../analysis/worsening'
import { present } from '../../core/collections'
import { defineCheck, fail, pass, skip } from '../check'

export const simulationStability = defineCheck(
  {
    id: 'simulation_stability',
    family: 'adversarial',
    evidence: ['trials.changedBlock'],
    failsWhen: "the user loses materially more when only the block's environment changes",
  },
  (context) => {
    const [{ simulation }, variants] = [context.evidence, context.trials.changedBlock?.found]
    if (context.effects.status !== 'success') return skip('Nothing was executed.')
    if (!simulation || !variants?.length)
      return skip('It was not run a second time: that is done for calls to unknown contracts.')
    const losses = variants.map(({ changed, outcomes }) => {
      const threshold = changed === 'time' ? THRESHOLDS.unstableOverTimeBps : THRESHOLDS.unstableLossBps
      return outcomes.every(({ status }) => status === 'success')
        ? worsening(context, simulation.outcomes, outcomes, threshold)
        : undefined
    })
    const [loss] = present(losses)
    return loss
      ? fail`This contract does not behave the same in every block: it may look fine here, and yet ${loss}.`
      : pass('It behaves the same under other gas, time and block values.')
  },
)
