import type { Deed } from '../analysis/deeds'
import { hasLimits } from '../analysis/deeds'
import { causeInOurWords } from '../analysis/failure-words'
import { loanPhrase } from '../analysis/loan-words'
import { loanChanges } from '../analysis/loans'
import type { Observed } from '../analysis/observed'
import { controlPhrase, grantGroups, grantPhrase, legsPhrase } from '../analysis/phrases'
import { priceImpactBps } from '../analysis/price-impact'
import type { Scene } from '../analysis/scene'
import { isOnOwnSite } from '../analysis/sites'
import { THRESHOLDS } from '../analysis/thresholds'
import { sizeOf } from '../analysis/worth'
import { present } from '../core/collections'
import { percent } from '../core/format'
import { toBigInt } from '../core/hex'
import { chainName, listOf, say, timeSpan } from '../core/sentence'
import { plural, visible } from '../core/text'
import { isBystander } from '../effects/effects'
import { deltaOf } from '../effects/net-changes'
import { chainById } from '../knowledge/chains'
import { knownContract } from '../protocols/registry'
import { allParts } from '../protocols/terms'
import type { SignIn } from '../request/sign-in'
import { feeNotes } from './cost-notes'
import { type Note, note } from './note'
import type { Profile } from './profiler'
import { quietMain } from './quiet-notes'
import { storyNote } from './story-notes'

export function rightsNotes(scene: Scene, most: number): Note[] {
  const { grants, controls } = scene.effects
  const groups = grantGroups(grants)
  const phrases = [
    ...controls.map((change) => controlPhrase(scene, change)),
    ...groups.map((group) => grantPhrase(scene, group, scene.names.party(group[0]?.spender ?? scene.account), most)),
  ]
  const named = scene.strangers.filter(({ ground, isUnknown }) => !ground && !isUnknown)
  phrases.unshift(
    ...named.map(({ stranger: { address, how } }) =>
      how === 'recorded'
        ? say`put ${scene.names.party(address)} on record`
        : say`have ${scene.names.party(address)} paid`,
    ),
  )
  if (phrases.length === 0) return []
  const rest = phrases.length - most
  const told = [...phrases.slice(0, most), ...(rest > 0 ? [`change ${plural(rest, 'more permission')}`] : [])]
  return [
    note(
      'rights',
      say`you ${listOf(told)}`,
      present([
        grants.length > 0 && 'grants',
        controls.length > 0 && 'changes of control',
        named.length > 0 && 'the request',
      ]),
    ),
  ]
}

/** Aggregators honestly ask for other makers' spenders, so this is a fact and no warning. */
function elsewhereNote(scene: Scene): Note | undefined {
  const makers = scene.effects.grants.map(({ spender, amount }) =>
    amount > 0n ? knownContract(scene.chain.id, spender)?.protocol : undefined,
  )
  const maker = makers.find((protocol) => protocol?.sites && !isOnOwnSite(scene, { sites: protocol.sites }))
  return maker && scene.evidence.subject.origin
    ? note('rights', `this is not ${maker.name}'s own site`, ["its maker's list of sites"], false)
    : undefined
}

function limitNotes(scene: Observed, deed: Deed): Note[] {
  const { pay, get, limitTrial, delivery, operation } = deed
  const [paid, got] = [pay[0], get[0]]
  if (!hasLimits(deed) || operation !== 'swap' || delivery || scene.evidence.subject.executed) return []
  const sources = [limitTrial ? 'a trial' : "the request's terms"]
  if (
    (got?.limit !== undefined && got.limit <= 1n && got.amount !== 1n && get.length === 1) ||
    get.slice(1).some(({ limit, amount }) => limit === 0n && amount)
  )
    return [note('outcome', 'the request sets no minimum, so you could get far less', sources)]
  if (got?.limit && got.amount !== undefined && got.amount >= got.limit)
    return [
      note(
        'outcome',
        say`${got.to ? 'it must come to' : 'you get'} at least ${scene.names.amount(got.asset, got.limit, 'down')} or it is cancelled`,
        sources,
        false,
      ),
    ]
  if (paid?.limit && paid.amount !== undefined)
    return [note('outcome', say`you pay at most ${scene.names.amount(paid.asset, paid.limit, 'up')}`, sources, false)]
  return []
}

function impactNotes(scene: Scene): Note[] {
  const impact = priceImpactBps(scene) ?? 0n
  return impact < THRESHOLDS.toldImpactBps
    ? []
    : [note('outcome', `price impact costs you ${percent(impact)}`, ['a trial'])]
}

/** Only the first, since a summary is short. The check speaks of whichever is in danger. */
const loanNotes = (scene: Scene): Note[] =>
  present(loanChanges(scene).map(loanPhrase))
    .slice(0, 1)
    .map((phrase) => note('outcome', phrase, ["the lender's own figures"]))

