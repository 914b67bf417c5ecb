import { encodeCall } from '../../core/abi'
import { groupBy, present } from '../../core/collections'
import { type Address, toBigInt } from '../../core/hex'
import { sum } from '../../core/math'
import { transfersOf } from '../../effects/transfers'
import type { Outcome } from '../../evidence/execution'
import type { SellBack, Trial } from '../../evidence/trials'
import type { Chain } from '../../knowledge/chains'
import type { TokenList } from '../../knowledge/tokens'
import { later } from '../simulate/next-block'
import type { Simulator } from '../simulate/simulator'
import { allOf, Budget } from './trial'

// Can what was bought be sold again?

/** Some honest tokens refuse a sale in the blocks right after a purchase. */
const SELL_AFTER_BLOCKS = 50n

const SELL_GAS = 3_000_000n
const AS_NEEDED = { reading: 'asNeeded' } as const

export interface Purchase {
  token: Address
  pool: Address
  amount: bigint
}

/** Unlisted tokens that the account pays for, each with the pool that they first come from. */
export function purchasesIn(outcomes: Outcome[], account: Address, chain: Chain, list: TokenList): Purchase[] {
  const transfers = transfersOf(outcomes, chain).filter(({ amount }) => amount > 0n)
  const paid = transfers.filter(({ from }) => from === account)
  const bought = transfers.filter(
    ({ to, standard, asset }) =>
      to === account &&
      standard === 'erc20' &&
      !list.at(asset as Address) &&
      !paid.some((item) => item.asset === asset),
  )
  const purchases = [...groupBy(bought, ({ asset }) => asset as Address)].map(([token, received]) => {
    const senders = transfers.filter(({ asset }) => asset === token).map(({ from }) => from)
    // A pool takes another asset and did not first receive this one.
    const isPool = (sender: Address) =>
      BigInt(sender) > 0n &&
      sender !== token &&
      transfers.some(({ to, asset }) => to === sender && asset !== token) &&
      !transfers.some(({ to, asset }) => to === sender && asset === token)
    const pool = senders.find(isPool)
    return pool && { token, pool, amount: sum(received.map(({ amount }) => amount)) }
  })
  return paid.length > 0 ? present(purchases) : []
}

/** Buys, then passes half of the tokens back to the pool, which is what any sale starts with. */
async function sellBack(simulator: Simulator, { token, pool, amount }: Purchase): Promise<SellBack | undefined> {
  const [first] = simulator.txs
  const sent = amount / 2n
  if (!first || sent === 0n) return undefined
  const { from, maxFeePerGas, maxPriorityFeePerGas } = first
  const data = encodeCall('transfer(address,uint256)', pool, sent)
  const tx = { from, maxFeePerGas, maxPriorityFeePerGas, to: token, data, value: 0n, gas: SELL_GAS }
  const steps = [...simulator.steps(), { tx, env: later(simulator.env, SELL_AFTER_BLOCKS * 12n, SELL_AFTER_BLOCKS) }]
  const reads = [{ to: token, data: encodeCall('balanceOf(address)', pool) }]
  const [bought, sold] = await Promise.all([
    simulator.run(simulator.steps(), reads, AS_NEEDED),
    simulator.run(steps, reads, AS_NEEDED),
  ])
  if (!bought.outcomes.every(({ status }) => status === 'success')) return undefined
  const sale = sold.outcomes.at(-1)
  if (sale?.status === 'revert') return { token, sent: sent.toString(), refusal: sale.output }
  const [before, after] = [bought.answers[0], sold.answers[0]].map((answer) => answer?.slice(0, 66))
  if (!before || !after) throw new Error("the token would not tell its pool's balance")
  return { token, sent: sent.toString(), arrived: (toBigInt(after) - toBigInt(before)).toString() }
}

/** Each token is tried once, however often it is asked for. */
export function seller(simulator: Simulator): (purchases: Purchase[]) => Promise<Trial<SellBack[]>> {
  const tried = new Map<Address, Promise<SellBack | undefined>>()
  const budget = new Budget()
  return async (purchases) => {
    for (const purchase of purchases)
      if (!tried.has(purchase.token) && budget.take('simulations', 2))
        tried.set(purchase.token, sellBack(simulator, purchase))
    const trial = await allOf(present(purchases.map(({ token }) => tried.get(token))), budget)
    // Tokens cost nothing to make, so a few that can be sold must not hide one that cannot.
    return budget.isSpent ? { ...trial, unknown: `it buys more than ${tried.size} unlisted tokens` } : trial
  }
}
