import type { Deed } from '../../analysis/deeds'
import { THRESHOLDS } from '../../analysis/thresholds'
import { DOLLAR_DECIMALS, dollarPhrase, sizeOf, worthOf } from '../../analysis/worth'
import { groupBy, present } from '../../core/collections'
import { type Decimal, scaled, spelled } from '../../core/decimal'
import { max, min, near, pow10, sum } from '../../core/math'
import type { Words } from '../../core/sentence'
import { quantityPhrase } from '../../intent/describe'
import type { IntentStep, Quantity, Wish } from '../../intent/types'
import type { Leg } from '../../protocols/types'
import { type Context, defineCheck, fail, NO_INTENT, notice, pass, type Result, skip, worstOf } from '../check'
import { legsFor, legsMeant, type Pairing } from '../pairing'
import { type Comparison, compareQuantity } from '../quantities'
import { PPM_PER_BPS, slippageOf } from '../slippage'

/** A stated limit that could not be checked. `evidence_complete` fails for each. */
export const unchecked = (reason: Words): Result & { unchecked: true } => ({ ...skip(reason), unchecked: true })

const UNCHECKABLE: Partial<Record<Comparison, string>> = {
  'no price': 'no price was at hand',
  'no decimals': "the token's decimals could not be read",
  'no balance': 'your balance could not be read',
}

interface Case {
  step: IntentStep
  wish: Wish
  side: 'pay' | 'get'
  deeds: Deed[]
  legs: Leg[]
}

const totalOf = (legs: Leg[], pick: (leg: Leg) => bigint | undefined): bigint | undefined =>
  legs.some((leg) => pick(leg) === undefined) ? undefined : sum(present(legs.map(pick)))

function hold(
  context: Context,
  { wish, side, deeds, legs }: Case,
  quantity: Quantity,
  amount: bigint,
  claim: string,
  { isBetter, leewayBps }: { isBetter?: Comparison; leewayBps?: bigint } = {},
): Result {
  const { asset, nft } = legs[0] as Leg
  const said = quantityPhrase(quantity, wish.name?.label)
  // A trade against a dollar token shows what its other side is worth.
  const worth =
    worthOf(
      context,
      deeds.flatMap((deed) => deed[side === 'pay' ? 'get' : 'pay']),
    ) || undefined
  const count = nft && quantity.value?.places === 0 && !quantity.dollars ? quantity.value.digits : undefined
  const comparison =
    count === undefined
      ? compareQuantity(context, quantity, asset, amount, { worth, leewayBps })
      : count === amount
        ? 'fits'
        : 'more'
  if (comparison === 'fits' || comparison === isBetter) return pass`The amount matches ${said}.`
  const cause = UNCHECKABLE[comparison]
  return cause
    ? unchecked(`"${said}" could not be checked: ${cause}.`)
    : fail`You said ${said}, but this ${claim} ${nft ? context.names.nfts(asset, amount) : context.names.amount(asset, amount)}.`
}

const POSITIONS = ['withdraw', 'unstake', 'removeLiquidity', 'repay', 'claim', 'borrow']

/** "All" or a share of a position is of the position, which only its receipt token shows. */
function judgeShareOfPosition(context: Context, item: Case, quantity: Quantity): Result {
  const receipt =
    item.step.operation === 'repay'
      ? undefined
      : item.deeds[0]?.pay.find(({ nft, amount }) => !nft && amount !== undefined)
  if (item.legs.some(({ all }) => all))
    return quantity.kind === 'all'
      ? pass('It is for the whole position.')
      : fail`You said ${quantityPhrase(quantity)}, but this is for the whole position.`
  if (item.step.operation === 'claim') return pass('It claims what is owed.')
  if (!receipt)
    return notice`Plainsign cannot see your whole position, so it could not confirm "${quantityPhrase(quantity, item.wish.name?.label)}".`
  return hold(context, { ...item, legs: [receipt] }, quantity, receipt.amount ?? 0n, 'gives back')
}