function deliveryNote(scene: Observed, { delivery, deadline, get, recipient, partialFills }: Deed): Note | undefined {
  if (!delivery) return undefined
  const sources = ["the request's terms"]
  const whom = recipient ? scene.names.party(recipient) : 'you'
  const [claimed] = get
  if (delivery.by === 'queue')
    return note(
      'outcome',
      say`the ${claimed && sizeOf(claimed) === undefined ? scene.names.asset(claimed.asset) : legsPhrase(scene, get.slice(0, 1), 'get')} can be claimed by ${whom} later, once the queue reaches it`,
      sources,
    )
  if (delivery.by === 'order') {
    const left = deadline === undefined ? undefined : deadline - BigInt(scene.evidence.time)
    if (left !== undefined && left <= 0n)
      return note('outcome', 'the order has expired, so nobody can fill it', sources)
    const until = left === undefined ? 'at any time' : say`within ${timeSpan(left)}`
    return note(
      'outcome',
      say`the trade happens only if someone fills the order${partialFills ? ', in whole or in part,' : ''} ${until}`,
      sources,
    )
  }
  if (!delivery.chainId) return note('outcome', 'its arrival on the other chain was not checked', ['a bridge event'])
  const what = get.length > 0 ? legsPhrase(scene, get, 'get') : 'it'
  return note(
    'outcome',
    say`${what} should reach ${whom} on ${chainName(chainById(delivery.chainId))} later, but arrival was not checked`,
    sources,
  )
}

function statusNotes(scene: Observed, deeds: Deed[]): Note[] {
  const { effects, evidence, request, terms, account, names } = scene
  const { simulation, subject } = evidence
  const isSimulated = request.body.kind === 'transaction' || terms.parts.some(({ inner }) => inner)
  // The contract's own words stay out of the summary; the checks quote them.
  const known = effects.failure && causeInOurWords(effects.failure)
  const cause = known ? ` because ${known}` : ''
  // No node takes a transaction that the account cannot pay for.
  const isUnsendable = effects.failure?.code === 'lowFunds' && !subject.executed
  if (effects.status === 'revert')
    return [
      note(
        'outcome',
        `it ${subject.executed ? 'failed' : 'would fail'}${cause}, so nothing moves${isUnsendable ? '' : ' and only the network fee is spent'}`,
        ['execution result'],
      ),
    ]
  if (effects.failure) return [note('outcome', `it has no effect${cause}`, ['execution result'])]
  if (effects.status === 'unknown' && isSimulated)
    return [note('outcome', 'it could not be simulated, so it may do more than this', ['the request'])]
  const isQuiet =
    effects.status === 'success' && deeds.length === 0 && effects.grants.length + effects.controls.length === 0
  const speck = -deltaOf(effects.netChanges, account, 'native')
  return present([
    !isQuiet && isBystander(scene) && note('outcome', 'someone else sent this transaction', ['the request']),
    isQuiet &&
      !isBystander(scene) &&
      !terms.parts.some(({ hidden }) => hidden) &&
      note(
        'outcome',
        say`your wallet only pays the network fee${speck > 0n ? say` and ${names.amount('native', speck)}` : ''}`,
        ['transfers'],
        false,
      ),
    simulation?.innerMovesUnknown &&
      note('outcome', 'coins that contracts passed on could not be traced', ['execution result']),
    !!simulation?.replayed &&
      note(
        'how',
        `this assumes that your ${simulation.replayed > 1 ? 'pending transactions are' : 'pending transaction is'} mined first`,
        ['pending transactions'],
      ),
  ])
}

function safeNote({ terms, evidence, account }: Observed): Note | undefined {
  const safe = terms.parts.find((part) => part.safe)?.safe
  const current = evidence.facts.safe
  if (!safe || safe.address !== account) return undefined
  const waits = current && safe.nonce !== undefined && safe.nonce > toBigInt(current.nonce)
  const needs =
    current && safe.nonce !== undefined ? `, which needs ${plural(toBigInt(current.threshold), 'signature')}` : ''
  return note('how', `this is done by your Safe${needs}${waits ? ', and it depends on earlier transactions' : ''}`, [
    "the request's terms",
  ])
}

function signInNote({ evidence }: Observed, { domain }: SignIn): Note {
  const site = /^[\w.:/-]{1,60}$/.test(domain) ? visible(domain) : 'a site'
  const hostOf = (url: string) => url.toLowerCase().replace(/^\w+:\/\/|[:/].*$/g, '')
  const { origin } = evidence.subject
  const text =
    origin && hostOf(origin) !== hostOf(domain)
      ? `you hand this site a sign-in that is meant for ${site}, so it could act as you there`
      : `you sign in to ${site}, which proves that the account is yours and moves nothing`
  return note('main', text, ['the message'])
}

/** Everything that a summary says beside the deeds themselves. `most` bounds each list. */
export function notesOf(scene: Scene, profile: Profile, deeds: Deed[], most: number): Note[] {
  const rights = rightsNotes(scene, most)
  const { signIn } = scene.terms
  const hidden = allParts(scene.terms.parts).find((part) => part.hidden)?.hidden
  const isQuiet = deeds.length + scene.effects.grants.length + scene.effects.controls.length === 0
  return present([
    signIn && signInNote(scene, signIn),
    isQuiet && quietMain(scene, profile),
    safeNote(scene),
    storyNote(scene, profile),
    ...deeds.slice(0, 1).flatMap((deed) => limitNotes(scene, deed)),
    ...impactNotes(scene),
    ...loanNotes(scene),
    deeds.map((deed) => deliveryNote(scene, deed)).find(Boolean),
    ...feeNotes(scene, profile, deeds),
    !isQuiet && !!hidden && note('outcome', `you also approve ${hidden}, whose contents are hidden`, ['the request']),
    ...statusNotes(scene, deeds),
    ...rights,
    elsewhereNote(scene),
  ])
}
