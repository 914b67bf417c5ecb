import { failureText } from '../../analysis/failure-words'
import { THRESHOLDS } from '../../analysis/thresholds'
import { isSmallFee } from '../../analysis/worth'
import { present } from '../../core/collections'
import { toBigInt } from '../../core/hex'
import { say, shortHex, timeSpan } from '../../core/sentence'
import { executedParts } from '../../effects/effects'
import { allParts } from '../../protocols/terms'
import type { Operation } from '../../protocols/types'
import { type Context, defineCheck, fail, notice, pass, skip, worstOf } from '../check'

function expiry({ terms, evidence }: Context) {
  const deadlines = present(allParts(terms.parts).flatMap(({ actions }) => actions.map(({ deadline }) => deadline)))
  const passed = deadlines.find((deadline) => deadline < BigInt(evidence.time))
  if (passed === undefined) return undefined
  return fail(
    passed === 0n
      ? 'Its deadline is zero, so it has expired.'
      : say`Its deadline passed ${timeSpan(BigInt(evidence.time) - passed)} ago.`,
  )
}

function highFee(context: Context) {
  const { evidence, names, intent } = context
  const total = toBigInt(evidence.simulation?.fee?.total)
  const isPast = (smallFees: bigint) => !isSmallFee(context, { asset: 'native', amount: total / smallFees })
  if (evidence.subject.executed || !isPast(THRESHOLDS.smallFeesInHighFee)) return undefined
  const isUpToTheUser = intent?.limits.fee ?? intent?.limits.gwei
  const judged = isPast(THRESHOLDS.smallFeesInRuinousFee) && !isUpToTheUser ? fail : notice
  return judged(say`The network fee is very high: ${names.amount('native', total)}.`)
}

/** Some tokens burn the gas of whoever touches them, to mint a gas token or only to do harm. */
function wastedGas({ evidence, request, terms, chain, names }: Context) {
  const { outcomes = [], fee } = evidence.simulation ?? {}
  // These chains count the price of posting data as gas.
  const scale = chain.dataFee === 'arbitrum' || chain.id === 324 ? 10n : 1n
  const gas = executedParts(request, terms)
    .map(({ actions }, index) => {
      const isOnly = (...operations: Operation[]) =>
        actions.length > 0 && actions.every(({ operation, pay }) => operations.includes(operation) && pay.length < 2)
      const most = isOnly('approve', 'revoke')
        ? THRESHOLDS.mostApprovalGas
        : isOnly('send')
          ? THRESHOLDS.mostPaymentGas
          : undefined
      const used = toBigInt(outcomes[index]?.gasUsed)
      return most && used > most * scale * BigInt(actions.length) ? used : undefined
    })
    .find(Boolean)
  const cost = fee && say`, so the network fee is ${names.amount('native', BigInt(fee.total), 'forecast')}`
  return gas
    ? notice`This burns ${gas.toLocaleString('en-US')} gas, far more than such a step needs${cost}.`
    : undefined
}

export const executionResult = defineCheck(
  {
    id: 'execution_result',
    family: 'technical',
    evidence: ['simulation'],
    failsWhen:
      'it would revert, cannot be paid for, has a ruinous network fee, has expired, or fails silently (a notice for gas far above what the step needs)',
  },
  (context) => {
    const { effects, evidence, names, terms, request } = context
    const { simulation, subject, facts } = evidence
    const signedNonce = terms.parts[0]?.safe?.nonce
    const turn = signedNonce !== undefined && facts.safe ? signedNonce - toBigInt(facts.safe.nonce) : 0n
    if (turn < 0n) return fail('The Safe has already used this nonce, so it can never run.')
    if (turn > 0n && effects.failure)
      return notice('It would fail now, but it depends on earlier transactions of the Safe.')
    const cause = effects.failure && failureText(effects.failure)
    const short = simulation?.shortfall && names.amount('native', BigInt(simulation.shortfall))
    if (effects.failure?.code === 'lowFunds' && short)
      return fail`You do not have enough: you are ${short} short of what it costs with the fee.`
    if (effects.status === 'revert') return fail`It ${subject.executed ? 'failed' : 'would fail'}: ${cause}.`
    const calls = request.body.kind === 'transaction' ? request.body.calls : []
    const empty = terms.parts.find(
      ({ target, imitates }, index) =>
        target &&
        !imitates &&
        facts.code[target] === 'none' &&
        (calls[index]?.data.length ?? 0) % 64 === 10 &&
        !subject.executed,
    )
    const runsNothing =
      empty?.target &&
      simulation?.outcomes.every(({ entries }) => entries.every((entry) => 'move' in entry)) &&
      (empty.call?.value
        ? say`There is no contract at ${shortHex(empty.target)}. Whoever has that address simply keeps your ${names.amount('native', empty.call.value)}.`
        : say`There is no contract at ${shortHex(empty.target)}, so the call does nothing.`)
    return worstOf(
      [
        effects.failure !== undefined && fail`It would go through and do nothing: ${cause}.`,
        short ? fail`You are ${short} short of what it costs with the fee.` : undefined,
        expiry(context),
        runsNothing ? (empty.read ? fail : notice)(runsNothing) : undefined,
        highFee(context),
        wastedGas(context),
        simulation?.underpriced && notice('It offers less than the going fee, so it may wait a long time.'),
      ],
      effects.status === 'success' ? pass('It runs without error.') : skip('Nothing was executed.'),
    )
  },
)