/** What a swap buys is a forecast, which moves within its slippage. A site cannot widen that without end. */
function leewayOf(context: Context, deeds: Deed[]): bigint {
  const slippage = deeds.reduce((widest, deed) => max(widest, slippageOf(context, deed) ?? 0n), 0n)
  return THRESHOLDS.exactAmountBps + min(slippage / PPM_PER_BPS, THRESHOLDS.wideSlippageBps)
}

function judgeQuantity(context: Context, item: Case, quantity: Quantity): Result {
  const { step, side, deeds, legs, wish } = item
  const grant = deeds[0]?.grant
  const said = quantityPhrase(quantity, wish.name?.label)
  if (grant?.amount === 0n) return pass('It takes the approval back.')
  if (grant && (quantity.kind === 'unlimited' || quantity.kind === 'all')) return pass('You asked for no limit.')
  if (grant?.unlimited) return fail`You said ${said}, but this approval has no limit.`
  if (!quantity.value || quantity.kind === 'share') {
    if (POSITIONS.includes(step.operation)) return judgeShareOfPosition(context, item, quantity)
  }
  // `increaseAllowance` adds to what is there; the user names the step, not the total.
  const increase = deeds[0]?.part?.functionName?.startsWith('increase')
    ? deeds[0].part.actions[0]?.grant?.amount
    : undefined
  const amount = increase ?? totalOf(legs, sizeOf)
  if (amount === undefined)
    return legs.some(({ all }) => all)
      ? fail`You said ${said}, but this is for everything.`
      : unchecked(`"${said}" could not be checked: the amount is not known.`)
  const isBought = side === 'get' && step.operation === 'swap'
  // To get more is no harm where the user has also said what to pay.
  const isBonus =
    side === 'get' && (step.operation === 'sellNft' || (isBought && step.pay.some((paid) => paid.quantity)))
  const isCheaper = side === 'pay' && ['buyNft', 'mint'].includes(step.operation)
  // A listing's price is before the marketplace's and the creator's cut.
  const cut = step.operation === 'sellNft' ? sum(deeds.flatMap(({ fees = [] }) => fees.map(({ bps }) => bps))) : 0n
  const gross = cut > 0n && cut < 10_000n ? (amount * 10_000n) / (10_000n - cut) : amount
  return hold(context, item, quantity, gross, grant ? 'allows' : side === 'pay' ? 'takes' : 'gives', {
    isBetter: isBonus ? 'more' : isCheaper ? 'less' : undefined,
    leewayBps: isBought ? leewayOf(context, deeds) : 0n,
  })
}

/** A stated minimum or maximum is held against what the request guarantees, not what the simulation returns. */
function judgeLimit(context: Context, item: Case, limit: Quantity): Result {
  const { side, deeds, legs, step, wish } = item
  if (deeds[0]?.grant?.unlimited)
    return fail`You said ${quantityPhrase(limit, wish.name?.label)}, but this approval has no limit.`
  const worst = totalOf(legs, ({ amount, limit: bound }) =>
    side === 'get' && amount !== undefined && bound !== undefined ? min(amount, bound) : (bound ?? amount),
  )
  if (worst === undefined)
    return unchecked(`"${quantityPhrase(limit, wish.name?.label)}" could not be checked: the amount is not known.`)
  const isGuaranteed = deeds.every(
    ({ guaranteed, limitTrial }) => guaranteed || (limitTrial && legs.every((leg) => leg.limit !== undefined)),
  )
  const isShortNow = legs.some(
    ({ amount, limit: bound }) => amount !== undefined && bound !== undefined && amount < bound,
  )
  const claim =
    side === 'pay' ? 'can take' : isGuaranteed && !isShortNow && step.operation === 'swap' ? 'guarantees only' : 'gives'
  const result = hold(context, item, limit, worst, claim)
  if (result.status !== 'PASS' || isGuaranteed || step.operation !== 'swap') return result
  return notice`The simulation meets your limit, but no ${side === 'get' ? 'minimum' : 'maximum'} could be confirmed in the request itself.`
}

