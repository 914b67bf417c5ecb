import { present, unique } from '../core/collections'
import { LIMITS } from '../core/limits'
import { chooseVerbs } from './choose-operation'
import { type Clause, clausesOf, inMood, tokensOf } from './clauses'
import { findVerbs } from './find-verbs'
import { takeLimitPrice } from './limit-price'
import { withoutDemands } from './manipulation'
import { readLimits } from './read-limits'
import { readSteps } from './read-steps'
import { recognize } from './recognize'
import { refusedTerms } from './refusals'
import { takeStrayFee } from './stray-fee'
import { tokenize } from './tokenize'
import type { Intent, IntentStep, Lexicon, Limits, Token } from './types'

function chainsIn(tokens: Token[], isBridge: boolean): Pick<Intent, 'chainId' | 'destination'> {
  const after = (pattern: RegExp) =>
    tokens.find(
      ({ tag }, at) => tag === 'chain' && tokens.slice(Math.max(at - 2, 0), at).some(({ word }) => pattern.test(word)),
    )?.chainId
  return isBridge
    ? { chainId: after(/^from$/), destination: after(/^(to|into|onto|destination)$/) }
    : { chainId: after(/^(on|chain|network)$/) }
}

/** "add 0x… as an owner", "transfer ownership", "upgrade my Safe". */
function controlStep(order: Clause[]): IntentStep[] | undefined {
  const tokens = tokensOf(order)
  const namesControl = tokens.some(({ word }) =>
    /^(owners?|ownership|signers?|admin|threshold|upgrade|module)$/.test(word),
  )
  if (!namesControl || tokens.some(({ tag }) => tag === 'asset')) return undefined
  return [{ operation: 'control', pay: [], get: [], parties: present(tokens.map(({ party }) => party)) }]
}

/** The clauses of a text, with the limits taken out of them. */
export function readClauses(text: string, lexicon: Lexicon, problems: string[]): { clauses: Clause[]; limits: Limits } {
  const clauses = clausesOf(recognize(tokenize(text, lexicon, problems), lexicon))
  const order = inMood(clauses, 'order')
  const limits = readLimits(order, problems)
  const price = takeLimitPrice(order)
  if (price) limits.price = price
  const stray = limits.fee ? undefined : takeStrayFee(clauses)?.value
  return { clauses, limits: stray ? { ...limits, fee: { value: stray, unit: 'coin' } } : limits }
}

/** Reads what the user meant. It finds amounts, assets, verbs and limits, then gives each its role. It never throws. */
export function readIntent(text: string, lexicon: Lexicon): Intent {
  const isTooLong = text.length > LIMITS.intentCharacters
  const problems = isTooLong ? [`It is past the limit of ${LIMITS.intentCharacters} characters.`] : []
  const wording = isTooLong ? '' : withoutDemands(text)
  const { clauses, limits } = readClauses(wording, lexicon, problems)
  const verbs = chooseVerbs(wording, clauses)
  const order = inMood(clauses, 'order')
  const asides = clauses.filter(({ mood }) => mood !== 'order')
  const steps = controlStep(order) ?? readSteps(verbs, order, asides, problems)
  const refusedSteps = inMood(clauses, 'refused').flatMap((clause) => readSteps(findVerbs([clause]), [clause], [], []))
  const tokens = tokensOf(order)
  const parties = present(tokens.map(({ tag, party }) => tag === 'party' && party))
  for (const { label } of parties.filter(({ address }) => !address)) problems.push(`No address is known for ${label}.`)
  return {
    text: text.slice(0, LIMITS.intentCharacters + 1),
    steps,
    limits,
    protocols: unique(present(tokens.map(({ tag, protocol }) => tag === 'protocol' && protocol))),
    ...chainsIn(
      tokens,
      steps.some(({ operation }) => operation === 'bridge'),
    ),
    refused: {
      steps: refusedSteps,
      ...refusedTerms(clauses),
    },
    parties,
    problems: unique(problems),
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
