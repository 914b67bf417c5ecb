import { describe, expect, test } from 'vitest'
import { changed, FIXTURE, read } from '../../test/support/receipts'
import { EXPORTS, inReadableParts } from './exports'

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
