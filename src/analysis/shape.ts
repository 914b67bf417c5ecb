import { groupBy } from '../core/collections'
import { type Address, type Asset, isBurnAddress, ZERO } from '../core/hex'
import { max, near, sum } from '../core/math'
import { isNft, type Transfer } from '../effects/types'

/** The shape of one call's transfers: who gains, who only passes tokens on, and what is created or destroyed. */
export class Shape {
  private readonly byAsset: Map<Asset, Transfer[]>
  private readonly bySender: Map<Address, Transfer[]>
  private readonly byReceiver: Map<Address, Transfer[]>
  private readonly largestOf = new Map<Asset, bigint>()

  constructor(
    readonly transfers: Transfer[],
    readonly account: Address,
    readonly wrappedCoin?: Address,
  ) {
    this.byAsset = groupBy(transfers, ({ asset }) => asset)
    this.bySender = groupBy(transfers, ({ from }) => from)
    this.byReceiver = groupBy(transfers, ({ to }) => to)
    for (const { asset, amount } of transfers)
      this.largestOf.set(this.family(asset), max(amount, this.largestOf.get(this.family(asset)) ?? 0n))
  }

  /** The coin and its wrapped form count as one asset when sizes are compared. */
  family(asset: Asset): Asset {
    return asset === this.wrappedCoin ? 'native' : asset
  }

  sentBy(address: Address): Transfer[] {
    return this.bySender.get(address) ?? []
  }

  receivedBy(address: Address): Transfer[] {
    return this.byReceiver.get(address) ?? []
  }

  largest(asset: Asset): bigint {
    return this.largestOf.get(this.family(asset)) ?? 0n
  }

  net(address: Address, asset: Asset): bigint {
    const total = (transfers: Transfer[]) =>
      sum(transfers.filter((item) => item.asset === asset).map(({ amount }) => amount))
    return total(this.receivedBy(address)) - total(this.sentBy(address))
  }

  /** Whether `address` hands on nearly all that it gets of the asset. */
  passesOn(address: Address, asset: Asset): boolean {
    const total = (transfers: Transfer[]) =>
      sum(transfers.filter((item) => this.family(item.asset) === this.family(asset)).map(({ amount }) => amount))
    const received = total(this.receivedBy(address))
    return address !== ZERO && received > 0n && near(total(this.sentBy(address)), received, 300n)
  }

  private sameToken(transfer: Transfer): Transfer[] {
    const same = this.byAsset.get(transfer.asset) ?? []
    return isNft(transfer) ? same.filter(({ tokenId }) => tokenId === transfer.tokenId) : same
  }

  /** Whether the tokens were created in this call, for the receiver or for whoever passed them on. */
  isFresh(transfer: Transfer): boolean {
    if (transfer.from === ZERO) return true
    const isSource = ({ from, amount }: Transfer) => from === ZERO && near(amount, transfer.amount, 300n)
    return transfer.asset !== this.wrappedCoin && this.sameToken(transfer).some(isSource)
  }

  /** Whether the tokens are destroyed in this call, at once or after being passed on. */
  isDestroyed(transfer: Transfer): boolean {
    if (isBurnAddress(transfer.to)) return true
    const isEnd = ({ to, amount }: Transfer) => to === ZERO && near(amount, transfer.amount, 300n)
    return transfer.asset !== this.wrappedCoin && this.sameToken(transfer).some(isEnd)
  }

  /** A small cut of a larger move, to someone who gives nothing back. */
  isCut({ to, asset, amount }: Transfer, ceilingBps: bigint): boolean {
    const small = amount * 10_000n <= this.largest(asset) * ceilingBps
    return small && amount > 0n && !isBurnAddress(to) && to !== this.wrappedCoin && this.sentBy(to).length === 0
  }
}
