import { defineCheck, fail, notice, openStakes, pass, worstOf } from '../check'
import { isGrave, namedPhrase } from '../wording'

export const namedStranger = defineCheck(
  {
    id: 'named_stranger',
    family: 'adversarial',
    evidence: ['stakes', 'trials.storage'],
    failsWhen:
      "a call that was not read writes a stranger's personal account into storage or an event, or pays a stranger out of the user's position or payment (a notice for an unknown contract, or across a bridge)",
  },
  (context) =>
    worstOf(
      openStakes(context, 'named')
        .filter(({ isUnknown }) => !isUnknown)
        .map(({ stranger }) => (isGrave(stranger) ? fail : notice)`This ${namedPhrase(context, stranger)}.`),
      pass('It writes down no stranger.'),
    ),
)
