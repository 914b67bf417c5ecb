import { type Address, quantity } from '../../core/hex'
import type { BlockEnv, Overrides, Plan, Read, Tx } from './types'

/** Reads come from this empty address, so that they change nothing of the user's. */
export const READER: Address = '0x5b0c6f1d7e3a49c28d4f6a71e09b3c5d8f2e7a14'
const READ_GAS = 300_000n

export function readTx({ to, data }: Read, env: BlockEnv): Tx {
  return { from: READER, to, data, value: 0n, gas: READ_GAS, maxFeePerGas: env.baseFee + 1n, maxPriorityFeePerGas: 1n }
}

export const withFundedReader = ({ overrides, reads }: Plan): Overrides =>
  reads.length > 0 ? { ...overrides, [READER]: { balance: 10n ** 24n } } : overrides

export function wireTx(tx: Tx) {
  const authorizationList = tx.authorizations?.map(({ address, chainId, nonce, signature }) => ({
    address,
    chainId: quantity(chainId),
    nonce: quantity(nonce),
    yParity: quantity(signature?.yParity ?? 0),
    r: quantity(BigInt(signature?.r ?? 0)),
    s: quantity(BigInt(signature?.s ?? 0)),
  }))
  return {
    from: tx.from,
    to: tx.to,
    data: tx.data,
    value: quantity(tx.value),
    gas: quantity(tx.gas),
    maxFeePerGas: quantity(tx.maxFeePerGas),
    maxPriorityFeePerGas: quantity(tx.maxPriorityFeePerGas),
    accessList: tx.accessList?.length ? tx.accessList : undefined,
    authorizationList: authorizationList?.length ? authorizationList : undefined,
  }
}

export const wireBlock = (env: BlockEnv) => ({
  number: quantity(env.number),
  time: quantity(env.time),
  gasLimit: quantity(env.gasLimit),
  feeRecipient: env.coinbase,
  prevRandao: env.prevRandao,
  baseFeePerGas: quantity(env.baseFee),
})

export interface WireAccount {
  balance?: string
  nonce?: string
  code?: string
  stateDiff?: Record<string, string>
}

export function wireOverrides(overrides: Overrides): Record<string, WireAccount> {
  return Object.fromEntries(
    Object.entries(overrides).map(([address, { balance, code }]) => [
      address,
      { balance: balance === undefined ? undefined : quantity(balance), code },
    ]),
  )
}
