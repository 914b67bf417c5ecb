// What the trials find on real transactions, and what they cost. Flags: --only=swaps,spenders,calls and --wrong.
import { requireData } from './support/data'
import { flag, printTable } from './support/report'
import { calls, spenders } from './trials/costs'
import { swaps } from './trials/swaps'

requireData('bench:trials')
const parts = { swaps, spenders, calls }
for (const name of flag('only')?.split(',') ?? Object.keys(parts)) printTable(await parts[name]())
// Leaving stops anvil and the servers.
process.exit(0)
