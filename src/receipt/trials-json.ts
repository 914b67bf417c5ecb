import { grantScope } from '../analysis/phrases'
import { priceImpactBps } from '../analysis/price-impact'
import { dueTrials } from '../analysis/questions'
import type { Scene } from '../analysis/scene'
import { TRIAL_QUESTIONS } from '../analysis/unknowns'
import { percent } from '../core/format'
import { joined, say, shortHex, type Words } from '../core/sentence'
import { plural } from '../core/text'
import type { Findings, SpenderTry, TrialKind } from '../evidence/trials'
import type { ReceiptTrial } from './types'

function spenderTold(scene: Scene, { spender, token, functions, owners, taking }: SpenderTry): Words {
  const grant = scene.effects.grants.find((one) => one.spender === spender && one.token === token)
  const scope = grant ? grantScope(scene, grant) : scene.names.asset(token)
  if (taking)
    return say`Called ${shortHex(spender)} as ${taking.caller ? shortHex(taking.caller) : 'a stranger'}, which could take ${scope}.`
  if (functions === 0) return say`Found no function of ${shortHex(spender)} to call.`
  const callers = `a stranger${owners.length > 0 ? `, and as ${plural(owners.length, 'personal account')} that it names` : ''}`
  return say`Called ${plural(functions, 'function')} of ${shortHex(spender)} as ${callers}. None took your ${scene.names.asset(token)}, which is no proof that none can.`
}

const TOLD: { [Kind in TrialKind]: (scene: Scene, found: Findings[Kind]) => Words[] } = {
  spender: (scene, tries) => tries.map((one) => spenderTold(scene, one)),
  limit: ({ names }, searches) =>
    searches.map(({ bought, limit }) =>
      limit
        ? say`Changed the numbers in the request, and found the one that limits what you ${limit.side === 'get' ? 'get' : 'pay'} in this swap for ${names.asset(bought)}.`
        : 'Changed the numbers in the request. No minimum was found, which does not show that there is none.',
    ),
  smallerTrade(scene, { small }) {
    const impact = priceImpactBps(scene)
    if (impact !== undefined) return [`Ran a far smaller trade. Against its rate, this one loses ${percent(impact)}.`]
    return [
      small ? 'Ran it at a far smaller size.' : 'A far smaller trade does not run, so the price impact is not known.',
    ]
  },
  sellBack: ({ names }, sales) =>
    sales.map(
      ({ token, arrived }) =>
        say`Passed ${names.asset(token)} back to its pool, which ${arrived === undefined ? 'failed' : 'worked'}.`,
    ),
  changedBlock: (_, variants) => [
    `Ran it ${plural(variants.length, 'more time')}, with other gas, time and block values.`,
  ],
  storage: () => ['Followed the addresses that it names into storage.'],
}

function trialJson<Kind extends TrialKind>(scene: Scene, kind: Kind): ReceiptTrial[] {
  const question = TRIAL_QUESTIONS[kind]
  if (dueTrials(scene).includes(kind)) return [{ kind, question, status: 'running', text: 'Still running.' }]
  const { found, unknown, isSpent, runs } = scene.trials[kind] ?? {}
  const told = [
    ...(found ? TOLD[kind](scene, found as Findings[Kind]) : []),
    ...(unknown
      ? [`It was cut short: ${unknown}.`]
      : isSpent
        ? [`It used up its budget after ${plural(runs ?? 0, 'run')}.`]
        : []),
  ]
  const { text, parts } = joined(told, ' ')
  return told.length > 0
    ? [{ kind, question, status: unknown ? 'unknown' : isSpent ? 'spent' : 'done', text, parts, runs }]
    : []
}

export const trialsJson = (scene: Scene): ReceiptTrial[] =>
  (Object.keys(TRIAL_QUESTIONS) as TrialKind[]).flatMap((kind) => trialJson(scene, kind))
