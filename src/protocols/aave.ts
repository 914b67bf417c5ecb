import type { Address, Asset } from '../core/hex'
import { act, deployed, leg, onCall, other } from './define'
import { aaveLoan } from './loans/aave'
import type { Action, CallContext, CallReader, Operation, Protocol } from './types'

const paying = (operation: Operation, asset: Asset, amount: bigint, to: Address, call: CallContext): Action[] => [
  act(operation, { pay: [leg(asset, amount)], recipient: other(to, call) }),
]

function withdrawing(asset: Asset, amount: bigint, to: Address, call: CallContext): Action[] {
  const recipient = other(to, call)
  return [act('withdraw', { get: [{ ...leg(asset, amount), to: recipient }], recipient })]
}

/** The pool of Aave V2 and V3 and of their forks, and its gateway for the native coin. */
const poolCalls: CallReader[] = [
  ...(['supply', 'deposit'] as const).map((name) =>
    onCall(`${name}(address,uint256,address,uint16)`, ([asset, amount, to], call) =>
      paying('deposit', asset, amount, to, call),
    ),
  ),
  onCall(
    'supplyWithPermit(address,uint256,address,uint16,uint256,uint8,bytes32,bytes32)',
    ([asset, amount, to], call) => paying('deposit', asset, amount, to, call),
  ),
  onCall('withdraw(address,uint256,address)', (args, call) => withdrawing(...args, call)),
  onCall('borrow(address,uint256,uint256,uint16,address)', ([asset, amount]) => [
    act('borrow', { get: [leg(asset, amount)] }),
  ]),
  onCall('repay(address,uint256,uint256,address)', ([asset, amount, , to], call) =>
    paying('repay', asset, amount, to, call),
  ),
  onCall('depositETH(address,address,uint16)', ([, to], call) => paying('deposit', 'native', call.value, to, call)),
  onCall('withdrawETH(address,uint256,address)', ([, amount, to], call) => withdrawing('native', amount, to, call)),
  onCall('setUserUseReserveAsCollateral(address,bool)', ([, on]) => ({
    purpose: on ? 'use a deposit as collateral' : 'stop using a deposit as collateral',
  })),
]

export const aave: Protocol = {
  name: 'Aave',
  loan: aaveLoan,
  kind: 'lending',
  sites: ['aave.com'],
  deployments: [
    ...deployed([1], ['spender'], {
      'Aave V3 Pool': '0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2',
      'Aave Lido Pool': '0x4e033931ad43597d96D6bcc25c280717730B58B1',
      'Aave EtherFi Pool': '0x0AA97c284e98396202b6A04024F5E2c65026F3c0',
      'Aave ETH Gateway': '0xd01607c3C5eCABa394D8be377a08590149325722',
      'Aave V2 Pool': '0x7d2768dE32b0b80b7a3454c06BdAc94A69DDc7A9',
      'Aave V4 Spoke': '0x94e7A5dCbE816e498b89aB752661904E2F56c485',
    }),
    ...deployed([10, 137, 42161, 43114], ['spender'], { 'Aave V3 Pool': '0x794a61358D6845594F94dc1DB02A252b5b4814aD' }),
    ...deployed([8453], ['spender'], { 'Aave V3 Pool': '0xA238Dd80C259a72e81d7e4664a9801593F98d1c5' }),
    ...deployed([56], ['spender'], { 'Aave V3 Pool': '0x6807dc923806fE8Fd134338EABCA509979a7e0cB' }),
    ...deployed([100], ['spender'], { 'Aave V3 Pool': '0xb50201558B00496A145fE76f7424749556E326D8' }),
  ],
  calls: poolCalls,
}

export const spark: Protocol = {
  name: 'Spark',
  loan: aaveLoan,
  kind: 'lending',
  deployments: deployed([1], ['spender'], { 'Spark Pool': '0xC13e21B648A5Ee794902342038FF3aDAB66BE987' }),
  calls: poolCalls,
}
