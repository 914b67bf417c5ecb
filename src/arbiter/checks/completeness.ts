import { present } from '../../core/collections'
import { ZERO } from '../../core/hex'
import { knownContract } from '../../protocols/registry'
import { allParts } from '../../protocols/terms'
import type { TypedDataBody } from '../../request/types'
import { type Context, defineCheck, fail, notice, pass, type Result, worstOf } from '../check'
import { amountResults } from './amounts'
import { deadlineResult, feeResults, slippageResult } from './limits'

const MOVES_VALUE =
  /amount|value|price|token|asset|spender|operator|taker|maker|recipient|receiver|allow|delegate|call|data|order/i

const textsOf = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : value && typeof value === 'object' ? Object.values(value).flatMap(textsOf) : []

/** Typed data that no module reads. Text alone is harmless; addresses and amounts may not be. */
function unknownMessage({ request, evidence }: Context, body: TypedDataBody): Result | undefined {
  const fields = Object.entries(body.types).flatMap(([name, declared]) => (name === 'EIP712Domain' ? [] : declared))
  const isOther = (address: string) => address !== request.from && address !== ZERO
  const spelledOut = textsOf(body.message)
    .filter((text) => /^0x[\da-f]{40}$/i.test(text))
    .map((text) => text.toLowerCase())
  const namesOthers = [...body.addresses, ...spelledOut].some(isOther)
  // Exchanges with their own ledger take payments as plain strings, with no contract.
  const isPayment = namesOthers && fields.some(({ name }) => /amount/i.test(name))
  const isForContract = (body.domain.verifyingContract ?? ZERO) !== ZERO
  const mayMoveValue =
    isPayment || (isForContract && fields.some(({ name, type }) => type !== 'string' && MOVES_VALUE.test(name)))
  if (mayMoveValue && !evidence.research?.description && (namesOthers || fields.some(({ type }) => type === 'bytes')))
    return fail(
      'Plainsign does not know this kind of message, and it may move assets. Read its fields before you sign.',
    )
  return namesOthers || mayMoveValue
    ? notice('Plainsign cannot tell what this message allows. Read its fields before you sign.')
    : undefined
}

function requestGaps(context: Context): (Result | undefined | false)[] {
  const { request, terms, effects, evidence, chain } = context
  const { body } = request
  const cause = evidence.gap ? `: ${evidence.gap}` : ''
  const parts = allParts(terms.parts)
  const isRun = body.kind === 'transaction' || parts.some(({ inner }) => inner?.calls.length)
  const isUnknownSpender = effects.grants.some(
    ({ spender, amount }) => amount > 0n && !knownContract(chain.id, spender) && !evidence.facts.code[spender],
  )
  const callsItself = parts.some(({ inner }) =>
    inner?.calls.some(({ to, data }) => to === inner.from && data !== '0x' && evidence.facts.code[to] === 'none'),
  )
  return [
    body.kind === 'typedData' &&
      callsItself &&
      fail('The account has no code yet, so what this makes it do cannot be seen.'),
    body.kind === 'unreadable' && fail(body.cause),
    isRun && effects.status === 'unknown' && fail`It could not be simulated${cause}.`,
    !evidence.subject.executed &&
      Boolean(evidence.gap) &&
      (isRun || isUnknownSpender) &&
      fail`The chain could not be read in full${cause}.`,
    !evidence.subject.executed &&
      parts.some(({ garbled }) => garbled) &&
      fail('One step of this call is not known, so its limits and recipients could not be read.'),
    !evidence.subject.executed &&
      Boolean(evidence.gap) &&
      effects.grants.some(({ amount }) => amount > 0n) &&
      notice`What you hold could not be read${cause}.`,
    body.kind === 'permissions' &&
      !parts[0]?.read &&
      fail('It asks for a kind of permission that Plainsign does not know.'),
    body.kind === 'typedData' && !parts[0]?.read && unknownMessage(context, body),
  ]
}

/** A stated limit that is not checked must not look as if it were met. */
function intentGaps(context: Context): Result[] {
  const { intent, evidence, terms } = context
  if (!intent) return []
  if (intent.steps.length === 0 && intent.problems.length === 0)
    return [fail('What you typed names no action that Plainsign understands. Try "swap 100 USDC for ETH".')]
  const isHidden = allParts(terms.parts).some(({ hidden }) => hidden) && context.pairings?.length === 0
  const results = [...amountResults(context), ...feeResults(context), deadlineResult(context), slippageResult(context)]
  // An execution that was only recorded comes with no chain state; that is no fault of the request.
  const unchecked = evidence.subject.executed ? [] : present(results).filter((result) => 'unchecked' in result)
  return [
    ...intent.problems.map((problem) => fail`What you typed was not fully understood. ${problem}`),
    ...(isHidden ? [fail('The contents are hidden, so they cannot be held against what you typed.')] : []),
    ...unchecked.map(({ reason }) => fail(reason.capitalized())),
  ]
}

export const evidenceComplete = defineCheck(
  {
    id: 'evidence_complete',
    family: 'technical',
    evidence: ['simulation', 'terms', 'intent'],
    failsWhen:
      'the request could not be simulated or decoded, or the intent was not understood or could not be checked',
  },
  (context) => worstOf([...requestGaps(context), ...intentGaps(context)], pass('Everything needed was read.')),
)
