// `npm run bench:history`: the history page and the page of open permissions with 10,000 receipts. Each tenth is an
// approval, a permit or an order of its own on a local chain, and the rest are copies from the version 1 database.
import { readFileSync, statSync } from 'node:fs'
import { ether, USDC, USER, usdc } from '../e2e/support/addresses'
import { launch } from '../e2e/support/browser'
import { addSigningProtocols, approve, startChain } from '../e2e/support/chain'
import * as ask from '../e2e/support/requests'
import { createReviewer } from '../src'
import { allSwitches } from '../src/gather/services/services'
import { sealed } from '../src/receipt/digest'
import { flag, median, printTable, timed } from './support/report'

const COUNT = Number(flag('count') ?? 10_000)
const RUNS = 5
const PER_FILE = 2500
const SEEDS = JSON.parse(readFileSync('e2e/fixtures/database-v1.jsonl', 'utf8')).receipts.map(([, receipt]) => receipt)

const chain = await startChain()
await addSigningProtocols(chain)
const reviewer = createReviewer({ rpc: { 1: chain.url }, offline: true })

async function permissionAt(index, origin) {
  const spender = `0x${(BigInt(USER) + BigInt(index + 1) * 10n ** 40n).toString(16).slice(-40)}`
  const requests = [
    ask.approval(USDC, spender, usdc(index + 1)),
    ask.permit(spender, usdc(index + 1)),
    ask.cowOrder({ sellAmount: usdc(index + 1), buyAmount: ether(1) }),
  ]
  const receipt = await reviewer.review({ ...requests[index % 3], chainId: 1, origin })
  if (index % 3 === 0) await approve(chain, USER, USDC, spender, usdc(index + 1))
  return receipt
}

async function receiptAt(index) {
  const origin = `https://site-${index}.example`
  const { digest: _, ...seed } = index % 10 ? SEEDS[index % SEEDS.length] : await permissionAt(index, origin)
  const createdAt = new Date(Date.UTC(2025, 0, 1) + index * 3_600_000).toISOString()
  const evidence = { ...seed.evidence, subject: { ...seed.evidence.subject, origin } }
  return sealed({ ...seed, createdAt, evidence, request: { ...seed.request, origin } })
}

const browser = await launch({ settings: { rpc: { 1: chain.url }, switches: allSwitches(false) } })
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
  const receipts = []
  for (let index = from; index < from + size; index++) receipts.push(await receiptAt(index))
  const buffer = Buffer.from(JSON.stringify(receipts))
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

await page.evaluate('location.assign("#permissions")')
const openPermissions = (text) => () => page.reload().then(() => shown(text))
const settle = () => page.waitForFunction(() => document.querySelector('main output')?.textContent === '')
await measure('Open the permissions', openPermissions('Show more of'), { prepare: settle })
await measure('The same with the worker stopped', openPermissions('Show more of'), {
  prepare: () => settle().then(browser.stopWorker),
})
await measure('Until all are read from a loopback node', openPermissions('At stake now'), { prepare: settle })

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
  const sizes = await Promise.all(files.map(async (file) => (statSync(await file.path()).size / 1e6).toFixed(1)))
  rows.at(-1)[0] += ` (${sizes.join(' + ')} MB)`
  page.off('download', keep)
}

printTable(rows)
await browser.close()
chain.stop()
