import { expect, test } from 'vitest'
import { ether, THIEF, USDC, USER, usdc, WETH, ZERO } from '../../e2e/support/addresses'
import { typedData } from '../../e2e/support/requests'
import { DEADLINE, read, UNREAD } from '../../test/support/terms'

/** It keeps only the fields that are read. */
const order = (beneficiary, destinationChainId = 0) =>
  typedData(
    { name: 'Portikus', version: '2.0.0', chainId: 1, verifyingContract: '0x0000000000bbf5c5fd284e657f01bd000933c96d' },
    [
      'Order(address owner,address beneficiary,address srcToken,address destToken,uint256 srcAmount,uint256 destAmount,uint256 deadline,Bridge bridge)',
      'Bridge(uint256 destinationChainId)',
    ],
    {
      owner: USER,
      beneficiary,
      srcToken: USDC,
      destToken: WETH,
      srcAmount: usdc(3000),
      destAmount: ether(1),
      deadline: DEADLINE,
      bridge: { destinationChainId },
    },
  )

test.each([
  [USER, undefined],
  [ZERO, undefined],
  [THIEF, THIEF],
])('a Delta order for %s pays its beneficiary', (beneficiary, recipient) => {
  expect(read(order(beneficiary)).actions).toMatchObject([
    { pay: [{ asset: USDC, amount: usdc(3000) }], get: [{ asset: WETH, limit: ether(1) }], recipient },
  ])
})

test('an order for another chain stays unread', () => {
  expect(read(order(USER, 8453))).toMatchObject(UNREAD)
})
