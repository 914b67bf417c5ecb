// Each figure beside its baseline from the same run. The RPC is behind a proxy that adds 80 ms and has no debug API.
// Flags: --only=judging,growth,swaps,browser,memory and --reviews=N.
import { startChain } from '../e2e/support/chain'
import { inBrowser } from './speed/browser'
import { judging, realSwaps } from './speed/engine'
import { growth } from './speed/growth'
import { memory } from './speed/memory'
import { flag, printTable } from './support/report'

const chain = await startChain()
const parts = {
  judging: () => judging(chain),
  growth,
  swaps: realSwaps,
  browser: () => inBrowser(chain),
  memory: () => memory(chain, Number(flag('reviews') ?? 1000)),
}
const rows = [['Measure', 'Plainsign', 'Baseline', 'Against it']]
for (const name of flag('only')?.split(',') ?? Object.keys(parts)) rows.push(...(await parts[name]()))
printTable(rows)
// Leaving stops anvil and the servers.
process.exit(0)
