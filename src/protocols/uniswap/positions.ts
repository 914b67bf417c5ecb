import { type Address, type Hex, selectorOf, ZERO } from '../../core/hex'
import { act, onCall, other } from '../define'
import type { Action, CallContext, CallReader, Operation } from '../types'

/** The zero address and the manager itself both mean "hold it here for a later step". */
function outline(operation: Operation, call: CallContext, to: Address = ZERO): Action[] {
  return [act(operation, { outline: true, recipient: to === ZERO || to === call.to ? undefined : other(to, call) })]
}

const steps: CallReader[] = [
  onCall(
    'mint((address,address,uint24,int24,int24,uint256,uint256,uint256,uint256,address,uint256))',
    ([position], call) => [act('addLiquidity', { outline: true, recipient: other(position[9], call) })],
  ),
  onCall('increaseLiquidity((uint256,uint256,uint256,uint256,uint256,uint256))', ([[tokenId]], { to }) => [
    act('addLiquidity', { outline: true, position: { token: to, tokenId } }),
  ]),
  onCall('decreaseLiquidity((uint256,uint128,uint256,uint256,uint256))', (_, call) => outline('removeLiquidity', call)),
  onCall('collect((uint256,address,uint128,uint128))', ([[, to]], call) => outline('claim', call, to)),
  onCall('unwrapWETH9(uint256,address)', ([, to], call) => outline('claim', call, to)),
  onCall('sweepToken(address,uint256,address)', ([, , to], call) => outline('claim', call, to)),
]

/** Steps that pay nobody but the signer. */
const asides: CallReader[] = [
  'refundETH()',
  'burn(uint256)',
  'createAndInitializePoolIfNecessary(address,address,uint24,uint160)',
  ...['', 'IfNecessary', 'Allowed', 'AllowedIfNecessary'].map(
    (kind) => `selfPermit${kind}(address,uint256,uint256,uint8,bytes32,bytes32)`,
  ),
].map((signature) => onCall(signature as 'refundETH()', () => []))

function actionsOf(calls: readonly Hex[], call: CallContext): Action[] {
  return calls.flatMap((data) => {
    const reader = [...steps, ...asides, everyStep].find(({ selector }) => selector() === selectorOf(data))
    if (!reader) throw new Error('a step of the multicall is not known')
    return reader.read(data, call) as Action[]
  })
}

const everyStep: CallReader = onCall('multicall(bytes[])', ([calls], call) => actionsOf(calls, call))

/** The V3 position manager. What matters is who gets the position, or what comes out of it. */
export const positionCalls: CallReader[] = [
  ...steps,
  onCall('multicall(bytes[])', ([calls], call) => {
    const actions = actionsOf(calls, call)
    const main = actions.find(({ operation }) => operation !== 'claim') ?? actions[0]
    return (
      main && [
        {
          ...main,
          recipient: actions.find(({ recipient }) => recipient)?.recipient,
          position: actions.find(({ position }) => position)?.position,
        },
      ]
    )
  }),
]
