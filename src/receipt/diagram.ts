import { Graph, layout } from '@dagrejs/dagre'
import { stepOf } from './sources'
import type { Receipt } from './types'

export interface DiagramBox {
  /** The transfer that it stands for, and its place in the order; absent for the user. */
  ref?: string
  step?: string
  lines: string[]
  x: number
  y: number
  width: number
  height: number
}

export interface Diagram {
  width: number
  height: number
  boxes: DiagramBox[]
  /** SVG paths, each in the direction of its transfer. */
  arrows: string[]
}

/** Either way, the diagram fits the review window beside a scroll bar. */
const BOX_WIDTHS = { twoSided: 118, oneSided: 256 }
const BOX_HEIGHT = 44
const USER = { width: 36, height: 36 }
const GAP = 22
/** Beside a long column, the user stays in view of its first steps. */
const LOWEST_USER = 140
const MOST_BOXES = 60
const CHARACTER_WIDTH = 5.6

/** The user in the middle, what arrives on the left and what leaves on the right, in order. Routing between others is left out. */
export function diagramOf({ effects, display }: Receipt): Diagram | undefined {
  const own = effects.transfers
    .filter(({ from, to }) => from === display.account || to === display.account)
    .slice(0, MOST_BOXES)
  if (own.length === 0) return undefined
  const sides = [true, false].map((leaves) => ({
    leaves,
    transfers: own.filter(({ from }) => (from === display.account) === leaves),
  }))
  const isTwoSided = sides.every(({ transfers }) => transfers.length > 0)
  const box = { width: BOX_WIDTHS[isTwoSided ? 'twoSided' : 'oneSided'], height: BOX_HEIGHT }
  const longest = Math.floor(box.width / CHARACTER_WIDTH)
  const cut = (text = '') => (text.length > longest ? `${text.slice(0, longest - 1)}…` : text)

  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 12, ranksep: GAP, marginx: 4, marginy: 10 })
  graph.setNode('user', { ...USER })
  for (const { ref, from } of own) {
    graph.setNode(ref, { ...box })
    if (from === display.account) graph.setEdge('user', ref, {})
    else graph.setEdge(ref, 'user', {})
  }
  layout(graph)

  const user = { ...graph.node('user'), y: Math.min(graph.node('user').y, LOWEST_USER) }
  const boxAt = ({ x, y }: { x: number; y: number }, size: typeof box) => ({
    x: x - size.width / 2,
    y: y - size.height / 2,
    ...size,
  })
  const placed = sides.flatMap(({ leaves, transfers }) => {
    // The layout may order a column either way, and centres a short one on a long one; the steps must read from the top.
    const spots = transfers.map(({ ref }) => graph.node(ref)).sort((a, b) => a.y - b.y)
    const lift = Math.max(0, (spots[0]?.y ?? 0) - user.y)
    return transfers.map((transfer, index) => {
      const spot = spots[index] as typeof user
      return { transfer, leaves, spot: { ...spot, y: spot.y - lift } }
    })
  })
  return {
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    boxes: [
      { lines: ['You'], ...boxAt(user, USER) },
      ...placed.map(({ transfer: { ref, from, to }, leaves, spot }) => ({
        ref,
        step: stepOf(ref),
        lines: [cut(display.amounts[ref]), cut(`${leaves ? 'to' : 'from'} ${display.parties[leaves ? to : from]}`)],
        ...boxAt(spot, box),
      })),
    ],
    arrows: placed.map(({ leaves, spot }) => {
      const [start, end] = leaves ? [user, spot] : [spot, user]
      const [x1, x2] = [start.x + start.width / 2, end.x - end.width / 2 - 1]
      return `M${x1} ${start.y}h${GAP / 2 - 2}V${end.y}H${x2}m-4 -4l4 4l-4 4`
    }),
  }
}
