import { controlPhrase, grantScope } from '../../analysis/phrases'
import { isOnOwnSite, makerOfSite } from '../../analysis/sites'
import { isPerson } from '../../analysis/stakes/returns'
import type { RightStake } from '../../analysis/stakes/types'
import { THRESHOLDS } from '../../analysis/thresholds'
import { unique } from '../../core/collections'
import type { Address } from '../../core/hex'
import { bpsOf } from '../../core/math'
import type { Words } from '../../core/sentence'
import { listOf, say, shortHex, withoutRepeats } from '../../core/sentence'
import { plural } from '../../core/text'
import { handsOver } from '../../effects/controls'
import type { GrantEffect } from '../../effects/types'
import { leastSecondsFor } from '../../knowledge/chains'
import { hasTrait, isOfficialUpgrade, knownContract } from '../../protocols/registry'
import { allParts } from '../../protocols/terms'
import type { ControlChange, ControlKind } from '../../protocols/types'
import { type Context, defineCheck, fail, notice, openStakes, pass, type Result, skip, worstOf } from '../check'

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
      'it hands over an account or contract that the signer controls (a notice for an upgrade to official code, or a change that the intent names)',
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

/** To follow "take". */
const scopeOf = (context: Context, grant: GrantEffect): Words =>
  grant.kind === 'credit' ? say`a loan of ${grantScope(context, grant)} in your name` : grantScope(context, grant)

function judgeSpender(context: Context, { grant, ground, isUnknown, tried, isTight }: RightStake): Result {
  const { evidence, names, chain } = context
  const { spender } = grant
  const [scope, where, code] = [scopeOf(context, grant), shortHex(spender), evidence.facts.code[spender]]
  if (ground) return pass`The spender is ${names.party(spender)}.`
  if (evidence.lists.scams?.hits.includes(spender)) return fail`This lets a known scammer (${where}) take ${scope}.`
  if (hasTrait(chain.id, spender, 'obeysAnyone') || code === 'open')
    return fail`This lets anyone at all take ${scope}: the spender is a contract that obeys everybody.`
  if (tried?.taking?.caller)
    return fail`The spender's owner, ${shortHex(tried.taking.caller)}, could take ${scope} at any time. It worked when Plainsign tried it.`
  if (tried?.taking)
    return fail`Anyone could take ${scope} through the spender ${where}. It worked when Plainsign tried it.`
  if (isTight) return notice`This lets a key that the site holds (${where}) take ${scope} without asking you again.`
  if (isUnknown) return skip`Whether ${where} is a person or a contract could not be read.`
  if (isPerson(context, spender))
    return fail`This lets a stranger (${where}, a personal account and not an app) take ${scope}.`
  const known = knownContract(chain.id, spender)
  return known
    ? notice`${known.name} has no need of an approval, yet it could take ${scope}.`
    : notice`The spender ${where} is a contract that Plainsign does not know; it could take ${scope}.${tried?.functions ? ' A trial found no way for others to take it, which is no proof.' : ''}`
}

export const spenderTrust = defineCheck(
  {
    id: 'spender_trust',
    family: 'adversarial',
    evidence: ['effects.grants', 'facts.code', 'lists.scams', 'trials.spender'],
    failsWhen:
      'it grants rights to a personal account that is not a contact (a notice for a tightly bounded session key), to a listed scam, or to a contract through which a stranger or its owner can take them',
  },
  (context) =>
    worstOf(
      context.stakes.map((stake) => stake.kind === 'right' && judgeSpender(context, stake)),
      pass('It gives nobody a right to your assets.'),
    ),
)

function isEstablished({ evidence, chain }: Context, spender: Address): boolean {
  const { source, deployedAt } = evidence.research?.contracts[spender] ?? {}
  const block = evidence.simulation?.block ?? evidence.head
  return (
    Boolean(source && deployedAt && block) &&
    leastSecondsFor(Number(block) - Number(deployedAt), chain) > THRESHOLDS.newContractSeconds
  )
}

const MOST_TOLD = 5

/** A balance that could not be read is reported by `evidence_complete`. */
function isWholeBalance({ evidence }: Context, { token, amount }: GrantEffect): boolean {
  const held = evidence.facts.balances[token]?.before
  return held !== undefined && held !== '0' && bpsOf(amount, BigInt(held)) >= THRESHOLDS.wholeBalanceBps
}

/** Drainers ask for each token's exact balance, so that nothing reads as unlimited. An app asks for what one trade needs. */
function judgeSweep(context: Context, grants: GrantEffect[]): Result | undefined {
  const whole = grants.filter((grant) => isWholeBalance(context, grant) && !isEstablished(context, grant.spender))
  const tokens = unique(whole.map(({ token }) => token))
  const told = withoutRepeats(tokens.slice(0, MOST_TOLD).map((token) => context.names.asset(token)))
  const rest = tokens.length > MOST_TOLD ? [plural(tokens.length - MOST_TOLD, 'other token')] : []
  return tokens.length > 1
    ? fail`This lets an unknown contract take all your ${listOf([...told, ...rest])}.`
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
    const open = openStakes(context, 'right')
      .filter(({ grant, isUnknown }) => !isUnknown && grant.left !== 0n)
      .map(({ grant }) => grant)
    const results = open
      .filter(({ unlimited }) => unlimited)
      .map((grant) => {
        const [scope, where] = [scopeOf(context, grant), shortHex(grant.spender)]
        const taker = isPerson(context, grant.spender) ? 'address' : 'contract'
        const text = say`This lets an unknown ${taker} (${where}) take ${scope}, at any time.`
        return isEstablished(context, grant.spender)
          ? notice`${text} Its source code is public and it is not new.`
          : fail(text)
      })
    return worstOf([...results, judgeSweep(context, open)], pass('It gives no unlimited right to a stranger.'))
  },
)

export const blindSignature = defineCheck(
  {
    id: 'blind_signature',
    family: 'adversarial',
    evidence: ['terms'],
    failsWhen: "it signs or approves a hash whose contents are hidden (a notice on that protocol's own site)",
  },
  (context) => {
    const part = allParts(context.terms.parts).find(({ hidden }) => hidden)
    if (!part) return pass('Nothing in it is hidden behind a hash.')
    const text = `This approves ${part.hidden} whose contents are hidden, so it could allow anything.`
    return isOnOwnSite(context, part)
      ? notice`${text} It comes from ${makerOfSite(context)?.name ?? 'the protocol'}'s own site.`
      : fail(text)
  },
)
