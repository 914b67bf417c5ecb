import { expect, test } from 'vitest'
import { FRIEND, THIEF, USDC } from '../../e2e/support/addresses'
import { readPasted } from './pasted'

test.each([
  ` "${FRIEND}" `,
  `eth:${FRIEND}`,
  `ethereum:${FRIEND}@1?value=1e18`,
  `ethereum:${USDC}@1/transfer?uint256=5e6&address=${FRIEND}`,
  `https://etherscan.io/address/${FRIEND}#code`,
  `[${FRIEND}](https://etherscan.io/address/${FRIEND})`,
])('%s is about one address', (text) => expect(readPasted(text, 1)).toBe(FRIEND))

test.each([
  [`old ${FRIEND} new ${THIEF}`, 'more than one'],
  [`ethereum:${FRIEND}@8453`, 'for Base'],
  [`arb1:${FRIEND}`, 'for Arbitrum'],
  [`eip155:8453:${FRIEND}`, 'for Base'],
  [`base:${FRIEND}`, 'for Base'],
  [`https://basescan.org/address/${FRIEND}`, 'for Base'],
  [`ethereum:${USDC}/transfer?address=alice.eth`, 'Paste an address'],
  [FRIEND.slice(0, -1), 'Paste an address'],
])('%s is refused', (text, cause) => expect(() => readPasted(text, 1)).toThrow(cause))
