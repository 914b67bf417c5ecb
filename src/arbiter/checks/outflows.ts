import { legsPhrase } from '../../analysis/phrases'
import { isPerson, returnBps } from '../../analysis/stakes/returns'
import type { AssetStake, Outlay } from '../../analysis/stakes/types'
import { THRESHOLDS } from '../../analysis/thresholds'
import { groupBy, present, unique } from '../../core/collections'
import { say, shortHex, type Words } from '../../core/sentence'
import { plural, visible } from '../../core/text'
import { isBystander } from '../../effects/effects'
import { wordsOfName } from '../../knowledge/roles'
import { type Context, defineCheck, fail, notice, openStakes, pass, type Result, skip, worstOf } from '../check'
import { who } from '../wording'

// The net under the other checks: assets that leave with no ground.

const NAMED_LIKE_A_CLAIM = /claim|reward|airdrop|connect|verify|security|confirm|merge/

/** The contract that a deployment makes, which the coin that is sent with it reaches first. */
function deployedBy({ terms, effects, evidence }: Context, { part }: Outlay) {
  const index = part?.call && !part.call.to ? terms.parts.indexOf(part) : -1
  const address = effects.transfers.find(({ call }) => call === index)?.to
  return (
    address && { address, hasCode: evidence.subject.executed || evidence.simulation?.outcomes[index]?.output !== '0x' }
  )
}

function takerOf(context: Context, outlays: Outlay[]): Words {
  const [taker, ...others] = unique(outlays.flatMap(({ takers }) => takers))
  if (taker && outlays.every((outlay) => deployedBy(context, outlay)?.address === taker)) return 'a new contract'
  if (!taker) return 'an unknown contract'
  if (others.length > 0) return say`${who(context, taker)} and ${plural(others.length, 'other')}`
  if (isPerson(context, taker)) return say`a stranger (${shortHex(taker)})`
  return context.names.isNameless(taker) ? say`an unknown contract (${shortHex(taker)})` : context.names.party(taker)
}

/** The intent speaks of this very step, though it names no address. */
const isMeant = ({ pairings = [] }: Context, { legs }: AssetStake): boolean =>
  pairings.some(
    ({ role, deed, step }) =>
      role === 'answers' && step?.pay.length && deed.pay.some(({ asset }) => asset === legs[0]?.asset),
  )

function judgeStakes(context: Context, alike: AssetStake[]): Result | undefined {
  const { label, calls } = context
  const [stake] = alike as [AssetStake]
  const { isMost } = stake
  const outlays = unique(alike.flatMap((other) => other.outlays))
  const isAllMeant = () => alike.every((other) => isMeant(context, other))
  const paid = legsPhrase(
    context,
    alike.flatMap(({ legs }) => legs),
    'pay',
    3,
  )
  const taker = takerOf(context, outlays)
  if (outlays.every(({ comesBack }) => comesBack))
    return notice`This hands ${paid} to ${taker}. It comes back in the preview, but nothing makes the contract return it when you sign.`

  const get = outlays.flatMap((outlay) => outlay.get)
  const bps = returnBps(context, { pay: outlays.flatMap(({ pay }) => pay), get })
  const isNothing = bps !== undefined && bps < THRESHOLDS.tokenReturnBps
  const back = isNothing
    ? get.length > 0
      ? 'next to nothing'
      : 'nothing'
    : say`only ${legsPhrase(context, get, 'get', 1)}`
  const isRecorded = outlays.every((outlay) => outlay.isRecorded)
  const gives = say`This gives ${paid}${isMost && !stake.legs[0]?.nft ? ', most of what you hold,' : ''} to ${taker}`
  const called = calls.find(({ part }) => part === outlays[0]?.part && !part?.contract)?.function
  // Anyone can put a name in a signature database, so a guess gives no stop.
  const name = wordsOfName(called && !called.guess ? called.name : '')

  const [made] = present(outlays.map((outlay) => deployedBy(context, outlay)))
  if (made && isNothing && !outlays.every(({ takers }) => takers.includes(made.address)))
    return fail`This creates a contract that passes ${paid} straight on to ${taker}.`
  if (made && !made.hasCode)
    return fail`This names no recipient, so ${paid} is locked for good in a new contract with no code.`
  if (isNothing && NAMED_LIKE_A_CLAIM.test(name))
    return fail`The function is named "${name}", but it takes ${paid} and gives you ${back}.`
  if (outlays.every(({ isPayment }) => isPayment) && isAllMeant()) return notice`${gives}, whom you did not name.`
  // Someone who pays for a new NFT knows what it is.
  const isMinted = get.some(({ nft }) => nft) && !stake.legs[0]?.nft
  const isPoor = bps !== undefined && bps < THRESHOLDS.unfairReturnBps
  if (isMost && (isPoor || (bps === undefined && !isMinted)) && !isRecorded)
    return fail`${gives}, and ${back} comes back.`
  if (isNothing && label?.promisesReturn && !isRecorded)
    return fail`You pressed "${visible(label.text, 48)}", but this gives ${paid} to ${taker}, and ${back} comes back.`
  if (!isMost && isAllMeant() && !NAMED_LIKE_A_CLAIM.test(name)) return undefined
  if (!isNothing)
    return notice`${gives}, for ${legsPhrase(context, get, 'get', 1)}, ${bps === undefined ? 'whose worth Plainsign cannot tell' : 'which is worth less'}.`
  return isRecorded
    ? notice`${gives}. Only that contract's own word says what you get for it.`
    : notice`${gives}, and ${back} comes back.`
}

export const unexplainedOutflow = defineCheck(
  {
    id: 'unexplained_outflow',
    family: 'adversarial',
    evidence: ['stakes', 'facts.balances'],
    failsWhen:
      'most of a balance leaves with no ground and nothing of worth in return, or any sum does after a label or a function name promised otherwise (a notice for any other assets with no ground)',
  },
  (context) => {
    const { effects, request } = context
    if (effects.status !== 'success' && request.body.kind === 'transaction') return skip('Nothing was executed.')
    const all = openStakes(context, 'assets')
    // What someone else took from the account is worth telling, whatever share of the balance it was.
    const open = all.filter(({ isUnknown }) => !isUnknown || isBystander(context))
    // Stakes that go the same way are judged and told together.
    const groups = groupBy(open, ({ outlays, isMost }) =>
      [
        isMost,
        ...outlays.slice(0, 1).flatMap(({ comesBack, isRecorded, get }) => [comesBack, isRecorded, get.length]),
      ].join(),
    )
    return worstOf(
      [...groups.values()].map((alike) => judgeStakes(context, alike)),
      all.length > open.length && context.evidence.subject.executed
        ? skip('The balances before it are not known.')
        : pass('Nothing leaves without a ground.'),
    )
  },
)
