import compound from '../../graphs/compound.json'
import cow from '../../graphs/cow.json'
import general from '../../graphs/general.json'
import uniswap from '../../graphs/uniswap.json'
import { lazy, present } from '../core/collections'
import { imitatedContract, knownContract } from '../protocols/registry'
import { allParts } from '../protocols/terms'
import type { GraphName } from '../protocols/types'
import type { Observed } from '../scene'
import type { Check } from './check'
import { amountMatching } from './checks/amounts'
import * as completeness from './checks/completeness'
import * as exchanges from './checks/exchanges'
import * as legal from './checks/legal'
import { deadlineConsistency, feeAlignment, slippageTolerance } from './checks/limits'
import * as matching from './checks/matching'
import * as outflows from './checks/outflows'
import * as prices from './checks/prices'
import * as rights from './checks/rights'
import * as semantic from './checks/semantic'
import * as sequence from './checks/sequence'
import * as site from './checks/site'
import * as technical from './checks/technical'
import { compileGraph, type Graph } from './graph'

const CHECKS: Check[] = [
  amountMatching,
  deadlineConsistency,
  feeAlignment,
  slippageTolerance,
  ...[completeness, legal, matching, exchanges, outflows, prices, rights, semantic, sequence, site, technical].flatMap(
    (family) => Object.values(family),
  ),
]

export const graphs = lazy(
  (): Record<GraphName, Graph> => ({
    uniswap: compileGraph(uniswap, CHECKS),
    compound: compileGraph(compound, CHECKS),
    cow: compileGraph(cow, CHECKS),
    general: compileGraph(general, CHECKS),
  }),
)

/** The graph of the protocol that is called, imitated or approved; else the general one. */
export function graphFor({ terms, effects, chain }: Observed): Graph {
  const contracts = present([
    ...allParts(terms.parts).map(({ contract, imitates }) => imitates ?? contract),
    ...effects.grants.map(({ spender }) => knownContract(chain.id, spender) ?? imitatedContract(chain.id, spender)),
  ])
  return graphs()[present(contracts.map(({ protocol }) => protocol.graph))[0] ?? 'general']
}
