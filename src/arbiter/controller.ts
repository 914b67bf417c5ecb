import base from '../../graphs/base.json'
import compound from '../../graphs/compound.json'
import cow from '../../graphs/cow.json'
import uniswap from '../../graphs/uniswap.json'
import type { Observed } from '../analysis/observed'
import { imitatedContract, knownContract } from '../protocols/registry'
import { allParts, overlayOf } from '../protocols/terms'
import type { OverlayName } from '../protocols/types'
import type { Check } from './check'
import * as exported from './checks/all'
import { compileGraph, type Graph, type Overlay, withOverlays } from './graph'

export const OVERLAYS: Record<OverlayName, Overlay> = { uniswap, compound, cow }
export const OVERLAY_NAMES = Object.keys(OVERLAYS) as OverlayName[]
export const CHECKS = Object.values<object>(exported).filter((value): value is Check => 'run' in value)

const compiled = new Map<string, Graph>()

/** The base graph with these overlays. */
export function graphOf(wanted: (OverlayName | undefined)[]): Graph {
  const names = OVERLAY_NAMES.filter((name) => wanted.includes(name))
  const graph =
    compiled.get(names.join()) ??
    compileGraph(
      withOverlays(
        base,
        names.map((name) => OVERLAYS[name]),
      ),
      CHECKS,
    )
  compiled.set(names.join(), graph)
  return graph
}

/** A request gets the overlay of every protocol that any part of it calls, imitates or approves. */
export function graphFor({ terms, effects, chain }: Observed): Graph {
  const spenders = effects.grants.map(
    ({ spender }) => knownContract(chain.id, spender) ?? imitatedContract(chain.id, spender),
  )
  return graphOf([...allParts(terms.parts).map(overlayOf), ...spenders.map((spender) => spender?.protocol.overlay)])
}
