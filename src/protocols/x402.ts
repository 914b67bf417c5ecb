import { type Address, lower } from '../core/hex'
import { act, deployed } from './define'
import type { Action, Protocol } from './types'
import type { Witnessed } from './witness'

// From @x402/evm 2.29.0. Their code alone fixes their addresses, so they are the same on any chain.
const EXACT = '0x402085c248EeA27D92E8b30b2C58ed07f9E20001'
const UP_TO = '0x4020A4f3b7b90ccA423B9fabCc0CE57C6C240002'

export const x402: Protocol = {
  name: 'x402',
  kind: 'tool',
  deployments: deployed('all', [], { 'x402 payment proxy': EXACT, 'x402 metered payment proxy': UP_TO }),
}

/** A proxy can pass the tokens only to the payee that the witness names, so the pull is a plain payment. */
export function readX402Payment(bound: Witnessed): Action | undefined {
  const { permitted, spender, deadline, signature, witness } = bound as Witnessed<{ to: Address }>
  const isExact = spender === lower(EXACT) && signature === 'Witness(address to,uint256 validAfter)'
  const isUpTo = spender === lower(UP_TO) && signature === 'Witness(address to,address facilitator,uint256 validAfter)'
  if (!isExact && !isUpTo) return undefined
  const size = isExact ? { amount: permitted.amount } : { limit: permitted.amount }
  return act('send', { pay: [{ asset: permitted.token, ...size }], recipient: witness.to, deadline })
}
