import type { Check } from './check'

export interface GraphData {
  name: string
  version: number
  nodes: { id: string; critical: boolean; after: string[] }[]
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
