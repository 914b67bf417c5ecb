import { type Address, type Hex, lower, toBigInt } from '../../../core/hex'
import type { AccessListItem } from '../../../request/types'
import type { Rpc } from '../../services/rpc'

export interface RemoteAccount {
  balance: bigint
  nonce: bigint
  code: Hex
}

/** One block's state, read from the node once for each account and slot. */
export class RemoteState {
  private readonly cache = new Map<string, Promise<unknown>>()

  constructor(
    private readonly rpc: Rpc,
    private readonly block: Hex,
  ) {}

  private once<T>(key: string, read: () => Promise<T>): Promise<T> {
    if (!this.cache.has(key)) this.cache.set(key, read())
    return this.cache.get(key) as Promise<T>
  }

  account(address: Address): Promise<RemoteAccount> {
    return this.once(address, async () => {
      const read = (method: string) => this.rpc.call<Hex>(method, address, this.block)
      const [balance, nonce, code] = await Promise.all([
        read('eth_getBalance'),
        read('eth_getTransactionCount'),
        read('eth_getCode'),
      ])
      return { balance: toBigInt(balance), nonce: toBigInt(nonce), code }
    })
  }

  slot(address: Address, key: Hex): Promise<Hex> {
    return this.once(address + key, () => this.rpc.call<Hex>('eth_getStorageAt', address, key, this.block))
  }

  blockHash(number: Hex): Promise<Hex | undefined> {
    return this.once(number, async () => {
      const block = await this.rpc.call<{ hash: Hex } | null>('eth_getBlockByNumber', number, false)
      return block?.hash
    })
  }

  /** Fetches in one round what would otherwise be read one round at a time. */
  async prefetch(items: AccessListItem[]): Promise<void> {
    await Promise.all(
      items.flatMap(({ address, storageKeys }) => [
        this.account(lower(address)),
        ...storageKeys.map((key) => this.slot(lower(address), lower(key))),
      ]),
    )
  }
}
