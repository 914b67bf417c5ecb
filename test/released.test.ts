// What released versions wrote must open in every later one.
import { expect, test } from 'vitest'
import { EXPORTS } from '../src/receipt/exports'
import { judgeOf } from '../src/review/judge'
import { verifyReceipt } from '../src/review/verify'
import { pathsIn } from './support/damage'
import { RELEASED, read } from './support/receipts'

const named = RELEASED.map((receipt) => [receipt.explanation.summary, receipt])

test.each(named)('"%s" is intact, and can be exported and read back', (_, receipt) => {
  expect(verifyReceipt(receipt).result).not.toBe('notVerified')
  expect(read(EXPORTS.json.write([receipt]))).toEqual([receipt])
  for (const format of ['html', 'md']) expect(EXPORTS[format].write([receipt])).toContain(receipt.digest)
})

test.each(named)('"%s" is judged with no field or check lost, and no check broken', (_, receipt) => {
  const { evidence, policy, intent, createdAt, choice, mined } = receipt
  const again = { ...judgeOf(evidence, policy).judge({ intent: intent?.text, createdAt }), choice, mined }
  // A list's items come and go with the verdict; the fields around them must stay.
  const fieldsOf = (value) =>
    pathsIn(value)
      .map((path) => path.join('.'))
      .filter((path) => !/\.\d+(\.|$)/.test(path))
  expect(fieldsOf(again)).toEqual(expect.arrayContaining(fieldsOf(receipt)))
  expect(again.verdict.nodes.map(({ id }) => id)).toEqual(
    expect.arrayContaining(receipt.verdict.nodes.map(({ id }) => id)),
  )
  expect(again.verdict.nodes.filter(({ reason }) => reason.startsWith('This check broke'))).toEqual([])
  if (receipt.verdict.decision === 'REJECT') expect(again.verdict.decision).toBe('REJECT')
})
