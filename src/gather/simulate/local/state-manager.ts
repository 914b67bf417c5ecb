import { SimpleStateManager } from '@ethereumjs/statemanager'
import { Account, type Address, bytesToHex, hexToBytes, unpadBytes } from '@ethereumjs/util'
import { type Hex, toBigInt, toWord } from '../../../core/hex'
import type { SlotChange } from '../../../evidence/execution'
import type { Overrides } from '../types'
import type { RemoteAccount, StateSource } from './remote-state'
import type { TimeBudget } from './time-budget'

const decoded = new WeakMap<RemoteAccount, Uint8Array>()

/** Hashing every contract's code would take longer than running it, so this stands for the hash until code asks for it. */
export const UNHASHED = new Uint8Array(32).fill(0xc0)

export interface Written {
  accounts: (readonly [Hex, Account | undefined])[]
  code: [Hex, Uint8Array][]
  storage: [string, Uint8Array][]
}

const copyOf = (account?: Account) =>
  account && new Account(account.nonce, account.balance, undefined, account.codeHash)

/** Keeps writes in memory, over state that is read from the node when first needed. */
export class OverlayStateManager extends SimpleStateManager {
  constructor(
    private readonly remote: StateSource,
    private readonly overrides: Overrides,
    private readonly budget: TimeBudget,
  ) {
    super()
  }

  private async original(address: Address) {
    const account = await this.budget.waitFor(this.remote.account(address.toString()))
    const override = this.overrides[address.toString()]
    const code = decoded.get(account) ?? hexToBytes(account.code)
    decoded.set(account, code)
    return {
      nonce: account.nonce,
      balance: override?.balance ?? account.balance,
      code: override?.code ? hexToBytes(override.code) : code,
    }
  }

  override async getAccount(address: Address): Promise<Account | undefined> {
    if (this.topAccountStack().has(address.toString())) return super.getAccount(address)
    const { nonce, balance, code } = await this.original(address)
    const exists = nonce > 0n || balance > 0n || code.length > 0
    return exists ? new Account(nonce, balance, undefined, code.length > 0 ? UNHASHED : undefined) : undefined
  }

  override async getCode(address: Address): Promise<Uint8Array> {
    return this.topCodeStack().get(address.toString()) ?? (await this.original(address)).code
  }

  override async getStorage(address: Address, key: Uint8Array): Promise<Uint8Array> {
    const written = this.topStorageStack().get(`${address}_${bytesToHex(key)}`)
    if (written) return written
    const value = await this.budget.waitFor(this.remote.slot(address.toString(), bytesToHex(key)))
    return unpadBytes(hexToBytes(toWord(toBigInt(value))))
  }

  /** A copy of all writes so far, for another run to go on from. */
  written(): Written {
    const accounts = [...this.topAccountStack()].map(([address, account]) => [address, copyOf(account)] as const)
    return { accounts, code: [...this.topCodeStack()], storage: [...this.topStorageStack()] }
  }

  resume({ accounts, code, storage }: Written): void {
    for (const [address, account] of accounts) this.topAccountStack().set(address, copyOf(account))
    for (const [address, bytes] of code) this.topCodeStack().set(address, bytes)
    for (const [key, bytes] of storage) this.topStorageStack().set(key, bytes)
  }

  /** The slots that were written, each with the node's value beside it. */
  async writes(isWanted: (slot: Hex) => boolean): Promise<SlotChange[]> {
    const changes: SlotChange[] = []
    for (const [key, bytes] of this.topStorageStack()) {
      const [address, slot] = key.split('_') as [Hex, Hex]
      if (!isWanted(slot)) continue
      const from = toWord(toBigInt(await this.remote.slot(address, slot)))
      const to = toWord(toBigInt(bytesToHex(bytes)))
      changes.push({ address, slot, from, to })
    }
    return changes
  }
}
