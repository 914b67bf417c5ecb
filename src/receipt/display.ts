import type { Deed } from '../analysis/deeds'
import { intentExample } from '../analysis/intent-example'
import type { Observed } from '../analysis/observed'
import { controlPhrase, grantGroups, grantPhrase } from '../analysis/phrases'
import { poolNames } from '../analysis/pools'
import { priceImpactBps } from '../analysis/price-impact'
import { dueTrials } from '../analysis/questions'
import type { Scene } from '../analysis/scene'
import { unknownsOf } from '../analysis/unknowns'
import { dollarPhrase, roughWorth, worthOf } from '../analysis/worth'
import { isRecord, largestFirst, present, unique } from '../core/collections'
import { type Address, isAddress, isBurnAddress } from '../core/hex'
import { pow10 } from '../core/math'
import { joined, phrase, type Sentence, say, shortHex } from '../core/sentence'
import { shortAddress, visible } from '../core/text'
import { isBystander } from '../effects/effects'
import { grantIn, grantsOf, loggedGrants } from '../effects/grants'
import { isNft } from '../effects/types'
import type { Description } from '../evidence/evidence'
import { logsOf } from '../evidence/execution'
import { knownContract } from '../protocols/registry'
import type { Leg } from '../protocols/types'
import type { TypedValue } from '../request/types'
import { inThirdPerson } from './third-person'
import type { AssetRow, Display } from './types'

const MOST_ROWS = 50
/** The price of gas moves with every block, so more digits would only be noise. */
const FEE_DIGITS = 2
const MOST_MESSAGE_CHARACTERS = 10_000

const shown = ({ text, parts }: Sentence) => ({ text, parts })

function nameOf({ names, chain, account, evidence }: Observed, address: Address): string | undefined {
  if (address === account) return evidence.subject.isOthers ? undefined : 'You'
  if (isBurnAddress(address)) return 'No one (minted or burned)'
  const name =
    names.contact(address) ??
    (knownContract(chain.id, address) ?? names.register(address))?.name ??
    (names.list.at(address) && names.symbol(address))
  if (name) return name
  const [label, source] = [names.label(address), names.sourceName(address)]
  if (label) return `${shortAddress(address)} labelled "${label.name}" (by ${label.source})`
  return source && `"${source}" ${shortAddress(address)}`
}

function partyLabel(scene: Observed, address: Address): Sentence {
  const name = nameOf(scene, address)
  return name ? phrase({ kind: 'party', address, form: 'name', name }) : shortHex(address)
}

const labelOf = (scene: Observed, address: Address): string => partyLabel(scene, address).text

function rowOf(scene: Scene, deed: Deed, leg: Leg, side: 'pay' | 'get'): AssetRow {
  const { names, evidence } = scene
  const { asset, amount, limit } = leg
  const isOpen = limit !== undefined && amount !== undefined && !leg.nft && !evidence.subject.executed
  const to =
    side === 'pay'
      ? ['send', 'pay'].includes(deed.operation)
        ? (deed.recipient ?? deed.counterparty)
        : undefined
      : (leg.to ?? deed.recipient)
  const worth = worthOf(scene, [leg])
  const bound = () =>
    side === 'pay'
      ? say`at most ${names.amount(asset, limit ?? 0n, 'up')}`
      : limit
        ? say`at least ${names.amount(asset, limit, 'down')}`
        : 'no minimum'
  return {
    ...shown(names.leg(leg, side, isOpen)),
    worstCase: isOpen ? `${bound()}${deed.limitTrial ? ' (found by trial)' : ''}` : undefined,
    dollars:
      worth === undefined || (asset !== 'native' && names.list.isDollar(asset)) ? undefined : dollarPhrase(worth),
    to: to && labelOf(scene, to),
    toAddress: to,
    token: asset === 'native' ? undefined : asset,
    unlisted: !names.symbolInLists(asset) && !leg.nft ? true : undefined,
  }
}

