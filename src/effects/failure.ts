import { attempt, decode, topicOf } from '../core/abi'
import { lazy, wordList } from '../core/collections'
import { argumentsOf, selectorOf, toBigInt, wordsOf } from '../core/hex'
import { logsOf, type Outcome, REFUSALS } from '../evidence/execution'
import { TOPICS } from '../knowledge/topics'
import type { Part } from '../protocols/types'
import type { Failure, FailureCode } from './types'

const PANICS: Record<number, FailureCode> = { 1: 'assertion', 17: 'overflow', 18: 'divisionByZero', 50: 'outOfBounds' }

const customErrors = lazy(
  () =>
    new Map(
      wordList(`
ERC20InsufficientBalance(address,uint256,uint256) ERC20InsufficientAllowance(address,uint256,uint256)
ERC20InvalidReceiver(address) ERC721NonexistentToken(uint256) ERC721InsufficientApproval(address,uint256)
ERC721IncorrectOwner(address,uint256,address) ERC1155InsufficientBalance(address,uint256,uint256,uint256)
OwnableUnauthorizedAccount(address) AccessControlUnauthorizedAccount(address,bytes32) EnforcedPause()
SafeERC20FailedOperation(address) TransferFromFailed() TransferFailed() InsufficientBalance() InsufficientAllowance()
Unauthorized() AllowanceExpired(uint256) InsufficientAllowance(uint256) SignatureExpired(uint256) InvalidNonce()
InvalidSigner() InvalidSignature() TransactionDeadlinePassed() V2TooLittleReceived() V2TooMuchRequested()
V3TooLittleReceived() V3TooMuchRequested() V4TooLittleReceived(uint256,uint256) V4TooMuchRequested(uint256,uint256)
InsufficientETH() InsufficientToken() ExecutionFailed(uint256,bytes) ReturnAmountIsNotEnough()
ReturnAmountIsNotEnough(uint256,uint256) OrderAlreadyFilled(bytes32) OrderIsCancelled(bytes32) AlreadyClaimed()
InvalidProof() NotCollateralized() Paused()`).map((signature) => [
        topicOf(signature).slice(0, 10),
        signature.slice(0, signature.indexOf('(')),
      ]),
    ),
)

/** What the short codes of common contracts mean. */
const MEANINGS: [RegExp, FailureCode][] = [
  [/INSUFFICIENT_OUTPUT|Too ?little ?received|ReturnAmountIsNotEnough/i, 'priceMoved'],
  [/EXCESSIVE_INPUT|Too ?much ?requested/i, 'priceMoved'],
  [/EXPIRED$|too old|DeadlinePassed/i, 'expired'],
  [/^STF$|TRANSFER_?FROM_?FAILED/i, 'cannotTake'],
  [/allowance/i, 'lowAllowance'],
  [/exceeds balance|insufficient.?balance/i, 'lowBalance'],
]

const explained = (quote: string): Failure => ({
  code: MEANINGS.find(([pattern]) => pattern.test(quote))?.[1] ?? 'quoted',
  quote,
})

/** Why a call reverted. */
export function revertReason({ output, error }: Pick<Outcome, 'output' | 'error'>): Failure {
  const selector = selectorOf(output)
  if (selector === '0x08c379a0') return explained(attempt(() => decode('string', argumentsOf(output))[0]) ?? '')
  if (selector === '0x4e487b71') return { code: PANICS[Number(toBigInt(wordsOf(argumentsOf(output))[0]))] ?? 'panic' }
  const custom = selector && customErrors().get(selector)
  if (custom) return explained(custom)
  if (selector) return { code: 'unknownError', quote: selector }
  if (/out ?of ?gas|gas required/i.test(error ?? '')) return { code: 'outOfGas' }
  return { code: error === REFUSALS.funds ? 'lowFunds' : 'noReason' }
}

const COMPOUND_CODES: Record<number, string> = {
  4: 'not enough collateral',
  9: 'the market is not listed',
  12: 'a loan is outstanding',
}
const safeFailure = lazy(() => topicOf('ExecutionFailure(bytes32,uint256)'))

/** Some contracts report a failure and yet let the transaction succeed. */
export function silentFailure(outcome: Outcome, part: Part | undefined): Failure | undefined {
  const logs = logsOf(outcome)
  const failure = logs.find(({ topics }) => topics[0] === TOPICS.compoundFailure)
  const onlyFailure = !logs.some(({ topics }) => topics[0] === TOPICS.transfer)
  if (failure && (onlyFailure || failure.address === part?.target)) {
    const [code, , detail] = wordsOf(failure.data).map(Number)
    return { code: 'marketFailure', quote: (code === 3 && COMPOUND_CODES[detail ?? 0]) || `code ${code}` }
  }
  if (logs.some(({ address, topics }) => address === part?.safe?.address && topics[0] === safeFailure()))
    return { code: 'innerCallFails' }
  const isTokenCall = ['transfer', 'transferFrom', 'approve'].includes(part?.functionName ?? '')
  const returnedFalse = outcome.output.length === 66 && toBigInt(outcome.output) === 0n
  return isTokenCall && returnedFalse && logs.length === 0 ? { code: 'tokenRefuses' } : undefined
}
