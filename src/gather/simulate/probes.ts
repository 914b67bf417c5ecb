import { keccak256 } from 'viem'
import { encodeCall } from '../../core/abi'
import { present } from '../../core/collections'
import { type Address, addressIn, toBigInt, toWord } from '../../core/hex'
import { orNothing } from '../../core/host'
import { max, min } from '../../core/math'
import type { SellBack, Variant } from '../../evidence/execution'
import { gasCeiling, intrinsicGas } from './next-block'
import type { Simulator } from './simulator'
import type { BlockEnv, Step, Tx } from './types'

const GWEI = 1_000_000_000n
/** About as long as a user takes to read and sign. Honest prices move little in that time. */
const LATER_SECONDS = 61n
/** Some honest tokens refuse a sale in the blocks right after a purchase. */
const SELL_AFTER_BLOCKS = 50n
const SELL_GAS = 3_000_000n

const later = (env: BlockEnv, seconds: bigint, blocks = 1n): BlockEnv => ({
  ...env,
  number: env.number + blocks,
  time: env.time + seconds,
})

function disturbed(simulator: Simulator, round: bigint, gasOf: (tx: Tx) => bigint): Step[] {
  const { env, txs } = simulator
  const noise = BigInt(keccak256(toWord(BigInt(env.prevRandao) ^ round)))
  // One round has an even random number and one an odd one, since a coin flip is the simplest test to hide behind.
  const prevRandao = toWord((noise & ~1n) | (round & 1n))
  const changed = txs.map((tx) => {
    const tip = tx.maxPriorityFeePerGas + round * round * round * GWEI + 7n
    const gas = min(max(gasOf(tx), intrinsicGas(tx)), gasCeiling(env))
    return { ...tx, gas, maxPriorityFeePerGas: tip, maxFeePerGas: tx.maxFeePerGas + tip }
  })
  return simulator.steps({ ...env, prevRandao, coinbase: addressIn(toWord(noise)) }, changed)
}

/** Runs the calls again under another gas price, gas limit, coinbase, prevrandao and time. */
export async function runVariants(simulator: Simulator): Promise<Variant[]> {
  const used = toBigInt(simulator.survey.preview?.gasUsed)
  const tighter = (tx: Tx) => min((tx.gas * 4n) / 5n, used ? used * 2n : 600_000n)
  const plans: [Variant['changed'], Step[]][] = [
    ['environment', disturbed(simulator, 1n, tighter)],
    ['environment', disturbed(simulator, 2n, (tx) => tx.gas * 3n)],
    ['time', simulator.steps(later(simulator.env, LATER_SECONDS))],
  ]
  const variants = plans.map(async ([changed, steps]) => {
    const run = await orNothing(simulator.run(steps))
    // Only what moved is compared, so the call trees need not be kept.
    return run && { changed, outcomes: run.outcomes.map(({ frames, slots, ...outcome }) => outcome) }
  })
  return present(await Promise.all(variants))
}

export interface Purchase {
  token: Address
  pool: Address
  amount: bigint
}

/** Buys, then passes half of the tokens back to the pool, which is what any sale starts with. */
export async function sellBack(simulator: Simulator, { token, pool, amount }: Purchase): Promise<SellBack | undefined> {
  const [first] = simulator.txs
  const sent = amount / 2n
  if (!first || sent === 0n) return undefined
  const { from, maxFeePerGas, maxPriorityFeePerGas } = first
  const data = encodeCall('transfer(address,uint256)', pool, sent)
  const tx = { from, maxFeePerGas, maxPriorityFeePerGas, to: token, data, value: 0n, gas: SELL_GAS }
  const steps = [...simulator.steps(), { tx, env: later(simulator.env, SELL_AFTER_BLOCKS * 12n, SELL_AFTER_BLOCKS) }]
  const reads = [{ to: token, data: encodeCall('balanceOf(address)', pool) }]
  const runs = await orNothing(Promise.all([simulator.run(simulator.steps(), reads), simulator.run(steps, reads)]))
  const [bought, sold] = runs ?? []
  if (!bought?.outcomes.every(({ status }) => status === 'success') || !sold) return undefined
  const sale = sold.outcomes.at(-1)
  if (sale?.status === 'revert') return { token, sent: sent.toString(), refusal: sale.output }
  const [before, after] = [bought.answers[0], sold.answers[0]].map((answer) => answer?.slice(0, 66))
  if (!before || !after) return undefined
  return { token, sent: sent.toString(), arrived: (toBigInt(after) - toBigInt(before)).toString() }
}
