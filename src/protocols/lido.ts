import { type Address, lower } from '../core/hex'
import { sum } from '../core/math'
import { act, deployed, onCall, otherOrZero } from './define'
import type { CallContext, Protocol } from './types'

const STETH = '0xae7ab96520DE3A18E5e111B5EaAb095312D7fE84'
const WSTETH = '0x7f39C581F595B53c5cb19bD0b3f8dA6c935E2Ca0'

const queueing = (token: string, amounts: readonly bigint[], owner: Address, call: CallContext) => [
  act('unstake', {
    pay: [{ asset: lower(token), amount: sum([...amounts]) }],
    get: [{ asset: 'native' }],
    recipient: otherOrZero(owner, call),
    delivery: { by: 'queue' },
  }),
]

export const lido: Protocol = {
  name: 'Lido',
  kind: 'staking',
  completeOn: [1],
  sites: ['lido.fi'],
  deployments: deployed([1], ['spender'], {
    'Lido stETH': STETH,
    'Lido wstETH': WSTETH,
    'Lido withdrawal queue': '0x889edC2eDab5f40e902b864aD4d7AdE8E412F9B1',
  }),
  calls: [
    onCall('submit(address)', (_, { value, to }) => [
      act('stake', { pay: [{ asset: 'native', amount: value }], get: [{ asset: to }] }),
    ]),
    onCall('wrap(uint256)', ([amount], { to }) => [
      act('wrap', { pay: [{ asset: lower(STETH), amount }], get: [{ asset: to }] }),
    ]),
    onCall('unwrap(uint256)', ([amount], { to }) => [
      act('unwrap', { pay: [{ asset: to, amount }], get: [{ asset: lower(STETH) }] }),
    ]),
    onCall('requestWithdrawals(uint256[],address)', (args, call) => queueing(STETH, ...args, call)),
    onCall('requestWithdrawalsWstETH(uint256[],address)', (args, call) => queueing(WSTETH, ...args, call)),
    onCall(
      'requestWithdrawalsWithPermit(uint256[],address,(uint256,uint256,uint8,bytes32,bytes32))',
      ([amounts, owner], call) => queueing(STETH, amounts, owner, call),
    ),
    onCall(
      'requestWithdrawalsWstETHWithPermit(uint256[],address,(uint256,uint256,uint8,bytes32,bytes32))',
      ([amounts, owner], call) => queueing(WSTETH, amounts, owner, call),
    ),
    onCall('claimWithdrawal(uint256)', () => [act('withdraw', { outline: true })]),
    onCall('claimWithdrawals(uint256[],uint256[])', () => [act('withdraw', { outline: true })]),
    onCall('claimWithdrawalsTo(uint256[],uint256[],address)', ([, , to], call) => [
      act('withdraw', { outline: true, recipient: otherOrZero(to, call) }),
    ]),
  ],
}
