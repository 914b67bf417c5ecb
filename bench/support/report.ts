export const share = (part, whole) => `${whole ? ((100 * part) / whole).toFixed(1) : '-'}% (${part}/${whole})`
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]
export const flag = (name) => process.argv.find((argument) => argument.startsWith(`--${name}`))?.replace(/^[^=]*=?/, '')

export function countsOf(values) {
  const counts = new Map()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  return [...counts].sort((a, b) => b[1] - a[1])
}

export function printTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)))
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => String(cell).padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
}

/** A small seeded generator (mulberry32), so that every run draws the same cases. */
export function seeded(seed) {
  let state = seed
  const next = () => {
    state = (state + 0x6d2b79f5) | 0
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state)
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
  const below = (count) => Math.floor(next() * count)
  return { next, below, pick: (items) => items[below(items.length)] }
}

/** In milliseconds. */
export async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}
