import { controlPhrase, toldOf } from '../../analysis/phrases'
import { makerOfSite } from '../../analysis/sites'
import { isPerson } from '../../analysis/stakes/returns'
import { THRESHOLDS } from '../../analysis/thresholds'
import { isSmallFee } from '../../analysis/worth'
import { groupBy, present, unique } from '../../core/collections'
import { scaled } from '../../core/decimal'
import { isAddress } from '../../core/hex'
import { near } from '../../core/math'
import { fullHex, say, shortHex, type Words } from '../../core/sentence'
import { listed, shortAddress, visible } from '../../core/text'
import { partyPhrase, verbPhrase } from '../../intent/describe'
import type { Intent, IntentStep } from '../../intent/types'
import { knownContract } from '../../protocols/registry'
import { allParts } from '../../protocols/terms'
import type { Leg, Undertaking } from '../../protocols/types'
import { type Context, defineCheck, fail, NO_INTENT, notice, pass, type Result, skip, worstOf } from '../check'
import { legsFor, nameFits, type Pairing } from '../pairing'
import { deedPhrase, isNamed, who } from '../wording'

/** Only its sum and its party can be held against an intent, so the rest is left to the user's eye. */
function matchUndertaking(
  context: Context,
  { steps, parties }: Intent,
  undertaking: Undertaking,
  meant: string,
): Result {
  const { figure, party, movesNothing } = undertaking
  const told = toldOf(context, undertaking)
  const typed = present(steps.flatMap(({ pay, get }) => [...pay, ...get].map(({ quantity }) => quantity?.value)))
  const isOtherSum =
    figure !== undefined &&
    typed.length > 0 &&
    !typed.some((value) => near(figure, scaled(value, 18), THRESHOLDS.exactAmountBps))
  const isOtherParty =
    figure !== undefined && parties.length > 0 && !parties.some(({ address }) => address === (party ?? context.account))
  if (isOtherSum || isOtherParty) return fail`${meant}, but with this you ${told}.`
  return movesNothing && steps.every(({ operation }) => operation === 'signIn') && !party
    ? pass`${meant}, and nothing moves.`
    : notice`${meant}. With this you ${told}. Check that this is the same.`
}

/** An approval leads to a swap only if its spender trades. A lender's own app may offer swaps too. */
function judgeLender(context: Context, { role, deed, step }: Pairing, meant: string): Result | undefined {
  const protocol = deed.grant && knownContract(context.chain.id, deed.grant.spender)?.protocol
  const isForSwap = role === 'prepares' && step?.operation === 'swap' && deed.operation === 'approve'
  return isForSwap && protocol?.kind === 'lending' && makerOfSite(context) !== protocol
    ? notice`${meant}, but this approval is for ${protocol.name}, which is for lending.`
    : undefined
}

