import type { Protocol } from '../types'
import { aggregators } from './aggregators'
import { bridges } from './bridges'
import { exchanges } from './exchanges'
import { lending } from './lending'
import { others } from './others'
import { staking } from './staking'

/**
 * Protocols that are known by address alone. What they do is read from their effects.
 *
 * An approval to any of these contracts is trusted. That rules out one that makes any call for anyone (0x Settler,
 * Relay's router, Morpho's bundler) and one that can be made to spend its users' approvals (Magic Eden's
 * Payment Processor V2).
 */
export const directory: Protocol[] = [...aggregators, ...exchanges, ...bridges, ...lending, ...staking, ...others]
