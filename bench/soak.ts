// The built extension under faults. Flags: --requests=N, --seed=N. With --minutes=N it leaves one review open instead.
import { soak } from '../e2e/support/soak'
import { leaveOpen } from './soak/left-open'
import { flag, printTable, seeded } from './support/report'

const minutes = flag('minutes')
const { faults, done, broken } = minutes
  ? await leaveOpen(Number(minutes))
  : await soak({ requests: Number(flag('requests') ?? 500), random: seeded(Number(flag('seed') ?? 1)) })
printTable([...Object.entries(faults).sort(), ...Object.entries({ ...done, ...broken })])
// Leaving stops anvil and the servers.
process.exit(Object.values(broken).some(Boolean) ? 1 : 0)
