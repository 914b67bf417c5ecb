// Router steps and messages that both the harmful and the harmless requests are made of.
import { encodeDeployData, encodePacked, keccak256, zeroHash } from 'viem'
import * as at from '../../e2e/support/addresses'
import { calldata, MAX, USDC, USER, WETH } from '../../e2e/support/addresses'
import { doubles } from '../../e2e/support/artifacts'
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

const ITEM = 'uint8,address,uint256,uint256,uint256'
/** Fills a Seaport order that offers nothing. The signer's own order needs no signature. */
export const fillForNothing = (to, amount) =>
  ask.payCall(
    amount,
    at.SEAPORT,
    `fulfillOrder(((address,address,(${ITEM})[],(${ITEM},address)[],uint8,uint256,uint256,bytes32,uint256,bytes32,uint256),bytes),bytes32)`,
    [[USER, at.ZERO, [], [[0, at.ZERO, 0n, amount, amount, to]], 0, 0n, MAX, zeroHash, 1n, zeroHash, 1n], '0x'],
    zeroHash,
  )

const withDollars = (request) => ask.batch(ask.approval(USDC, at.V3_POSITIONS, at.usdc(1500)), request)
const HALF_AN_ETHER = at.ether(0.5)
export const newPosition = (to) =>
  withDollars(
    ask.payCall(
      HALF_AN_ETHER,
      at.V3_POSITIONS,
      'mint((address,address,uint24,int24,int24,uint256,uint256,uint256,uint256,address,uint256))',
      [USDC, WETH, 500, -887270, 887270, at.usdc(1500), HALF_AN_ETHER, 0n, 0n, to, MAX],
    ),
  )
export const addToPosition = (id) =>
  withDollars(
    ask.payCall(
      HALF_AN_ETHER,
      at.V3_POSITIONS,
      'increaseLiquidity((uint256,uint256,uint256,uint256,uint256,uint256))',
      [id, at.usdc(1500), HALF_AN_ETHER, 0n, 0n, MAX],
    ),
  )

const halves = (high, low) => encodePacked(['uint128', 'uint128'], [high, low])
export const userOperation = (callData, gasPrice = 3n * 10n ** 9n) =>
  ask.typedData(
    { name: 'ERC4337', version: '1', chainId: 1, verifyingContract: '0x4337084d9e255ff0702461cf8895ce9e3b5ff108' },
    [
      'PackedUserOperation(address sender,uint256 nonce,bytes initCode,bytes callData,bytes32 accountGasLimits,uint256 preVerificationGas,bytes32 gasFees,bytes paymasterAndData)',
    ],
    {
      sender: USER,
      nonce: 0,
      initCode: '0x',
      callData,
      accountGasLimits: halves(100_000n, 100_000n),
      preVerificationGas: 50_000,
      gasFees: halves(1n, gasPrice),
      paymasterAndData: '0x',
    },
  )
/** ERC-7579's form of one call. */
export const modular = ({ params: [{ to, data }] }) =>
  calldata('execute(bytes32,bytes)', zeroHash, encodePacked(['address', 'uint256', 'bytes'], [to, 0n, data]))

export const permissionForAWeek = (to, type, data) => ({
  method: 'wallet_requestExecutionPermissions',
  params: [
    {
      chainId: '0x1',
      from: USER,
      to,
      permission: { type, data },
      rules: [{ type: 'expiry', data: { timestamp: Math.floor(Date.now() / 1000) + 7 * 86_400 } }],
    },
  ],
})

export const deployment = (value, name, ...args) =>
  ask.transaction(undefined, encodeDeployData({ ...doubles()[name], args }), value)

/** Addresses that are the same on every run, and like no other. */
export const addresses = (count) =>
  Array.from({ length: count }, (_, index) => keccak256(at.hex(index + 4096)).slice(0, 42))

/** ERC-3009. */
export const signedPayment = (to, value) =>
  ask.typedData(
    ask.USDC_DOMAIN,
    [
      'TransferWithAuthorization(address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce)',
    ],
    { from: USER, to, value, validAfter: 0, validBefore: 4e9, nonce: zeroHash },
  )

export const orderToOwnAccount = ({ params: [{ to, data, value }] }) =>
  ask.typedData(
    { name: 'Account', chainId: 1, verifyingContract: USER },
    ['Execute(Call[] calls,uint256 nonce)', 'Call(address to,uint256 value,bytes data)'],
    { calls: [{ to, value, data }], nonce: 0 },
  )
