import { expect, test } from 'vitest'
import { USDC, USER } from '../../e2e/support/addresses'
import { chainName, joined, listOf, phrase, say, shortHex, timeSpan } from './sentence'

const dollars = (raw, form = 'rounded') =>
  phrase({ kind: 'amount', asset: USDC, symbol: 'USDC', decimals: 6, raw, form })

test('a sentence keeps the parts of those that it is made of, as plain JSON', () => {
  const { parts, text } =
    say`You pay ${say`${dollars('1500000')} to ${shortHex(USER)}`} on ${chainName({ id: 1, name: 'Ethereum' })} in ${timeSpan(120n)}.`
  expect(text).toBe('You pay 1.5 USDC to 0xf39F…2266 on Ethereum in 2 minutes.')
  expect(parts.map((part) => part.kind ?? part)).toEqual([
    'You pay ',
    'amount',
    ' to ',
    'party',
    ' on ',
    'chain',
    ' in ',
    'time',
    '.',
  ])
  expect(JSON.parse(JSON.stringify(parts))).toEqual(parts)
})

test.each([
  ['exact', '1,234.567891 USDC'],
  ['rounded', 'about 1,235 USDC'],
  ['brief', '≈ 1,235 USDC'],
  ['down', '1,234 USDC'],
  ['up', '1,235 USDC'],
])('an amount in the form "%s" reads %s', (form, text) => {
  expect(dollars('1234567891', form).text).toBe(text)
})

test('a sentence can open with a typed part', () => {
  expect(say`${dollars('5000000', 'forecast')} arrives.`.capitalized().text).toBe('About 5 USDC arrives.')
})

test('lists read as a person would write them', () => {
  expect([[], ['a'], ['a', 'b'], ['a', 'b', 'c']].map((items) => listOf(items).text)).toEqual([
    '',
    'a',
    'a and b',
    'a, b and c',
  ])
  expect(joined(['', undefined]).isEmpty).toBe(true)
})
