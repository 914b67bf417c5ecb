import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { anvilBinary } from '../../e2e/support/anvil'

/** The public data sets are not part of the repository. */
export const DATA = resolve(process.env.PLAINSIGN_DATA ?? '../shared/data')
export const hasData = existsSync(`${DATA}/replay`)

export function requireData(benchmark) {
  if (hasData) return
  console.log(`${benchmark}: skipped, because the data sets are not at ${DATA}. Set PLAINSIGN_DATA to their folder.`)
  process.exit(0)
}

export function readText(name) {
  const bytes = readFileSync(`${DATA}/${name}`)
  return (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString()
}

export const readLines = (name) =>
  readText(name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

/** A record's token table, in the form that `createReviewer` takes. */
export const vouched = ({ tokens = {}, chainId }) =>
  Object.entries(tokens).map(([address, { symbol, decimals }]) => ({ chainId, address, symbol, decimals }))

export function requestOf({ tx }) {
  const { hash, type, ...fields } = tx
  return { method: 'eth_sendTransaction', params: [fields], chainId: 1, origin: 'https://example.org' }
}

/** Yields each replay case with the URL of an anvil that holds its pre-state. */
export async function* replayed(filter = () => true) {
  const replay = await import(pathToFileURL(`${DATA}/replay/replay.mjs`).href)
  const cases = replay.readCases().filter(filter)
  for (const hardfork of new Set(cases.map((item) => item.hardfork))) {
    const anvil = await replay.startAnvil(anvilBinary(), hardfork)
    try {
      for (const item of cases.filter((candidate) => candidate.hardfork === hardfork)) {
        await replay.loadCase(anvil.url, item)
        yield { item, url: anvil.url }
      }
    } finally {
      anvil.stop()
    }
  }
}

/** A clock that runs from the time of a replay case, or its node would be stale. */
export function clockOf({ block }) {
  const start = Date.now()
  return () => Number(block.timestamp) * 1000 + Date.now() - start
}
