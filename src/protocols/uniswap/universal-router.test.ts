import { encodeAbiParameters, parseAbiParameters } from 'viem'
import { expect, test } from 'vitest'
import { calldata, ether, THIEF, UNIVERSAL_ROUTER, USDC, USER, usdc, WETH } from '../../../e2e/support/addresses'
import { chainById } from '../../knowledge/chains'
import { readCall } from '../terms'

const [SIGNER, ROUTER] = ['1', '2'].map((digit) => `0x${digit.padStart(40, '0')}`)
const USDC_WETH_PAIR = '0xb4e16d0168e52d35cacd2c6185b44281ec28c9dc'

const command =
  (code, types) =>
  (...values) => [code, encodeAbiParameters(parseAbiParameters(types), values)]
const [draw, sweep, transfer, portion] = ['02', '04', '05', '06'].map((code) =>
  command(code, 'address,address,uint256'),
)
const swapOnV2 = command('08', 'address,uint256,uint256,address[],bool')
const wrap = command('0b', 'address,uint256')

function read(commands, value = 0n) {
  const data = calldata(
    'execute(bytes,bytes[])',
    `0x${commands.map(([code]) => code).join('')}`,
    commands.map(([, input]) => input),
  )
  return readCall({ to: UNIVERSAL_ROUTER, data, value }, USER, chainById(1))
}
const intoRouter = swapOnV2(ROUTER, usdc(2000), ether(0.6), [USDC, WETH], true)
const fromPair = swapOnV2(SIGNER, 0n, ether(0.6), [USDC, WETH], false)

test('a small portion is a fee', () => {
  const [swap] = read([intoRouter, portion(WETH, THIEF, 25n), sweep(WETH, SIGNER, ether(0.5985))]).actions
  expect(swap).toMatchObject({ recipient: undefined, fees: [{ to: THIEF, bps: 25n }], get: [{ limit: ether(0.5985) }] })
})

test('a sweep to someone else is no fee, however small its minimum', () => {
  const [swap] = read([intoRouter, transfer(WETH, SIGNER, ether(0.6)), sweep(WETH, THIEF, 1n)]).actions
  expect(swap).toMatchObject({ recipient: THIEF, fees: [] })
})

test("input sent ahead to the swap's own pair pays nobody", () => {
  const [swap] = read([draw(USDC, USDC_WETH_PAIR, usdc(2000)), fromPair]).actions
  expect(swap).toMatchObject({ recipient: undefined, pay: [{ asset: USDC, amount: usdc(2000) }] })
})

test('input sent ahead to any other address is a payment to it', () => {
  expect(read([draw(USDC, THIEF, usdc(2000)), fromPair]).actions[0].recipient).toBe(THIEF)
})

test('a portion with no swap is a payment', () => {
  const { actions } = read([wrap(ROUTER, ether(9)), portion(WETH, THIEF, 9900n), sweep(WETH, SIGNER, 0n)], ether(9))
  expect(actions).toMatchObject([{ operation: 'send', recipient: THIEF, pay: [{ amount: ether(8.91) }] }])
})

test('an unknown command leaves the call unread, and says so', () => {
  expect(read([intoRouter, ['3f', '0x']])).toMatchObject({ read: false, garbled: true, actions: [] })
})
