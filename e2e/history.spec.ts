import { readFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { sealed } from '../src/receipt/digest'
import { download, press, screenshot, setUpStage } from './support/stage'

const stage = setUpStage()
/** Written by version 1. Never change it: every later version must open it. */
const VERSION_1 = JSON.parse(readFileSync('e2e/fixtures/database-v1.jsonl', 'utf8'))
const RELEASED = JSON.parse(readFileSync('e2e/fixtures/database-7f0a6e6.jsonl', 'utf8'))
const [SWAP_ID, SWAP] = VERSION_1.receipts.find(([, { mined }]) => mined)

/** Puts the database as version 1 left it, while the worker is stopped, as an update would find it. */
async function restore(database) {
  const { home, stopWorker } = stage.browser
  await home.evaluate(() => chrome.alarms.clearAll())
  await stopWorker()
  await home.evaluate(async ({ values, receipts, rows, watched = [] }) => {
    const done = (work, event = 'success') => new Promise((resolve) => work.addEventListener(event, resolve))
    await done(indexedDB.deleteDatabase('plainsign'))
    const opening = indexedDB.open('plainsign', 1)
    opening.onupgradeneeded = () => {
      for (const [name, entries] of Object.entries({ values, receipts })) {
        const store = opening.result.createObjectStore(name)
        for (const [key, value] of entries) store.put(value, key)
      }
      for (const [name, records] of Object.entries({ rows, watched })) {
        const store = opening.result.createObjectStore(name, { keyPath: 'id' })
        for (const record of records) store.put(record)
      }
    }
    await done(opening)
    opening.result.close()
  }, database)
}
test.beforeEach(() => restore(VERSION_1))

const importText = (page, text) =>
  page.getByLabel('Import JSON').setInputFiles({ name: 'a.json', mimeType: 'text/plain', buffer: Buffer.from(text) })

for (const [release, database] of Object.entries({ 'version 1': VERSION_1, 'release 7f0a6e6': RELEASED }))
  test(`data that ${release} stored opens whole`, async () => {
    await restore(database)
    const [[, settings]] = database.values
    expect(await stage.browser.call('settings')).toMatchObject(settings)
    const page = await stage.browser.open('#settings')
    await expect(page.getByLabel('Strict mode')).toBeChecked()
    await expect(page.getByText(settings.contacts[0].name)).toBeVisible()
    await page.getByRole('link', { name: 'History' }).click()
    await expect(page.getByRole('listitem')).toHaveCount(database.receipts.length)
    const exported = JSON.parse(await download(page, 'JSON'))
    for (const [id, receipt] of database.receipts) {
      expect(exported).toContainEqual(receipt)
      await page.goto(page.url().replace(/#.*/, `#receipt/${id}`))
      await expect(page.locator('[data-summary]')).toHaveText(receipt.explanation.summary)
      await expect(page.locator('[data-level] h2')).toHaveText(receipt.verdict.headline)
      await press(page, 'Verify')
      await expect(page.getByText(/^(Verified|Intact, but judged differently)\.$/)).toBeVisible()
      for (const fold of await page.locator('[data-fold] > summary').all()) await fold.click()
      await expect(page.locator('pre')).toContainText(receipt.request.method)
    }
  })

test('a receipt that another engine judged differently is intact, with both verdicts shown', async () => {
  const old = sealed({
    ...SWAP,
    verdict: { ...SWAP.verdict, level: 'caution', headline: 'Look first. An old reason.' },
  })
  await stage.browser.call('importReceipts', [old])
  const page = await stage.browser.open(`#receipt/${old.digest}`)
  await press(page, 'Verify')
  await expect(page.locator('output').last()).toContainText(
    /Intact, but judged differently.*An old reason.*Now \(clear\).*shows less/,
  )
})

test('history is searched and filtered, and a receipt is opened and deleted', async () => {
  const page = await stage.browser.open('#history')
  const rows = page.getByRole('listitem')
  await page.getByLabel('Verdict').selectOption('critical')
  await expect(rows).toHaveCount(VERSION_1.rows.filter(({ level }) => level === 'critical').length)
  await page.getByLabel('Search').fill(SWAP.mined.hash.toUpperCase())
  await expect(page.getByText('No receipt matches.')).toBeVisible()
  await page.getByLabel('Verdict').selectOption('')
  await expect(rows).toHaveCount(1)
  await rows.click()
  await expect(page.getByText('It was mined as forecast.')).toBeVisible()
  page.once('dialog', (dialog) => dialog.accept())
  await press(page, 'Delete')
  await expect(page.getByText('No receipt matches.')).toBeVisible()
  await page.getByLabel('Search').fill('')
  await expect(rows).toHaveCount(VERSION_1.rows.length - 1)
})

test('a receipt exports as JSON, HTML, Markdown and CSV', async () => {
  const page = await stage.browser.open(`#receipt/${SWAP_ID}`)
  expect(JSON.parse(await download(page, 'JSON'))).toEqual(SWAP)
  expect(await download(page, 'Markdown')).toMatch(/^# .*100 USDC/s)
  const [, ...movements] = (await download(page, 'CSV')).trim().split('\r\n')
  expect(movements).toEqual([expect.stringContaining('"out","USDC"'), expect.stringContaining('"in","ETH"')])
  await stage.page.setContent(await download(page, 'HTML'))
  await expect(stage.page.locator('body')).toContainText(SWAP.explanation.summary)
  await expect(stage.page.locator('svg')).toBeVisible()
})

test('a receipt that an editor saved again verifies, and one with a changed amount does not', async () => {
  await stage.browser.call('saveSettings', { rpc: { 1: stage.chain.url } })
  await stage.page.click('#payment button')
  await stage.decide('Reject')
  await expect(stage.page.locator('#payment output')).toContainText('4001')
  const id = await stage.lastReceiptId()
  const text = JSON.stringify(await stage.browser.call('receipt', id), null, 4)
  await stage.browser.call('deleteReceipt', id)
  const versions = {
    'Verified.': `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    'Not verified.': text.replaceAll('0.05 ETH', '0.01 ETH'),
  }
  for (const [outcome, version] of Object.entries(versions)) {
    const page = await stage.browser.open('#history')
    await importText(page, version)
    await expect(page.getByText('Imported 1 receipt.')).toBeVisible()
    await page
      .getByRole('listitem')
      .filter({ hasText: /You send 0.0\d ETH/ })
      .first()
      .click()
    await press(page, 'Verify')
    await expect(page.getByText(outcome, { exact: true })).toBeVisible()
    await stage.browser.call('deleteReceipt', page.url().split('#receipt/')[1])
  }
})

test('importing adds nothing twice, and names a file that is no receipt', async () => {
  const page = await stage.browser.open('#history')
  await importText(page, JSON.stringify(SWAP))
  await expect(page.getByText('here already')).toBeVisible()
  const files = { 'good.json': { ...SWAP, digest: `sha256:${'0'.repeat(64)}` }, 'bad.json': { a: 1 } }
  await page.getByLabel('Import JSON').setInputFiles(
    Object.entries(files).map(([name, value]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(JSON.stringify(value)),
    })),
  )
  await expect(page.locator('output', { hasText: '✕' })).toContainText(/bad\.json.*not a receipt/)
  await expect(page.getByRole('listitem')).toHaveCount(VERSION_1.rows.length)
})

test('the verdict on one receipt’s Verify is not shown on the next', async () => {
  const page = await stage.browser.open(`#receipt/${SWAP_ID}`)
  await press(page, 'Verify')
  await expect(page.getByText(/verified\.$/i)).toBeVisible()
  const [id, other] = VERSION_1.receipts.find(([key]) => key !== SWAP_ID)
  await page.goto(page.url().replace(SWAP_ID, id))
  await expect(page.locator('[data-summary]')).toHaveText(other.explanation.summary)
  await expect(page.getByText(/verified\.$/i)).toHaveCount(0)
})

test('an edited copy is flagged, and does not keep the real receipt out', async () => {
  await stage.browser.call('deleteReceipt', SWAP_ID)
  const page = await stage.browser.open('#history')
  await importText(page, JSON.stringify(SWAP).replaceAll('100 USDC', '900 USDC'))
  await expect(page.getByText('1 failed verification')).toBeVisible()
  await importText(page, JSON.stringify(SWAP))
  await expect(page.getByText('✓ Imported 1 receipt.')).toBeVisible()
  const rows = page.getByRole('listitem')
  await expect(rows).toHaveCount(VERSION_1.rows.length + 1)
  await expect(rows.filter({ hasText: 'Failed verification' })).toContainText(['900 USDC'])
  await screenshot(page, 'flagged')
  expect(await download(page, 'Markdown')).not.toContain('swap 900 USDC')
  await expect(page.getByText('Left out for failing verification: 1 of')).toBeVisible()
  await rows.filter({ hasText: 'Failed verification' }).click()
  await expect(page.getByRole('alert')).toContainText('failed verification')
  await press(page, 'CSV')
  await expect(page.getByText('Nothing was saved.')).toBeVisible()
})

test('a receipt from before it was mined is no second row, in whichever order they come', async () => {
  const early = sealed({ ...SWAP, mined: undefined })
  expect(await stage.browser.call('importReceipts', [early])).toMatchObject({ added: 0 })
  await stage.browser.call('deleteReceipt', SWAP_ID)
  expect(await stage.browser.call('importReceipts', [early])).toMatchObject({ added: 1 })
  expect(await stage.browser.call('importReceipts', [SWAP])).toMatchObject({ added: 0, updated: 1 })
  expect(await stage.browser.call('history', { text: SWAP.mined.hash, limit: 9 })).toMatchObject({ total: 1 })
  expect(await stage.browser.call('history', { limit: 0 })).toMatchObject({ total: VERSION_1.rows.length })
})

test('an imported receipt that was still waiting says that it is not followed, and so does the CSV', async () => {
  await stage.browser.call('deleteReceipt', SWAP_ID)
  const early = sealed({ ...SWAP, mined: undefined, outcome: { kind: 'pending', hashes: [SWAP.mined.hash] } })
  await stage.browser.call('importReceipts', [early])
  const page = await stage.browser.open('#history')
  await download(page, 'CSV')
  await expect(page.getByText('so the sums may fall short')).toBeVisible()
  await page.getByText('waiting when it was exported').click()
  await expect(page.getByText('it is not followed here')).toBeVisible()
})

test('an older history is found by a pasted URL, and the search is still there after Back', async () => {
  const page = await stage.browser.open('#history')
  const text = `${SWAP.request.origin}/swap?from=usdc ${SWAP.mined.hash.slice(0, 8)}…${SWAP.mined.hash.slice(-4)}`
  await page.getByLabel('Search').fill(text)
  await expect(page.getByRole('listitem')).toHaveCount(1)
  await page.getByRole('listitem').click()
  await page.getByText('Raw request').waitFor()
  await page.goBack()
  await expect(page.getByLabel('Search')).toHaveValue(text)
  await expect(page.getByRole('listitem')).toHaveCount(1)
})

test('a history from release 7f0a6e6 fills the page of open permissions', async () => {
  // Its permit was rejected, which leaves nothing open.
  const receipts = RELEASED.receipts.map(([id, receipt]) => [id, { ...receipt, choice: 'continued' }])
  await restore({ ...RELEASED, receipts })
  await stage.browser.call('saveSettings', { rpc: { 1: stage.chain.url } })
  const page = await stage.browser.open('#permissions')
  await expect(page.locator('[data-permission=permit][data-state=open]')).toContainText('spend all your USDC')
})
