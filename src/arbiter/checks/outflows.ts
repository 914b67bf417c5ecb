import type { Deed } from '../../analysis/deeds'
import { legsPhrase } from '../../analysis/phrases'
import { THRESHOLDS } from '../../analysis/thresholds'
import { worsening } from '../../analysis/worsening'
import { DOLLAR, isCoin, isDust, isSmallFee, sizeOf, worthOf } from '../../analysis/worth'
import { present, unique } from '../../core/collections'
import { isBurnAddress, toWord, wordsOf, ZERO } from '../../core/hex'
import { addressesLookAlike } from '../../core/look-alike'
import { bpsOf, sum } from '../../core/math'
import { fullHex, say, shortHex } from '../../core/sentence'
import { logsOf } from '../../evidence/execution'
import { wordsOfName } from '../../knowledge/roles'
import { TOPICS } from '../../knowledge/topics'
import { has } from '../../protocols/define'
import { imitatedContract, knownContract } from '../../protocols/registry'
import type { Leg } from '../../protocols/types'
import { type Context, defineCheck, fail, notice, pass, type Result, skip, worstOf } from '../check'
import { isNamed } from '../wording'

const NAMED_LIKE_A_CLAIM = /claim|reward|airdrop|connect|verify|security|confirm|merge/

const LEAST_PACKED_MARK = 0x100000n

/** A payment that is split over several calls counts as a whole. */
function isMostOfBalance({ evidence, deeds }: Context, leg: Leg): boolean {
  const held = evidence.facts.balances[leg.asset]?.before
  const alike = deeds.filter(({ guaranteed, get }) => !guaranteed && get.length === 0).flatMap(({ pay }) => pay)
  const total = sum(unique([leg, ...alike]).map((item) => (item.asset === leg.asset ? (sizeOf(item) ?? 0n) : 0n)))
  return Boolean(leg.nft) || (held !== undefined && bpsOf(total, BigInt(held)) > THRESHOLDS.mostOfBalanceBps)
}

/** An event that names the payer or the amount is some sign of a position or an order, though the contract wrote it itself. */
function isRecorded({ evidence, account }: Context, { pay, counterparty }: Deed): boolean {
  const marks = [BigInt(account), ...pay.map(({ tokenId, amount = 0n }) => tokenId ?? amount)]
    .filter((mark) => mark > 1n)
    // A long figure is found even where an event packs several fields into one word.
    .map((mark) => (mark >= LEAST_PACKED_MARK ? mark.toString(16) : toWord(mark)))
  const records = (evidence.simulation?.outcomes ?? [])
    .flatMap(logsOf)
    .filter(
      ({ topics: [topic] }) =>
        topic !== TOPICS.transfer && topic !== TOPICS.approval && topic !== TOPICS.transferSingle,
    )
  const goesToPerson = counterparty !== undefined && evidence.facts.code[counterparty] === 'none'
  return (
    !goesToPerson &&
    records.some(({ topics, data }) =>
      [...topics, ...wordsOf(data)].some((word) => marks.some((mark) => word.includes(mark))),
    )
  )
}

/** A few cents in return must not excuse a large payment. */
function isPittance(context: Context, pay: Leg[], back: Leg[]): boolean {
  const [paid, got] = [worthOf(context, pay), worthOf(context, back)]
  if (got === undefined || pay.every((leg) => isSmallFee(context, leg))) return false
  return paid === undefined
    ? got < DOLLAR && pay.some(({ asset }) => isCoin(context, asset))
    : bpsOf(got, paid) < THRESHOLDS.tokenReturnBps
}

