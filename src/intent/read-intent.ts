import { present, unique } from '../core/collections'
import { LIMITS } from '../core/limits'
import type { Operation } from '../protocols/types'
import { type Clause, clausesOf, holds, isLive, isPlainVerb } from './clauses'
import { type Meaning, TOPICS } from './languages/meanings'
import { withoutDemands } from './manipulation'
import { withNames } from './names'
import { allowedIn } from './operations'
import { isMarked } from './parties'
import { readLimits } from './read-limits'
import { type Reading, readingsOf } from './readings'
import { type Segment, segmentOf, segmentsOf } from './segments'
import { is, type Token } from './token'
import { tokenize } from './tokenize'
import type { Intent, IntentStep, Lexicon } from './types'

/**
 * Of the readings that the words allow, a likely one that the request fits. Failing that, the likely one that it comes
 * nearest to; and that is only a guess if the request fits another reading, or if it rests on nothing sure.
 */
function choose(segment: Segment, { misfits = () => 0 }: Lexicon): (Reading & { isGuess: boolean }) | undefined {
  const { likely, possible, isSure } = allowedIn(segment.like ?? segment)
  const names = (token: Token) => token.name || token.value || token.party || is(token, ...TOPICS)
  if (!isSure && !segment.tokens.some(names)) return undefined
  const held = (operations: typeof likely) =>
    operations
      .flatMap((operation) => readingsOf(segment, operation))
      .map((reading) => ({ ...reading, faults: misfits(reading.step) }))
  const readings = held(likely)
  const [best] = readings
    .filter(({ isUnlikely }) => !isUnlikely)
    .sort((a, b) => a.faults - b.faults || a.problems.length - b.problems.length)
  if (!best || best.faults === 0) return best && { ...best, isGuess: false }
  const others = [...readings, ...held(possible.filter((operation) => !likely.includes(operation)))]
  return { ...best, isGuess: Boolean(best.isShaky) || others.some(({ faults }) => faults === 0) }
}

const TAKES_ANTECEDENT: Operation[] = ['send', 'deposit', 'stake', 'approve', 'bridge', 'repay', 'swap']

/** "Swap ETH for DAI, then deposit it": a step that names nothing acts on what the step beside it does. */
function withAntecedents(steps: IntentStep[]): IntentStep[] {
  return steps.map((step, at) => {
    const [last, next] = [steps[at - 1], steps[at + 1]]
    const source = step.operation === 'approve' && next ? next.pay[0] : (last?.get[0] ?? last?.pay[0])
    const isOpen = step.pay.length === 0 && TAKES_ANTECEDENT.includes(step.operation)
    if (!isOpen || !source?.name || source.name.label === step.get[0]?.name?.label) return step
    const { name, quantity } = source
    if (!last || source !== (last.get[0] ?? last.pay[0])) return { ...step, pay: [{ name }] }
    // What was approved need not all be used, but no more can be.
    if (last.operation === 'approve')
      return {
        ...step,
        pay: [{ name, limit: quantity?.kind === 'exact' ? { ...quantity, kind: 'atMost' } : undefined }],
      }
    return { ...step, pay: [{ name, quantity }], paysProceeds: !quantity || undefined }
  })
}

/** "Swap A for B and send it to me" is one step, whose result comes to the user. */
function withoutSendsHome(steps: IntentStep[]): IntentStep[] {
  const isHome = (at: number) => {
    const step = steps[at]
    return at > 0 && step?.operation === 'send' && step.isToSelf && step.pay.every(({ quantity }) => !quantity)
  }
  return steps.flatMap((step, at) => (isHome(at) ? [] : isHome(at + 1) ? { ...step, isToSelf: true } : step))
}

function chainsIn(tokens: Token[], isBridge: boolean, here: number): Pick<Intent, 'chainId' | 'destination'> {
  const chains = tokens.filter(({ chainId }) => chainId)
  const marked = (...markers: Meaning[]) => chains.find((token) => isMarked(tokens, token, ...markers))?.chainId
  if (!isBridge) return { chainId: marked('on', 'from') }
  const other = chains.find(({ chainId }) => chainId !== here && chainId !== marked('from'))
  return { chainId: marked('from'), destination: marked('to', 'into', 'for') ?? other?.chainId }
}

