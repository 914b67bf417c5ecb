import { type AbiParameter, concat, encodeAbiParameters, encodePacked, parseAbiParameters, size } from 'viem'
import type { OpenGrant } from '../../../analysis/questions'
import { attempt, encodeCall } from '../../../core/abi'
import { type Address, type Hex, toWord } from '../../../core/hex'

// The arguments with which a thief would call a function, knowing only their types.

/** It passes for an amount and for a deadline, and fits 32 bits. */
export const PLAUSIBLE_NUMBER = 4_000_000_000n
const MOST_CALLS = 48
const MOST_VALUES = 200

export interface Cast {
  grant: OpenGrant
  receiver: Address
  held: bigint
}

interface Filling {
  /** The address for each place that takes one, in order. */
  address(place: number): Address
  number: bigint
  bytes?: Hex
  /** Flags and small numbers are 1, and not 0. */
  isSet?: boolean
  /** Code that was not compiled from Solidity takes its addresses as plain words. */
  wordsAreAddresses?: boolean
}

function filled(parameters: readonly AbiParameter[], filling: Filling) {
  const counts = { addresses: 0, bytes: 0, all: 0 }
  function fill(parameter: AbiParameter): unknown {
    if (++counts.all > MOST_VALUES) throw new Error('too many arguments')
    const [, item, length] = /^(.*)\[(\d*)\]$/.exec(parameter.type) ?? []
    if (item)
      return Array.from({ length: Math.min(Number(length || 1), MOST_VALUES) }, () =>
        fill({ ...parameter, type: item }),
      )
    if ('components' in parameter) return parameter.components.map(fill)
    const [, kind, width = ''] = /^(\D+)(\d*)$/.exec(parameter.type) ?? []
    if (kind === 'address') return filling.address(counts.addresses++)
    if (kind === 'bool') return Boolean(filling.isSet)
    if (kind === 'bytes' && width) return `0x${'00'.repeat(Number(width))}`
    if (kind === 'bytes' || kind === 'string') {
      counts.bytes++
      return filling.bytes ?? '0x'
    }
    if (width === '256' && filling.wordsAreAddresses) return BigInt(filling.address(counts.addresses++))
    return filling.number < 2n ** BigInt(Number(width) - Number(kind === 'int')) && Number(width) >= 32
      ? filling.number
      : BigInt(filling.isSet ?? 0)
  }
  return { values: parameters.map(fill), ...counts }
}

/** Calls that take the asset, for a spender that makes whatever call it is handed. */
function takingCalls({ grant: { kind, token, owner, tokenId }, receiver }: Cast): Hex[] {
  const amount = tokenId ?? PLAUSIBLE_NUMBER
  if (kind === 'permit2')
    return [encodeCall('transferFrom(address,address,uint160,address)', owner, receiver, amount, token)]
  if (kind !== 'pull') return [encodeCall('transferFrom(address,address,uint256)', owner, receiver, amount)]
  const signature = 'permitTransferFrom(((address,uint256),uint256,uint256),(address,uint256),address,bytes)'
  return [encodeCall(signature, [[token, amount], 0n, amount], [receiver, amount], owner, '0x')]
}

/** The user in each place in turn, with the token and the thief in the others. */
function seatings(places: number, { grant: { token, owner }, receiver }: Cast): Filling['address'][][] {
  const all = Array.from({ length: places }, (_, place) => place)
  const seating = (user: number, rest: Address, asset?: number) => (place: number) =>
    place === user ? owner : place === asset ? token : rest
  return [
    all.map((user) => seating(user, token)),
    [
      ...all.map((user) => seating(user, receiver)),
      ...all.flatMap((user) => all.map((asset) => seating(user, receiver, asset))),
    ],
  ]
}

function fillings(parameters: readonly AbiParameter[], cast: Cast): Filling[] {
  const { token, owner, keeper = token, tokenId } = cast.grant
  const number = tokenId ?? PLAUSIBLE_NUMBER
  const plain: Filling = { address: () => token, number }
  const { addresses, bytes } = filled(parameters, plain)
  const words =
    addresses === 0 && parameters.length > 0 ? filled(parameters, { ...plain, wordsAreAddresses: true }).addresses : 0
  const [likely = [], others = []] = seatings(addresses, cast)
  const relayed = takingCalls(cast).flatMap((call): Filling[] => {
    // A batcher packs each target with its call, and a pool's callback is told who pays.
    const packed = [
      encodePacked(['uint8', 'address', 'uint256', 'uint256', 'bytes'], [0, keeper, 0n, BigInt(size(call)), call]),
      concat([keeper, call]),
      encodeAbiParameters(parseAbiParameters('address,bytes'), [keeper, call]),
      concat([token, owner, cast.receiver].map((party) => toWord(BigInt(party)))),
      concat([owner, token, cast.receiver].map((party) => toWord(BigInt(party)))),
    ]
    return [
      ...[0n, number, 1n].map((each) => ({ address: () => keeper, number: each, bytes: call })),
      ...(addresses === 0 ? packed : []).map((data) => ({ ...plain, bytes: data })),
    ]
  })
  return [
    plain,
    ...likely.map((address) => ({ address, number })),
    ...(bytes > 0 ? relayed : []),
    ...others.map((address) => ({ address, number })),
    ...likely.map((address) => ({ address, number: tokenId ?? cast.held, isSet: true })),
    ...(seatings(words, cast)[0] ?? []).map((address) => ({ address, number, wordsAreAddresses: true })),
  ]
}

/** The likeliest first. `types` is a list such as `address,uint256[]`. Each is encoded only when its turn comes. */
export function* callsTo(selector: Hex, types: string, cast: Cast): Generator<Hex, void> {
  // Bytecode does not tell text from bytes, nor an address from a number of its width.
  const spelled = types.replaceAll('string', 'bytes').replaceAll('uint160', 'address')
  const parameters = types ? attempt(() => parseAbiParameters(spelled)) : []
  const seen = new Set<Hex>()
  for (const filling of (parameters && attempt(() => fillings(parameters, cast))) ?? []) {
    const data = attempt(() =>
      concat([selector, encodeAbiParameters(parameters as AbiParameter[], filled(parameters ?? [], filling).values)]),
    )
    if (!data || seen.has(data) || seen.size >= MOST_CALLS) continue
    seen.add(data)
    yield data
  }
}
