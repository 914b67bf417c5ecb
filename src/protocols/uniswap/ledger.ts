import { type Address, type Asset, ZERO } from '../../core/hex'
import { BPS, bpsOf, max, min, sum } from '../../core/math'
import { act } from '../define'
import { merged, SWAP_FEE_CEILING_BPS, splitProceeds } from '../proceeds'
import type { Action, CallContext, Fee, Leg } from '../types'

const CALLER: Address = '0x0000000000000000000000000000000000000001'
const ROUTER: Address = '0x0000000000000000000000000000000000000002'

const NO_FEES = -1n

export interface Swap {
  tokenIn: Asset
  tokenOut: Asset
  exact: 'in' | 'out'
  /** The amount or its maximum; `undefined` for whatever the router holds. */
  amountIn: bigint | undefined
  /** The amount or its minimum. */
  amountOut: bigint
  fromSigner: boolean
  to: Address
  /** Whether an address is the pool that the input may have been sent to beforehand. */
  isFirstPool?: (address: Address) => boolean
}

/** Follows a router's steps to what they guarantee: the most the signer pays, and the least each party gets. */
export class Ledger {
  readonly permits: Action[] = []
  deadline?: bigint
  private readonly paid = new Map<Asset, bigint>()
  /** The least that the router holds. */
  private readonly held = new Map<Asset, bigint>()
  /** Assets that the router holds as the proceeds of a swap. */
  private readonly proceeds = new Set<Asset>()
  private readonly outputs: Leg[] = []
  private readonly portions: (Fee & { asset: Asset; amount: bigint })[] = []
  private readonly swaps: Swap[] = []

  constructor(readonly call: CallContext) {
    if (call.value > 0n) this.draw('native', call.value, ROUTER)
  }

  get wrapped(): Address {
    return this.call.chain.wrappedCoin ?? ZERO
  }

  holds(asset: Asset): bigint {
    return this.held.get(asset) ?? 0n
  }

  expireAt(deadline: bigint): void {
    this.deadline = min(deadline, this.deadline ?? deadline)
  }

  private resolve(address: Address): Address {
    return address === CALLER ? this.call.from : address === ROUTER ? this.call.to : address
  }

  private deliver(leg: Leg, recipient: Address, isProceeds: boolean): void {
    const to = this.resolve(recipient)
    if (to === this.call.to) {
      this.held.set(leg.asset, this.holds(leg.asset) + (leg.amount ?? leg.limit ?? 0n))
      if (isProceeds) this.proceeds.add(leg.asset)
    } else if (isProceeds || to !== this.call.from || this.swaps.length === 0) this.outputs.push({ ...leg, to })
  }

  /** Takes `amount`, or everything, out of the router. Returns the least that this is. */
  spend(asset: Asset, amount?: bigint): bigint {
    const held = this.holds(asset)
    this.held.set(asset, amount === undefined ? 0n : max(held - amount, 0n))
    if (amount === undefined || amount >= held) this.proceeds.delete(asset)
    return amount ?? held
  }

  /** Takes from the signer's wallet. */
  draw(asset: Asset, amount: bigint, to: Address): void {
    this.paid.set(asset, (this.paid.get(asset) ?? 0n) + amount)
    this.deliver({ asset, amount }, to, false)
  }

  swap(swap: Swap): void {
    const { tokenIn, tokenOut, amountIn, amountOut, exact } = swap
    if (swap.fromSigner && amountIn) this.paid.set(tokenIn, (this.paid.get(tokenIn) ?? 0n) + amountIn)
    else if (amountIn === undefined && this.holds(tokenIn) === 0n && !this.proceeds.has(tokenIn)) {
      // The input was sent straight to the pool by the step before.
      const parked = this.outputs.findLastIndex(({ asset, to }) => asset === tokenIn && to && swap.isFirstPool?.(to))
      if (parked >= 0) this.outputs.splice(parked, 1)
    } else this.spend(tokenIn, amountIn)
    this.swaps.push(swap)
    this.deliver(
      exact === 'out' ? { asset: tokenOut, amount: amountOut } : { asset: tokenOut, limit: amountOut },
      swap.to,
      true,
    )
  }

