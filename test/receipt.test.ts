import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { FRIEND, STRANGER, THIEF, USDC } from '../e2e/support/addresses'
import * as ask from '../e2e/support/requests'
import { createReviewer } from '../src'
import { sealed } from '../src/receipt/digest'
import { EXPORTS, inReadableParts } from '../src/receipt/exports'
import { readReceipts } from '../src/receipt/read-receipts'
import { verifyReceipt } from '../src/receipt/verify'

// A swap of 1,000 USDC on the local chain, as release 0.1.0 wrote it. Every later release must read it: never remake it.
const FIXTURE = readFileSync('test/fixtures/receipt-v1.json', 'utf8')
const read = (text) => readReceipts(new TextEncoder().encode(text))

function changed(change) {
  const [receipt] = read(FIXTURE)
  change(receipt)
  return receipt
}

function addMined(receipt) {
  const { effects, display } = receipt
  receipt.mined = { hash: `0x${'ab'.repeat(32)}`, matched: true, time: 1_700_000_000, effects, display }
}

describe('verification', () => {
  test('a version 1 receipt still verifies', () => {
    expect(read(FIXTURE).map(verifyReceipt)).toEqual([{ verified: true, differences: [] }])
  })

  test('so does one that an editor has saved again', () => {
    const reversed = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value
    const saved = `\uFEFF${JSON.stringify(JSON.parse(FIXTURE), reversed, '\t').replaceAll('\n', '\r\n')}`
    expect(read(saved).map(verifyReceipt)).toEqual([{ verified: true, differences: [] }])
  })

  test.each(Object.keys(JSON.parse(FIXTURE)))('the digest covers "%s"', (key) => {
    const { differences } = verifyReceipt(changed((receipt) => Object.assign(receipt, { [key]: [receipt[key]] })))
    expect(differences[0]).toContain('The digest does not match')
  })

  test.each([
    ['an amount', ({ effects }) => Object.assign(effects.transfers[0], { amount: '1' }), 'The transfers'],
    ['the grants', ({ effects }) => effects.grants.push({ amount: '1' }), 'The grants'],
    ['the site', ({ request }) => Object.assign(request, { origin: 'https://other.example' }), 'The request'],
    ['the intent', ({ intent }) => Object.assign(intent, { text: 'swap 5 USDC for ETH' }), 'amount_matching'],
    ['the verdict', ({ verdict }) => Object.assign(verdict, { level: 'critical' }), 'recorded as critical'],
    ['the evidence', (receipt) => Object.assign(receipt, { evidence: {} }), 'could not be judged again'],
  ])('a new digest does not hide a change to %s', (_, change, difference) => {
    const { verified, differences } = verifyReceipt(sealed(changed(change)))
    expect(differences.join('\n')).toContain(difference)
    expect(differences.join('\n')).not.toContain('digest')
    expect(verified).toBe(false)
  })
})

describe('contacts and trusted spenders', () => {
  const twin = `${FRIEND.slice(0, 8)}${'0'.repeat(28)}${FRIEND.slice(-6)}`
  const contacts = [
    { name: 'Alice', address: FRIEND },
    { name: 'Bob', address: THIEF },
  ]
  const reviewer = createReviewer({ offline: true, contacts, trustedSpenders: [STRANGER] })
  const payment = (to) => ask.transfer(USDC, to, 5n)

  test.each([
    ['a sign-in', ask.personalSign('hello'), undefined, [], []],
    ['a payment to one', payment(FRIEND), undefined, ['Alice'], []],
    ['a payment to a look-alike', payment(twin), undefined, ['Alice'], []],
    ['an intent that names another', payment(FRIEND), 'send USDC to bob', ['Alice', 'Bob'], []],
    ['an approval', ask.approval(USDC, STRANGER), undefined, [], [STRANGER]],
    ['a permit with a decimal spender', ask.permit(String(BigInt(THIEF))), undefined, ['Bob'], []],
  ])('the receipt of %s holds only those that count, and verifies', async (_, call, intent, names, spenders) => {
    const receipt = await reviewer.review({ ...call, chainId: 1, intent })
    expect(receipt.policy.contacts.map(({ name }) => name)).toEqual(names)
    expect(receipt.policy.trustedSpenders).toEqual(spenders)
    const left = contacts.filter(({ name }) => !names.includes(name))
    for (const { name, address } of left) expect(JSON.stringify(receipt)).not.toMatch(new RegExp(`${name}|${address}`))
    expect(verifyReceipt(receipt)).toEqual({ verified: true, differences: [] })
  })
})

