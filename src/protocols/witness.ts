import type { Address } from '../core/hex'
import { structSignature } from '../request/typed-values'
import type { TypedDataBody } from '../request/types'

/** One withdrawal through Permit2, and the struct that binds its spender to an order or a payment. */
export interface Witnessed<Witness = unknown> {
  permitted: { token: Address; amount: bigint }
  spender: Address
  deadline: bigint
  /** The struct's signature, such as `Witness(address to,uint256 validAfter)`. */
  signature: string
  witness: Witness
}

/** The witness is the field after Permit2's own four, under whatever name its spender chose. */
export function witnessOf({ types, primaryType, message }: TypedDataBody) {
  const field = types[primaryType]?.[4]
  return field && { signature: structSignature(field.type, types), witness: message[field.name] }
}
