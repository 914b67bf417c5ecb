import { controlPhrase, grantScope } from '../../analysis/phrases'
import { THRESHOLDS } from '../../analysis/thresholds'
import { unique } from '../../core/collections'
import type { Address } from '../../core/hex'
import { bpsOf } from '../../core/math'
import { listOf, say, shortHex, withoutRepeats } from '../../core/sentence'
import { handsOver } from '../../effects/controls'
import type { GrantEffect } from '../../effects/types'
import { chosenContacts } from '../../evidence/policy'
import { hasTrait, isOfficialUpgrade } from '../../protocols/registry'
import { allParts } from '../../protocols/terms'
import type { ControlChange, ControlKind } from '../../protocols/types'
import { type Context, defineCheck, fail, notice, pass, type Result, skip, worstOf } from '../check'
import { isNamed } from '../wording'

/** What an intent must speak of to name each kind of change. */
const WORDS_FOR: Partial<Record<ControlKind, RegExp>> = {
  owner: /own/i,
  admin: /admin|own/i,
  safeOwnerAdded: /owner|signer/i,
  safeOwnerRemoved: /remov|replac|swap|rotat|chang|instead/i,
  implementation: /upgrad/i,
  singleton: /upgrad/i,
  delegation: /upgrad|delegat/i,
  module: /module/i,
  guard: /guard/i,
  fallbackHandler: /handler/i,
}

function judgeControl(context: Context, change: ControlChange): Result {
  const { intent } = context
  const text = say`With this you ${controlPhrase(context, change)}.`
  const isMeant =
    intent?.steps.some(({ operation }) => operation === 'control') &&
    intent.parties.some(({ address }) => address === change.to) &&
    Boolean(WORDS_FOR[change.kind]?.test(intent.text)) &&
    // Adding an owner is no reason to drop one.
    (!context.effects.controls.some(({ kind }) => kind === 'safeOwnerRemoved') ||
      WORDS_FOR.safeOwnerRemoved?.test(intent.text))
  return handsOver(change) && !isOfficialUpgrade(context.chain.id, change) && !isMeant ? fail(text) : notice(text)
}

export const accountControl = defineCheck(
  {
    id: 'account_control',
    family: 'adversarial',
    evidence: ['effects.controls'],
    failsWhen:
      'it hands over an account or contract that the signer controls (a notice for an official Safe upgrade, or a change that the intent names)',
  },
  (context) => {
    const { body } = context.request
    if (body.kind === 'message' && body.unprefixed)
      return fail('This signs a raw hash, which can stand for any transaction: it can empty your account.')
    return worstOf(
      context.effects.controls.map((change) => judgeControl(context, change)),
      pass('It hands over no account or contract.'),
    )
  },
)

const liveGrants = ({ effects }: Context): GrantEffect[] =>
  effects.grants.filter(({ amount, spender, owner }) => amount > 0n && spender !== owner)

function isTrusted({ chain, policy, names }: Context, spender: Address): boolean {
  const isContact = chosenContacts(policy).some(({ address }) => address === spender)
  return (
    Boolean(hasTrait(chain.id, spender, 'spender') || names.list.at(spender)?.major) ||
    isContact ||
    policy.trustedSpenders.includes(spender)
  )
}

function judgeSpender(context: Context, grant: GrantEffect): Result {
  const { evidence, names } = context
  const { spender } = grant
  const [scope, where, code] = [grantScope(context, grant), shortHex(spender), evidence.facts.code[spender]]
  if (evidence.lists.scams?.hits.includes(spender)) return fail`This lets a known scammer (${where}) take ${scope}.`
  if (hasTrait(context.chain.id, spender, 'obeysAnyone') || code === 'open')
    return fail`This lets anyone at all take ${scope}: the spender is a contract that obeys everybody.`
  if (isTrusted(context, spender)) return pass`The spender is ${names.party(spender)}.`
  if (!code) return skip`Whether ${where} is a person or a contract could not be read.`
  if (code !== 'contract')
    return fail`This lets a stranger (${where}, a personal account and not an app) take ${scope}.`
  const text = say`The spender ${where} is a contract that Plainsign does not know; it could take ${scope}.`
  return isNamed(context, spender) || grant.left === 0n ? pass(text) : notice(text)
}

