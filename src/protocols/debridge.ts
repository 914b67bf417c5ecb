import { type Address, assetOf, type Hex } from '../core/hex'
import { MAIN_CHAINS } from '../knowledge/chains'
import { bridging, evmAddress } from './crossing'
import { deployed, onCall } from './define'
import type { CallContext, Protocol } from './types'

/** From this number on, deBridge gives chains ids of its own. Solana's is the lowest. */
const FIRST_OWN_ID = 7_565_164n
const ORDER = '(address,uint256,bytes,uint256,uint256,bytes,address,bytes,bytes,bytes,bytes)'

type Order = readonly [
  token: Address,
  amount: bigint,
  farToken: Hex,
  least: bigint,
  chainId: bigint,
  to: Hex,
  topUpBy: Address,
  authority: Hex,
  taker: Hex,
  call: Hex,
  refundTo: Hex,
]

function order(
  [[token, amount, farToken, least, chainId, to, , authority, , farCall, refundTo]]: readonly [Order, ...unknown[]],
  call: CallContext,
) {
  // With a call attached, the tokens go to whatever that call says.
  if (farCall !== '0x') return undefined
  return bridging(call, {
    chainId: chainId < FIRST_OWN_ID ? Number(chainId) : undefined,
    to: evmAddress(to),
    asset: assetOf(token),
    amount,
    least,
    farToken: evmAddress(farToken),
    // The authority can cancel the order, and names who gets the refund unless the order does.
    refundTo: evmAddress(refundTo === '0x' ? authority : refundTo),
  })
}

// From "Deployed contracts" in deBridge's docs.
export const deBridge: Protocol = {
  name: 'deBridge',
  kind: 'bridge',
  sites: ['debridge.com', 'debridge.finance'],
  deployments: [
    ...deployed([...MAIN_CHAINS, 100, 43114, 59144], ['spender'], {
      'deBridge DLN': '0xeF4fB24aD0916217251F553c0596F8Edc630EB66',
    }),
    ...deployed(
      [...MAIN_CHAINS, 100, 43114, 59144],
      ['spender'],
      { 'deBridge router': '0x663DC15D3C1aC63ff12E45Ab68FeA3F0a883C251' },
      [],
    ),
  ],
  calls: [
    onCall(`createOrder(${ORDER},bytes,uint32,bytes)`, order),
    onCall(`createSaltedOrder(${ORDER},uint64,bytes,uint32,bytes,bytes)`, order),
  ],
}