function fieldsOf(scene: Observed, value: TypedValue, budget = { left: 200 }): Description['fields'] {
  return Object.entries(value ?? {}).flatMap(([key, item]: [string, TypedValue]) => {
    if (budget.left-- <= 0) return budget.left === -1 ? [{ label: '…', value: 'more in the raw request' }] : []
    const label = Array.isArray(value) ? `#${Number(key) + 1}` : visible(key, 48)
    if (isRecord(item) || Array.isArray(item)) return [{ label, value: { fields: fieldsOf(scene, item, budget) } }]
    const name = isAddress(item) && nameOf(scene, item) && !isBurnAddress(item) ? ` (${labelOf(scene, item)})` : ''
    return [{ label, value: `${visible(String(item), 400)}${name}` }] as Description['fields']
  })
}

function messageOf(scene: Observed): Pick<Display, 'message' | 'hashes'> {
  const { body } = scene.request
  if (body.kind === 'message') {
    const text = body.text
      ?.slice(0, MOST_MESSAGE_CHARACTERS)
      .split(/\r?\n/)
      .map((line) => visible(line, MOST_MESSAGE_CHARACTERS))
      .join('\n')
    const isCut = (body.text?.length ?? 0) > MOST_MESSAGE_CHARACTERS
    return { message: { text: `${text ?? visible(body.bytes, 2000)}${isCut ? '\n… more in the raw request' : ''}` } }
  }
  if (body.kind !== 'typedData') return {}
  const { domain, message, digest } = body.hashes ?? {}
  const safe = scene.terms.parts[0]?.safe
  const hashes = {
    'Safe nonce': safe?.nonce?.toString(),
    'Domain hash': domain,
    'Message hash': message,
    [safe ? 'Safe transaction hash' : 'Digest']: digest,
  }
  return {
    message: { fields: fieldsOf(scene, body.message) },
    hashes: Object.entries(hashes).flatMap(([label, value]) => (value ? [{ label, value }] : [])),
  }
}

export function feeText(scene: Observed): string | undefined {
  const fee = scene.evidence.simulation?.fee
  if (!fee) return undefined
  const worth = worthOf(scene, [{ asset: 'native', amount: BigInt(fee.total) }])
  const step = pow10(Math.max(0, fee.total.length - FEE_DIGITS))
  const rounded = ((BigInt(fee.total) + step / 2n) / step) * step
  const isExact = scene.evidence.subject.executed && rounded === BigInt(fee.total)
  const amount = scene.names.amount('native', rounded, isExact ? 'rounded' : 'forecast').text
  return `${amount}${worth === undefined ? '' : ` (${dollarPhrase(worth)})`}${fee.dataFeeMissing ? ', plus a data fee that could not be read' : ''}`
}

export const transferAmounts = ({ effects, names }: Observed): Display['amounts'] =>
  Object.fromEntries(
    effects.transfers.map((item) => [
      item.ref,
      isNft(item)
        ? names.nfts(item.asset, item.amount, item.tokenId).text
        : names.amount(item.asset, item.amount, 'brief').text,
    ]),
  )

export function rightsOf(scene: Scene): Display['rights'] {
  const { effects, chain, account, names } = scene
  return [
    ...effects.controls.map((change) => ({
      ...shown(joined([controlPhrase(scene, change)]).capitalized()),
      address: change.to,
    })),
    ...grantGroups(effects.grants).map((group) => {
      const spender = group[0]?.spender ?? account
      const tokens = unique(group.map(({ token }) => token)).filter(isAddress)
      const unlisted = tokens.filter((token) => !names.symbolInLists(token) && !knownContract(chain.id, token))
      return {
        ...shown(grantPhrase(scene, group, partyLabel(scene, spender), MOST_ROWS).capitalized()),
        address: spender,
        unlisted: unlisted.length > 0 ? unlisted.slice(0, MOST_ROWS) : undefined,
      }
    }),
  ]
}

