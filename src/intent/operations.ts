// The operations that a step's words allow. Plain verbs rule the others out for sure. Word scores only say which of the
// rest are likely, so they can leave a request unverified, and never stop it.

import { unique } from '../core/collections'
import type { Operation } from '../protocols/types'
import { isLive, isPlainVerb } from './clauses'
import { LOOSE, type Meaning, PLAIN, PLAIN_VERBS, TOPICS, VERBS } from './languages/meanings'
import { namesIn, strongest } from './mentions'
import { scoreTables } from './score-tables'
import type { Segment } from './segments'
import { is, isUnknown, type Token } from './token'
import { inOrder, scorer, stemsOf, withPairs } from './word-scores'

export interface Allowed {
  /** Best first. */
  likely: Operation[]
  possible: Operation[]
  /** A plain verb says so. */
  isSure: boolean
}

/** In tenths of log odds: an operation this near to the best is as good a reading. */
const LIKELY_MARGIN = 10
const EVERY_OPERATION = unique(Object.values(PLAIN_VERBS).flat())
const LENDERS = ['Compound', 'Aave', 'Spark', 'Morpho']

function kindOf({ means, value, name, party, protocol, chainId, word }: Token): string {
  if (protocol) return LENDERS.includes(protocol) ? '<market>' : '<protocol>'
  const named = Object.entries({ value, chainId, name, party }).find(([, found]) => found)?.[0]
  const sense = means.find((meaning) => meaning !== 'plain')
  return named || sense ? `<${named ?? sense}>` : stemsOf(word).join('')
}

const coreOf = ({ mentions }: Segment) =>
  (strongest(mentions.filter(({ quantity }) => quantity))[0] ?? strongest(mentions)[0])?.clause

/** The words of a step, what they mean, and the order of those meanings, above all in the clause that has the amount. */
export function operationCues(segment: Segment): string[] {
  const { tokens, mentions } = segment
  const free = tokens.filter(({ isTaken }) => !isTaken)
  const senses = (some: Token[]) =>
    some
      .filter((token) => !is(token, 'own', 'of'))
      .map(kindOf)
      .filter((kind) => kind.startsWith('<'))
  const [order, told] = [senses(free.filter(isLive)), senses(free.filter(({ isAside }) => isAside))]
  const core = coreOf(segment)?.tokens.filter(({ isTaken }) => !isTaken) ?? []
  const gist = free
    .filter((token) => token.protocol || is(token, ...VERBS, ...TOPICS, 'back', 'out', 'into', 'from', 'not'))
    .map((token) => `${is(token, 'past') ? 'was' : 'is'}${kindOf(token)}`)
  const labels = namesIn(strongest(mentions)).map(({ label }) => label)
  return [
    ...withPairs(free.flatMap(({ raw, kind, name }) => (kind === 'word' && !name ? stemsOf(raw) : ['#']))),
    ...withPairs(order),
    ...inOrder(order),
    ...inOrder(gist),
    ...told.map((kind) => `told:${kind}`),
    ...[...withPairs(core.map(kindOf)), ...inOrder(senses(core))].map((cue) => `core:${cue}`),
    `assets:${Math.min(labels.length, 2)}`,
    `coins:${labels.map((label) => (/^W?ETH$/.test(label) ? label : '')).slice(0, 2)}`,
  ]
}

const scored = scorer(() => scoreTables().operations)

/** What the names alone suggest: "50 USDC Alice", "USDC to ETH". */
function byShape(live: Token[]): Operation[] {
  const assets = unique(live.flatMap(({ name }) => name?.label ?? []))
  const says = (...meanings: Meaning[]) => live.some((token) => is(token, ...meanings))
  if (says('rights')) return [says('shrink', 'take', 'not') ? 'revoke' : 'approve']
  if (live.some((token) => token.protocol || token.chainId || is(token, ...TOPICS, 'allow', 'take', 'shrink')))
    return []
  if (live.some((token) => token.party || is(token, 'someone'))) return assets.length < 2 ? ['send'] : []
  return assets.length > (says('pay', 'put', 'move') ? 1 : 0) ? ['swap'] : []
}

