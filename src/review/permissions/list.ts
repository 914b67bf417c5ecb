// Who can still take something, and how much.
import { Names } from '../../analysis/names'
import { DOLLAR, dollarPhrase, roughWorth, worthOf } from '../../analysis/worth'
import { groupBy, largestFirst, present, unique } from '../../core/collections'
import { type Address, type Asset, assetOf, type Hex, ZERO } from '../../core/hex'
import { orNothing } from '../../core/host'
import { BPS, min, sum } from '../../core/math'
import { causeOf } from '../../core/text'
import { UNLIMITED_FROM } from '../../effects/grants'
import type { Evidence } from '../../evidence/evidence'
import { noFacts } from '../../evidence/facts'
import type { Policy } from '../../evidence/policy'
import { readFacts } from '../../gather/facts/read-facts'
import { briefly } from '../../gather/late'
import type { Services } from '../../gather/services/services'
import { chainById } from '../../knowledge/chains'
import { tokenList } from '../../knowledge/tokens'
import type { Standing } from '../../protocols/commitments'
import { hasTrait } from '../../protocols/registry'
import type { Leg } from '../../protocols/types'
import { listFlags } from './flags'
import { merged, type PermissionRecord } from './records'
import { inTurns, isOpen, notChecked, openChain, type Reading, standingsOf } from './standings'
import type { Permission } from './types'
import { legsWords, stateWords, untilWords, whatWords, whoWords } from './words'

const MOST_PRICES = 40
const LOOK_UP_MS = 2500
/** For ordering: what a right over a whole account or position, or over an unknown amount, counts as. */
const WEIGHTS = { whole: 10n ** 12n * DOLLAR, unknown: DOLLAR }

interface Item {
  record: PermissionRecord
  standing: Standing
  /** What could be taken now. */
  stake?: Leg[]
}

const spenderOf = ({ record, standing }: Item) => standing.spender ?? record.spender
const tokensOf = ({ record: { grant, pay = [], get = [] } }: Item): Asset[] => [
  ...(grant ? [assetOf(grant.token)] : []),
  ...[...pay, ...get].map(({ asset }) => asset),
]

async function stakeOf({ record, standing }: Item, { node, ledgerFor }: Reading): Promise<Leg[] | undefined> {
  const { owner, grant, keeper, pay } = record
  const { read } = ledgerFor(0n)
  const held = async (asset: Asset) =>
    asset === 'native'
      ? BigInt(await node.rpc.call<Hex>('eth_getBalance', owner, 'latest'))
      : (await read(asset, 'balanceOf(address)', owner))[0]
  const left = async ({ asset, amount, limit, ...rest }: Leg): Promise<Leg> => {
    const size = ((amount ?? limit ?? 1n) * (BPS - (standing.filledBps ?? 0n))) / BPS
    // Coin is paid in when an order is placed.
    return { ...rest, asset, amount: rest.nft || asset === 'native' ? size || 1n : min(size, await held(asset)) }
  }
  if (pay) return Promise.all(pay.map(left))
  if (!grant || grant.kind === 'manager' || grant.kind === 'credit') return undefined
  const asset = assetOf(grant.token)
  if (grant.kind === 'nft') return [{ asset, nft: true, amount: 1n, tokenId: grant.tokenId }]
  if (grant.kind === 'allNfts') return [{ asset, nft: true, amount: await held(asset) }]
  // Permit2 can pass on only what the token lets it take.
  const passed = keeper ? read(grant.token, 'allowance(address,address)', owner, keeper) : undefined
  const [balance, [most = balance] = []] = await Promise.all([held(asset), passed])
  return [{ asset, amount: min(min(standing.amount ?? grant.amount, balance), most) }]
}

async function readItems(records: PermissionRecord[], reading: Reading): Promise<Item[]> {
  const standings = await standingsOf(records, reading)
  const items = records.map((record, index): Item => ({ record, standing: standings[index] as Standing }))
  await inTurns(
    items.filter(({ standing }) => isOpen(standing)),
    async (item) => Object.assign(item, { stake: await orNothing(stakeOf(item, reading)) }),
  )
  return items
}

/** Names, prices and lists for what is listed. None of these look-ups is told the account. */
async function lookUp(items: Item[], evidence: Evidence, reading: Reading, services: Services, policy: Policy) {
  const { rpc, chain } = reading.node
  const live = items.filter(({ standing }) => isOpen(standing))
  const tokens = unique(items.flatMap(tokensOf)).filter((asset): asset is Address => asset !== 'native')
  const [list, none] = [tokenList(chain.id, policy.tokens), { tokens: [], supplies: [], code: [], owners: [] }]
  const wanted = [
    ...tokens.map((token) => ({ ...none, tokens: [token] })),
    ...unique(present(live.map(spenderOf))).map((spender) => ({ ...none, code: [spender] })),
  ]
  const priced = unique<Asset>(['native', ...live.flatMap(tokensOf)]).slice(0, MOST_PRICES)
  ;[evidence.prices] = await Promise.all([
    services.prices && live.length > 0 ? briefly(services.prices(chain, priced), LOOK_UP_MS) : undefined,
    briefly(services.lists.refresh(), LOOK_UP_MS),
    inTurns(wanted, (one) => orNothing(readFacts(rpc, one, list, evidence.facts))),
  ])
}

/** The receipt, unless it cannot have given what stands: it asked for less, did not run, or is a permit that is still unused. */
function sourceOf({ record, standing }: Item, unused: Set<string | undefined>): PermissionRecord['source'] {
  const { grant, source, isImplied, neverRan } = record
  const isMore = grant && grant.amount < UNLIMITED_FROM && (standing.amount ?? 0n) > grant.amount
  const isOthers = record.kind === 'approval' && (isMore || (isImplied && (neverRan || unused.has(source?.id))))
  return isOthers && isOpen(standing) ? undefined : source
}

