import type { OpenSwap } from '../../analysis/questions'
import { groupBy, largestFirst, present, unique } from '../../core/collections'
import type { Hex } from '../../core/hex'
import { orNothing } from '../../core/host'
import { max, sum } from '../../core/math'
import { transfersOf } from '../../effects/transfers'
import type { Transfer } from '../../effects/types'
import type { Outcome } from '../../evidence/execution'
import type { LimitSearch, Trial } from '../../evidence/trials'
import type { Chain } from '../../knowledge/chains'
import type { Simulator } from '../simulate/simulator'
import type { Tx } from '../simulate/types'
import { type Field, overlap, packedIn, withNumber, wordsIn } from './numbers'
import { type Budget, trialOf } from './trial'

// What is the least that I get? A number is that limit if the swap fails with it above the output, and is the same with it just below.

const MOST_PACKED = 12

/** The transfers of the swap's call with other calldata; `revert` if it fails, and `undefined` if it was not run to its end. */
type Attempt = (data: Hex | undefined) => Promise<Transfer[] | 'revert' | undefined>

const spelled = (transfers: Transfer[]): string =>
  transfers.map(({ asset, from, to, amount }) => `${asset}${from}${to}${amount}`).join()

/** Numbers that may be a limit between `least` and `most`: whole words, then the likeliest of the packed ones. */
function candidates(data: Hex, transfers: Transfer[], least: bigint, most: bigint, aim: bigint): Field[] {
  const words = wordsIn(data).filter(({ value }) => value >= least && value <= most)
  const addresses = unique(transfers.flatMap(({ asset, from, to }) => [asset, from, to])).filter(
    (item) => item !== 'native' && BigInt(item) > 0n,
  )
  const taken = addresses.flatMap((address) =>
    [...data.matchAll(new RegExp(address.slice(2), 'g'))].map(({ index }) => ({ at: index / 2 - 1, width: 20 })),
  )
  const closeness = ({ value }: Field) => (value > aim ? aim - value : value - aim)
  const packed = packedIn(data, least, most).filter(
    (field) => ![...words, ...taken].some((other) => overlap(field, other)),
  )
  return largestFirst([...words, ...largestFirst(packed, closeness).slice(0, MOST_PACKED)], closeness)
}

async function searchFor(
  swap: OpenSwap,
  tx: Tx,
  real: Transfer[],
  chain: Chain,
  attempt: Attempt,
): Promise<LimitSearch['limit']> {
  const { data } = tx
  const { bought, paid, got } = swap
  const isBought = ({ asset }: Transfer) =>
    asset === bought || [asset, bought].every((one) => one === 'native' || one === chain.wrappedCoin)
  // A router may hold its limit against the output before a fee or a token's tax.
  const sent = [...groupBy(real.filter(isBought), ({ asset, from }) => asset + from).values()].flatMap((same) => {
    const amounts = same.map(({ amount }) => amount)
    return [...amounts, sum(amounts)]
  })
  const gross = sent.reduce((most, amount) => (amount < got * 2n ? max(most, amount) : most), got)
  const fails = async (field: Field, value: bigint) => (await attempt(withNumber(data, field, value))) === 'revert'
  async function isSame(field: Field, value: bigint): Promise<boolean> {
    const result = await attempt(withNumber(data, field, value))
    return Array.isArray(result) && spelled(result) === spelled(real)
  }

  /** A swap may have several, as one before a fee and one after it. The largest holds. */
  async function minimumAmong(fields: Field[]): Promise<LimitSearch['limit']> {
    let best: bigint | undefined
    for (const field of fields) {
      if (best !== undefined && (field.value <= best || field.width < 32)) continue
      const below = got - got / 200n - 1n
      const isLimit =
        (await isSame(field, below === field.value ? below - 1n : below)) &&
        (await fails(field, gross + gross / 20n + 1n))
      if (!isLimit) continue
      const isOfGross = gross > got && (field.value > got || !(await fails(field, got + 1n)))
      best = max(best ?? 0n, isOfGross ? field.value - (field.value * (gross - got)) / gross : field.value)
    }
    return best === undefined ? undefined : { side: 'get', amount: best.toString() }
  }

  /** The output is fixed if a number is that output, and the swap gives less when it is lowered. */
  async function maximum(): Promise<LimitSearch['limit']> {
    const [output] = unique([got, gross]).flatMap((amount) => packedIn(data, amount, amount))
    const less = output && output.value - output.value / 100n
    const result = output && (await attempt(withNumber(data, output, less as bigint)))
    if (!Array.isArray(result) || !result.some((item) => isBought(item) && item.amount === less)) return undefined
    const far = wordsIn(data).filter(({ value }) => value > paid * 2n && (value < paid * 1000n || value >= 2n ** 160n))
    for (const field of [...candidates(data, real, paid, paid * 2n, paid), ...far])
      if ((await isSame(field, paid + paid / 200n + 1n)) && (await fails(field, paid - paid / 10n)))
        return { side: 'pay', amount: field.value.toString() }
    return swap.sold === 'native' && tx.value >= paid ? { side: 'pay', amount: tx.value.toString() } : undefined
  }

  const low = wordsIn(data).filter(
    ({ value }) => value <= got / 2n && (value <= 1n || value > 0xffffn || value * 1000n > got),
  )
  return (
    (await minimumAmong(candidates(data, real, got / 2n + 1n, gross, got))) ??
    (await maximum()) ??
    (await minimumAmong(largestFirst(low, ({ value }) => value)))
  )
}

/** On the built-in EVM if that agrees with the node, since there a search asks the node for nothing. */
function attempts(simulator: Simulator, call: number, chain: Chain, isLocal: boolean, budget: Budget): Attempt {
  return async (data) => {
    if (!data || !budget.take(isLocal ? 'localSimulations' : 'simulations')) return undefined
    const txs = simulator.txs.slice(0, call + 1).map((tx, index) => (index === call ? { ...tx, data } : tx))
    const steps = simulator.steps(simulator.env, txs)
    const outcome = (await (isLocal ? simulator.runOnFetched(steps) : simulator.run(steps)))?.outcomes[call]
    return outcome && (outcome.status === 'revert' ? 'revert' : transfersOf([outcome], chain))
  }
}

export function tryLimits(
  simulator: Simulator,
  swaps: OpenSwap[],
  outcomes: Outcome[],
  chain: Chain,
): Promise<Trial<LimitSearch[]>> {
  return trialOf(async (budget) => {
    const isLocal = Boolean(await orNothing(simulator.runLocally(outcomes)))
    const searches: LimitSearch[] = []
    for (const swap of swaps) {
      const { call, bought } = swap
      const real = transfersOf(present([outcomes[call]]), chain)
      const attempt = attempts(simulator, call, chain, isLocal, budget)
      searches.push({ call, bought, limit: await searchFor(swap, simulator.txs[call] as Tx, real, chain, attempt) })
    }
    return searches
  })
}