export function allowedIn(segment: Segment): Allowed {
  const live = segment.tokens.filter(isLive)
  if (live.some((token) => is(token, 'control')) && !live.some(({ name }) => name))
    return { likely: ['control'], possible: ['control'], isSure: true }
  // In "approve Uniswap to transfer my USDC", what follows is what the spender may do.
  const isGrant = is(live.find(isPlainVerb), 'approve') && live.some((token) => token.party || token.protocol)
  if (isGrant && !live.some((token) => is(token, 'revoke', 'shrink', 'take', 'swap', 'sell', 'buy', 'deposit')))
    return { likely: ['approve'], possible: ['approve'], isSure: true }
  const ranked = scored(operationCues(segment))
  const [{ score: top = 0, meaning: best } = {}] = ranked
  const above = (least: number) =>
    EVERY_OPERATION.filter((some) => ranked.some(({ meaning, score }) => meaning === some && score >= least))
  const scoreOf = (operations: Operation[]) =>
    ranked.find(({ meaning }) => operations.includes(meaning as Operation))?.score ?? top
  const ranks = (operations: Operation[]) => unique(operations).sort((a, b) => scoreOf([b]) - scoreOf([a]))
  const said: Operation[][] = PLAIN.filter((verb) => live.some((token) => isPlainVerb(token) && is(token, verb))).map(
    (verb) => PLAIN_VERBS[verb],
  )
  if (said.length === 0) {
    const isTalk =
      best === 'none' && !segment.mentions.some(({ quantity, standing }) => quantity && standing === 'order')
    const [shaped, scores] = [byShape(live), ranks(above(scoreOf(EVERY_OPERATION) - LIKELY_MARGIN))]
    const likely = shaped.length > 0 && !shaped.includes('swap') ? shaped : isTalk ? [] : unique([...shaped, ...scores])
    return { likely, possible: EVERY_OPERATION, isSure: false }
  }
  // To deposit at an exchange, or to repay a person, is to send.
  const also: Operation[] =
    live.some((token) => is(token, 'custodian', 'someone') || token.party) &&
    said.flat().some((some) => ['deposit', 'repay'].includes(some))
      ? ['send']
      : []
  // "Reduce my supply" and "send it to Aave" are not what their plain verb says. Only other words can show that,
  // and no score turns a plain verb into a payment.
  const plain = scoreOf(said.flat())
  const hasOthers = live.some((token) => token.protocol || token.chainId || is(token, ...TOPICS, ...LOOSE))
  // "Swap it to ETH on Base" says where it happens, not where it goes.
  const chains = live.filter(({ chainId }) => chainId)
  const staysOnChain =
    said.flat().includes('swap') &&
    chains.length > 0 &&
    chains.every((token) => is(live[live.indexOf(token) - 1], 'on'))
  const better = hasOthers
    ? ranks(above(Math.max(plain + 1, top - LIKELY_MARGIN))).filter(
        (some) => some !== 'send' && !(some === 'bridge' && staysOnChain),
      )
    : []
  const own =
    better.length > 0 && plain < top - 2 * LIKELY_MARGIN
      ? []
      : said.filter((some) => scoreOf(some) >= plain - LIKELY_MARGIN)
  // A verb that is misspelled, or stands in the talk around an order, is not sure.
  const sentence = coreOf(segment)?.sentence
  const isBeside = segment.clauses.some(
    (clause) =>
      clause.tokens.some((token) => isPlainVerb(token) && !token.isMisspelled) &&
      (clause.sentence === (sentence ?? clause.sentence) || !clause.tokens.some(isUnknown)),
  )
  const near = hasOthers || segment.tokens.some(({ isAside }) => isAside) ? above(plain - LIKELY_MARGIN) : []
  return {
    likely: unique([...better, ...own.flat(), ...also]),
    possible: isBeside ? unique([...said.flat(), ...near, ...also]) : EVERY_OPERATION,
    isSure: true,
  }
}