  /** Sends all that the router holds of `asset`, as `into`, and demands at least `least`. */
  release(asset: Asset, least: bigint, to: Address, into = asset): void {
    const isProceeds = this.proceeds.has(asset)
    const size = max(this.spend(asset), least)
    const fixed = this.swaps.every(({ exact }) => exact === 'out')
    this.deliver(fixed ? { asset: into, amount: size } : { asset: into, limit: size }, to, isProceeds)
  }

  transfer(asset: Asset, amount: bigint, to: Address, into = asset): void {
    const isProceeds = this.proceeds.has(asset)
    const share = bpsOf(amount, max(this.holds(asset), this.paid.get(asset) ?? 0n))
    const isFee = asset === into && this.holds(asset) > 0n && share <= SWAP_FEE_CEILING_BPS
    if (isFee && ![this.call.from, this.call.to].includes(this.resolve(to))) {
      this.portions.push({ asset, to, amount, bps: share })
      this.spend(asset, amount)
    } else this.deliver({ asset: into, amount: this.spend(asset, amount) }, to, isProceeds)
  }

  portion(asset: Asset, bps: bigint, recipient: Address): void {
    const [to, amount] = [this.resolve(recipient), (this.holds(asset) * min(bps, BPS)) / BPS]
    this.held.set(asset, this.holds(asset) - amount)
    if (to === this.call.from || to === this.call.to)
      this.deliver({ asset, limit: amount }, to, this.proceeds.has(asset))
    else if (bps > 0n) this.portions.push({ asset, to, amount, bps })
  }

  private plainActions(pay: Leg[]): Action[] {
    const [input] = pay
    const [output, ...more] = this.outputs
    const isWhole = more.length === 0 && this.portions.length === 0
    if (input && output && isWhole && output.to === this.call.from && output.asset !== input.asset)
      return [act(input.asset === 'native' ? 'wrap' : 'unwrap', { pay, get: [{ ...input, asset: output.asset }] })]
    const cuts = this.portions.map(({ asset, amount, to }) => ({ asset, amount, to }))
    const sends = merged([...this.outputs.filter(({ to }) => to !== this.call.from), ...cuts])
    return sends.map(({ to, ...leg }) => act('send', { pay: [leg], recipient: to }))
  }

  actions(): Action[] {
    const flexible = this.swaps.some(({ exact }) => exact === 'out')
    const pay = [...this.paid].map(
      ([asset, size]): Leg => (flexible ? { asset, limit: size } : { asset, amount: size }),
    )
    if (this.swaps.length === 0) return [...this.permits, ...this.plainActions(pay)]
    const isFee = sum(this.portions.map(({ bps }) => bps)) <= SWAP_FEE_CEILING_BPS
    const diverted = isFee ? [] : this.portions.map(({ asset, to }) => ({ asset, to, limit: 0n }))
    // Anyone can take what is left in a router.
    const stranded = this.outputs.length > 0 ? [] : [...this.proceeds].map((asset) => ({ asset, to: this.call.to }))
    // An output with only a minimum can be of any size, so it is never a fee.
    const isOpenEnded = this.outputs.some(({ to, amount }) => to !== this.call.from && amount === undefined)
    const outputs = [...this.outputs, ...diverted, ...stranded]
    const { get, fees = [], recipient } = splitProceeds(outputs, this.call.from, isOpenEnded ? NO_FEES : undefined)
    const portions = isFee ? this.portions.map(({ to, bps }) => ({ to, bps })) : []
    return [
      ...this.permits,
      act('swap', { pay, get, recipient, fees: [...fees, ...portions], deadline: this.deadline }),
    ]
  }
}
