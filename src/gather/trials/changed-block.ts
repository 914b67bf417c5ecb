// Does it act for the simulator?

import { keccak256 } from 'viem'
import { addressIn, toBigInt, toWord } from '../../core/hex'
import { max, min } from '../../core/math'
import type { Trial, Variant } from '../../evidence/trials'
import { gasCeiling, later, startingGas } from '../simulate/next-block'
import type { Simulator } from '../simulate/simulator'
import type { Step, Tx } from '../simulate/types'
import { allOf, Budget } from './trial'

const GWEI = 1_000_000_000n

/** About as long as a user takes to read and sign. Honest prices move little in that time. */
const LATER_SECONDS = 61n

function disturbed(simulator: Simulator, round: bigint, gasOf: (tx: Tx) => bigint): Step[] {
  const { env, txs } = simulator
  const noise = BigInt(keccak256(toWord(BigInt(env.prevRandao) ^ round)))
  // One round has an even random number and one an odd one, since a coin flip is the simplest test to hide behind.
  const prevRandao = toWord((noise & ~1n) | (round & 1n))
  const changed = txs.map((tx) => {
    const tip = tx.maxPriorityFeePerGas + round * round * round * GWEI + 7n
    const gas = min(max(gasOf(tx), startingGas(tx)), gasCeiling(env))
    return { ...tx, gas, maxPriorityFeePerGas: tip, maxFeePerGas: tx.maxFeePerGas + tip }
  })
  return simulator.steps({ ...env, prevRandao, coinbase: addressIn(toWord(noise)) }, changed)
}

/** Runs the calls again under another gas price, gas limit, coinbase, prevrandao and time. */
export function tryChangedBlocks(simulator: Simulator): Promise<Trial<Variant[]>> {
  const used = toBigInt(simulator.survey.preview?.gasUsed)
  const tighter = (tx: Tx) => min((tx.gas * 4n) / 5n, used ? used * 2n : 600_000n)
  const plans: [Variant['changed'], Step[]][] = [
    ['environment', disturbed(simulator, 1n, tighter)],
    ['environment', disturbed(simulator, 2n, (tx) => tx.gas * 3n)],
    ['time', simulator.steps(later(simulator.env, LATER_SECONDS))],
  ]
  const budget = new Budget()
  budget.take('simulations', plans.length)
  const variants = plans.map(async ([changed, steps]) => {
    const run = await simulator.run(steps)
    // Only what moved is compared, so the call trees need not be kept.
    return { changed, outcomes: run.outcomes.map(({ frames, slots, ...outcome }) => outcome) }
  })
  return allOf(variants, budget)
}
