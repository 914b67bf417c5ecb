import { describe, expect, test } from 'vitest'
import { FRIEND, STRANGER, THIEF, USDC } from '../../e2e/support/addresses'
import * as ask from '../../e2e/support/requests'
import { createReviewer } from '..'
import { verifyReceipt } from '../review/verify'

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
    expect(verifyReceipt(receipt)).toEqual({ result: 'verified', verified: true, differences: [] })
  })
})

test('a first name that two contacts share stays shared in the receipt', async () => {
  const contacts = [
    { name: 'Alice Smith', address: FRIEND },
    { name: 'Alice Jones', address: THIEF },
  ]
  const call = { ...ask.transfer(USDC, FRIEND, 5n), chainId: 1, intent: 'send USDC to Alice' }
  const receipt = await createReviewer({ offline: true, contacts }).review(call)
  expect(receipt.policy.contacts).toEqual(contacts)
  expect(verifyReceipt(receipt).result).toBe('verified')
})
