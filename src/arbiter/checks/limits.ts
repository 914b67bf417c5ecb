import type { Deed } from '../../analysis/deeds'
import { hasLimits } from '../../analysis/deeds'
import { THRESHOLDS } from '../../analysis/thresholds'
import { isCoin, sizeOf } from '../../analysis/worth'
import { present } from '../../core/collections'
import { scaled, spelled } from '../../core/decimal'
import { roundedAmount } from '../../core/format'
import { toBigInt } from '../../core/hex'
import { max, sum } from '../../core/math'
import { say, timeSpan } from '../../core/sentence'
import { deadlinePhrase, feePhrase } from '../../intent/describe'
import type { Limits } from '../../intent/types'
import { type Context, defineCheck, fail, NO_INTENT, notice, pass, type Result, skip, worstOf } from '../check'
import { compareQuantity } from '../quantities'
import { isWithinSlippage, PPM_PER_BPS, ppmOfPercent, ppmPhrase, shortfallPpm, slippageOf } from '../slippage'
import { unchecked } from './amounts'

/** The gas price that the request allows, and the network fee that is expected. A signature costs neither. */
function costsOf({ request: { body }, evidence }: Context): { price?: bigint; total?: bigint } {
  if (body.kind !== 'transaction') return { price: 0n, total: 0n }
  const { fee, outcomes } = evidence.simulation ?? {}
  const offered = evidence.subject.executed && fee ? undefined : body.maxFeePerGas || body.gasPrice
  const price = fee || offered ? max(toBigInt(fee?.gasPrice), offered ?? 0n) : undefined
  const gas = outcomes?.[0]?.gasUsed ? toBigInt(outcomes[0].gasUsed) : body.gas
  return { price, total: fee ? BigInt(fee.total) : price && gas && price * gas }
}

const tradeFees = (deed: Deed): bigint => sum((deed.fees ?? []).map(({ bps }) => bps))

function judgeTotalFee(context: Context, fee: NonNullable<Limits['fee']>, network: bigint | undefined): Result {
  const { deeds, names, chain } = context
  const said = `fees of at most ${feePhrase(fee, chain.coin.symbol)}`
  if (fee.unit === 'percent') {
    const ppm = sum(deeds.map(tradeFees)) * PPM_PER_BPS
    if (!deeds.every(({ guaranteed }) => guaranteed))
      return unchecked(`Your limit of ${said} could not be checked on this protocol.`)
    return ppm <= ppmOfPercent(fee.value)
      ? pass('The fees are within your limit.')
      : fail`You said ${said}, but they are ${ppmPhrase(ppm)}.`
  }
  // An order's fee is taken from what it sells, in place of gas.
  const order = deeds.find((deed) => deed.delivery?.by === 'order' && tradeFees(deed) > 0n)
  const sold = order?.pay[0]
  const orderFee = order && sold ? ((sizeOf(sold) ?? 0n) * tradeFees(order)) / 10_000n : 0n
  const [asset, amount] =
    sold && !isCoin(context, sold.asset)
      ? [sold.asset, orderFee]
      : (['native', network === undefined ? undefined : network + orderFee] as const)
  const isInUnit =
    fee.unit === 'dollars' ||
    amount === 0n ||
    (fee.unit === 'coin'
      ? asset === 'native'
      : fee.unit.assets.some((named) => named === asset || (asset === 'native' && isCoin(context, named))))
  const isDollarToken =
    typeof fee.unit === 'object' && fee.unit.assets.some((named) => named !== 'native' && names.list.isDollar(named))
  if (amount === undefined || !(isInUnit || isDollarToken))
    return unchecked(`Your limit of ${said} could not be checked: the fee is not known in that unit.`)
  const comparison =
    amount === 0n
      ? 'fits'
      : compareQuantity(
          context,
          { kind: 'atMost', value: fee.value, dollars: fee.unit === 'dollars' || !isInUnit },
          asset,
          amount,
        )
  if (comparison === 'fits') return pass('The fee is within your limit.')
  return comparison === 'more'
    ? fail`You said ${said}, but the fee is ${names.amount(asset, amount)}.`
    : unchecked(`Your limit of ${said} could not be checked: no price was at hand.`)
}

export function feeResults(context: Context): Result[] {
  const { intent, policy, names } = context
  const { gwei, fee } = intent?.limits ?? {}
  const { price, total } = costsOf(context)
  const standing = policy.limits.fee === undefined || total === undefined ? undefined : BigInt(policy.limits.fee)
  function judgePrice(limit: NonNullable<typeof gwei>): Result {
    const said = `gas at most ${spelled(limit)} gwei`
    if (price === undefined) return unchecked(`Your limit of ${said} could not be checked: the gas price is not known.`)
    return price <= scaled(limit, 9)
      ? pass('The gas price is within your limit.')
      : fail`You said ${said}, but this pays up to ${roundedAmount(price, 9).text} gwei.`
  }
  return present([
    gwei && judgePrice(gwei),
    fee && judgeTotalFee(context, fee, total),
    standing !== undefined &&
      ((total ?? 0n) > standing
        ? (fee
            ? notice
            : fail)`The fee is ${names.amount('native', total ?? 0n)}, above your standing limit of ${names.amount('native', standing)}.`
        : pass('The fee is within your standing limit.')),
  ])
}

