// Rewrites the parts of the manual that follow from the code. A test fails while they are stale.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import * as z from 'zod/mini'
import { graphs } from '../src/arbiter/controller'
import type { Graph, GraphNode } from '../src/arbiter/graph'
import { groupBy } from '../src/core/collections'
import { receiptSchema } from '../src/receipt/schema'

const INTRODUCTION = `# The checks

<!-- Written by \`npm run generate\` from graphs/ and src/arbiter/checks/. Edit those, not this page. -->

A request is judged on one graph of checks: that of the protocol it calls, imitates or approves, or else the general one.
Each check ends \`PASS\`, \`FAIL\` or \`SKIP\` with a reason, and a pass may carry a notice. Any failure gives \`REJECT\`;
[Using Plainsign](using.md#verdicts) lists the levels.

All the checks of a level finish. After a critical failure, later levels are skipped. The primary failure is the first
critical one in the graph's order, or else the first of any kind. A check that lacks what it needs, such as an intent, a
list or a price, is skipped. The figures that checks turn on are in [thresholds.ts](../src/arbiter/thresholds.ts).`

const code = (items: string[]) => items.map((item) => `\`${item}\``).join(', ')
const row = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
const table = (header: string[], rows: string[][]) => [header, header.map(() => '---'), ...rows].map(row).join('\n')

function checksPage(all: Graph[]): string {
  const placed = all.flatMap(({ name, nodes }) => nodes.map((node) => ({ ...node, graph: name })))
  // A check that is placed differently in two graphs gets a row for each.
  const alike = [...groupBy(placed, ({ id, level, critical }) => `${id} ${level} ${critical}`).values()]
  const rowOf = (group: typeof placed) => {
    const { id, critical, check } = group[0] as GraphNode
    const only = group.length < all.length ? ` (${group.map(({ graph }) => graph).join(', ')})` : ''
    const failsWhen = `${check.failsWhen}${check.semantic ? '; a model, if one is set, may also object' : ''}`
    return [`\`${id}\`${only}`, check.family, critical ? 'yes' : 'no', failsWhen, code(check.evidence)]
  }
  const levels = [...groupBy(alike, ([node]) => node?.level ?? 0)]
    .sort(([a], [b]) => a - b)
    .map(
      ([level, groups]) =>
        `## Level ${level}\n\n${table(['Check', 'Family', 'Critical', 'Fails when', 'Evidence'], groups.map(rowOf))}`,
    )
  const versions = all.map(({ name, version }) => `[${name}](../graphs/${name}.json) (version ${version})`)
  const legend = `The graphs are ${versions.join(', ')}. A check is in all of them unless some are named after it.`
  return `${[INTRODUCTION, legend, ...levels].join('\n\n')}\n`
}

function formatted(path: string, input: string): string {
  const biome = ['node_modules/@biomejs/biome/bin/biome', 'format', `--stdin-file-path=${path}`]
  return execFileSync(process.execPath, biome, { input, encoding: 'utf8' })
}

/** Each generated file's path and text. */
export function generatedDocs(): [path: string, text: string][] {
  const texts = {
    'docs/checks.md': checksPage(Object.values(graphs())),
    'docs/receipt.schema.json': JSON.stringify(
      { title: 'Plainsign receipt', ...z.toJSONSchema(receiptSchema) },
      null,
      2,
    ),
  }
  return Object.entries(texts).map(([path, text]) => [path, formatted(path, text)])
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const [path, text] of generatedDocs()) writeFileSync(path, text)
