import { quantity } from '../../core/hex'
import type { BlockEnv, Overrides, Tx } from './types'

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
