import { present } from '../core/collections'
import type { Check } from './check'

export interface GraphData {
  name: string
  version: number
  nodes: { id: string; critical: boolean; after: string[] }[]
}

/** Checks that one protocol adds to the base graph. */
export interface Overlay extends GraphData {
  nodes: (GraphData['nodes'][number] & {
    /** The base graph's checks that wait for it. */
    before?: string[]
    /** Its place in the order that decides the primary failure. The default is last. */
    listedBefore?: string
  })[]
}

export interface GraphNode {
  id: string
  critical: boolean
  after: string[]
  /** One more than the deepest of its dependencies. */
  level: number
  check: Check
}

export interface Graph {
  name: string
  version: number
  /** In the order that decides the primary failure. */
  nodes: GraphNode[]
}

/** Joins a graph's data with its checks. Throws on a cycle, a repeated id or an unknown one. */
export function compileGraph({ name, version, nodes }: GraphData, checks: Check[]): Graph {
  const byId = new Map(nodes.map((node) => [node.id, node]))
  if (byId.size !== nodes.length) throw new Error(`The graph "${name}" lists a check twice.`)

  function levelOf(id: string, path: string[]): number {
    const node = byId.get(id)
    if (!node) throw new Error(`The graph "${name}" has no node "${id}", which "${path.at(-1)}" depends on.`)
    if (path.includes(id)) throw new Error(`The graph "${name}" has a cycle: ${[...path, id].join(' → ')}.`)
    return Math.max(-1, ...node.after.map((earlier) => levelOf(earlier, [...path, id]))) + 1
  }

  return {
    name,
    version,
    nodes: nodes.map((node) => {
      const check = checks.find(({ id }) => id === node.id)
      if (!check) throw new Error(`The graph "${name}" names the unknown check "${node.id}".`)
      return { ...node, level: levelOf(node.id, []), check }
    }),
  }
}

/** The union is named after its overlays, and its version rises with that of any part. */
export function withOverlays(base: GraphData, overlays: Overlay[]): GraphData {
  const added = overlays.flatMap(({ nodes }) => nodes)
  const anchors = added.flatMap(({ before = [], listedBefore }) => present([...before, listedBefore]))
  const unknown = anchors.find((anchor) => !base.nodes.some(({ id }) => id === anchor))
  if (unknown) throw new Error(`An overlay names "${unknown}", which is no node of the base graph.`)
  const addedAt = (place?: string) =>
    added
      .filter(({ listedBefore }) => listedBefore === place)
      .map(({ id, critical, after }) => ({ id, critical, after }))
  const waitingFor = (id: string) => added.filter(({ before }) => before?.includes(id)).map((node) => node.id)
  return {
    name: overlays.map(({ name }) => name).join('+') || base.name,
    version: overlays.reduce((total, { version }) => total + version - 1, base.version),
    nodes: [
      ...base.nodes.flatMap((node) => [
        ...addedAt(node.id),
        { ...node, after: [...node.after, ...waitingFor(node.id)] },
      ]),
      ...addedAt(undefined),
    ],
  }
}
