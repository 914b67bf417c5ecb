import { readFileSync } from 'node:fs'
import { readReceipts } from '../../src/receipt/read-receipts'

// Released versions wrote these, and every later one must read them: never remake them.
/** A swap of 1,000 USDC on the local chain. */
export const FIXTURE = readFileSync('test/fixtures/receipt-v1.json', 'utf8')
/** From the library and the extension's database: transactions, batches, typed data, Safes, mined and unreadable ones. */
export const RELEASED = [
  ...readReceipts(readFileSync('test/fixtures/receipts-7f0a6e6.jsonl')),
  ...JSON.parse(readFileSync('e2e/fixtures/database-7f0a6e6.jsonl', 'utf8')).receipts.map(([, receipt]) => receipt),
]

export const read = (text) => readReceipts(new TextEncoder().encode(text))

export function changed(change) {
  const [receipt] = read(FIXTURE)
  change(receipt)
  return receipt
}
