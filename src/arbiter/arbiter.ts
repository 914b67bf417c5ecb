import type { Intent } from '../intent/types'
import type { Scene } from '../scene'
import type { Context, Family, Result } from './check'
import { graphFor } from './controller'
import { withObjection } from './objections'
import { pairWithIntent } from './pairing'
import { type NodeRun, schedule } from './scheduler'

export type Level = 'clear' | 'caution' | 'unverified' | 'risky' | 'critical'

export interface NodeResult extends Result {
  id: string
  family: Family
  critical: boolean
  level: number
  after: string[]
  /** The parts of the receipt that the check rests on. */
  evidence: string[]
}

export interface Verdict {
  decision: 'ACCEPT' | 'REJECT'
  level: Level
  primaryNode: string | null
  /** The verdict as a sentence or two, with its main reason. */
  headline: string
  graph: { name: string; version: number }
  nodes: NodeResult[]
}

export const contextOf = (scene: Scene, intent?: Intent): Context => ({
  ...scene,
  intent,
  pairings: intent && pairWithIntent(scene, intent),
})

function levelOf(nodes: NodeResult[]): Level {
  const failures = nodes.filter(({ status }) => status === 'FAIL')
  if (failures.some(({ critical }) => critical)) return 'critical'
  if (failures.some(({ id }) => id !== 'evidence_complete')) return 'risky'
  if (failures.length > 0) return 'unverified'
  return nodes.some(({ notice }) => notice) ? 'caution' : 'clear'
}

function headlineOf(level: Level, nodes: NodeResult[], primary: NodeResult | undefined, { pairings }: Context): string {
  // The label that was pressed says the harm best, so it leads even where another check is the primary one.
  const lead = nodes.find(({ id, status }) => id === 'page_claim' && status === 'FAIL') ?? primary
  if (lead)
    return `${{ critical: 'Stop.', risky: 'Risky.', unverified: 'Not checked.' }[level as string]} ${lead.reason}`
  if (level === 'caution') return `Look first. ${nodes.find(({ notice }) => notice)?.notice}`
  return pairings ? 'This does what you meant.' : 'No problem found.'
}

const resultOf = ({ node, result }: NodeRun): NodeResult => ({
  id: node.id,
  family: node.check.family,
  critical: node.critical,
  ...(result as Result),
  level: node.level,
  after: node.after,
  evidence: node.check.evidence,
})

/** Runs the request's graph. `timings` are in milliseconds, by check. */
export function arbitrate(
  scene: Scene,
  intent?: Intent,
  clock?: () => number,
): { verdict: Verdict; timings: Record<string, number> } {
  const context = contextOf(scene, intent)
  const graph = graphFor(scene)
  const runs = schedule(graph, { clock, evaluate: ({ check }) => withObjection(check, check.run(context), context) })
  const nodes = runs.map(resultOf)
  const failures = nodes.filter(({ status }) => status === 'FAIL')
  const primary = failures.find(({ critical }) => critical) ?? failures[0]
  const level = levelOf(nodes)
  const lead = level === 'risky' ? failures.find(({ id }) => id !== 'evidence_complete') : primary
  return {
    verdict: {
      decision: primary ? 'REJECT' : 'ACCEPT',
      level,
      primaryNode: primary?.id ?? null,
      headline: headlineOf(level, nodes, lead, context),
      graph: { name: graph.name, version: graph.version },
      nodes,
    },
    timings: Object.fromEntries(
      runs.map(({ node, milliseconds }) => [node.id, Math.round(milliseconds * 1000) / 1000]),
    ),
  }
}