export const feeAlignment = defineCheck(
  {
    id: 'fee_alignment',
    family: 'intent',
    evidence: ['intent', 'simulation.fee', 'policy.limits'],
    failsWhen: 'the gas price or the total fee is above a stated or standing limit',
  },
  (context) => worstOf(feeResults(context), context.intent ? skip('You set no limit on fees.') : NO_INTENT),
)

export function deadlineResult({ intent, pairings, evidence }: Context): Result | undefined {
  const wanted = intent?.limits.deadline
  if (!wanted || !pairings) return undefined
  if (evidence.time === 0) return skip('The recording has no time.')
  const said = `You wanted this done ${deadlinePhrase(wanted)}`
  const allowed = wanted.at ? wanted.at - BigInt(evidence.time) : wanted.seconds
  const results = pairings
    .filter(({ role }) => role === 'answers')
    .map(({ deed: { deadline, operation, guaranteed, delivery } }) => {
      if (deadline === undefined) {
        const canWait = operation === 'swap' && (!wanted.loose || delivery)
        if (!canWait) return pass('It takes effect as soon as it is mined.')
        return guaranteed
          ? fail`${said}, but it has no deadline, so it could run at any later time.`
          : notice(`${said}, but no deadline could be confirmed in the request.`)
      }
      const left = deadline - BigInt(evidence.time)
      if (left < 0n) return fail`${said}, but its deadline has already passed.`
      return left > allowed + THRESHOLDS.deadlineGraceSeconds
        ? fail`${said}, but it stays valid for ${timeSpan(left)}.`
        : pass(say`It expires in ${timeSpan(left)}.`)
    })
  return worstOf(results, skip('This step has no deadline of its own.'))
}

export const deadlineConsistency = defineCheck(
  {
    id: 'deadline_consistency',
    family: 'intent',
    evidence: ['intent', 'terms'],
    failsWhen: 'its deadline has passed, or lies beyond the time that the intent gives',
  },
  (context) => deadlineResult(context) ?? (context.intent ? skip('You set no deadline.') : NO_INTENT),
)

const standingSlippage = ({ policy: { limits } }: Context): bigint | undefined =>
  limits.slippageBps === undefined ? undefined : BigInt(limits.slippageBps) * PPM_PER_BPS

function judgeSlippage(context: Context, deed: Deed, allowed: bigint, isTyped: boolean): Result {
  const said = isTyped
    ? `You said at most ${ppmPhrase(allowed)} slippage`
    : `Your standing limit is ${ppmPhrase(allowed)} slippage`
  if (!hasLimits(deed))
    return (isTyped ? notice : skip)(
      `${said}, but no minimum ${deed.limitTrial ? 'was found' : 'could be confirmed on this exchange'}.`,
    )
  const wish = context.pairings?.find((pairing) => pairing.deed === deed)?.step?.get[0]
  const [got] = deed.get
  const decimals = got && context.names.decimals(got.asset)
  const expected =
    wish?.quantity?.value && !wish.quantity.dollars && decimals !== undefined
      ? scaled(wish.quantity.value, decimals)
      : undefined
  const slippage =
    got?.limit === 0n
      ? 1_000_000n
      : (slippageOf(context, deed) ?? (expected && got?.limit ? shortfallPpm(expected, got.limit) : undefined))
  if (slippage !== undefined) {
    if (!isWithinSlippage(slippage, allowed)) return fail(`${said}, but this allows ${ppmPhrase(slippage)}.`)
    const standing = standingSlippage(context) ?? allowed
    return isWithinSlippage(slippage, standing)
      ? pass`Slippage is ${ppmPhrase(slippage)}.`
      : notice`Slippage is ${ppmPhrase(slippage)}. Your words allow that, in place of your standing limit of ${ppmPhrase(standing)}.`
  }
  // A stated minimum is the user's own figure for the same limit, and it is checked.
  const hasOwnBound = context.pairings?.some(({ step }) => step?.get[0]?.limit || step?.pay[0]?.limit)
  const cannotRun = context.effects.status === 'revert'
  return (isTyped && !hasOwnBound && !cannotRun ? unchecked : skip)(
    'Your limit on slippage could not be checked: there is no expected amount to hold it against.',
  )
}

export function slippageResult(context: Context): Result | undefined {
  const typed = context.intent?.limits.slippage
  const allowed = typed ? ppmOfPercent(typed) : standingSlippage(context)
  if (allowed === undefined) return undefined
  const swaps = context.deeds.filter(({ operation, pay }) => operation === 'swap' && pay.length > 0)
  return worstOf(
    swaps.map((deed) => judgeSlippage(context, deed, allowed, Boolean(typed))),
    skip('It is not a swap.'),
  )
}

export const slippageTolerance = defineCheck(
  {
    id: 'slippage_tolerance',
    family: 'intent',
    evidence: ['intent', 'terms', 'simulation', 'policy.limits'],
    failsWhen: 'it allows more slippage than a stated or standing limit',
  },
  (context) => slippageResult(context) ?? (context.intent ? skip('You set no limit on slippage.') : NO_INTENT),
)
