import type { Address, Asset } from '../core/hex'
import { MAIN_CHAINS } from '../knowledge/chains'
import { act, deployed, onCall, otherOrZero } from './define'
import type { CallContext, Protocol } from './types'

/** A deposit names its order by an id alone. Relay's servers know the rest. */
const deposit = (depositor: Address, asset: Asset, amount: bigint, call: CallContext) => [
  act('bridge', {
    pay: [{ asset, amount }],
    delivery: { by: 'bridge', isBlind: true, refundTo: otherOrZero(depositor, call) },
  }),
]

const CHAINS = [
  ...MAIN_CHAINS,
  100,
  130,
  146,
  324,
  480,
  999,
  1135,
  1329,
  1868,
  2020,
  2741,
  33139,
  34443,
  42220,
  43114,
  57073,
  80094,
  81457,
  534352,
  747474,
  7777777,
]
/** These have builds for an older EVM, at other addresses. */
const OLDER_CHAINS = [25, 1088, 59144]

// From the deployments in relayprotocol/relay-depository and relay-periphery, and the solver from Relay's docs.
export const relay: Protocol[] = [
  {
    name: 'Relay Protocol',
    kind: 'bridge',
    sites: ['relay.link'],
    deployments: [
      ...deployed(CHAINS, ['spender'], { 'Relay depository': '0x4cD00E387622C35bDDB9b4c962C136462338BC31' }),
      ...deployed([...OLDER_CHAINS, 5000], ['spender'], {
        'Relay depository': '0x59916DA825D2D2eC1BF878D71c88826F6633ecca',
      }),
      // A personal account, which is paid directly and needs no approval.
      ...deployed('all', [], { 'Relay solver': '0xf70da97812CB96acDF810712Aa562db8dfA3dbEF' }, []),
    ],
    calls: [
      onCall('depositNative(address,bytes32)', ([depositor], call) => deposit(depositor, 'native', call.value, call)),
      onCall('depositErc20(address,address,uint256,bytes32)', ([depositor, token, amount], call) =>
        deposit(depositor, token, amount, call),
      ),
    ],
  },
  // These carry swaps within one chain too, so a payment to them need not be bridged.
  {
    name: 'Relay Protocol',
    kind: 'tool',
    sites: ['relay.link'],
    deployments: [
      ...deployed([...CHAINS, 143, 9745], ['spender'], {
        'Relay approval proxy V3': '0xCcC88a9d1B4ED6b0EABA998850414b24f1c315bE',
      }),
      ...deployed(OLDER_CHAINS, ['spender'], {
        'Relay approval proxy V3': '0x8754Bc615047de01228a7527B712806A71A8dc9a',
      }),
      ...deployed([...MAIN_CHAINS, 43114], ['spender'], {
        'Relay approval proxy V3.2': '0x5567954cD026CEbFE486062cb75848e0f1c12E58',
      }),
    ],
  },
]
