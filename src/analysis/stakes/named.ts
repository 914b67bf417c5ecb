import { topicOf } from '../../core/abi'
import { groupBy, lazy, present, unique } from '../../core/collections'
import type { Address } from '../../core/hex'
import { max } from '../../core/math'
import { executedParts, isBystander } from '../../effects/effects'
import { grantIn } from '../../effects/grants'
import { isNft, type Transfer } from '../../effects/types'
import { logsOf, type Outcome } from '../../evidence/execution'
import type { StorageWrite, StorageWrites } from '../../evidence/trials'
import { knownContract } from '../../protocols/registry'
import { type Mention, mentionsIn } from '../mentions'
import type { Observed } from '../observed'
import { familyOf, isDust, isSmallFee } from '../worth'
import { holdersOf } from './outlays'
import { isCrossing, isPerson } from './returns'
import type { NamedStake, NamedStranger } from './types'

// Rights and control that no `Approval` event shows. The general sign is a stranger whom a call names and writes down.

/** Events whose address gets a vote or a name's record, and no power over assets. */
const powerless = lazy(() =>
  [
    'DelegateChanged(address,address,address)',
    'DelegateVotesChanged(address,uint256,uint256)',
    'SetDelegate(address,bytes32,address)',
    'AddrChanged(bytes32,address)',
    'AddressChanged(bytes32,uint256,bytes)',
  ].map(topicOf),
)

interface Candidate extends Mention {
  isPaid: boolean
  /** What else the call does: the user pays and gets something, only gets, only pays, or other assets or none move. */
  beside: 'purchase' | 'receipt' | 'payment' | 'transfers' | 'nothing'
  /** The user only pays, and this stranger gets another asset. */
  getsProceeds?: boolean
}

/** Who takes part in one call's transfers, and on which side the user is. */
function partiesOf(scene: Observed, transfers: Transfer[], holders: Address[]) {
  const real = transfers.filter((item) => item.amount > 0n)
  const worthwhile = (item: Transfer) => !isDust(scene, { ...item, nft: isNft(item) })
  const payments = real.filter(({ from }) => holders.includes(from))
  const spent = new Set(payments.map(({ asset }) => familyOf(scene, asset)))
  const isLarge = payments.some((item) => !isSmallFee(scene, { ...item, nft: isNft(item) }))
  const bought = groupBy(
    isLarge ? real.filter(({ asset }) => !spent.has(familyOf(scene, asset))) : [],
    ({ asset }) => asset,
  )
  // Whoever takes a cut of the proceeds is not their buyer.
  const buyersOf = (same: Transfer[]) => {
    const most = same.reduce((largest, { amount }) => max(largest, amount), 0n)
    return same.filter((item) => item.amount * 2n > most && worthwhile(item)).map(({ to }) => to)
  }
  return {
    buyers: new Set([...bought.values()].flatMap(buyersOf)),
    senders: new Set(real.flatMap(({ from, asset }) => [from, asset])),
    // A speck of dust beside a grant must not pass for a payment.
    paid: new Set(real.filter((item) => worthwhile(item) || !holders.includes(item.from)).map(({ to }) => to)),
    pays: spent.size > 0,
    gets: real.some((item) => holders.includes(item.to) && worthwhile(item)),
  }
}

function besideOf(pays: boolean, gets: boolean, movesAnything: boolean): Candidate['beside'] {
  if (gets) return pays ? 'purchase' : 'receipt'
  if (pays) return 'payment'
  return movesAnything ? 'transfers' : 'nothing'
}

/** The strangers that need a closer look. Those who trade with the user, or whom the user pays, are in the outlays. */
function candidatesIn(scene: Observed): Candidate[] {
  const { request, terms, evidence, effects, names, chain } = scene
  if (effects.status !== 'success' || isBystander(scene)) return []
  const holders = holdersOf(scene)
  const byCall = groupBy(effects.transfers, ({ call }) => call)
  // Whoever sent in another's permit did not hand that owner anything. Before signing, such an event may be a decoy.
  const relayed = evidence.subject.executed
    ? present((evidence.simulation?.outcomes ?? []).flatMap(logsOf).map(grantIn))
    : []
  const told = new Set([
    ...relayed.flatMap(({ owner, spender }) => [owner, spender]),
    ...effects.grants.map(({ spender }) => spender),
    ...effects.controls.map(({ to }) => to),
    request.from,
    ...holders,
  ])
  const mentions = mentionsIn(executedParts(request, terms), evidence.simulation?.outcomes ?? [])
  return [...groupBy(mentions, ({ call }) => call)].flatMap(([call, inCall]) => {
    const { senders, buyers, paid, pays, gets } = partiesOf(scene, byCall.get(call) ?? [], holders)
    return inCall.flatMap((mention): Candidate[] => {
      const { address, part } = mention
      if (told.has(address) || senders.has(address) || address === part.target) return []
      if (knownContract(chain.id, address) || names.list.at(address)) return []
      const isPaid = paid.has(address)
      const isContract = names.isContract(address)
      if (pays && !gets && buyers.has(address) && !isContract)
        return [{ ...mention, isPaid, beside: 'payment', getsProceeds: true }]
      // A call that moves something names pools, tokens and hooks by the dozen.
      if (isPaid ? pays || gets : isContract && senders.size > 0) return []
      const beside = besideOf(pays, gets, senders.size > 0)
      return beside === 'purchase' && !isLoggedWith(mention, holders) ? [] : [{ ...mention, isPaid, beside }]
    })
  })
}

