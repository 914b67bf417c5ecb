import { pad } from 'viem'
import { expect, test } from 'vitest'
import { ether, THIEF, USDC, USER, usdc } from '../../e2e/support/addresses'
import { callTo } from '../../e2e/support/requests'
import { read } from '../../test/support/terms'

const SEND = 'send((uint32,bytes32,uint256,uint256,bytes,bytes,bytes),(uint256,uint256),address)'

test.each([
  [USDC, '0xc026395860db2d07ee33e05fe50ed7bd583189c7', usdc],
  ['native', '0x77b2043768d28e9c9ab44e1abfc95944bce57931', ether],
])('the pool of %s sends it to whoever the call names', (asset, pool, units) => {
  const send = (to) =>
    read(callTo(pool, SEND, [30184, pad(to), units(100), units(99), '0x', '0x', '0x'], [1n, 0n], USER))
  const crossing = {
    pay: [{ asset, amount: units(100) }],
    get: [{ asset, limit: units(99) }],
    delivery: { chainId: 8453 },
  }
  expect(send(USER).actions).toMatchObject([{ ...crossing, recipient: undefined }])
  expect(send(THIEF).actions).toMatchObject([{ ...crossing, recipient: THIEF }])
})