function described(
  item: Item,
  source: PermissionRecord['source'],
  names: Names,
  evidence: Evidence,
): [Permission, weight: bigint] {
  const { record, standing, stake } = item
  const { key, chainId, owner, kind } = record
  const scene = { names, evidence, chain: names.chain }
  const spender = spenderOf(item)
  const status = isOpen(standing) ? 'open' : standing.state === 'notChecked' ? 'notChecked' : 'closed'
  const grant = record.grant && { ...record.grant, amount: standing.amount || record.grant.amount }
  const [paid] = record.pay ?? []
  const asset = grant ? assetOf(grant.token) : paid?.asset
  const expires = standing.expires ?? record.expires
  const isNothing = stake?.every(({ amount }) => amount === 0n)
  const worth = stake && !isNothing ? worthOf(scene, stake) : undefined
  const isWhole = !stake && (grant ? ['manager', 'credit'].includes(grant.kind) : !paid && kind !== 'order')
  const stakeWords = stake && (isNothing ? 'Nothing now' : legsWords(names, stake, 'pay'))
  const unknownStake = isWhole ? 'All that it reaches' : 'Not known'
  const permission: Permission = {
    id: key,
    chainId,
    account: owner,
    kind,
    status,
    state: standing.state,
    spender,
    token: asset === 'native' ? null : asset,
    tokenId: (grant ?? paid)?.tokenId?.toString(),
    amount: (standing.amount ?? grant?.amount ?? paid?.amount ?? paid?.limit)?.toString(),
    unlimited: grant && grant.amount >= UNLIMITED_FROM,
    atStake: stake?.[0]?.amount?.toString(),
    expires: expires?.toString(),
    filledBps: standing.filledBps === undefined ? undefined : Number(standing.filledBps),
    flags: status === 'closed' || !spender ? [] : listFlags(record, spender, names, evidence),
    display: {
      chain: names.chain.name,
      who: spender || kind !== 'delegation' ? whoWords(names, spender) : 'Not known',
      what: whatWords(names, record, grant),
      stake: status === 'open' ? `${stakeWords ?? unknownStake}${worth ? ` (${dollarPhrase(worth)})` : ''}` : undefined,
      until: untilWords(expires),
      state: stateWords(standing),
      remark:
        standing.remark ?? (status === 'open' && !standing.close ? 'Plainsign cannot close this one.' : undefined),
    },
    close: standing.close,
    origin: source?.origin,
    receipt: source?.id,
  }
  const isWalletsOwn = kind === 'delegation' && hasTrait(chainId, spender, 'delegateCode')
  const weight = stake && sum(stake.map((leg) => (leg.amount === 0n ? 0n : roughWorth(scene, leg))))
  return [permission, weight ?? (isWhole && !isWalletsOwn ? WEIGHTS.whole : WEIGHTS.unknown)]
}

/** Where the chain was not read, a right that a listed signature may have given would only say the same twice. */
const isListed = ({ record, standing }: Item, signed: Set<string | undefined>) =>
  !record.isImplied ||
  isOpen(standing) ||
  (standing.state === 'notChecked' && record.kind !== 'delegation' && !signed.has(record.source?.id))

async function onChain(chainId: number, records: PermissionRecord[], { services, policy, isUnread }: Listing) {
  const subject = { method: null, params: null, chainId }
  const evidence: Evidence = { subject, time: 0, facts: noFacts(), lists: {} }
  const reading = isUnread ? 'it is being read' : await openChain(chainId, services).catch(causeOf)
  const all =
    typeof reading === 'string'
      ? records.map((record): Item => ({ record, standing: notChecked(reading) }))
      : await readItems(records, reading)
  const unchecked = all.filter(({ record, standing }) => !record.isImplied && standing.state === 'notChecked')
  const signed = new Set(unchecked.map(({ record }) => record.source?.id))
  const items = all.filter((item) => isListed(item, signed))
  if (typeof reading !== 'string') await lookUp(items, evidence, reading, services, policy)
  evidence.lists = services.lists.screen(chainId, unique(present(items.map(spenderOf))), undefined)
  // No spender is called "you".
  const names = new Names(chainById(chainId), ZERO, evidence, policy)
  const permits = items.filter(({ record, standing }) => record.kind === 'permit' && isOpen(standing))
  const unused = new Set(permits.map(({ record }) => record.source?.id))
  return items.map((item) => described(item, sourceOf(item, unused), names, evidence))
}

interface Listing {
  services: Services
  policy: Policy
  /** Lists the records at once, each as not checked. */
  isUnread?: boolean
}

const STATUS_ORDER = ['open', 'notChecked', 'closed']

/** The open ones first, by what is at stake; then those that could not be read; then the closed. */
export async function permissionsOf(records: PermissionRecord[], listing: Listing): Promise<Permission[]> {
  const newestFirst = merged(records).sort((a, b) =>
    (a.source?.createdAt ?? '') < (b.source?.createdAt ?? '') ? 1 : -1,
  )
  const chains = [...groupBy(newestFirst, ({ chainId }) => chainId)]
  const all = (await Promise.all(chains.map(([chainId, own]) => onChain(chainId, own, listing)))).flat()
  return STATUS_ORDER.flatMap((status) => {
    const group = all.filter(([permission]) => permission.status === status)
    return status === 'open' ? largestFirst(group, ([, weight]) => weight) : group
  }).map(([permission]) => permission)
}
