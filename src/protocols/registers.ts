import { lazy } from '../core/collections'
import { type Address, lower } from '../core/hex'
import { PROTOCOLS } from './registry'
import type { Protocol, Register } from './types'

// Contracts that no table can list, since their maker's registry or factory keeps adding to them.

export interface KnownRegister extends Register {
  address: Address
  protocol: Protocol
}

const everyRegister = lazy(() =>
  PROTOCOLS.flatMap((protocol) =>
    (protocol.registers ?? []).map((register) => ({ ...register, address: lower(register.address), protocol })),
  ),
)

export const registersOn = (chainId: number): KnownRegister[] =>
  everyRegister().filter(({ chains }) => chains === 'all' || chains.includes(chainId))

export const registerAt = (chainId: number, address: Address | undefined): KnownRegister | undefined =>
  address && registersOn(chainId).find((register) => register.address === address)
