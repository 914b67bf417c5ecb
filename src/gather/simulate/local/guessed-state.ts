import { type Address, type Hex, toWord } from '../../../core/hex'
import type { RemoteAccount, RemoteState, StateSource } from './remote-state'

const EMPTY: RemoteAccount = { balance: 0n, nonce: 0n, code: '0x' }
const NOTHING = toWord(0n)

/**
 * State that never makes a call wait. What was not fetched reads as empty and is noted, so that all that hundreds of
 * calls lack can be fetched in one round trip, and those calls run again. Balances of coin are left at zero.
 */
export class GuessedState implements StateSource {
  /** What the last call lacked, as an address or an address with a slot. */
  missing = new Set<string>()
  /** The slots that the last call read. */
  values: Hex[] = []
  private readonly accounts = new Map<Address, RemoteAccount>()
  private readonly slots = new Map<string, Hex>()

  /** `isUnused` tells the slots that are surely zero. */
  constructor(
    private readonly remote: RemoteState,
    empty: Address[],
    private readonly isUnused: (slot: Hex) => boolean,
  ) {
    for (const address of empty) this.accounts.set(address, EMPTY)
  }

  codeOf(address: Address): Hex | undefined {
    return this.accounts.get(address)?.code
  }

  async account(address: Address): Promise<RemoteAccount> {
    if (!this.accounts.has(address)) this.missing.add(address)
    return this.accounts.get(address) ?? EMPTY
  }

  async slot(address: Address, key: Hex): Promise<Hex> {
    const value = this.isUnused(key) ? NOTHING : this.slots.get(`${address}:${key}`)
    if (value) this.values.push(value)
    else this.missing.add(`${address}:${key}`)
    return value ?? NOTHING
  }

  async fetch(wanted: string[]): Promise<void> {
    const reads = wanted.map(async (item) => {
      const [address, key] = item.split(':') as [Address, Hex?]
      if (key) this.slots.set(item, await this.remote.slot(address, key))
      else if (!this.accounts.has(address))
        this.accounts.set(address, { ...EMPTY, code: await this.remote.code(address) })
    })
    await Promise.all(reads)
  }
}
