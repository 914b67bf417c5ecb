import { groupBy } from '../core/collections'
import { type Address, type Asset, isBurnAddress, ZERO } from '../core/hex'
import { max, near, sum } from '../core/math'
import type { Transfer } from '../effects/types'

interface Flow {
  sent: bigint
  received: bigint
}

/** Only the first of a token's mints and burns are searched. That chooses words, and no stake rests on it. */
const MOST_ENDS = 100

const tokenKey = ({ asset, tokenId }: Transfer): string => `${asset}${tokenId}`

/** The shape of one call's transfers: who gains, who only passes tokens on, and what is created or destroyed. */
export class Shape {
  private readonly byAsset: Map<Asset, Transfer[]>
  private readonly bySender: Map<Address, Transfer[]>
  private readonly byReceiver: Map<Address, Transfer[]>
  private readonly flows = new Map<string, Flow>()
  /** Transfers that create or destroy a token, by the token. */
  private readonly ends: Map<string, Transfer[]>
  private readonly largestOf = new Map<Asset, bigint>()

  constructor(
    readonly transfers: Transfer[],
    readonly account: Address,
    readonly wrappedCoin?: Address,
  ) {
    this.byAsset = groupBy(transfers, ({ asset }) => asset)
    this.bySender = groupBy(transfers, ({ from }) => from)
    this.byReceiver = groupBy(transfers, ({ to }) => to)
    this.ends = groupBy(
      transfers.filter(({ from, to }) => from === ZERO || to === ZERO),
      tokenKey,
    )
    for (const { from, to, asset, amount } of transfers) {
      this.largestOf.set(this.family(asset), max(amount, this.largest(asset)))
      for (const [party, side] of [
        [from, 'sent'],
        [to, 'received'],
      ] as const) {
        const flow = this.flow(party, asset)
        flow[side] += amount
        this.flows.set(`${party}${asset}`, flow)
      }
    }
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

  /** How many transfers move this asset. */
  moves(asset: Asset | undefined): number {
    return (asset && this.byAsset.get(asset)?.length) || 0
  }

  private flow(address: Address, asset: Asset | undefined): Flow {
    return this.flows.get(`${address}${asset}`) ?? { sent: 0n, received: 0n }
  }

  net(address: Address, asset: Asset): bigint {
    const { sent, received } = this.flow(address, asset)
    return received - sent
  }

  /** Whether `address` hands on nearly all that it gets of the asset. */
  passesOn(address: Address, asset: Asset): boolean {
    const forms = this.family(asset) === 'native' ? (['native', this.wrappedCoin] as const) : [asset]
    const total = (side: keyof Flow) => sum(forms.map((form) => this.flow(address, form)[side]))
    return address !== ZERO && total('received') > 0n && near(total('sent'), total('received'), 300n)
  }

  private endsOf(transfer: Transfer): Transfer[] {
    return this.ends.get(tokenKey(transfer))?.slice(0, MOST_ENDS) ?? []
  }

  /** Whether the tokens were created in this call, for the receiver or for whoever passed them on. */
  isFresh(transfer: Transfer): boolean {
    if (transfer.from === ZERO) return true
    const isSource = ({ from, amount }: Transfer) => from === ZERO && near(amount, transfer.amount, 300n)
    return transfer.asset !== this.wrappedCoin && this.endsOf(transfer).some(isSource)
  }

  /** Whether the tokens are destroyed in this call, at once or after being passed on. */
  isDestroyed(transfer: Transfer): boolean {
    if (isBurnAddress(transfer.to)) return true
    const isEnd = ({ to, amount }: Transfer) => to === ZERO && near(amount, transfer.amount, 300n)
    return transfer.asset !== this.wrappedCoin && this.endsOf(transfer).some(isEnd)
  }

  /** A small cut of a larger move, to someone who gives nothing back. */
  isCut({ to, asset, amount }: Transfer, ceilingBps: bigint): boolean {
    const small = amount * 10_000n <= this.largest(asset) * ceilingBps
    return small && amount > 0n && !isBurnAddress(to) && to !== this.wrappedCoin && this.sentBy(to).length === 0
  }
}
