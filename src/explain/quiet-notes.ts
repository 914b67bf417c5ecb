// What to say of a request that moves none of the user's assets.

import { selectorsOf } from '../analysis/calls'
import { bundledGuess } from '../analysis/clues'
import { legsPhrase, toldOf } from '../analysis/phrases'
import type { Scene } from '../analysis/scene'
import { present, unique } from '../core/collections'
import { ZERO } from '../core/hex'
import { say, type Words } from '../core/sentence'
import { listed } from '../core/text'
import { isBystander } from '../effects/effects'
import { isNft } from '../effects/types'
import { wordsOfName } from '../knowledge/roles'
import { allParts } from '../protocols/terms'
import { type Note, note } from './note'
import type { Profile } from './profiler'
import { stagesOf } from './segments'
import { othersPhrase, storyPhrase } from './story-notes'
import { isSpeck } from './trail'

/** What others do in a call where the user's own assets stay put. */
function activityOf(scene: Scene, { calls, main }: Profile): Words | undefined {
  const transfers = scene.effects.transfers.filter((item) => item.amount > 0n && !isSpeck(scene, item))
  if (transfers.length === 0) return undefined
  const story = main && (storyPhrase(scene, main) ?? othersPhrase(scene, main))
  if (main && story && stagesOf(main, 'flashLoan').length > 0) return story
  if (story) return say`${story}, with funds that are not in your wallet`
  const assets = unique(transfers.map(({ asset }) => (asset === scene.chain.wrappedCoin ? 'native' : asset)))
  const named = unique(
    present(
      assets.map((asset) =>
        transfers.some((item) => item.asset === asset && isNft(item)) ? 'NFTs' : scene.names.symbol(asset),
      ),
    ),
  )
  const what =
    named.length === 0
      ? 'tokens'
      : named.length > 3
        ? `${named.slice(0, 2).join(', ')} and other assets`
        : listed(named)
  const [only] = transfers
  if (only && transfers.length === 1) {
    const leg = { asset: only.asset, amount: only.amount, nft: isNft(only), tokenId: only.tokenId }
    const to = scene.names.party(only.to)
    return only.from === ZERO
      ? say`creates ${scene.names.leg(leg, 'pay')} for ${to}`
      : say`moves ${scene.names.leg(leg, 'pay')} from ${scene.names.party(only.from)} to ${to}`
  }
  const isTrade = calls.some(({ clues }) => clues.some(({ role }) => role === 'swap' || role === 'nftTrade'))
  if (isTrade) return `trades ${what} with funds that are not in your wallet`
  const nfts = transfers.filter(isNft).map(({ asset, amount, tokenId }) => ({ asset, amount, tokenId, nft: true }))
  const gains = scene.effects.netChanges
    .filter(({ delta, account }) => delta > 0n && account !== ZERO)
    .map(({ asset, delta }) => ({ asset, amount: delta }))
  const moved = gains.length + nfts.length > 0 ? legsPhrase(scene, [...gains, ...nfts], 'get') : what
  return transfers.every(({ from }) => from === ZERO)
    ? say`creates ${moved} for other accounts`
    : say`moves ${moved} between other accounts`
}

/** The main clause for a request that moves nothing of the user's and gives no right. */
export function quietMain(scene: Scene, profile: Profile): Note {
  const { request, terms, names, evidence, effects } = scene
  const parts = allParts(terms.parts)
  const { body } = request
  const main = (text: Words, source = 'the request') => note('main', text, [source])
  const purpose = parts.find((part) => part.purpose)?.purpose
  const hidden = parts.find((part) => part.hidden)?.hidden
  const { target, contract, undertaking, maker = contract?.protocol } = parts[0] ?? {}
  const where = maker ? ` on ${maker.name}` : ''
  const described = evidence.research?.description
  if (body.kind === 'unreadable') return main('this request could not be read')
  if (isBystander(scene)) return main('someone else sent this transaction, and nothing of yours moved', 'transfers')
  if (hidden)
    return main(
      `you approve ${hidden}${where} whose contents are hidden, so nobody can tell from this request what it allows`,
    )
  if (undertaking)
    return main(say`you ${toldOf(scene, undertaking)}${undertaking.movesNothing ? ', and nothing moves' : ''}`)
  if (purpose) return main(`you ${purpose}${where}`)
  if (body.kind === 'message')
    return main(
      `you sign ${body.text === undefined ? 'data that is not readable text' : 'a text message'}, which moves nothing by itself`,
    )
  if (described?.intent && /^[\w ,'()/-]{1,48}$/.test(described.intent) && !/0x/.test(described.intent))
    return main(
      `you ${body.kind === 'transaction' ? 'send a request' : 'sign a message'} that its publisher describes as "${described.intent}"`,
      'ERC-7730 descriptor',
    )
  if (body.kind !== 'transaction' && effects.status === 'unknown')
    return main(
      say`you sign a message${target ? say` for ${names.party(target)}` : ''} of a kind that Plainsign does not know`,
    )

  const [call] = profile.calls
  const name = call?.function && !call.function.guess ? wordsOfName(call.function.name).slice(0, 40) : undefined
  const callee =
    target && (contract || names.isListed(target) || names.label(target) || names.sourceName(target))
      ? names.party(target)
      : 'an unknown contract'
  const [selector] = selectorsOf(scene)
  const guess =
    name || call?.part?.target !== target ? undefined : (call?.function ?? (selector && bundledGuess(selector)))
  const guessed = guess ? ` (by a guess, to run "${wordsOfName(guess.name).slice(0, 40)}")` : ''
  const activity = activityOf(scene, profile)
  // What the transfers show says more than a function's name, which is the contract's own jargon.
  if (activity)
    return main(say`you ${contract ? 'send a request to' : 'call'} ${callee}, which ${activity}`, 'transfers')
  const lead = name
    ? say`you ask ${callee} to run "${name}"`
    : contract
      ? say`you send a request to ${callee}${guessed}`
      : say`you call ${callee}${guessed}`
  return main(lead, (call?.function ?? guess)?.source)
}
