import { attempt, decode, topicOf } from '../core/abi'
import { lazy, wordList } from '../core/collections'
import { argumentsOf, selectorOf, toBigInt, wordsOf } from '../core/hex'
import { visible } from '../core/text'
import { TOPICS } from '../knowledge/topics'
import type { Part } from '../protocols/types'
import { logsOf } from '../simulate/call-tree'
import type { Outcome } from '../simulate/types'

const PANICS: Record<number, string> = {
  1: 'a check inside the contract failed',
  17: 'a number became too large or went below zero',
  18: 'it divided by zero',
  50: 'it read past the end of a list',
}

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
const MEANINGS: [RegExp, string][] = [
  [/INSUFFICIENT_OUTPUT|Too ?little ?received|ReturnAmountIsNotEnough/i, 'the price has moved past your limit'],
  [/EXCESSIVE_INPUT|Too ?much ?requested/i, 'the price has moved past your limit'],
  [/EXPIRED$|too old|DeadlinePassed/i, 'its deadline has passed'],
  [/^STF$|TRANSFER_?FROM_?FAILED/i, 'your tokens could not be taken: the balance or the approval is too low'],
  [/allowance/i, 'the approval is too low'],
  [/exceeds balance|insufficient.?balance/i, 'the balance is too low'],
]

const explained = (message: string): string => {
  const meaning = MEANINGS.find(([pattern]) => pattern.test(message))?.[1]
  return meaning ? `${meaning} ("${visible(message, 80)}")` : `the contract says "${visible(message, 120)}"`
}

/** Why a call reverted, in words. The contract's own text is quoted, never trusted. */
export function revertReason({ output, error }: Pick<Outcome, 'output' | 'error'>): string {
  const selector = selectorOf(output)
  if (selector === '0x08c379a0') return explained(attempt(() => decode('string', argumentsOf(output))[0]) ?? '')
  if (selector === '0x4e487b71')
    return PANICS[Number(toBigInt(wordsOf(argumentsOf(output))[0]))] ?? 'the contract hit an internal error'
  const custom = selector && customErrors().get(selector)
  if (custom) return explained(custom)
  if (selector) return `the contract refused it with error ${selector}`
  if (/out ?of ?gas|gas required/i.test(error ?? '')) return 'it runs out of gas'
  return error === 'insufficient funds'
    ? 'the account does not hold enough'
    : 'the contract refused it and gave no reason'
}

const COMPOUND_CODES: Record<number, string> = {
  4: 'not enough collateral',
  9: 'the market is not listed',
  12: 'a loan is outstanding',
}
const safeFailure = lazy(() => topicOf('ExecutionFailure(bytes32,uint256)'))

/** Some contracts report a failure and yet let the transaction succeed. */
export function silentFailure(outcome: Outcome, part: Part | undefined): string | undefined {
  const logs = logsOf(outcome)
  const failure = logs.find(({ topics }) => topics[0] === TOPICS.compoundFailure)
  const onlyFailure = !logs.some(({ topics }) => topics[0] === TOPICS.transfer)
  if (failure && (onlyFailure || failure.address === part?.target)) {
    const [code, , detail] = wordsOf(failure.data).map(Number)
    return `the lending market reports a failure (${(code === 3 && COMPOUND_CODES[detail ?? 0]) || `code ${code}`})`
  }
  if (logs.some(({ address, topics }) => address === part?.safe?.address && topics[0] === safeFailure()))
    return "the Safe's inner call fails"
  const isTokenCall = ['transfer', 'transferFrom', 'approve'].includes(part?.functionName ?? '')
  const returnedFalse = outcome.output.length === 66 && toBigInt(outcome.output) === 0n
  return isTokenCall && returnedFalse && logs.length === 0 ? 'the token refuses, so nothing moves' : undefined
}