function judgeOutflow(context: Context, deed: Deed): Result | undefined {
  const { chain, calls, deeds, evidence } = context
  const target = deed.part?.target ?? deed.counterparty
  const call = calls.find(({ part }) => part === deed.part)
  const isKnown =
    target &&
    !deed.part?.garbled &&
    (knownContract(chain.id, target) || isNamed(context, target) || context.policy.trustedSpenders.includes(target))
  const back = deeds
    .flatMap((other) => (other.part === deed.part ? other.get : []))
    .filter((leg) => !isDust(context, leg) && sizeOf(leg) !== 0n)
  const getsSomething = back.length > 0 && !isPittance(context, deed.pay, back)
  if (deed.guaranteed || deed.pay.length === 0 || isKnown) return undefined
  const nothing = back.length > 0 ? 'next to nothing' : 'nothing'
  const name = wordsOfName(call?.function?.name ?? '')
  const paid = legsPhrase(context, deed.pay, 'pay', 2)
  const isOfUnknownWorth = back.every(({ nft, asset }) => !nft && !context.names.isListed(asset))
  const paysRealValue = deed.pay.some((leg) => context.names.isListed(leg.asset) && !isSmallFee(context, leg))
  if (getsSomething)
    return NAMED_LIKE_A_CLAIM.test(name) && isOfUnknownWorth && paysRealValue
      ? notice`The function is named "${name}", but it takes ${paid} for a token that is not listed.`
      : undefined
  const taker =
    deed.counterparty && evidence.facts.code[deed.counterparty] === 'none'
      ? say`a stranger (${shortHex(deed.counterparty)})`
      : 'an unknown contract'
  if (NAMED_LIKE_A_CLAIM.test(name) && !deed.delivery)
    return fail`The function is named "${name}", but it takes ${paid} and gives you ${nothing}.`
  const large = deed.pay.filter((leg) => isMostOfBalance(context, leg) && !isSmallFee(context, leg))
  if (large.length === 0)
    return /^(public |safe )?mint\b/.test(name) &&
      paysRealValue &&
      context.effects.transfers.every(({ from }) => from !== ZERO)
      ? notice`The function is named "${name}", but it takes ${paid} and mints nothing now.`
      : undefined
  const share = large.every(({ nft }) => nft) ? '' : ', most of what you hold,'

  if (isRecorded(context, deed) || deed.operation === 'burn')
    return notice`This gives ${paid}${share} to ${deed.operation === 'burn' ? 'a burn address' : taker}. Only that contract's own word says what you get for it.`
  return fail`This gives ${paid}${share} to ${taker}, and ${nothing} comes back.`
}

export const unexplainedOutflow = defineCheck(
  {
    id: 'unexplained_outflow',
    family: 'adversarial',
    evidence: ['effects', 'facts.balances'],
    failsWhen:
      'most of a balance, or any payment to a function named like a claim, goes to an unknown contract with nothing in return',
  },
  (context) => {
    if (context.effects.status !== 'success') return skip('Nothing was executed.')
    return worstOf(
      context.deeds.map((deed) => judgeOutflow(context, deed)),
      pass('Nothing large leaves without a reason.'),
    )
  },
)

function judgeRecipient(context: Context, { pay, recipient }: Deed): Result | undefined {
  const { names, policy, intent, chain, account, evidence } = context
  if (!recipient) return undefined
  const paid = legsPhrase(context, pay, 'pay', 2)
  if (evidence.lists.scams?.hits.includes(recipient)) return fail`${fullHex(recipient)} is on a list of scams.`
  const isMeantToBurn = intent?.steps.some(({ operation }) => operation === 'burn')
  if (isBurnAddress(recipient))
    return isMeantToBurn || pay.every((leg) => sizeOf(leg) === 0n)
      ? undefined
      : fail`This sends ${paid} to a burn address, where it is lost for good.`
  if (pay.some(({ asset }) => asset === recipient || (asset !== 'native' && names.list.at(recipient))))
    return fail`This sends ${paid} to a token's own contract, where it is lost for good.`
  const known = knownContract(chain.id, recipient)
  if (has(known, 'keepsNoAccounts') && context.deeds.length === 1 && context.terms.parts.length === 1)
    return fail`This sends ${paid} straight to ${known?.name}, which gives nothing for it and does not keep it for you.`
  if (policy.contacts.some(({ address }) => address === recipient)) return undefined
  const familiar = [
    ...policy.contacts,
    ...(intent?.parties ?? []).map(({ label, address }) => ({
      name: label.startsWith('0x') ? 'the address you typed' : label,
      address,
    })),
    { name: 'your own address', address: account },
  ]
  const twin =
    familiar.find(({ address }) => address && addressesLookAlike(address, recipient)) ??
    imitatedContract(chain.id, recipient)
  return (
    twin?.address &&
    fail`${fullHex(recipient)} looks like ${twin.name}, but it is another address: the real one is ${fullHex(twin.address)}.`
  )
}

export const recipientSafety = defineCheck(
  {
    id: 'recipient_safety',
    family: 'adversarial',
    evidence: ['terms', 'policy.contacts'],
    failsWhen:
      "a direct transfer goes to a token's own contract, a router, a burn address, a listed scam or a look-alike of a known address",
  },
  (context) => {
    const direct = context.deeds.filter(({ operation, guaranteed }) => operation === 'send' && guaranteed)
    return worstOf(
      direct.map((deed) => judgeRecipient(context, deed)),
      direct.length > 0 ? pass('The recipient is no known trap.') : skip('It is not a direct transfer.'),
    )
  },
)

export const simulationStability = defineCheck(
  {
    id: 'simulation_stability',
    family: 'adversarial',
    evidence: ['variants'],
    failsWhen: "the user loses materially more when only the block's environment changes",
  },
  (context) => {
    const { simulation, variants } = context.evidence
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
