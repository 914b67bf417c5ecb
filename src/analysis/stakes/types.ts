import type { Address } from '../../core/hex'
import type { GrantEffect } from '../../effects/types'
import type { SpenderTry } from '../../evidence/trials'
import type { ControlChange, Leg, Part, Undertaking } from '../../protocols/types'
import type { Mention } from '../mentions'

/** Why something that is at stake is no cause for alarm. A ground clears only its own stake. */
export type Ground =
  /** Another asset of like worth comes back. */
  | 'return'
  /** A known protocol owes a position, or a later delivery. */
  | 'owed'
  /** It buys an NFT, and is not most of a balance. */
  | 'purchase'
  | 'small'
  /** One plain payment, told as one. */
  | 'payment'
  /** A smart account's gas, whose size has a check of its own. */
  | 'gas'
  | 'contact'
  | 'intent'
  /** A spender by its trait, or one that the user trusts. */
  | 'spender'
  /** The right is used up within the request. */
  | 'usedUp'
  | 'officialCode'
  /** The change only takes power away. */
  | 'noHandover'
  /** The account that is named gets no power over assets, as with a vote's delegate or a referrer. */
  | 'noPower'
  /** The site that asks is the one that the signature is for. */
  | 'ownSite'

/** Assets that leave one account of the user's in one step, and what that step gives back. */
export interface Outlay {
  holder: Address
  pay: Leg[]
  /** Other assets that come back. */
  get: Leg[]
  part?: Part
  /** Where the assets end up. */
  takers: Address[]
  /** A plain payment, which the request itself states. */
  isPayment?: boolean
  /** The very same assets come back, at least in the preview. */
  comesBack?: boolean
  /** An event gives some sign of a position or an order, though only a contract's own word says so. */
  isRecorded?: boolean
  ground?: Ground
}

/** A stranger whom a call that was not read names, and writes down or pays. */
export interface NamedStranger extends Mention {
  /**
   * `recorded`: in storage or an event, with no payment to it. `paid`: out of something that is filed under the user.
   * `mayBePaid`: it is paid while something of the user's changes, and that need not be a loss.
   * `proceeds`: it gets what the user's payment buys.
   */
  how: 'recorded' | 'paid' | 'mayBePaid' | 'proceeds'
  /** A personal account, as opposed to a contract. */
  isPerson: boolean
  /** The call sends the user's assets to another chain, where this may be the user's own address or a token's. */
  isBridged: boolean
}

interface Weighed {
  ground?: Ground
  /** A read or a trial that its ground would need is missing. */
  isUnknown?: boolean
}

/** The sum of one asset's outlays that share a ground, or the lack of one. */
export interface AssetStake extends Weighed {
  kind: 'assets'
  legs: Leg[]
  outlays: Outlay[]
  /** Most of what some account of the user's holds. */
  isMost?: boolean
}

export type NamedStake = Weighed & { kind: 'named'; stranger: NamedStranger }
export type RightStake = Weighed & { kind: 'right'; grant: GrantEffect; tried?: SpenderTry; isTight?: boolean }

export type UndertakingStake = Weighed & { kind: 'undertaking'; part: Part; undertaking: Undertaking }

export type Stake =
  | AssetStake
  | RightStake
  | NamedStake
  | UndertakingStake
  | (Weighed &
      ({ kind: 'control'; change: ControlChange } | { kind: 'session'; site: string } | { kind: 'unread'; part: Part }))

/** What the user has said of the request. */
export interface Said {
  /** The addresses that the intent names. */
  named: Address[]
  /** The pressed label promised something in return. */
  expectsReturn: boolean
}
