import { Graph, layout } from '@dagrejs/dagre'
import type { Receipt } from './types'

export interface DiagramBox {
  /** The transfer that it stands for; absent for the user. */
  ref?: string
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

const BOX = { width: 132, height: 40 }
const USER = { width: 44, height: 44 }
const MOST_BOXES = 60
const LONGEST_LINE = 21

const cut = (text: string) => (text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE - 1)}…` : text)

/** The user in the middle, what arrives on the left and what leaves on the right, in order. Routing between others is left out. */
export function diagramOf({ effects, display }: Receipt): Diagram | undefined {
  const own = effects.transfers
    .filter(({ from, to }) => from === display.account || to === display.account)
    .slice(0, MOST_BOXES)
  if (own.length === 0) return undefined
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 6, ranksep: 24, marginx: 2, marginy: 2 })
  graph.setNode('user', { ...USER })
  for (const { ref, from } of own) {
    graph.setNode(ref, { ...BOX })
    if (from === display.account) graph.setEdge('user', ref, {})
    else graph.setEdge(ref, 'user', {})
  }
  layout(graph)

  const user = graph.node('user')
  const boxAt = ({ x, y }: { x: number; y: number }, size: typeof BOX) => ({
    x: x - size.width / 2,
    y: y - size.height / 2,
    ...size,
  })
  const placed = [true, false].flatMap((leaves) => {
    const side = own.filter(({ from }) => (from === display.account) === leaves)
    // The layout may order a column either way; the steps must read from the top.
    const spots = side.map(({ ref }) => graph.node(ref)).sort((a, b) => a.y - b.y)
    return side.map((transfer, index) => ({ transfer, leaves, spot: spots[index] as typeof user }))
  })
  return {
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    boxes: [
      { lines: ['You'], ...boxAt(user, USER) },
      ...placed.map(({ transfer: { ref, from, to }, leaves, spot }) => ({
        ref,
        lines: [
          cut(`${ref.slice(2)}. ${display.amounts[ref]}`),
          cut(`${leaves ? 'to' : 'from'} ${display.parties[leaves ? to : from]}`),
        ],
        ...boxAt(spot, BOX),
      })),
    ],
    arrows: placed.map(({ leaves, spot }) => {
      const [start, end] = leaves ? [user, spot] : [spot, user]
      const [x1, x2] = [start.x + start.width / 2, end.x - end.width / 2]
      return `M${x1} ${start.y}C${x1 + 12} ${start.y} ${x2 - 16} ${end.y} ${x2 - 5} ${end.y}h5m-5 -4l5 4l-5 4`
    }),
  }
}
