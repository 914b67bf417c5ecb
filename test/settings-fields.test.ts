import fc from 'fast-check'
import { checksumAddress, formatUnits } from 'viem'
import { expect, test } from 'vitest'
import { FRIEND, THIEF, ZERO } from '../e2e/support/addresses'
import { addContact, editLimits, readChain, readModel } from '../popup/pages/settings-edits'
import { readTypedAddress, readTypedAmount, readTypedUrl } from '../src/core/typed-fields'

const USDC = { decimals: 6, units: ['USDC'], example: '250' }
const now = { limits: {}, contacts: [{ name: 'José', address: FRIEND }] }

test.each(['1250.5', '1,250.50 usdc', 'USDC 1 250,5', '１２５０．５', ' “1250.5”\u200b', '1250.500000000'])(
  '%j is an amount',
  (typed) => expect(readTypedAmount(typed, USDC)).toBe(1_250_500_000n),
)

test('any amount reads back exactly, and any text gives an amount or an error that says what to type', () => {
  const isExact = (raw) => readTypedAmount(`${formatUnits(raw, 6)} USDC`, USDC) === raw
  fc.assert(fc.property(fc.bigInt(0n, 10n ** 30n), isExact), { seed: 17 })
  const isAnswered = (text) => {
    try {
      return readTypedAmount(text, USDC) >= 0n
    } catch ({ message }) {
      return /such as 250|smallest step/.test(message)
    }
  }
  fc.assert(fc.property(fc.string({ unit: fc.constantFrom(...'0129.,-e %USDC') }), isAnswered), {
    seed: 17,
    numRuns: 2000,
  })
})

test.each([
  [{ fee: '1%' }, 'leave out "%"'],
  [{ fee: '20 gwei' }, 'leave out "gwei"'],
  [{ fee: '2k' }, 'with all its zeros'],
  [{ fee: '0' }, 'would stop every transaction'],
  [{ slippage: '0.005' }, 'smallest step is 0.01'],
  [{ slippage: '150' }, 'below 100'],
  [{ slippage: '-1' }, 'not a number'],
])('the limit %j is refused', (values, cause) => expect(() => editLimits(values, now)).toThrow(cause))

test('limits are saved as typed, and shown back', () =>
  expect(editLimits({ slippage: '0,5 %', fee: '0.01 ETH' }, now)).toMatchObject({
    limits: { slippageBps: 50, fee: '10000000000000000' },
    said: expect.stringMatching(/0\.5%.*0\.01/),
  }))

test.each([
  [{ name: 'jose ', address: THIEF }, 'José is already'],
  [{ name: 'Bob', address: FRIEND }, 'already saved as José'],
  [{ name: 'Bob', address: '0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48' }, 'contract of USDC itself'],
  [{ name: 'Bob', address: `${FRIEND.slice(0, 8)}${'1'.repeat(28)}${FRIEND.slice(-6)}` }, 'looks like José'],
  [{ name: 'Bob', address: ZERO }, 'Nobody owns'],
  [{ name: 'Bob', address: checksumAddress(THIEF).replace('3C', '3c') }, 'checksum'],
])('the contact %j is refused', (values, cause) => expect(() => addContact(values, now)).toThrow(cause))

test('an address may be in any one case, or carry its checksum', () => {
  for (const typed of [THIEF, THIEF.toUpperCase(), `\u200e${checksumAddress(THIEF)}\n`])
    expect(readTypedAddress(typed)).toBe(THIEF)
})

test.each([
  ['node.example/v2/Key', 'https://node.example/v2/Key'],
  ['localhost:8545', 'http://localhost:8545/'],
  ['192.168.1.4:8545', 'http://192.168.1.4:8545/'],
  ['HTTPS://Node.Example/Key', 'https://node.example/Key'],
  ['me:secret@node.example', 'https://me:secret@node.example/'],
])('%s is a URL', (typed, href) => expect(readTypedUrl(typed, '').href).toBe(href))

test.each(['', 'my node', 'mainnet', 'ftp://node.example'])('%j is no URL', (typed) =>
  expect(() => readTypedUrl(typed, 'this')).toThrow('such as this'),
)

test('a model’s URL may be in capitals, or end in the path of its chat', () => {
  for (const baseURL of ['HTTP://LOCALHOST:11434/V1', 'localhost:11434/v1/chat/completions/'])
    expect(readModel({ baseURL, name: 'm' }).baseURL).toBe('http://localhost:11434/v1')
})

test('a chain is an id or a name', () => {
  expect(['8453', '0x2105', ' Base'].map(readChain)).toEqual([8453, 8453, 8453])
  expect(() => readChain('1.5')).toThrow('whole number')
})
