// What a user types, and what they import.
import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { canonicalJson } from '../src/receipt/digest'
import { EXPORTS } from '../src/receipt/exports'
import { readReceipts } from '../src/receipt/read-receipts'
import { intentOf, judgeOf } from '../src/review/judge'
import { verifyReceipt } from '../src/review/verify'
import { INTERNAL_FAULT, junk, pathsIn, replaced } from './support/damage'

const FILE = readFileSync('test/fixtures/receipt-v1.json')
const SWAP = JSON.parse(FILE.toString())

test('an intent that was not read in full is never accepted', () => {
  const { scene, judge } = judgeOf(SWAP.evidence, SWAP.policy)
  const word = fc.oneof(
    fc.constantFrom(
      ...'swap send not for to at least under all USDC ETH FOO 0 1000 1e99 0.3 % $ , and then slippage fee 换'.split(
        ' ',
      ),
    ),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 4 }),
  )
  const text = fc
    .tuple(fc.constantFrom('', 'swap 1000 USDC for ETH'), fc.array(word, { maxLength: 8 }))
    .map((words) => words.flat().join(' '))
    .filter((typed) => typed.trim() !== '')
  const decisions = { read: new Set(), unread: new Set() }
  const property = fc.property(text, (typed) => {
    const { steps, problems } = intentOf(scene, typed)
    const { verdict } = judge({ intent: typed, createdAt: '' })
    expect(verdict.headline).not.toMatch(INTERNAL_FAULT)
    decisions[steps.length === 0 || problems.length > 0 ? 'unread' : 'read'].add(verdict.decision)
    expect(decisions.unread).not.toContain('ACCEPT')
  })
  fc.assert(property, { seed: 10, numRuns: 600 })
  expect(decisions).toEqual({ read: new Set(['ACCEPT', 'REJECT']), unread: new Set(['REJECT']) })
})

test('a damaged receipt is refused with a cause, or can be exported and does not verify', () => {
  const withJunk = fc
    .tuple(fc.constantFrom(...pathsIn(SWAP)), junk)
    .map(([path, value]) => Buffer.from(JSON.stringify(replaced(SWAP, path, value))))
  const withBytes = fc
    .tuple(fc.nat(FILE.length), fc.nat(40), fc.uint8Array({ maxLength: 4 }))
    .map(([at, dropped, added]) => Buffer.concat([FILE.subarray(0, at), added, FILE.subarray(at + dropped)]))
  const ends = new Set()
  const property = fc.property(fc.oneof({ arbitrary: withJunk, weight: 4 }, withBytes, fc.uint8Array()), (bytes) => {
    let receipts
    try {
      receipts = readReceipts(bytes)
    } catch ({ message }) {
      ends.add('refused')
      return void expect(message).toMatch(/^(The file|Line \d+|Entry \d+) is /)
    }
    ends.add('read')
    for (const { write } of Object.values(EXPORTS)) write(receipts)
    for (const receipt of receipts)
      expect(verifyReceipt(receipt).verified).toBe(canonicalJson(receipt) === canonicalJson(SWAP))
  })
  fc.assert(property, { seed: 11, numRuns: 800 })
  expect(ends).toEqual(new Set(['read', 'refused']))
})
