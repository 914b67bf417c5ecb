import { bytesToHex } from 'viem'
import { type Address, toBigInt, toWord, wordsOf } from '../../core/hex'
import { max, min } from '../../core/math'
import { logsOf, type Outcome } from '../../evidence/execution'
import type { BlockEnv, Overrides, Read, Step } from './types'

/** Logs once, then returns the balance of the address that it is given, and the block's time. */
const GAUGE_CODE = '0x600035316000524260205260006000a060406000f3'
const READ_GAS = 300_000n

export const unguessable = (): Address => bytesToHex(crypto.getRandomValues(new Uint8Array(20)))

/**
 * Reads inside a simulation. They come from an empty account, so that they change nothing of the user's, and a small
 * contract of our own measures the coin. Both have random addresses, or a contract could look for them.
 */
export class Gauge {
  readonly reader = unguessable()
  readonly address = unguessable()
  readonly overrides: Overrides = { [this.reader]: { balance: 10n ** 24n }, [this.address]: { code: GAUGE_CODE } }

  coinOf(holder: Address): Read {
    return { to: this.address, data: toWord(BigInt(holder)) }
  }

  step({ to, data, gas: wanted = READ_GAS }: Read, env: BlockEnv): Step {
    const fees = { maxFeePerGas: env.baseFee + 1n, maxPriorityFeePerGas: 1n }
    // A tenth of the block is left for reads.
    const gas = max(READ_GAS, min(wanted, env.gasLimit / 10n))
    return { env, tx: { from: this.reader, to, data, value: 0n, gas, ...fees } }
  }
}

/** Some nodes drop logs or overrides without a word, and some log coin that never arrived. Throws if this one did. */
export function checkReading(reading: Outcome | undefined, env: BlockEnv, leastBalance: bigint): void {
  const [balance, time] = wordsOf(reading?.output ?? '0x').map(toBigInt)
  if (!reading || balance === undefined) throw new Error('the node ignored the state that it was given')
  if (logsOf(reading).length !== 1) throw new Error('the node leaves out logs')
  if (time !== env.time) throw new Error('the node ignored the block that it was given')
  if (balance < leastBalance) throw new Error('the node reports moves of coin that its balances do not show')
}
