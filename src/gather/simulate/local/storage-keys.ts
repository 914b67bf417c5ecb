import { bytesToHex } from '@ethereumjs/util'
import { unique } from '../../../core/collections'
import { type Address, type Hex, wordsOf } from '../../../core/hex'
import type { SlotChange } from '../../../evidence/execution'
import type { StorageWrite, StorageWrites } from '../../../evidence/trials'
import type { RunState } from './run-state'

/** A mapping's slot is the hash of a key and a seed. A longer input is some message, which names many. */
const LONGEST_KEY_BYTES = 96n
/** A struct's fields lie just after its slot. */
const MOST_FIELDS = 16n

/** Follows addresses into storage: as a mapping's key, however deep, or as a value. */
export class StorageKeys {
  /** Each hash that was made of a watched address, or of such a hash. */
  private readonly hashes = new Map<bigint, Address[]>()

  constructor(private readonly watched: Address[]) {}

  followHash({ stack, memory }: RunState, run: () => unknown): void {
    const [offset = 0n, length = 0n] = stack.peek(2)
    run()
    if (length > LONGEST_KEY_BYTES || length < 20n) return
    const input = bytesToHex(memory.read(Number(offset), Number(length)))
    const keys = unique([...this.foundIn(input), ...wordsOf(input).flatMap((word) => this.keysOf(BigInt(word)))])
    if (keys.length > 0) this.hashes.set(stack.peek()[0] as bigint, keys)
  }

  writesIn(changes: SlotChange[]): StorageWrites {
    const writes = changes.map(({ address: contract, slot, from, to }): StorageWrite => {
      const [before, after] = [BigInt(from), BigInt(to)]
      const change = after === before ? 'none' : after > before ? 'rises' : 'falls'
      const holds = this.foundIn(to).filter((address) => !from.includes(address.slice(2)))
      const drops = this.foundIn(from).filter((address) => !to.includes(address.slice(2)))
      return { contract, keys: this.keysOf(BigInt(slot)), holds, drops, change, isZero: after === 0n }
    })
    return {
      watched: writes.filter(({ keys, holds }) => keys.length + holds.length > 0),
      setsAnything: writes.some(({ change, isZero }) => change !== 'none' && !isZero),
    }
  }

  private foundIn(data: Hex): Address[] {
    return this.watched.filter((address) => data.includes(address.slice(2)))
  }

  keysOf(slot: bigint): Address[] {
    for (let field = 0n; field < MOST_FIELDS; field++) {
      const keys = this.hashes.get(slot - field)
      if (keys) return keys
    }
    return []
  }
}
