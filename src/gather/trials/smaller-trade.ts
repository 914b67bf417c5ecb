import { present, unique } from '../../core/collections'
import type { Address, Hex } from '../../core/hex'
import { max, min } from '../../core/math'
import { tally } from '../../effects/net-changes'
import { transfersOf } from '../../effects/transfers'
import { isNft } from '../../effects/types'
import type { Outcome } from '../../evidence/execution'
import type { SmallerTrade, Trial } from '../../evidence/trials'
import type { Chain } from '../../knowledge/chains'
import type { Simulator } from '../simulate/simulator'
import { type Field, overlap, packedIn, withNumber, wordsIn } from './numbers'
import { trialOf } from './trial'

// Is the price ruinous? A far smaller trade hardly moves it, so its rate is the price.

const MOST_DIVISOR = 1000n
/** With fewer units than this, rounding would pass for a price. */
const LEAST_UNITS = 10_000n
/** Offsets, fee tiers and flags lie below this. */
const LEAST_AMOUNT = 100_000n
/** Fewer bytes than this turn up in an address by chance. */
const LEAST_PACKED = 2n ** 24n
const MOST_AMOUNTS = 32
const DAY = 86_400n

/** One asset leaves the account and one arrives. `amounts` are those of all transfers on the way. */
function tradeIn(outcomes: Outcome[], account: Address, chain: Chain) {
  if (outcomes.some(({ status }) => status !== 'success')) return undefined
  const transfers = transfersOf(outcomes, chain).filter((item) => !isNft(item))
  const own = tally(transfers).filter((change) => change.account === account)
  // Trading bots take a fee, or pass a parameter, in the coin.
  const changes = own.length > 2 ? own.filter(({ asset }) => asset !== 'native') : own
  const [sold, bought] = [changes.find(({ delta }) => delta < 0n), changes.find(({ delta }) => delta > 0n)]
  if (!sold || !bought || changes.length > 2) return undefined
  const [paid, got] = [-sold.delta, bought.delta]
  const amounts = unique([paid, got, ...transfers.map(({ amount }) => amount)]).slice(0, MOST_AMOUNTS)
  return { sold: sold.asset, bought: bought.asset, paid, got, amounts }
}

/** Two guesses at which numbers are amounts: those near a transfer's, then all that are not far above one. */
function guesses(amounts: bigint[], now: bigint): ((value: bigint) => boolean)[] {
  const isTime = (value: bigint, days: bigint) =>
    [value, value / 1000n].some((seconds) => seconds > now - DAY && seconds < now + days * DAY)
  return [
    (value) => !isTime(value, 2n) && amounts.some((amount) => value * 2n > amount && value < amount * 2n),
    (value) => !isTime(value, 4000n) && amounts.some((amount) => value < amount * 100n),
  ]
}

function scaled(data: Hex, amounts: bigint[], isAmount: (value: bigint) => boolean, divisor: bigint): Hex {
  const words = wordsIn(data).filter(({ value }) =>
    amounts.includes(value) ? value >= LEAST_UNITS : value >= LEAST_AMOUNT && isAmount(value),
  )
  const packed = amounts
    .filter((amount) => amount >= LEAST_PACKED && data.includes(amount.toString(16)))
    .flatMap((amount) => packedIn(data, amount, amount))
    .filter((field) => !words.some((word) => overlap(word, field)))
  const divide = (changed: Hex, field: Field) => withNumber(changed, field, field.value / divisor) as Hex
  return [...words, ...packed].reduce(divide, data)
}

/** The trade is tried once, however often it is asked for, unless it turns out to be another. */
export function smallerTrader(
  simulator: Simulator,
  chain: Chain,
): (outcomes: Outcome[], account: Address) => Promise<Trial<SmallerTrade> | undefined> {
  const tried = new Map<string, Promise<Trial<SmallerTrade['small']>>>()
  return async (outcomes, account) => {
    const trade = tradeIn(outcomes, account, chain)
    const divisor = trade ? min(MOST_DIVISOR, min(trade.paid, max(trade.got, 1n) * MOST_DIVISOR) / LEAST_UNITS) : 0n
    if (!trade || divisor < 10n) return undefined
    const { sold, bought, paid, got, amounts } = trade
    const start = () =>
      trialOf(async (budget): Promise<SmallerTrade['small']> => {
        const attempts = guesses(amounts, simulator.env.time).map((isAmount) =>
          simulator.txs.map((tx) => ({
            ...tx,
            data: scaled(tx.data, amounts, isAmount, divisor),
            value: tx.value / divisor,
          })),
        )
        const isRepeat = attempts[0]?.every(({ data }, index) => data === attempts[1]?.[index]?.data)
        for (const txs of present([attempts[0], !isRepeat && attempts[1]])) {
          budget.take('simulations')
          const run = await simulator.run(simulator.steps(simulator.env, txs), [], { reading: 'asNeeded' })
          const small = tradeIn(run.outcomes, account, chain)
          // What pays the same whatever it is given has no price to move.
          const isSmaller = small && small.paid * 5n < paid && small.got * 20n < got * 19n
          if (isSmaller && small.sold === sold && small.bought === bought)
            return [small.paid.toString(), small.got.toString()]
        }
        return undefined
      })
    const key = `${account}${sold}${bought}`
    if (!tried.has(key)) tried.set(key, start())
    const { found: small, ...trial } = await (tried.get(key) as ReturnType<typeof start>)
    return { ...trial, found: { sold, bought, full: [paid.toString(), got.toString()], small } }
  }
}
