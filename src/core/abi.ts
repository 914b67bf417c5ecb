import {
  type AbiFunction,
  type AbiParameter,
  type DecodeAbiParametersReturnType,
  decodeAbiParameters,
  encodeFunctionData,
  hexToString,
  keccak256,
  type ParseAbiItem,
  type ParseAbiParameters,
  parseAbiItem,
  parseAbiParameters,
  stringToBytes,
} from 'viem'
import { isRecord } from './collections'
import { byteLength, type Hex, isAddress, lower } from './hex'

export type ValuesOf<Types extends string> =
  ParseAbiParameters<Types> extends infer List extends readonly AbiParameter[]
    ? DecodeAbiParametersReturnType<List>
    : never
export type ArgumentsOf<Signature extends string> =
  ParseAbiItem<`function ${Signature}`> extends infer Item extends AbiFunction
    ? DecodeAbiParametersReturnType<Item['inputs']>
    : never

function lowerAddresses(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(lowerAddresses)
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, lowerAddresses(item)]))
  return isAddress(value) ? lower(value) : value
}

export const decodeParameters = (parameters: readonly AbiParameter[], data: Hex): unknown =>
  parameters.length === 0 ? [] : lowerAddresses(decodeAbiParameters(parameters, data))

/** Decodes ABI data, with addresses in lower case. Throws if the data does not fit. */
export const decode = <const Types extends string>(types: Types, data: Hex) =>
  decodeParameters(parseAbiParameters(types as string), data) as ValuesOf<Types>

/** The result of `read`, or `undefined` if the data did not fit. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

export const parseFunction = (signature: string) => parseAbiItem(`function ${signature}` as string) as AbiFunction
export const encodeCall = (signature: string, ...args: unknown[]): Hex =>
  encodeFunctionData({ abi: [parseFunction(signature)], args })

/** The hash of a canonical signature, such as `Transfer(address,address,uint256)`. */
export const topicOf = (signature: string): Hex => keccak256(stringToBytes(signature))

/** A `string` return value, or the `bytes32` that old tokens return in its place. */
export function decodeText(data: Hex): string | undefined {
  const text = byteLength(data) === 32 ? hexToString(data) : attempt(() => decode('string', data)[0])
  return text?.replace(/\0+$/, '') || undefined
}