export const operationMatching = defineCheck(
  {
    id: 'operation_matching',
    family: 'intent',
    evidence: ['intent', 'terms', 'effects'],
    failsWhen:
      'it does another kind of thing than the intent says, or takes assets for something that the intent does not mention',
  },
  (context) => {
    const { intent, pairings, effects, request, terms } = context
    if (!intent || !pairings) return NO_INTENT
    const meant = `You meant to ${listed(unique(intent.steps.map(({ operation }) => verbPhrase(operation))))}`
    const fits = pairings.some(({ role }) => role === 'answers' || role === 'prepares')
    const stray = pairings.find(({ role, deed }) => (fits ? role === 'unasked' && !deed.grant : role !== 'answers'))
    if (stray) return fail`${meant}, but this ${fits ? 'also ' : ''}${deedPhrase(context, stray.deed)}.`
    const unproven = pairings.find(
      ({ role, deed, step }) =>
        role === 'answers' &&
        deed.operation === 'pay' &&
        !deed.part?.contract &&
        step?.operation !== 'send' &&
        !step?.parties.length,
    )
    if (unproven)
      return notice`${meant}. This ${deedPhrase(context, unproven.deed)}, but nothing shows what the contract does with it.`
    // Knowing someone is a ground for an approval, but no trade or deposit needs one to a person.
    const toFriend = pairings.find(
      ({ role, deed: { grant } }) =>
        role === 'prepares' &&
        grant?.amount &&
        isPerson(context, grant.spender) &&
        context.names.contact(grant.spender),
    )
    if (toFriend) return fail`${meant}, but this ${deedPhrase(context, toFriend.deed)}, which no app needs for that.`
    const [toLender] = present(pairings.map((pairing) => judgeLender(context, pairing, meant)))
    if (toLender) return toLender
    if (fits)
      return pass(
        pairings.some(({ role }) => role === 'answers')
          ? `${meant}, and this does.`
          : `${meant}, and this is the approval that comes first.`,
      )
    const [change] = effects.controls
    const wants = (operation: string) => intent.steps.some((step) => step.operation === operation)
    if (change)
      return wants('control')
        ? pass`${meant}, and this does.`
        : fail(say`${meant}, but with this you ${controlPhrase(context, change)}.`)
    const { undertaking } = terms.parts[0] ?? {}
    if (undertaking) return matchUndertaking(context, intent, undertaking, meant)
    const isPlainMessage =
      request.body.kind === 'message' || (request.body.kind === 'typedData' && !terms.parts[0]?.read)
    if (allParts(terms.parts).some(({ hidden }) => hidden)) return skip('What it does is hidden.')
    if (isPlainMessage && wants('signIn')) return pass('It only signs a message.')
    const purpose = allParts(terms.parts).find((part) => part.purpose)?.purpose
    if (purpose && intent.steps.every(({ pay, get }) => [...pay, ...get].every(({ quantity }) => !quantity)))
      return notice`${meant}. With this you ${purpose}, and nothing moves.`
    const isSeen =
      (effects.status === 'success' && !effects.failure && !context.evidence.simulation?.innerMovesUnknown) ||
      request.body.kind === 'message'
    return isSeen ? fail`${meant}, but this moves nothing of yours.` : skip('What it does could not be seen.')
  },
)

function tokenLabel({ names }: Context, { asset, nft }: Leg): Words {
  const name = nft ? `${names.collection(asset) ?? 'some'} NFTs` : names.asset(asset)
  return names.isListed(asset) || !isAddress(asset) ? name : say`${name} (${shortHex(asset)})`
}

function judgeTokens(context: Context, step: IntentStep, pairings: Pairing[]): Result[] {
  const answers = pairings.filter(({ role }) => role === 'answers').map(({ deed }) => deed)
  const named = (side: 'pay' | 'get') => present(step[side].map(({ name }) => name))
  const labels = (side: 'pay' | 'get') => listed(named(side).map(({ label }) => visible(label, 24)))
  if (answers.length === 0) {
    // Only the approval that comes first: it must be for what the step will pay.
    const wrong = pairings.find(
      ({ deed }) =>
        deed.grant &&
        !['manager', 'credit'].includes(deed.grant.kind) &&
        named('pay').length > 0 &&
        !named('pay').some((name) => nameFits(context, name, deed.pay[0] as Leg)),
    )
    return [
      wrong
        ? fail`You meant to use ${labels('pay')}, but this ${deedPhrase(context, wrong.deed)}.`
        : pass('The approval is for the token that you named.'),
    ]
  }
  return (['pay', 'get'] as const).flatMap((side): Result[] => {
    const legs = answers.flatMap((deed) => legsFor(step, deed, side))
    const notAnNft =
      step[side].some(({ nft }) => nft) &&
      named(side).length === 0 &&
      legs.find((leg) => !leg.nft && !isSmallFee(context, leg))
    if (notAnNft && side === 'pay') return [fail`You said an NFT, but this takes ${tokenLabel(context, notAnNft)}.`]
    if (named(side).length === 0 || legs.length === 0) return []
    const isMeant = (leg: Leg) => named(side).some((name) => nameFits(context, name, leg))
    // A pool takes a second token, and a bridge a fee in the coin.
    const mayTakeMore = step.operation.endsWith('Liquidity') || ['wrap', 'unwrap'].includes(step.operation)
    const lacksNamed = named(side).some((name) => !legs.some((leg) => nameFits(context, name, leg)))
    const isOtherPool = step.operation === 'addLiquidity' && lacksNamed
    const extra =
      side === 'pay' && (!mayTakeMore || isOtherPool)
        ? legs.find((leg) => !isMeant(leg) && !isSmallFee(context, leg))
        : undefined
    const wrong = legs.some(isMeant) ? extra : legs[0]
    if (wrong)
      return [
        fail`You said ${labels(side)}, but this ${side === 'pay' ? 'takes' : 'gives you'} ${tokenLabel(context, wrong)}.`,
      ]
    const byNameOnly = legs.find(
      (leg) =>
        !leg.nft &&
        !context.names.isListed(leg.asset) &&
        named(side).some((name) => name.assets.length === 0 && nameFits(context, name, leg)),
    )
    return [
      side === 'get' && byNameOnly
        ? notice`${labels(side)} is not a listed token, and any token can take that name. Check its address: ${byNameOnly.asset}.`
        : pass(`It uses ${labels(side)}, as you said.`),
    ]
  })
}

