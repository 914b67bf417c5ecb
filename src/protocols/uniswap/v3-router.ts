import { type Address, DEAD, type Hex, MAX_UINT256, selectorOf, ZERO } from '../../core/hex'
import { granting, onCall } from '../define'
import type { CallContext, CallReader } from '../types'
import { Ledger } from './ledger'
import { type Ends, v2Ends, v3Ends } from './paths'

/** A step reads its arguments into the ledger that the whole multicall shares. */
type StepContext = CallContext & { ledger: Ledger }

function step<const Signature extends string>(
  signature: Signature,
  apply: (args: Parameters<Parameters<typeof onCall<Signature>>[1]>[0], ledger: Ledger) => void,
): CallReader {
  return onCall(signature, (args, call) => {
    const shared = (call as Partial<StepContext>).ledger
    const ledger = shared ?? new Ledger(call)
    apply(args, ledger)
    return shared ? [] : ledger.actions()
  })
}

function swap(ledger: Ledger, exact: 'in' | 'out', ends: Ends, to: Address, amount: bigint, limit: bigint): void {
  const [amountIn, amountOut] = exact === 'in' ? [amount || undefined, limit] : [limit, amount]
  // The router pays in the coin that came with the call where it can, and takes tokens from the signer otherwise.
  const inCoin = ends.tokenIn === ledger.wrapped && ledger.holds('native') > 0n && amountIn !== undefined
  const covered = inCoin && (exact === 'out' || ledger.holds('native') >= amountIn)
  const tokenIn = covered ? 'native' : ends.tokenIn
  ledger.swap({ tokenIn, tokenOut: ends.tokenOut, exact, amountIn, amountOut, fromSigner: !covered, to })
}

/** Only SwapRouter02's swaps take addresses 1 and 2 for the caller and the router. Elsewhere what goes there is lost. */
const literal = (to: Address): Address => (BigInt(to) <= 2n ? DEAD : to)

/** The first SwapRouter has a deadline in each swap, and takes the zero address to mean itself. */
function timed(ledger: Ledger, to: Address, deadline: bigint): Address {
  ledger.expireAt(deadline)
  return to === ZERO ? ledger.call.to : literal(to)
}

const swapSteps = (
  [
    ['Input', 'in'],
    ['Output', 'out'],
  ] as const
).flatMap(([side, exact]) => [
  step(
    `exact${side}Single((address,address,uint24,address,uint256,uint256,uint256,uint160))`,
    ([[tokenIn, tokenOut, , to, deadline, amount, limit]], ledger) =>
      swap(ledger, exact, { tokenIn, tokenOut }, timed(ledger, to, deadline), amount, limit),
  ),
  step(`exact${side}((bytes,address,uint256,uint256,uint256))`, ([[path, to, deadline, amount, limit]], ledger) =>
    swap(ledger, exact, v3Ends(path, exact), timed(ledger, to, deadline), amount, limit),
  ),
  step(
    `exact${side}Single((address,address,uint24,address,uint256,uint256,uint160))`,
    ([[tokenIn, tokenOut, , to, amount, limit]], ledger) =>
      swap(ledger, exact, { tokenIn, tokenOut }, to, amount, limit),
  ),
  step(`exact${side}((bytes,address,uint256,uint256))`, ([[path, to, amount, limit]], ledger) =>
    swap(ledger, exact, v3Ends(path, exact), to, amount, limit),
  ),
])

/** The router checks the minimum before it takes the fee. */
function payOut(
  ledger: Ledger,
  token: Address | 'unwrap',
  least: bigint,
  to = ledger.call.from,
  bps = 0n,
  feeTo = ZERO,
) {
  const asset = token === 'unwrap' ? ledger.wrapped : token
  ledger.portion(asset, bps, feeTo)
  ledger.release(asset, least - (least * bps) / 10_000n, literal(to), token === 'unwrap' ? 'native' : token)
}

function selfPermit(ledger: Ledger, token: Address, amount: bigint): void {
  ledger.permits.push(granting({ kind: 'allowance', token, owner: ledger.call.from, spender: ledger.call.to, amount }))
}

function multicall(ledger: Ledger, calls: readonly Hex[]): void {
  for (const data of calls) {
    const reader = v3RouterCalls.find(({ selector }) => selector() === selectorOf(data))
    if (!reader) throw new Error('a step of the multicall is not known')
    reader.read(data, { ...ledger.call, ledger } as StepContext)
  }
}

/** SwapRouter and SwapRouter02. */
export const v3RouterCalls: CallReader[] = [
  ...swapSteps,
  step('swapExactTokensForTokens(uint256,uint256,address[],address)', ([amount, limit, path, to], ledger) =>
    swap(ledger, 'in', v2Ends(path), to, amount, limit),
  ),
  step('swapTokensForExactTokens(uint256,uint256,address[],address)', ([amount, limit, path, to], ledger) =>
    swap(ledger, 'out', v2Ends(path), to, amount, limit),
  ),
  step('unwrapWETH9(uint256)', (args, ledger) => payOut(ledger, 'unwrap', ...args)),
  step('unwrapWETH9(uint256,address)', (args, ledger) => payOut(ledger, 'unwrap', ...args)),
  step('unwrapWETH9WithFee(uint256,address,uint256,address)', (args, ledger) => payOut(ledger, 'unwrap', ...args)),
  step('unwrapWETH9WithFee(uint256,uint256,address)', ([least, ...fee], ledger) =>
    payOut(ledger, 'unwrap', least, undefined, ...fee),
  ),
  step('sweepToken(address,uint256)', (args, ledger) => payOut(ledger, ...args)),
  step('sweepToken(address,uint256,address)', (args, ledger) => payOut(ledger, ...args)),
  step('sweepTokenWithFee(address,uint256,address,uint256,address)', (args, ledger) => payOut(ledger, ...args)),
  step('sweepTokenWithFee(address,uint256,uint256,address)', ([token, least, ...fee], ledger) =>
    payOut(ledger, token, least, undefined, ...fee),
  ),
  // A price check can only make the call revert.
  step('checkOracleSlippage(bytes,uint24,uint32)', () => {}),
  step('checkOracleSlippage(bytes[],uint128[],uint24,uint32)', () => {}),
  step('refundETH()', (_, ledger) => ledger.release('native', 0n, ledger.call.from)),
  step('wrapETH(uint256)', ([amount], ledger) => ledger.transfer('native', amount, ledger.call.to, ledger.wrapped)),
  step('pull(address,uint256)', ([token, amount], ledger) => ledger.draw(token, amount, ledger.call.to)),
  ...(['', 'IfNecessary'] as const).flatMap((when) => [
    step(`selfPermit${when}(address,uint256,uint256,uint8,bytes32,bytes32)`, ([token, amount], ledger) =>
      selfPermit(ledger, token, amount),
    ),
    step(`selfPermitAllowed${when}(address,uint256,uint256,uint8,bytes32,bytes32)`, ([token], ledger) =>
      selfPermit(ledger, token, MAX_UINT256),
    ),
  ]),
  step('multicall(bytes[])', ([calls], ledger) => multicall(ledger, calls)),
  step('multicall(bytes32,bytes[])', ([, calls], ledger) => multicall(ledger, calls)),
  step('multicall(uint256,bytes[])', ([deadline, calls], ledger) => {
    ledger.expireAt(deadline)
    multicall(ledger, calls)
  }),
]
