import type { Address, Hex } from '../core/hex'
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

/** What each kind of trial finds. */
export interface Findings {
  changedBlock: Variant[]
  sellBack: SellBack[]
  storage: StorageWrites
}

export type TrialKind = keyof Findings

export interface Trial<Finding> {
  found?: Finding
  /** Why it was cut short. What it did not find is then unknown. */
  unknown?: string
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