function refusalsIn(clauses: Clause[], lexicon: Lexicon): Intent['refused'] {
  const denies = (meaning: 'unlimited' | 'partial') =>
    clauses.filter((clause) => holds(clause, meaning) && holds(clause, 'not'))
  for (const token of denies('unlimited').flatMap(({ tokens }) => tokens)) token.isTaken ||= is(token, 'unlimited')
  const refused = clauses.filter(({ isRefused }) => isRefused).map((clause) => segmentOf([clause]))
  const steps = refused
    .filter((segment) => allowedIn(segment).isSure)
    .map((segment) => choose(segment, { ...lexicon, misfits: undefined })?.step)
  return {
    steps: present(steps),
    unlimited: denies('unlimited').length > 0 || clauses.some((clause) => holds(clause, 'exactApproval')),
    partialFills: denies('partial').length > 0 || clauses.some((clause) => holds(clause, 'wholeFill')),
  }
}

/** The sure facts of a text: its limits, what it rules out, and the words of each step. */
export function readFacts(text: string, lexicon: Lexicon, problems: string[]) {
  const clauses = clausesOf(withNames(tokenize(text, lexicon, problems), lexicon))
  const limits = readLimits(clauses, lexicon, problems)
  const refused = refusalsIn(clauses, lexicon)
  return {
    limits,
    refused,
    segments: segmentsOf(
      clauses.filter(({ isRefused }) => !isRefused),
      problems,
    ),
  }
}

/** Reads what the user meant, with the request in view only to choose among what the words allow. It never throws. */
export function readIntent(text: string, lexicon: Lexicon): Intent {
  const isTooLong = text.length > LIMITS.intentCharacters
  const problems = isTooLong ? [`It is past the limit of ${LIMITS.intentCharacters} characters.`] : []
  const { limits, refused, segments } = readFacts(isTooLong ? '' : withoutDemands(text), lexicon, problems)
  const protocolsIn = (tokens: Token[]) => unique(present(tokens.filter(isLive).map(({ protocol }) => protocol)))
  const chosen = present(
    segments.map((segment) => {
      const reading = choose(segment, lexicon)
      return reading && { ...reading, segment }
    }),
  )
  const steps = withAntecedents(
    withoutSendsHome(
      chosen.flatMap(({ step, segment: { tokens } }) => {
        const own = segments.length > 1 ? { ...step, protocols: protocolsIn(tokens) } : step
        const isEach = step.parties.length > 1 && tokens.some((token) => is(token, 'each'))
        return isEach ? step.parties.map((party) => ({ ...own, parties: [party] })) : [own]
      }),
    ),
  )
  const tokens = segments.flatMap((segment) => segment.tokens)
  const money = tokens.find((token) => isLive(token) && is(token, 'currency'))
  if (money) problems.push(`"${money.raw}" has no price here. Give the amount in dollars or in the token.`)
  return {
    text: text.slice(0, LIMITS.intentCharacters + 1),
    steps,
    isGuess: chosen.some(({ isGuess }) => isGuess),
    isVague: !tokens.some((token) => isLive(token) && (isPlainVerb(token) || token.name || token.value || token.party)),
    limits,
    protocols: protocolsIn(tokens),
    ...chainsIn(
      tokens.filter(isLive),
      steps.some(({ operation }) => operation === 'bridge'),
      lexicon.chain.id,
    ),
    refused,
    parties: unique(steps.flatMap(({ parties }) => parties)),
    background: unique(chosen.flatMap(({ background }) => background)),
    problems: unique([...problems, ...chosen.flatMap((reading) => reading.problems)]),
  }
}

/** The ENS names in a text, which gathering must resolve. */
export const ensNamesIn = (text: string): string[] =>
  unique(
    text
      .slice(0, LIMITS.intentCharacters)
      .toLowerCase()
      .match(/[a-z0-9][a-z0-9-]{0,62}(\.[a-z0-9-]{1,63}){0,4}\.eth\b/g) ?? [],
  ).slice(0, 8)
