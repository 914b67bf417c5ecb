// The four files of cases, each case on anvil with its own chain state. Flags: --only=thefts,spenders and --wrong.
import { pathToFileURL } from 'node:url'
import { anvilBinary } from '../e2e/support/anvil'
import { createReviewer } from '../src'
import { DATA, requireData } from './support/data'
import { flag, printTable, share } from './support/report'

requireData('bench:cases')
const { readCaseFile, runCases } = await import(pathToFileURL(`${DATA}/cases/run.mjs`).href)
const isAccepted = (level) => level === 'clear' || level === 'caution'

const rows = [['Cases', 'Right', 'To reject, but accepted', 'To accept, but rejected']]
for (const file of flag('only')?.split(',') ?? ['thefts', 'spenders', 'everyday', 'intents']) {
  const results = []
  const cases = readCaseFile(`${DATA}/cases/${file}.jsonl.gz`)
  for await (const { kind, name, want, faults, receipt } of runCases(cases, { createReviewer, anvil: anvilBinary() })) {
    results.push({ want, faults, accepted: isAccepted(receipt.verdict.level) })
    if (faults.length > 0 && flag('wrong') !== undefined) console.log(`${file} ${kind}/${name}: ${faults.join('; ')}`)
  }
  const shareOf = (items, test) => share(items.filter(test).length, items.length)
  rows.push([
    file,
    shareOf(results, ({ faults }) => faults.length === 0),
    shareOf(
      results.filter(({ want }) => !want.level.some(isAccepted)),
      ({ accepted }) => accepted,
    ),
    shareOf(
      results.filter(({ want }) => want.level.every(isAccepted)),
      ({ accepted }) => !accepted,
    ),
  ])
}
printTable(rows)
