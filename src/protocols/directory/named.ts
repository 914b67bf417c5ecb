import { MAIN_CHAINS } from '../../knowledge/chains'
import { deployed } from '../define'
import type { Protocol } from '../types'

type Contracts = [chains: number[] | 'all', contracts: Record<string, string>]

/**
 * The intent reader looks for the name and the aliases in free text, unless the name starts with "the".
 * So a new one should not be an everyday word, a token's symbol or a place that people send money to.
 */
export const named = (name: string, kind: Protocol['kind'], groups: Contracts[], aliases?: string[]): Protocol => ({
  name,
  kind,
  aliases,
  deployments: groups.flatMap(([chains, contracts]) => deployed(chains, contracts)),
})

export const ETHEREUM = [1]
/** The main chains and Avalanche. */
export const BUSY_CHAINS = [...MAIN_CHAINS, 43114]