const isLoggedWith = ({ events }: Mention, holders: Address[]): boolean =>
  events.some(({ topics, data }) =>
    [...topics, data].some((hex) => holders.some((holder) => hex.includes(holder.slice(2)))),
  )

const givesNoPower = ({ events }: Mention): boolean =>
  events.length > 0 && events.every(({ topics: [topic] }) => topic && powerless().includes(topic))

/** The addresses to follow into storage: the user's own, and each stranger whose part is not yet plain. */
export function worthWatching(scene: Observed): Address[] {
  const open = candidatesIn(scene).filter((candidate) => !givesNoPower(candidate) && !candidate.getsProceeds)
  return open.length > 0 ? unique([...holdersOf(scene), ...open.map(({ address }) => address)]) : []
}

function howOf(
  scene: Observed,
  candidate: Candidate,
  { watched, setsAnything }: StorageWrites,
): NamedStranger['how'] | undefined {
  const { address, events, isPaid, beside, part } = candidate
  const holders = holdersOf(scene)
  const isUsers = ({ keys }: StorageWrite) => keys.some((key) => holders.includes(key))
  if (isPaid) {
    // A token's own books show in its transfers.
    const changed = watched.filter(
      (write) =>
        isUsers(write) &&
        write.change !== 'none' &&
        !scene.effects.transfers.some(({ asset }) => asset === write.contract),
    )
    if (changed.length === 0) return undefined
    return changed.some(({ change }) => change === 'falls') || part.contract?.protocol.kind === 'lending'
      ? 'paid'
      : 'mayBePaid'
  }
  const own = watched.filter(({ keys, holds }) => keys.includes(address) || holds.includes(address))
  const set = own.filter(({ isZero }) => !isZero)
  if (own.some(({ isZero }) => isZero) && !set.some(({ holds }) => holds.includes(address))) return undefined
  const isLinked = set.some((write) => isUsers(write) || write.drops.some((old) => holders.includes(old)))
  const isShared = isLinked || (setsAnything && isLoggedWith(candidate, holders))
  const isCredited = (keys: Address[]) =>
    watched.some((write) => write.change === 'rises' && write.keys.some((key) => keys.includes(key)))
  // The more the call does besides, the more it takes to tell a handover from a referrer, a lender or a market maker.
  const isRecorded = {
    purchase: set.some((write) => isUsers(write) && write.keys.includes(address)),
    receipt: isLinked,
    payment: isShared || (isCredited([address]) && !isCredited(holders)),
    transfers: isShared,
    nothing: set.length > 0 || (setsAnything && events.length > 0),
  }[beside]
  return isRecorded ? 'recorded' : undefined
}

/** A transaction that has already run shows no storage, so there its events decide. */
const byEvents = ({ events, beside }: Candidate) => (events.length > 0 && beside === 'nothing' ? 'recorded' : undefined)

export function namedStakes(scene: Observed): NamedStake[] {
  const { evidence, trials, names, effects } = scene
  const storage = trials.storage?.found
  const stakes = candidatesIn(scene).flatMap((candidate): NamedStake[] => {
    const { address, part, call } = candidate
    const outcome = evidence.simulation?.outcomes[call] as Outcome
    const pays = () => effects.transfers.some((item) => item.call === call && item.from === scene.account)
    const isBridged = (part.contract?.protocol.kind === 'bridge' || isCrossing(logsOf(outcome))) && pays()
    const stake = (how: NamedStranger['how']) => ({
      kind: 'named' as const,
      stranger: { ...candidate, how, isBridged, isPerson: isPerson(scene, address) },
    })
    if (givesNoPower(candidate)) return [{ ...stake('recorded'), ground: 'noPower' }]
    if (candidate.getsProceeds) return evidence.subject.executed ? [] : [stake('proceeds')]
    // Evidence of release 7f0a6e6 has no such trial either.
    const hasNoTrial = evidence.subject.executed || !evidence.trials
    const how = hasNoTrial ? byEvents(candidate) : storage && howOf(scene, candidate, storage)
    if (hasNoTrial) return how && isPerson(scene, address) ? [stake(how)] : []
    if (!storage) return [{ ...stake('recorded'), isUnknown: true }]
    return how
      ? [{ ...stake(how), isUnknown: (!evidence.facts.code[address] && !names.isContract(address)) || undefined }]
      : []
  })
  return [...groupBy(stakes, ({ stranger }) => stranger.address).values()].map(
    (same) => same.find(({ ground }) => !ground) ?? (same[0] as NamedStake),
  )
}
