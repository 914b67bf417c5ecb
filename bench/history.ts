// `npm run bench:history`: the history page with 10,000 receipts, copied from those of the version 1 database.
import { readFileSync, statSync } from 'node:fs'
import { launch } from '../e2e/support/browser'
import { sealed } from '../src/receipt/digest'
import { flag, median, printTable, timed } from './support/report'

const COUNT = Number(flag('count') ?? 10_000)
const RUNS = 5
const PER_FILE = 2500
const SEEDS = JSON.parse(readFileSync('e2e/fixtures/database-v1.jsonl', 'utf8')).receipts.map(([, receipt]) => receipt)

function receiptAt(index) {
  const seed = SEEDS[index % SEEDS.length]
  const { digest: _, ...content } = seed
  const createdAt = new Date(Date.UTC(2025, 0, 1) + index * 3_600_000).toISOString()
  return sealed({ ...content, createdAt, request: { ...seed.request, origin: `https://site-${index}.example` } })
}

const browser = await launch({ settings: {} })
browser.context.setDefaultTimeout(300_000)
const rows = [['Measure', 'Time']]
const page = await browser.open('#history')
/** Waits by the frame, since a locator's own retries back off. */
const shown = (text) => page.waitForFunction((part) => document.body.textContent.includes(part), text)

async function measure(name, work, { runs = RUNS, prepare } = {}) {
  const times = []
  for (let run = 0; run < runs; run++) {
    await prepare?.()
    times.push(await timed(() => work(run)))
  }
  rows.push([name, `${Math.round(median(times))} ms`])
}

let importing = 0
for (let from = 0; from < COUNT; from += PER_FILE) {
  const size = Math.min(PER_FILE, COUNT - from)
  const buffer = Buffer.from(JSON.stringify(Array.from({ length: size }, (_, index) => receiptAt(from + index))))
  await page.getByLabel('Import JSON').setInputFiles({ name: 'part.json', mimeType: 'application/json', buffer })
  importing += await timed(() => shown(`Export ${(from + size).toLocaleString('en-US')} receipts`))
}
rows.push([`Import ${COUNT.toLocaleString('en-US')} receipts`, `${Math.round(importing)} ms`])

async function openHistory() {
  await page.reload()
  await shown(`site-${COUNT - 1}.`)
}
await measure('Open the history', openHistory)
await measure('The same with the worker stopped', openHistory, { prepare: () => browser.stopWorker() })
await measure('Search', async (run) => {
  await page.getByLabel('Search').fill(`site-${run}.example`)
  await shown(`site-${run}.example`)
})
const { id } = (await browser.call('history', { text: 'site-0.', limit: 1 })).rows[0]
await measure(
  'Open a receipt',
  async () => {
    await page.evaluate((route) => location.assign(route), `#receipt/${id}`)
    await shown('Raw request')
  },
  { prepare: () => page.evaluate('location.assign("#history")').then(openHistory) },
)

await page.evaluate('location.assign("#history")')
await openHistory()
for (const format of ['CSV', 'JSON', 'Markdown', 'HTML']) {
  const files = []
  const keep = (file) => files.push(file)
  page.on('download', keep)
  await measure(
    `Export all as ${format}`,
    async () => {
      await page.getByRole('button', { name: format, exact: true }).click()
      await page.waitForEvent('download')
      await page.waitForFunction(() => !document.body.textContent.includes('Working'))
    },
    { runs: 1 },
  )
  const sizes = await Promise.all(files.map(async (file) => Math.round(statSync(await file.path()).size / 1e6)))
  rows.at(-1)[0] += ` (${sizes.join(' + ')} MB)`
  page.off('download', keep)
}

printTable(rows)
await browser.close()