describe('reading', () => {
  test('a later version is refused by name', () => {
    expect(() => read('{"version":2}')).toThrow('version 2, which needs a newer Plainsign')
  })

  test('a malformed entry is named with its field', () => {
    const broken = changed(({ effects }) => Object.assign(effects, { fee: 'free' }))
    expect(() => read(`[${FIXTURE},${JSON.stringify(broken)}]`)).toThrow('Entry 2 is not a receipt: "effects.fee"')
  })

  test.each([1, 3])('an export of %i reads back the same', (count) => {
    const receipts = Array(count).fill(read(FIXTURE)[0])
    expect(read(EXPORTS.json.write(receipts))).toEqual(receipts)
  })

  test('a large export is split into parts that each keep to the limit', () => {
    const receipts = Array.from({ length: 8 }, (_, index) => ({ ...read(FIXTURE)[0], note: '€'.repeat(index * 500) }))
    const limit = 70_000
    const files = inReadableParts(receipts, limit).map(EXPORTS.json.write)
    expect(files.length).toBeGreaterThan(1)
    for (const file of files) expect(Buffer.byteLength(file)).toBeLessThanOrEqual(limit)
    expect(files.flatMap(read)).toEqual(receipts)
  })
})

describe('exports', () => {
  const HOSTILE = '=1+1"><img src=x>\n# ![a](https://evil.example) www.evil.example \u202e'
  const hostile = changed((receipt) => {
    const { request, verdict, explanation, display, intent } = receipt
    request.origin = verdict.headline = verdict.nodes[0].reason = intent.understood = HOSTILE
    explanation.summary = explanation.flows[0].result = display.chain = display.leaves[0].text = HOSTILE
    display.amounts.TT1 = '<img src=x>'
    addMined(receipt)
  })

  test('HTML keeps hostile text as text, and loads nothing', () => {
    const tagsOf = (receipt) => EXPORTS.html.write([receipt]).match(/<\/?\w+/g)
    expect(tagsOf(hostile)).toEqual(tagsOf(changed(addMined)))
    const html = EXPORTS.html.write([hostile])
    for (const part of ['&#60;img src=x&#62;', 'U+202E', "default-src 'none'", '<svg']) expect(html).toContain(part)
  })

  test('Markdown gains no tag, link or heading from hostile text', () => {
    const markdown = EXPORTS.md.write([hostile])
    expect(markdown).toContain('\\<img src=x\\>')
    expect(markdown.replace(/\\./g, ' ')).not.toMatch(/[<[\u202e]|:\/\/|www\./)
    expect(markdown.match(/^# /gm)).toHaveLength(1)
  })

  test('CSV keeps a formula as text, in one cell', () => {
    const [, ...rows] = EXPORTS.csv.write([hostile]).trim().split('\r\n')
    expect(rows).toHaveLength(2)
    for (const row of rows) expect(row).toMatch(/^("[^"]*",){11}"'=1\+1""[^"\n]*"$/)
  })

  test('CSV has a row for each mined movement, with the fee once', () => {
    const csv = EXPORTS.csv.write([changed(addMined), ...read(FIXTURE)])
    const [header, ...rows] = csv
      .trim()
      .split('\r\n')
      .map((row) => JSON.parse(`[${row}]`))
    expect(rows.map((row) => Object.fromEntries(header.map((name, index) => [name, row[index]])))).toMatchObject([
      { time_utc: '2023-11-14 22:13:20', direction: 'out', asset: 'USDC', amount: '1000', fee_asset: 'ETH' },
      { direction: 'in', asset: 'ETH', amount: '0.332278119785762265', fee: '' },
    ])
  })
})
