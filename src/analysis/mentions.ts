import { groupBy, unique } from '../core/collections'
import { type Address, addressIn, argumentsOf, byteLength, type Hex, sliceBytes, wordsOf } from '../core/hex'
import { isPlausibleAddress } from '../core/look-alike'
import { type Log, logsOf, type Outcome } from '../evidence/execution'
import { allParts } from '../protocols/terms'
import type { Part } from '../protocols/types'

// The addresses that a call names, where no module has read what it does with them.

export interface Mention {
  address: Address
  part: Part
  /** Which of the request's calls holds it. */
  call: number
  /** The events that name it too. */
  events: Log[]
}

const DEEPEST_CALL = 4
const PADDING = `0x${'0'.repeat(24)}`

const isLikeAddress = (word: Hex): boolean => word.startsWith(PADDING) && isPlausibleAddress(addressIn(word))

/** ABI words that look like addresses, also in the calls that a `bytes` argument holds. */
export function addressesInCall(data: Hex, depth = 0): Address[] {
  const words = wordsOf(argumentsOf(data))
  const found: Address[] = []
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as Hex
    const [start, length] = [4 + 32 * (index + 1), Number(word)]
    if (isLikeAddress(word)) found.push(addressIn(word))
    else if (
      length % 32 === 4 &&
      length > 4 &&
      start + length <= byteLength(data) &&
      depth < DEEPEST_CALL &&
      !words[index + 1]?.startsWith('0x00000000')
    ) {
      found.push(...addressesInCall(sliceBytes(data, start, start + length), depth + 1))
      index += Math.ceil(length / 32)
    }
  }
  return found
}

/** Every 20 bytes of the calldata, so that an address is found where it is packed as well. */
function windowsOf(data: Hex): Set<string> {
  const windows = new Set<string>()
  for (let at = 10; at + 40 <= data.length; at += 2) windows.add(data.slice(at, at + 40))
  return windows
}

function eventsByAddress(outcome: Outcome): Map<Address, Log[]> {
  const pairs = logsOf(outcome).flatMap((log) =>
    unique([...log.topics.slice(1), ...wordsOf(log.data)].filter(isLikeAddress)).map((word) => ({
      address: addressIn(word),
      log,
    })),
  )
  return new Map(
    [...groupBy(pairs, ({ address }) => address)].map(([address, same]) => [address, same.map(({ log }) => log)]),
  )
}

export function mentionsIn(executed: Part[], outcomes: Outcome[]): Mention[] {
  return executed.flatMap((outer, call) => {
    const unread = allParts([outer]).filter(({ read }) => !read)
    const outcome = outcomes[call]
    if (unread.length === 0 || outcome?.status !== 'success') return []
    const logged = eventsByAddress(outcome)
    return unread.flatMap((part) => {
      const data = part.call?.data ?? '0x'
      const windows = windowsOf(data)
      const addresses = [
        ...addressesInCall(data),
        ...[...logged.keys()].filter((address) => windows.has(address.slice(2))),
      ]
      return unique(addresses).map((address) => ({ address, part, call, events: logged.get(address) ?? [] }))
    })
  })
}
