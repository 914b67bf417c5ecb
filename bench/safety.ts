// Thefts and their honest look-alikes on the local chain, then real transactions, all with no intent typed.
// --local skips the real transactions; --all prints every case.
import { harmful } from './safety/harmful'
import { harmless } from './safety/harmless'
import { failedChecks, isRejected, startSafetyWorld } from './safety/world'
import { replayReceipts } from './support/corpus'
import { requireData } from './support/data'
import { countsOf, flag, printTable, share } from './support/report'

const show = (name, receipt) =>
  console.log(
    `- ${name}: ${receipt.verdict.level} [${failedChecks(receipt)}] ${receipt.verdict.headline}\n    ${receipt.explanation.summary}`,
  )

async function score(title, cases, review, isRight) {
  const levels = []
  let right = 0
  for (const item of cases) {
    const receipt = await review(item.at(-1))
    levels.push(receipt.verdict.level)
    if (isRight(receipt, item)) right++
    if (!isRight(receipt, item) || flag('all') !== undefined) show(item[0], receipt)
  }
  console.log(
    `${title}: ${share(right, cases.length)}; ${countsOf(levels)
      .map((count) => count.join(' '))
      .join(', ')}`,
  )
}

const { chain, contracts, review } = await startSafetyWorld()
await score(
  'Harmful, rejected by the labelled check',
  harmful(contracts),
  review,
  (receipt, [, check]) => isRejected(receipt) && failedChecks(receipt).includes(check),
)
await score('Harmless, not rejected', harmless(contracts), review, (receipt) => !isRejected(receipt))
await chain.stop()

if (flag('local') === undefined) {
  requireData('The real transactions')
  const verdicts = []
  for await (const { item, receipt } of replayReceipts()) {
    if (item.expected.status !== 'success') continue
    verdicts.push(receipt.verdict)
    if (isRejected(receipt)) show(item.id, receipt)
  }
  const kinds = countsOf(verdicts.map(({ level, primaryNode }) => `${level} ${primaryNode ?? ''}`))
  printTable(kinds.map(([kind, count]) => [kind, share(count, verdicts.length)]))
}
