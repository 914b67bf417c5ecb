// Router steps and messages that both the harmful and the harmless requests are made of.
import { encodePacked } from 'viem'
import * as at from '../../e2e/support/addresses'
import { calldata, MAX, USDC, USER, WETH } from '../../e2e/support/addresses'
import * as ask from '../../e2e/support/requests'

export const IN_ROUTER = `0x${'0'.repeat(39)}2`
const SWAP = '((address,address,uint24,address,uint256,uint256,uint160))'

export const routed = (value, ...steps) => ask.payCall(value, at.V3_ROUTER_02, 'multicall(uint256,bytes[])', MAX, steps)
export const nested = (...steps) => calldata('multicall(bytes[])', steps)
export const sell = (amount, least, to = USER, [paid, got] = [USDC, WETH]) =>
  calldata(`exactInputSingle${SWAP}`, [paid, got, 500, to, amount, least, 0n])
export const buyUsdc = (amount, most) => calldata(`exactOutputSingle${SWAP}`, [WETH, USDC, 500, USER, amount, most, 0n])
export const sellOnV2 = (amount, least, path) =>
  calldata('swapExactTokensForTokens(uint256,uint256,address[],address)', amount, least, path, USER)
export const pull = (amount) => calldata('pull(address,uint256)', USDC, amount)
export const sweep = (to) => calldata('sweepToken(address,uint256,address)', USDC, 0n, to)

export const clicked = (pageClaim, request) => ({ ...request, pageClaim })
export const allBirdsTo = (operator, on = true) => ask.callTo(at.BIRDS, 'setApprovalForAll(address,bool)', operator, on)
export const bird = (id, to) => ask.item(2, at.BIRDS, id, 1, to)
export const coin = (amount, to) => ask.item(0, at.ZERO, 0, amount, to)
export const dollars = (amount, to) => ask.item(1, USDC, 0, amount, to)
export const appMessage = (struct, message, verifyingContract = at.STRANGER) =>
  ask.typedData({ name: 'App', chainId: 1, verifyingContract }, [struct], message)
export const daiPermit = (spender, allowed = true) =>
  ask.typedData(
    { name: 'Dai Stablecoin', version: '1', chainId: 1, verifyingContract: at.DAI },
    ['Permit(address holder,address spender,uint256 nonce,uint256 expiry,bool allowed)'],
    { holder: USER, spender, nonce: 0, expiry: 0, allowed },
  )

export const safeExecWithRefund = (safe, { params: [{ to, data }] }, baseGas, gasPrice, receiver) =>
  ask.callTo(
    safe,
    'execTransaction(address,uint256,bytes,uint8,uint256,uint256,uint256,address,address,bytes)',
    ...[to, 0n, data, 0, 100_000n, baseGas, gasPrice, USDC, receiver],
    encodePacked(['uint256', 'uint256', 'uint8'], [BigInt(USER), 0n, 1]),
  )
