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
 * An approval to a `spender` is trusted. That trait is never for a contract that makes any call for anyone (0x Settler,
 * Relay's router, Morpho's bundler), or that can be made to spend its users' approvals (Magic Eden's
 * Payment Processor V2).
 */
export const directory: Protocol[] = [...aggregators, ...exchanges, ...bridges, ...lending, ...staking, ...others]