export const spenderTrust = defineCheck(
  {
    id: 'spender_trust',
    family: 'adversarial',
    evidence: ['effects.grants', 'facts.code', 'lists.scams'],
    failsWhen:
      'it grants rights to a personal account that is not a contact, to a listed scam, or to a contract that anyone can drive',
  },
  (context) =>
    worstOf(
      liveGrants(context).map((grant) => judgeSpender(context, grant)),
      pass('It gives nobody a right to your assets.'),
    ),
)

function isEstablished({ evidence, chain }: Context, spender: Address): boolean {
  const { source, deployedAt } = evidence.research?.contracts[spender] ?? {}
  const block = evidence.simulation?.block ?? evidence.head
  return (
    Boolean(source && deployedAt && block) &&
    (Number(block) - Number(deployedAt)) * chain.blockSeconds > THRESHOLDS.newContractSeconds
  )
}

/** Drainers ask for each token's exact balance, so that nothing reads as unlimited. An app asks for what one trade needs. */
function judgeSweep(context: Context): Result | undefined {
  const whole = liveGrants(context).filter(({ token, spender, amount, left }) => {
    const held = BigInt(context.evidence.facts.balances[token]?.before ?? 0)
    const isUnknown = !isTrusted(context, spender) && !isNamed(context, spender) && !isEstablished(context, spender)
    return isUnknown && left !== 0n && held > 0n && bpsOf(amount, held) >= THRESHOLDS.wholeBalanceBps
  })
  const tokens = unique(whole.map(({ token }) => token)).map((token) => context.names.asset(token))
  return tokens.length > 1
    ? fail`This lets an unknown contract take all your ${listOf(withoutRepeats(tokens))}.`
    : undefined
}

export const broadGrant = defineCheck(
  {
    id: 'broad_grant',
    family: 'adversarial',
    evidence: ['effects.grants', 'research'],
    failsWhen:
      'an unlimited or all-NFTs grant, or one for several whole balances, goes to a contract that is not a known protocol, trusted or named (a notice if its source is verified and it is not new)',
  },
  (context) => {
    const results = liveGrants(context)
      .filter(({ unlimited, left }) => unlimited && left !== 0n)
      .map((grant) => {
        const [scope, where] = [grantScope(context, grant), shortHex(grant.spender)]
        if (isTrusted(context, grant.spender) || isNamed(context, grant.spender))
          return pass`${context.names.party(grant.spender).capitalized()} may use ${scope}.`
        const taker = context.evidence.facts.code[grant.spender] === 'contract' ? 'contract' : 'address'
        const text = say`This lets an unknown ${taker} (${where}) take ${scope}, at any time.`
        return isEstablished(context, grant.spender)
          ? notice`${text} Its source code is public and it is not new.`
          : fail(text)
      })
    return worstOf([...results, judgeSweep(context)], pass('It gives no unlimited right.'))
  },
)

export const blindSignature = defineCheck(
  {
    id: 'blind_signature',
    family: 'adversarial',
    evidence: ['terms'],
    failsWhen: "it signs or approves a hash whose contents are hidden (a notice on that protocol's own site)",
  },
  ({ terms, evidence }) => {
    const part = allParts(terms.parts).find(({ hidden }) => hidden)
    if (!part) return pass('Nothing in it is hidden behind a hash.')
    const text = `This approves ${part.hidden} whose contents are hidden, so it could allow anything.`
    const origin = URL.canParse(evidence.subject.origin ?? '') ? new URL(evidence.subject.origin ?? '') : undefined
    const sites = part.contract?.protocol.sites ?? part.sites ?? []
    const isOwnSite = origin?.protocol === 'https:' && sites.some((site) => `.${origin.hostname}`.endsWith(`.${site}`))
    return isOwnSite ? notice`${text} It comes from the protocol's own site.` : fail(text)
  },
)
