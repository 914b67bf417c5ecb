import type { Deed } from '../../analysis/deeds'
import { legsPhrase } from '../../analysis/phrases'
import { isOnOwnSite } from '../../analysis/sites'
import { THRESHOLDS } from '../../analysis/thresholds'
import { isDust, isSmallFee, sizeOf } from '../../analysis/worth'
import { bpsOf, sum } from '../../core/math'
import { say } from '../../core/sentence'
import { has } from '../../protocols/define'
import { allParts } from '../../protocols/terms'
import type { Leg } from '../../protocols/types'
import { type Context, defineCheck, fail, notice, pass, type Result, skip, worstOf } from '../check'
import { isNamed, who } from '../wording'

const isTrade = ({ operation }: Deed): boolean => ['swap', 'sellNft', 'buyNft'].includes(operation)

/** A router or a marketplace keeps no accounts, so a payment through one that brings nothing back is simply gone. */
function isLostInPassing(context: Context, deed: Deed): boolean {
  const { part, pay, guaranteed, recipient, delivery } = deed
  if (!has(part?.contract, 'keepsNoAccounts') || guaranteed || recipient || delivery) return false
  const siblings = context.deeds.filter((other) => other.part === part)
  return (
    siblings.every((other) => isTrade(other) || other.operation === 'pay') &&
    siblings.flatMap(({ get }) => get).every((leg) => isDust(context, leg)) &&
    pay.some((leg) => !isSmallFee(context, leg) && !isDust(context, leg))
  )
}

/** An NFT's worth is not known. A listing for pennies is the user's own choice only on its marketplace, or if they typed it. */
function isForPennies(context: Context, deed: Deed): boolean {
  const isPennies = (leg: Leg) =>
    isSmallFee(context, { ...leg, amount: (sizeOf(leg) ?? 0n) * THRESHOLDS.penniesInSmallFee })
  const isTyped = context.pairings?.some(
    ({ deed: other, step }) => other === deed && step?.get.some(({ quantity }) => quantity),
  )
  const isListing = deed.operation === 'sellNft' && deed.delivery !== undefined
  return isListing && deed.get.every(isPennies) && !isTyped && !isOnOwnSite(context, deed.part)
}

function judgeExchange(context: Context, deed: Deed): Result | undefined {
  const { operation, pay, get, guaranteed, delivery, recipient } = deed
  const paid = legsPhrase(context, pay, 'pay', 2)
  const isDisguised = operation === 'send' && guaranteed && has(deed.part?.contract, 'onlyTrades')
  if (isDisguised && recipient && !isNamed(context, recipient) && !pay.every((leg) => isSmallFee(context, leg)))
    return fail`This call to an exchange trades nothing: it passes ${paid} on to ${who(context, recipient)}.`
  if (isLostInPassing(context, deed)) return fail`This gives away ${paid}, and nothing of value comes back to you.`
  if (operation === 'send' || operation === 'pay') return undefined
  if (delivery?.refundTo && !isNamed(context, delivery.refundTo))
    return fail`This lets ${who(context, delivery.refundTo)} call off the transfer and keep ${paid}.`
  if (recipient && !isNamed(context, recipient)) {
    // People do bridge to another address, but a wallet shows a signature as no payment at all.
    if (operation === 'bridge' && context.request.body.kind === 'transaction')
      return notice`On the other chain this goes to ${who(context, recipient)}, not to your own address.`
    return fail`${pay.length > 0 ? say`You pay ${paid}, but the result` : 'What this takes out of your position'} goes to ${who(context, recipient)}, not to you.`
  }
  if (!isTrade(deed) || pay.length === 0 || recipient || !guaranteed) return undefined
  const thrownIn = operation === 'sellNft' && delivery ? pay.filter((leg) => !leg.nft && !isSmallFee(context, leg)) : []
  if (thrownIn.length > 0) return fail`This listing also gives away ${legsPhrase(context, thrownIn, 'pay', 2)}.`
  // On-chain the simulation shows what arrives; an order pays no more than its own minimum.
  const isNothing = (leg: Leg) => (delivery ? sizeOf(leg) === 0n || isDust(context, leg) : leg.amount === 0n)
  const isWorthless = pay.every((leg) => sizeOf(leg) === 0n || isDust(context, leg))
  if (isWorthless) return undefined
  if (!get.every(isNothing))
    return isForPennies(context, deed)
      ? fail`This sells ${paid} for only ${legsPhrase(context, get, 'get', 1)}, which is pennies.`
      : undefined
  const back = get.some((leg) => sizeOf(leg)) ? 'next to nothing' : 'nothing'
  const disguise = deed.part?.imitates ? ` The contract only looks like ${deed.part.imitates.name}.` : ''
  return fail`This gives away ${paid} and pays you ${back}.${disguise}`
}

/** The next caller takes whatever stays in a router. */
function judgeLeftovers(context: Context): Result[] {
  const { effects, terms, names } = context
  const routers = allParts(terms.parts).flatMap(({ contract }) =>
    contract && has(contract, 'keepsNoAccounts') ? [contract.address] : [],
  )
  return effects.netChanges.flatMap(({ account, asset, delta }) => {
    if (!routers.includes(account) || delta <= 0n) return []
    const arrived = sum(
      effects.transfers.filter((item) => item.to === account && item.asset === asset).map(({ amount }) => amount),
    )
    const leg = { asset, amount: delta }
    const isSlight = bpsOf(delta, arrived) < THRESHOLDS.leftoverBps || isDust(context, leg) || isSmallFee(context, leg)
    return isSlight
      ? []
      : [fail`This leaves ${names.amount(asset, delta)} in the exchange's router, where anyone can take it.`]
  })
}

export const emptyExchange = defineCheck(
  {
    id: 'empty_exchange',
    family: 'adversarial',
    evidence: ['terms', 'effects'],
    failsWhen:
      'an order, swap or position pays the signer nothing (or pennies for an NFT, away from its own marketplace), leaves funds in a router, or pays or refunds someone whom neither the intent nor the contacts name',
  },
  (context) =>
    worstOf(
      [...context.deeds.map((deed) => judgeExchange(context, deed)), ...judgeLeftovers(context)],
      context.deeds.some(isTrade)
        ? pass('What you pay for comes to you, or to someone you named.')
        : skip('It is not a trade.'),
    ),
)
