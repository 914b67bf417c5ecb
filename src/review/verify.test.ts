import { describe, expect, test } from 'vitest'
import * as ask from '../../e2e/support/requests'
import { changed, FIXTURE, read } from '../../test/support/receipts'
import { createReviewer } from '..'
import { sealed } from '../receipt/digest'
import { ENGINE_ID } from './engine-id'
import { describeVerification, verifyReceipt } from './verify'

const writtenBy = (engine, receipt) => ({ ...receipt, versions: { ...receipt.versions, engine } })

describe('verification', () => {
  test('a version 1 receipt still verifies', () => {
    expect(read(FIXTURE).map(verifyReceipt)).toEqual([{ result: 'verified', verified: true, differences: [] }])
  })

  test('so does one that an editor has saved again', () => {
    const reversed = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value
    const saved = `\uFEFF${JSON.stringify(JSON.parse(FIXTURE), reversed, '\t').replaceAll('\n', '\r\n')}`
    expect(read(saved).map(verifyReceipt)).toEqual([{ result: 'verified', verified: true, differences: [] }])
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
    const { result, verified, differences } = verifyReceipt(sealed(writtenBy(ENGINE_ID, changed(change))))
    expect(differences.join('\n')).toContain(difference)
    expect(differences.join('\n')).not.toContain('digest')
    expect([result, verified]).toEqual(['notVerified', false])
  })
})

describe('a receipt of another engine', () => {
  const stricter = changed(({ verdict }) =>
    Object.assign(verdict, { level: 'risky', headline: 'Risky. An old reason.' }),
  )

  test.each([undefined, 'another'])('is intact though its verdict differs, if it names the engine %s', (engine) => {
    const verification = verifyReceipt(sealed(writtenBy(engine, stricter)))
    expect(verification).toMatchObject({
      result: 'judgedDifferently',
      verified: false,
      verdicts: { recorded: { level: 'risky' }, now: { level: 'clear' } },
    })
    expect(describeVerification(verification).lines.join(' ')).toMatch(/An old reason.*what you meant.*shows less/)
  })

  test.each([
    ['its digest fails', stricter],
    [
      'it shows another request than its evidence',
      sealed({ ...stricter, request: { ...stricter.request, params: [] } }),
    ],
    ['its evidence does not open', sealed({ ...stricter, evidence: {} })],
  ])('is not verified if %s', (_, receipt) => {
    expect(verifyReceipt(receipt).result).toBe('notVerified')
  })
})

test('a new receipt names its engine', async () => {
  const { versions } = await createReviewer({ offline: true }).review({ ...ask.personalSign('hello'), chainId: 1 })
  expect(versions.engine).toMatch(/^[0-9a-f]{16}$/)
})
