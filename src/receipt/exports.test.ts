import { describe, expect, test } from 'vitest'
import { changed, FIXTURE, read } from '../../test/support/receipts'
import { EXPORTS } from './exports'

function addMined(receipt) {
  const { effects, display } = receipt
  receipt.mined = { hash: `0x${'ab'.repeat(32)}`, matched: true, time: 1_700_000_000, effects, display }
}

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
    for (const row of rows) expect(row).toMatch(/^("[^"]*",){11}"'=1\+1""[^"\n]*"(,"[^"]*"){2}$/)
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
