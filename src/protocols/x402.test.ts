import { expect, test } from 'vitest'
import { FRIEND, STRANGER, THIEF, USDC, usdc } from '../../e2e/support/addresses'
import { witnessed, x402Payment } from '../../test/support/orders'
import { read } from '../../test/support/terms'

test('a witness for the proxy is one payment, of the amount or at most that', () => {
  const metered = witnessed(
    '0x4020a4f3b7b90cca423b9fabcc0ce57c6c240002',
    'Witness(address to,address facilitator,uint256 validAfter)',
    { to: FRIEND, facilitator: STRANGER, validAfter: 0 },
  )
  const payment = (size) => [{ operation: 'send', pay: [{ asset: USDC, [size]: usdc(300) }], recipient: FRIEND }]
  expect(read(x402Payment(FRIEND)).actions).toMatchObject(payment('amount'))
  expect(read(metered).actions).toMatchObject(payment('limit'))
})

test('the same witness for another spender is only a pull', () => {
  expect(read(x402Payment(FRIEND, THIEF)).actions).toMatchObject([{ grant: { kind: 'pull', spender: THIEF } }])
})
