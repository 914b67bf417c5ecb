import { act, onCall, other } from './define'
import type { CallReader } from './types'

/**
 * ERC-4626. The calls do not name the asset, so the amounts come from the effects. They are only for known vaults: any
 * contract can have these functions and keep the deposit.
 */
export const vaultCalls: CallReader[] = [
  ...(['deposit', 'mint'] as const).map((name) =>
    onCall(`${name}(uint256,address)`, ([, to], call) => [
      act('deposit', { outline: true, recipient: other(to, call) }),
    ]),
  ),
  ...(['withdraw', 'redeem'] as const).map((name) =>
    onCall(`${name}(uint256,address,address)`, ([, to, owner], call) =>
      owner === call.from ? [act('withdraw', { outline: true, recipient: other(to, call) })] : undefined,
    ),
  ),
]