const bySteps = (pairings: Pairing[]) => [
  ...groupBy(
    pairings.filter(({ step }) => step),
    ({ step }) => step as IntentStep,
  ),
]

export const tokenMatching = defineCheck(
  {
    id: 'token_matching',
    family: 'intent',
    evidence: ['intent', 'terms', 'effects'],
    failsWhen: 'it pays or receives another token than the intent names',
  },
  (context) => {
    if (!context.pairings) return NO_INTENT
    return worstOf(
      bySteps(context.pairings).flatMap(([step, pairings]) => judgeTokens(context, step, pairings)),
      skip('You named no token for this step.'),
    )
  },
)

function judgeRecipient(context: Context, { deed, step }: Pairing): Result | undefined {
  const parties = (step?.parties ?? []).filter(
    ({ address }) => !deed.pay.some(({ asset }) => asset === address) || deed.operation === 'send',
  )
  const { recipient, operation, counterparty, part, grant } = deed
  const said = listed(parties.map(partyPhrase), 'or')
  if (parties.some(({ address }) => !address)) return skip`No address is known for ${said}.`
  const isAmong = (...addresses: unknown[]) => parties.some(({ address }) => addresses.includes(address))
  if (!recipient) {
    const isOwn =
      parties.length === 0 ||
      isAmong(context.account, counterparty, part?.target, ...deed.get.map(({ asset }) => asset))
    return isOwn ? pass('The result comes to you.') : fail`You named ${said}, but nothing in this goes there.`
  }
  if (isAmong(recipient) || (recipient === context.account && parties.length === 0))
    return pass`It goes to ${who(context, recipient)}, as you said.`
  // Two addresses with the same short form must be shown in full.
  const isTwin = parties.some(({ address }) => address && shortAddress(address) === shortAddress(recipient))
  const shown = isTwin ? fullHex(recipient) : who(context, recipient)
  if (parties.length > 0) return fail`You said ${said}, but this ${grant ? 'approval is for' : 'goes to'} ${shown}.`
  // A contact, or the payee of a plain send, may be another account of the user's.
  if (step?.isToSelf && !grant)
    return (operation === 'send' || isNamed(context, recipient) ? notice : fail)(
      say`You said that it goes to you, but this goes to ${isNamed(context, recipient) ? shown : fullHex(recipient)}.`,
    )
  if (step?.unknownParty)
    return notice`No address is saved for "${visible(step.unknownParty, 40)}". This goes to ${isNamed(context, recipient) ? shown : fullHex(recipient)}.`
  if (operation === 'swap' && context.names.contact(recipient))
    return notice`The result goes to ${shown}, whom you did not name.`
  if (grant || isNamed(context, recipient) || step?.operation === 'burn') return undefined
  return operation === 'send'
    ? notice`You named no recipient. This goes to ${fullHex(recipient)}.`
    : fail(say`The result goes to ${shown}, whom you did not name.`)
}

export const recipientMatching = defineCheck(
  {
    id: 'recipient_matching',
    family: 'intent',
    evidence: ['intent', 'terms', 'effects'],
    failsWhen: 'a payment or the proceeds go to someone that the intent does not name',
  },
  (context) => {
    if (!context.pairings) return NO_INTENT
    const answers = context.pairings.filter(({ role }) => role === 'answers')
    return worstOf(
      answers.map((pairing) => judgeRecipient(context, pairing)),
      skip('This step has no recipient to compare.'),
    )
  },
)
