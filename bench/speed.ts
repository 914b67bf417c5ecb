// Each figure beside its baseline from the same run. The RPC is behind a proxy that adds 80 ms and has no debug API.
import { startChain } from '../e2e/support/chain'
import { inBrowser } from './speed/browser'
import { judging, realSwaps } from './speed/engine'
import { printTable } from './support/report'

const chain = await startChain()
const rows = [...(await judging(chain)), ...(await realSwaps()), ...(await inBrowser(chain))]
printTable([['Measure', 'Plainsign', 'Baseline', 'Against it'], ...rows])
// Leaving stops anvil and the servers.
process.exit(0)