/** An order's price is what it guarantees, and a swap's what the simulation shows. */
function judgePrice(context: Context, { pay: [paid], get: [got] }: Deed, price: Decimal): Result {
  const { names } = context
  const isDollar = (leg?: Leg) => leg !== undefined && leg.asset !== 'native' && names.list.isDollar(leg.asset)
  const isSale = isDollar(got)
  const [money, good] = isSale ? [got, paid] : [paid, got]
  const [worth, size, decimals] = [
    money && worthOf(context, [money]),
    good && sizeOf(good),
    good && names.decimals(good.asset),
  ]
  if (!good || isDollar(good) || worth === undefined || !size || decimals === undefined)
    return unchecked(`Your price of $${spelled(price)} could not be checked on this pair. Give the least to receive.`)
  const [actual, wanted] = [(worth * pow10(decimals)) / size, scaled(price, DOLLAR_DECIMALS)]
  return near(actual, wanted, THRESHOLDS.limitPriceBps) || actual > wanted === isSale
    ? pass('The price is within your limit.')
    : fail`You said a price of $${spelled(price)}, but this ${isSale ? 'sells' : 'buys'} ${names.asset(good.asset)} at ${dollarPhrase(actual)}.`
}

export function amountResults(context: Context): Result[] {
  const answers = (context.pairings ?? []).filter(({ role }) => role === 'answers')
  const price = context.intent?.limits.price
  const swaps = answers.filter(({ deed }) => deed.operation === 'swap')
  return [...stepResults(context, answers), ...(price ? swaps.map(({ deed }) => judgePrice(context, deed, price)) : [])]
}

/** "Then send it": the words give no figure, so only what this same request brings can bound it. */
function judgeProceeds({ deeds: all, names }: Context, { deeds, legs }: Case): Result | undefined {
  const [{ asset }, paid] = [legs[0] as Leg, totalOf(legs, sizeOf)]
  if (deeds[0]?.grant || legs[0]?.nft) return undefined
  const brought = all.flatMap((deed) => (deeds.includes(deed) ? [] : deed.get.filter((leg) => leg.asset === asset)))
  const got = totalOf(brought, sizeOf) ?? 0n
  if (paid !== undefined && (paid <= got || near(paid, got, THRESHOLDS.exactAmountBps)))
    return pass('It passes on no more than the step before brings.')
  const taken = paid === undefined ? names.asset(asset) : names.amount(asset, paid)
  return notice`You gave no amount for this step. Check that ${taken} is what the step before brought.`
}

function stepResults(context: Context, answers: Pairing[]): Result[] {
  return [...groupBy(answers, ({ step }) => step as IntentStep)].flatMap(([step, pairings]) =>
    (['pay', 'get'] as const).flatMap((side) =>
      step[side].flatMap((wish) => {
        const deeds = pairings.map(({ deed }) => deed)
        const legs = legsMeant(
          context,
          wish,
          deeds.flatMap((deed) => legsFor(step, deed, side)),
        )
        if (legs.length === 0) return []
        const item = { step, wish, side, deeds, legs }
        const isOtherNft = wish.tokenId !== undefined && !legs.every(({ tokenId }) => tokenId === wish.tokenId)
        return present([
          isOtherNft &&
            fail`You said NFT #${wish.tokenId}, but this is for ${legs.length > 1 || legs[0]?.tokenId === undefined ? 'more than that' : context.names.leg(legs[0], side)}.`,
          wish.quantity && judgeQuantity(context, item, wish.quantity),
          step.paysProceeds && side === 'pay' && judgeProceeds(context, item),
          wish.limit && judgeLimit(context, item, wish.limit),
        ])
      }),
    ),
  )
}

export const amountMatching = defineCheck(
  {
    id: 'amount_matching',
    family: 'intent',
    evidence: ['intent', 'terms', 'effects'],
    failsWhen: 'an amount or the price differs from the intent, or a stated minimum or maximum is not guaranteed',
  },
  (context) =>
    context.pairings ? worstOf(amountResults(context), skip('You named no amount for this step.')) : NO_INTENT,
)
