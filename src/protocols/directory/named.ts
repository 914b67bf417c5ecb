import { MAIN_CHAINS } from '../../knowledge/chains'
import { deployed } from '../define'
import type { Protocol, Trait } from '../types'

type Contracts = [chains: number[] | 'all', traits: Trait[], contracts: Record<string, string>]

/**
 * The intent reader looks for the name and the aliases in free text, unless the name starts with "the".
 * So a new one should not be an everyday word, a token's symbol or a place that people send money to.
 */
export const named = (name: string, kind: Protocol['kind'], groups: Contracts[], aliases?: string[]): Protocol => ({
  name,
  kind,
  aliases,
  deployments: groups.flatMap((group) => deployed(...group)),
})

export const ETHEREUM = [1]
/** The main chains and Avalanche. */
export const BUSY_CHAINS = [...MAIN_CHAINS, 43114]
