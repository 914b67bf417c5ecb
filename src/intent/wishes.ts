import { verbIn } from './clauses'
import { sameValue, spelled } from './decimal'
import type { Mention } from './mentions'
import { isOrdinary } from './recognize'
import type { Wish } from './types'
import { baseForms, GETS, isIn, LOOSE_VERBS, PAYS, VERBS } from './words'

const isBound = ({ quantity }: Mention): boolean => quantity?.kind === 'atMost' || quantity?.kind === 'atLeast'
const isVerb = (word: string): boolean =>
  baseForms(word).some((form) => VERBS.has(form) || LOOSE_VERBS.has(form)) || isIn(GETS, word) || isIn(PAYS, word)

/** A number with no asset beside it is an amount only where the wording makes it one; else it is an age or a date. */
function isMeant(mention: Mention): boolean {
  const { before, after, quantity, clause } = mention
  const words = before.filter((word) => !/^(:|exactly|about|around|just|only|it|them|me|of|the|my|is|~)$/.test(word))
  if (
    words.slice(-3).some((word) => /^(amount|amt|value|qty|quantity|size|sum|principal|output|input|out)$/.test(word))
  )
    return true
  // "my health factor above 2", "since 2021".
  if (words.some((word) => /^(health|factor|ltv|ratio|since|block|nonce)$/.test(word))) return false
  if (quantity?.kind === 'share' && /^(of|from|lp)$/.test(after[0] ?? '') && directness(mention) > 0) return true
  if (quantity?.kind === 'all' || quantity?.kind === 'unlimited')
    return clause.tokens.length <= 3 || clause.tokens.some(({ word }) => isVerb(word))
  const countsOtherThing =
    after[0] !== undefined &&
    !/^(of|to|for|into|from|in|on|with|at|tokens?|earn|earning|lp|liquidity|units?|all|tops|minimum|maximum|floor|cap|≤|≥|worth|please|pls|max|min|out|output|input|at\w+|orso|back|today|asap|now|exactly|should|will|would|is)$/.test(
      after[0],
    ) &&
    !isVerb(after[0])
  const isArticle = clause.tokens[mention.at]?.raw === '1' && isVerb(after[0] ?? '')
  if (countsOtherThing || isArticle) return false
  // "filed under reference 311".
  if (!isOrdinary(before.at(-1) ?? '') && isBound(mention) && /^(under|over|within|above)$/.test(before.at(-2) ?? ''))
    return false
  return (
    mention.precise ||
    clause.tokens[mention.at - 1]?.tag === 'party' ||
    before.includes('amount') ||
    isBound(mention) ||
    (/^(of|to|into|for)$/.test(after[0] ?? '') &&
      (after.some((word) => /^(it|them|that|those)$/.test(word)) ||
        clause.tokens.some(({ tag }) => tag === 'party'))) ||
    /^(by|want|need|like)$/.test(words.at(-1) ?? '') ||
    isVerb(words.at(-1) ?? '') ||
    isVerb(after[after[0] === 'all' ? 1 : 0] ?? '') ||
    (before.length === 0 && /^(should|will|would|is)$/.test(after[0] ?? '')) ||
    before.slice(-2).join(' ') === 'make it' ||
    /^(for|with|to)$/.test(words.at(-1) ?? '') ||
    clause.tokens.length <= 2
  )
}

/** How directly a mention belongs to the order: in a clause with its verb, under a label, or only nearby. */
export function directness({ clause, before }: Mention): number {
  const hasVerb = clause.tokens.some((token) => verbIn(VERBS, token))
  return hasVerb || before.includes(':')
    ? 2
    : clause.tokens.some((token) => verbIn(LOOSE_VERBS, token) || isVerb(token.word))
      ? 1
      : 0
}

function best(candidates: Mention[], problems: string[]): Mention | undefined {
  const rank = (mention: Mention) =>
    directness(mention) + (mention.quantity?.dollars ? 0 : 0.5) + (mention.quantity?.value ? 0.25 : 0)
  const [first, second] = candidates.toSorted((a, b) => rank(b) - rank(a))
  const [a, b] = [first?.quantity?.value, second?.quantity?.value]
  if (first && second && a && b && rank(first) === rank(second) && !sameValue(a, b))
    problems.push(
      `It gives two amounts${first.name ? ` of ${first.name.label}` : ''}, ${spelled(a)} and ${spelled(b)}.`,
    )
  return first
}

/** Joins what the text says of one asset: the mentions that name it, and the bare amounts that go with it. */
export function wishOf(named: Mention[], bare: Mention[], problems: string[]): Wish {
  function pick(bounds: boolean) {
    const among = (mentions: Mention[]) => mentions.filter((mention) => mention.quantity && isBound(mention) === bounds)
    const [own, loose] = [best(among(named), problems), among(bare.filter(isMeant))]
    const isOutranked = own && directness(own) === 0 && loose.some((mention) => directness(mention) === 2)
    return (own && !isOutranked ? own : best(loose, problems))?.quantity
  }
  return { name: named[0]?.name, quantity: pick(false), limit: pick(true) }
}
