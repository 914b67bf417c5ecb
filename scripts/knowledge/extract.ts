// Some tables are generated from extracts of public repositories, which lie with the benchmarks' data sets.
import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { gunzipSync } from 'node:zlib'

/** Ends the script if the extract is absent, so that the committed table stays. */
export function extract<T>(name: string): T {
  const path = resolve(process.env.PLAINSIGN_DATA ?? '../shared/data', name)
  if (existsSync(path)) return JSON.parse(gunzipSync(readFileSync(path)).toString())
  console.log(`${path} is absent, so its table is kept. Set PLAINSIGN_DATA to the folder of the data sets.`)
  process.exit(0)
}
