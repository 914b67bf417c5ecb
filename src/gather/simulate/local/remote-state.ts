import { type Address, type Hex, isHex, lower, toBigInt } from '../../../core/hex'
import type { AccessListItem } from '../../../request/types'
import type { Rpc } from '../../services/rpc'

export interface RemoteAccount {
  balance: bigint
  nonce: bigint
  code: Hex
}

/** What geth's `prestateTracer` gives. It leaves out what is zero or empty. */
type Prestate = Record<Address, { code?: Hex; storage?: Record<Hex, Hex> }>

export type StateSource = Pick<RemoteState, 'account' | 'slot'>

const NO_NODE: Rpc = {
  call: () => Promise.reject(new Error('it reads state that was not fetched')),
  supports: () => false,
}

/** One block's state, read from the node once for each account and slot. */
export class RemoteState {
  constructor(
    private readonly rpc: Rpc,
    private readonly block: Hex | 'latest',
    private readonly cache = new Map<string, Promise<unknown>>(),
  ) {}

  /** What has been fetched so far, and no more. */
  closed(): RemoteState {
    return new RemoteState(NO_NODE, this.block, new Map(this.cache))
  }

  private once<T>(key: string, read: () => Promise<T>): Promise<T> {
    if (!this.cache.has(key)) this.cache.set(key, read())
    return this.cache.get(key) as Promise<T>
  }

  /** For addresses that were just made up, or whose account does not matter. */
  assumeEmpty(addresses: Address[]): void {
    for (const address of addresses) this.cache.set(address, Promise.resolve({ balance: 0n, nonce: 0n, code: '0x' }))
  }

  code(address: Address): Promise<Hex> {
    return this.once(`code${address}`, () => this.rpc.call<Hex>('eth_getCode', address, this.block))
  }

  account(address: Address): Promise<RemoteAccount> {
    return this.once(address, async () => {
      const read = (method: string) => this.rpc.call<Hex>(method, address, this.block)
      const [balance, nonce, code] = await Promise.all([
        read('eth_getBalance'),
        read('eth_getTransactionCount'),
        this.code(address),
      ])
      return { balance: toBigInt(balance), nonce: toBigInt(nonce), code }
    })
  }

  slot(address: Address, key: Hex): Promise<Hex> {
    return this.once(address + key, () => this.rpc.call<Hex>('eth_getStorageAt', address, key, this.block))
  }

  /** A tracer sees an account after the call's own nonce and value, so only contracts' code and storage are taken. */
  learn(prestate: Prestate): Promise<unknown> {
    const accounts = Object.entries(prestate).map(([spelled, { code, storage = {} }]) => {
      const address = lower(spelled)
      if (isHex(code)) void this.once(`code${address}`, async () => code)
      for (const [key, value] of Object.entries(storage))
        if (isHex(value)) void this.once(address + lower(key), async () => value)
      return this.account(address)
    })
    return Promise.all(accounts)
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
