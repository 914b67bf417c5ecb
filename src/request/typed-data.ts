import { concat, keccak256 } from 'viem'
import { isRecord, present } from '../core/collections'
import { isAddress } from '../core/hex'
import { FormatError, isAbsent, malformed, readAddress, readChainId, readList, readRecord } from './fields'
import { TypedReader } from './typed-values'
import type { Reading, Remarks, TypedDataBody, TypedStruct, TypeTable } from './types'

const DOMAIN_FIELDS = [
  { name: 'name', type: 'string' },
  { name: 'version', type: 'string' },
  { name: 'chainId', type: 'uint256' },
  { name: 'verifyingContract', type: 'address' },
  { name: 'salt', type: 'bytes32' },
]

function parsed(data: unknown): unknown {
  if (typeof data !== 'string') return data
  try {
    return JSON.parse(data)
  } catch {
    throw new FormatError('The typed data is not valid JSON.')
  }
}

function readFields(value: unknown, path: string): TypeTable[string] {
  return readList(value, path).map((field) => {
    const { name, type } = readRecord(field, `${path}[]`)
    if (typeof name !== 'string') return malformed(`${path}[].name`, 'text', name)
    return { name, type: typeof type === 'string' ? type : malformed(`${path}[].type`, 'text', type) }
  })
}

function readTypes(value: unknown): TypeTable {
  // No prototype, so that a type named "constructor" is only a name.
  const types: TypeTable = Object.create(null)
  for (const [name, fields] of Object.entries(readRecord(value, 'types'))) {
    // Wallets write names into the type's hash unescaped, so punctuation could spell another type.
    const table = readFields(fields, `types.${name}`)
    if ([name, ...table.flatMap((field) => [field.name, field.type])].some((text) => /[(),]/.test(text)))
      throw new FormatError('"types" has brackets or commas in a name, which can disguise one message as another.')
    types[name] = table
  }
  return types
}

function domainOf(signed: TypedStruct): TypedDataBody['domain'] {
  const text = (value: unknown) => (typeof value === 'string' ? value : undefined)
  return {
    name: text(signed.name),
    version: text(signed.version),
    chainId: typeof signed.chainId === 'bigint' ? readChainId(String(signed.chainId), 'domain.chainId') : undefined,
    verifyingContract: isAddress(signed.verifyingContract) ? signed.verifyingContract : undefined,
  }
}

/** `eth_signTypedData_v3` and `_v4`. */
export function readTypedData(params: unknown[], version: 3 | 4, remarks: Remarks): Reading {
  const from = isAbsent(params[0]) ? undefined : readAddress(params[0], 'params[0]')
  const data = readRecord(parsed(params[1]), 'params[1]')
  const types = readTypes(data.types)
  const { primaryType } = data
  const rawDomain = readRecord(data.domain, 'domain')
  const declaresDomain = Boolean(types.EIP712Domain)
  types.EIP712Domain ??= DOMAIN_FIELDS.filter(({ name }) => !isAbsent(rawDomain[name]))
  if (typeof primaryType !== 'string' || !types[primaryType])
    return malformed('primaryType', 'the name of one of "types"', primaryType)
  const walletsAgree = declaresDomain || types.EIP712Domain.length === 0
  if (!walletsAgree)
    remarks.warnings.push('"types" has no EIP712Domain. Wallets differ on whether the domain is then signed.')

  const domainReader = new TypedReader(types, version, remarks)
  const domain = domainReader.struct('EIP712Domain', rawDomain, 'domain')
  const reader = new TypedReader(types, version, remarks)
  const message = primaryType === 'EIP712Domain' ? undefined : reader.struct(primaryType, data.message, 'message')
  const digest = keccak256(concat(present(['0x1901', domain.word, message?.word])))
  const body: TypedDataBody = {
    kind: 'typedData',
    types,
    primaryType,
    domain: domainOf(domain.value),
    message: message?.value ?? {},
    addresses: [...reader.addresses],
    unsigned: [...domainReader.unsigned, ...reader.unsigned].map(([field, path]) => ({ field, path })),
    hashes:
      walletsAgree && domainReader.isHashed && reader.isHashed && remarks.problems.length === 0
        ? { domain: domain.word, message: message?.word, digest }
        : undefined,
  }
  return { from, signedChainId: body.domain.chainId || undefined, body }
}

/** `eth_signTypedData`: a flat list of fields. Some wallets serve version 4 under this name. */
export function readLegacyTypedData(params: unknown[], remarks: Remarks): Reading {
  if (isAddress(params[0]) && isRecord(parsed(params[1]))) return readTypedData(params, 4, remarks)
  const items = readList(params[0], 'params[0]')
  const types: TypeTable = Object.assign(Object.create(null), { Message: readFields(items, 'params[0]') })
  const reader = new TypedReader(types, 4, remarks)
  const message = Object.fromEntries(
    (types.Message ?? []).map(({ name, type }, index) => [
      name,
      reader.value(type, readRecord(items[index], 'params[0][]').value, name).value,
    ]),
  )
  return {
    from: readAddress(params[1], 'params[1]'),
    body: { kind: 'typedData', types, primaryType: 'Message', domain: {}, message, addresses: [...reader.addresses] },
  }
}
