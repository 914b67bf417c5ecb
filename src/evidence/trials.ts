import type { Address, Asset, Hex } from '../core/hex'
import type { Outcome } from './execution'

// A trial is one more simulation with one thing changed. It can inform or make a verdict stricter, and never lifts a failure.

/** The same calls in another block environment. */
export interface Variant {
  changed: 'environment' | 'time'
  outcomes: Outcome[]
}

/** An attempt to pass a token that was just bought back to its pool. */
export interface SellBack {
  token: Address
  sent: string
  /** What the pool gained; absent if the transfer reverted. */
  arrived?: string
  /** The revert's data. */
  refusal?: Hex
}

/** A storage slot that has to do with a watched address. */
export interface StorageWrite {
  contract: Address
  /** The addresses that the slot is filed under, as a mapping's keys. */
  keys: Address[]
  /** The addresses that are newly in its value. */
  holds: Address[]
  /** The addresses that were in its value, and no longer are. */
  drops: Address[]
  change: 'rises' | 'falls' | 'none'
  isZero: boolean
}

export interface StorageWrites {
  watched: StorageWrite[]
  /** Whether any slot at all takes a new value that is not zero. */
  setsAnything: boolean
}

/** An attempt to take what a right allows, by calling its spender as someone else. */
export interface SpenderTry {
  spender: Address
  token: Address
  /** How many of its functions were called. */
  functions: number
  /** The personal accounts that it was called as, beside a stranger. */
  owners: Address[]
  /** The call that moved the user's assets. With no `caller`, anyone can make it. */
  taking?: { caller?: Address; data: Hex }
}

/** The search for the limit of one swap. With no `limit`, none was found, which does not show that there is none. */
export interface LimitSearch {
  /** Which of the request's calls makes the swap. */
  call: number
  bought: Asset
  limit?: { side: 'pay' | 'get'; amount: string }
}

/** The same trade at a small fraction of its size. */
export interface SmallerTrade {
  sold: Asset
  bought: Asset
  /** What is paid and got, in full and in small. The second is absent if the trade does not run in small. */
  full: [string, string]
  small?: [string, string]
}

/** What each kind of trial finds. */
export interface Findings {
  spender: SpenderTry[]
  limit: LimitSearch[]
  smallerTrade: SmallerTrade
  sellBack: SellBack[]
  changedBlock: Variant[]
  storage: StorageWrites
}

export type TrialKind = keyof Findings

export interface Trial<Finding> {
  found?: Finding
  /** Why it was cut short. What it did not find is then unknown. */
  unknown?: string
  /** It used up its budget, so it found nothing beyond `found`. */
  isSpent?: boolean
  /** How many simulations or single calls it ran. */
  runs?: number
}

/** A trial that was not needed is absent. */
export type Trials = { [Kind in TrialKind]?: Trial<Findings[Kind]> }

/** Release 7f0a6e6 kept two findings under names of their own. */
export interface OlderTrials {
  variants?: Variant[]
  sellBacks?: SellBack[]
}

export const trialsOf = ({ trials, variants, sellBacks }: OlderTrials & { trials?: Trials }): Trials =>
  trials ?? { changedBlock: variants && { found: variants }, sellBack: sellBacks && { found: sellBacks } }
