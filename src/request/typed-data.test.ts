import { SignTypedDataVersion, TypedDataUtils } from '@metamask/eth-sig-util'
import fc from 'fast-check'
import { bytesToHex } from 'viem'
import { expect, test } from 'vitest'
import { USER } from '../../e2e/support/addresses'
import { readRequest } from './read-request'

const bytes = (minLength, maxLength = minLength) =>
  fc.uint8Array({ minLength, maxLength }).map((value) => bytesToHex(value))
const upperCased = (hex) => `0x${hex.slice(2).toUpperCase()}`
const spelled = (numbers) =>
  numbers.chain((value) =>
    fc.constantFrom(
      String(value),
      value < 0n ? String(value) : `0x${value.toString(16)}`,
      Number.isSafeInteger(Number(value)) ? Number(value) : String(value),
    ),
  )
const ATOMS = {
  address: fc.oneof(bytes(20), bytes(20).map(upperCased)),
  bool: fc.boolean(),
  string: fc.oneof(fc.string({ unit: 'grapheme' }), bytes(0, 4)),
  bytes: bytes(0, 70),
  bytes1: bytes(1),
  bytes32: bytes(32),
  uint8: spelled(fc.bigInt(0n, 255n)),
  uint256: spelled(fc.bigInt(0n, 2n ** 256n - 1n)),
  int64: spelled(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)),
}
const STRUCTS = ['Order', 'Zebra', 'Asset', 'item']
const DOMAIN = { name: 'string', version: 'string', chainId: 'uint8', verifyingContract: 'address', salt: 'bytes32' }

function valuesOf(type, types) {
  const [, inner, length] = /^(.*)\[(\d*)\]$/.exec(type) ?? []
  if (inner) return fc.array(valuesOf(inner, types), { minLength: Number(length), maxLength: Number(length || 2) })
  return (
    ATOMS[type] ?? fc.record(Object.fromEntries(types[type].map((field) => [field.name, valuesOf(field.type, types)])))
  )
}

/** Each struct may hold those after it, so that values end. Version 3 has no lists. */
function typedData(version) {
  const suffix = fc.constantFrom(...(version === 4 ? ['', '', '', '[]', '[2]', '[][]'] : ['']))
  const fields = (index) =>
    fc
      .array(fc.tuple(fc.constantFrom(...Object.keys(ATOMS), ...STRUCTS.slice(index + 1)), suffix), { maxLength: 5 })
      .map((list) => list.map((parts, place) => ({ name: `field${place}`, type: parts.join('') })))
  const EIP712Domain = fc.subarray(Object.entries(DOMAIN).map(([name, type]) => ({ name, type })))
  return fc
    .record({ EIP712Domain, ...Object.fromEntries(STRUCTS.map((name, index) => [name, fields(index)])) })
    .chain((types) =>
      fc.record({
        types: fc.constant(types),
        primaryType: fc.constant('Order'),
        domain: valuesOf('EIP712Domain', types),
        message: valuesOf('Order', types),
      }),
    )
}

const ours = (data, version) =>
  readRequest({ method: `eth_signTypedData_v${version}`, params: [USER, data], chainId: 1 }).body.hashes?.digest
const metaMasks = (data, version) =>
  bytesToHex(TypedDataUtils.eip712Hash(JSON.parse(JSON.stringify(data)), SignTypedDataVersion[`V${version}`]))

test.each([3, 4])("the digest of version %i is MetaMask's, from a string or an object", (version) => {
  const property = fc.property(typedData(version), (data) => {
    expect(ours(JSON.stringify(data), version)).toBe(metaMasks(data, version))
    expect(ours(data, version)).toBe(metaMasks(data, version))
  })
  fc.assert(property, { seed: 712, numRuns: 100 })
})

test('a primary type with a colon in its name, as some exchanges use, has the same digest', () => {
  const types = { EIP712Domain: [], 'Exchange:Withdraw': [{ name: 'amount', type: 'string' }] }
  const data = { types, primaryType: 'Exchange:Withdraw', domain: {}, message: { amount: '5' } }
  expect(ours(data, 4)).toBe(metaMasks(data, 4))
})

const ODD_TYPES = [
  'uint',
  'int',
  'int8',
  'uint7',
  'uint0',
  'uint08',
  'bytes4',
  'bytes[]',
  'uint8[3]',
  'uint8[x]',
  'Inner',
  'Inner[]',
  'Inner ',
  'In-ner',
  'In:ner',
  'In$ner',
  'Missing',
]
const ODD_VALUES = [
  ...[
    undefined,
    null,
    true,
    false,
    0,
    1,
    -1,
    1.5,
    255,
    256,
    2 ** 53,
    [],
    [1],
    ['0x01'],
    [null],
    {},
    { x: 1 },
    [{ x: 1 }],
  ],
  ...[
    '',
    ' ',
    '0',
    '1',
    ' 1 ',
    '-1',
    '-0',
    '+1',
    '007',
    '1e3',
    '0b1',
    '0o7',
    'true',
    'false',
    'text',
    'abcd',
    'é',
    '\ud800',
  ],
  ...[
    '0x',
    '0X',
    '0x0',
    '0x1',
    '0X1F',
    '0x123',
    '0xzz',
    '-0x1',
    USER,
    USER.slice(2),
    USER.toUpperCase(),
    `${USER}00`,
    BigInt(USER).toString(),
  ],
]

test.each([3, 4])('in version %i, an oddly spelled value gets the digest that MetaMask signs, or none', (version) => {
  const inner = [{ name: 'x', type: 'uint8' }]
  const differences = []
  let compared = 0
  for (const type of [...Object.keys(ATOMS), ...ODD_TYPES])
    for (const value of ODD_VALUES) {
      const extra = /^In\W/.test(type) && { [type]: inner }
      const types = { EIP712Domain: [], Main: [{ name: 'value', type }], Inner: inner, ...extra }
      const data = { types, primaryType: 'Main', domain: {}, message: { value } }
      const digest = ours(JSON.stringify(data), version)
      let signed
      try {
        signed = metaMasks(data, version)
      } catch {
        // What MetaMask will not sign cannot be signed differently.
        continue
      }
      if (digest) compared++
      if (digest && digest !== signed) differences.push(`${type} ${JSON.stringify(value)}`)
    }
  expect(differences, differences.join('; ')).toEqual([])
  expect(compared).toBeGreaterThan(100)
})
