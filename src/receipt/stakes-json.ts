import { controlPhrase, grantScope, legsPhrase, toldOf } from '../analysis/phrases'
import type { Scene } from '../analysis/scene'
import type { Ground, Stake } from '../analysis/stakes/types'
import { largestFirst } from '../core/collections'
import { ZERO } from '../core/hex'
import { joined, say, type Words } from '../core/sentence'
import { visible } from '../core/text'
import type { Receipt, ReceiptStake } from './types'

const MOST_STAKES = 50

const GROUNDS: Record<Ground, string> = {
  return: 'You get another asset for it.',
  owed: 'A known protocol owes you for it.',
  purchase: 'It buys an NFT, whose worth was not checked.',
  small: 'It is a small sum.',
  payment: 'It is one plain payment.',
  gas: 'It pays for gas.',
  contact: 'It goes to someone you know.',
  intent: 'You named who gets it.',
  spender: 'The spender is a known app, or one that you trust.',
  usedUp: 'It is used up within this request.',
  officialCode: "It is its maker's official code.",
  noHandover: 'It gives nobody new power.',
  noPower: 'That gives no power over your assets.',
  ownSite: 'It is for the site that asks.',
}

function phraseOf(scene: Scene, stake: Stake): Words {
  switch (stake.kind) {
    case 'assets':
      return legsPhrase(scene, stake.legs, 'pay')
    case 'right':
      return say`a right of ${scene.names.party(stake.grant.spender)} to ${grantScope(scene, stake.grant)}`
    case 'control':
      return say`control: you ${controlPhrase(scene, stake.change)}`
    case 'named':
      return say`what you have in ${scene.names.party(stake.stranger.part.target ?? ZERO)}, as the call names ${scene.names.party(stake.stranger.address)}`
    case 'undertaking':
      return say`a signature with which you ${toldOf(scene, stake.undertaking)}`
    case 'session':
      return `a session on ${visible(stake.site, 60)}`
    case 'unread':
      return stake.part.hidden ? `whatever ${stake.part.hidden} hides` : 'whatever a part that could not be read does'
  }
}

function stakeJson(scene: Scene, stake: Stake): ReceiptStake {
  const { kind, ground, isUnknown } = stake
  const { text, parts } = joined([phraseOf(scene, stake)]).capitalized()
  const lack = isUnknown || kind === 'unread' ? 'Not known.' : 'Nothing vouches for this.'
  return { kind, text, parts, ground: ground ?? null, reason: ground ? GROUNDS[ground] : lack }
}

/** Past the most that are listed, those with no ground are the last to be left out. */
export function stakesJson(scene: Scene, stakes: Stake[]): Pick<Receipt, 'stakes' | 'moreStakes'> {
  const kept = new Set(largestFirst(stakes, ({ ground }) => (ground ? 0n : 1n)).slice(0, MOST_STAKES))
  return {
    stakes: stakes.filter((stake) => kept.has(stake)).map((stake) => stakeJson(scene, stake)),
    moreStakes: stakes.length - kept.size || undefined,
  }
}