/** The rights that others give in a mined transaction, as by a permit that its sender brings. A router that is paid and passes the funds on is left out. */
function othersRightsOf(scene: Scene): Display['othersRights'] {
  const { evidence, effects, account } = scene
  if (!evidence.subject.executed || effects.status !== 'success') return undefined
  const outcomes = evidence.simulation?.outcomes ?? []
  const paid = new Set([account, ...effects.transfers.map(({ to }) => to)])
  const owners = unique(present(outcomes.flatMap(logsOf).map((log) => grantIn(log)?.owner)))
  const rights = owners
    .filter((owner) => !paid.has(owner))
    .slice(0, MOST_ROWS)
    .flatMap((owner) =>
      grantGroups(grantsOf([], loggedGrants(outcomes, [owner], evidence.facts), evidence.facts)).map((group) => {
        const address = group[0]?.spender ?? owner
        const words = inThirdPerson(
          grantPhrase(scene, group, address === account ? shortHex(address) : partyLabel(scene, address), MOST_ROWS)
            .text,
        )
        return { owner, address, text: `For ${labelOf(scene, owner)}: they ${words}` }
      }),
    )
  return rights.length > 0 ? rights.slice(0, MOST_ROWS) : undefined
}

export function transferParties(scene: Scene): Display['parties'] {
  const parties = unique(scene.effects.transfers.flatMap(({ from, to }) => [from, to]))
  // Any contract can log a trade, so a pool keeps its address.
  const asPool = (address: Address) => {
    const pool = nameOf(scene, address) ? undefined : poolNames(scene).get(address)
    return pool && `${pool} ${shortAddress(address)}`
  }
  return Object.fromEntries(parties.map((address) => [address, asPool(address) ?? labelOf(scene, address)]))
}

export function displayOf(scene: Scene): Display {
  const { deeds, effects, evidence, chain, account } = scene
  function rows(side: 'pay' | 'get'): AssetRow[] {
    // The site chooses the order, and could put the large payments last.
    const all = largestFirst(
      deeds.flatMap((deed) => deed[side].map((leg) => ({ deed, leg }))),
      ({ leg }) => roughWorth(scene, leg),
    )
    const more = all.length > MOST_ROWS ? [shown(say`and ${all.length - MOST_ROWS} more`)] : []
    return [...all.slice(0, MOST_ROWS).map(({ deed, leg }) => rowOf(scene, deed, leg, side)), ...more]
  }
  const swaps = deeds.filter(({ operation }) => operation === 'swap')
  return {
    chain: chain.name,
    account,
    leaves: rows('pay'),
    // A request that fails brings nothing. Where it would pay someone else, that is still worth seeing.
    arrives: rows('get').filter(({ to }) => to || effects.status !== 'revert'),
    rights: rightsOf(scene),
    othersRights: othersRightsOf(scene),
    fee: isBystander(scene) ? undefined : feeText(scene),
    unchecked: present([
      ...unknownsOf(scene).map(({ what }) => what),
      !evidence.lists.phishing && 'phishing lists',
      !evidence.lists.sanctions && 'sanctions',
      swaps.some(({ pay, get }) => worthOf(scene, [...pay, ...get]) === undefined) && 'market prices',
      swaps.some(({ guaranteed, limitTrial }) => !guaranteed && !limitTrial) &&
        !dueTrials(scene).includes('limit') &&
        'the minimum you get',
      swaps.some(({ limitTrial }) => limitTrial === 'notFound') && 'the minimum you get (no minimum was found)',
      swaps.some(({ delivery }) => !delivery) &&
        scene.trials.smallerTrade &&
        priceImpactBps(scene) === undefined &&
        'price impact',
    ]),
    intentExample: intentExample(scene),
    parties: transferParties(scene),
    amounts: transferAmounts(scene),
    description: evidence.research?.description,
    ...messageOf(scene),
  }
}
