import { groupBy } from '../core/collections'
import { near } from '../core/math'
import { scaled } from './decimal'
import type { Mention } from './mentions'
import type { IntentStep, Quantity, Token, Wish } from './types'
import { wishOf } from './wishes'
import { BUYING, baseForms, GETS, isIn, LOOSE_VERBS, PAYS, VERBS } from './words'

const SELLING = /^(swap|swapping|convert|converting|exchange|exchanging|trade|sell|selling|change)$/
const isSoldBefore = (tokens: Token[]): boolean =>
  tokens.some(({ word }) => SELLING.test(word)) &&
  !tokens.some(({ word }, at) => /^(for|to|into)$/.test(word) && !isInfinitive(tokens[at + 1]?.word))

const isInfinitive = (word = ''): boolean =>
  isIn(PAYS, word) || (!isIn(GETS, word) && baseForms(word).some((form) => VERBS.has(form) || LOOSE_VERBS.has(form)))

/** Two figures within a fifth of each other may be an amount and its own bound. */
function isClose(a: Quantity, b?: Quantity): boolean {
  return Boolean(a.value && b?.value && near(scaled(a.value, 18), scaled(b.value, 18), 2000n))
}

/** "I want 250 USDC, in exchange for ETH": what follows "for" is then the payment. */
const isWish = (mention?: Mention): boolean =>
  mention?.quantity?.kind === 'exact' &&
  /^(want|need|receive|get)$/.test(mention.before.findLast((word) => !/^(exactly|precisely|me)$/.test(word)) ?? '') &&
  !mention.clause.tokens.some(
    ({ word }) => VERBS.has(word.replace(/(p?ed|d)$/, '')) || /^(sold|traded|exchanged)$/.test(word),
  )

/** Above zero for what is received, below for what is paid. The size is how sure the wording is. */
function leaning({ before, after, quantity, clause, at }: Mention, isBuying: boolean, previous?: Mention): number {
  if (quantity && after.length === 1 && after[0] === 'worth' && clause.tokens.at(-1)?.word === 'worth') return -3
  const words = before.filter((word) => word !== ':')
  const isLabel = before.includes(':')
  const buysHere =
    clause.tokens.some(({ word }) => isIn(BUYING, word)) ||
    (!quantity && isWish(previous)) ||
    (quantity?.kind === 'exact' &&
      previous?.quantity?.kind === 'atLeast' &&
      previous.clause === clause &&
      !clause.tokens.some(({ word }) => SELLING.test(word))) ||
    (isBuying && !clause.tokens.some(({ word }) => isIn(PAYS, word) || word === 'swap'))
  const bound = quantity?.kind === 'atLeast' ? 2 : 0
  for (const [index, word] of [...words.entries()].reverse()) {
    const isNear = words.length - index <= 4
    if (word === 'into' || (word === 'to' && isNear && !isInfinitive(words[index + 1]) && index >= words.length - 3))
      return 3
    if (word === 'for' && isNear)
      return (
        (buysHere && !words.some((item) => /^(look|looking|aim|aiming|ask|asking|hoping)$/.test(item)) ? -2 : 3) + bound
      )
    // "swap 5 USDC with ETH", as many who learned English later put it.
    if (
      /^(with|against)$/.test(word) &&
      words.length === 1 &&
      !buysHere &&
      isSoldBefore(clause.tokens.slice(0, at - 1))
    )
      return 3
    if (/^(with|using|from)$/.test(word) && isNear) return -3 + bound * 2
    if (isLabel && word === 'in') return -3
    // What a selling verb counts outweighs any remark on the other asset.
    if (SELLING.test(word) && quantity && !bound && !isLabel && words.length - index <= 2) return -4
    if (isIn(PAYS, word)) return -3
    if (word === 'out' && words[index + 1] === 'of') return -3
    if (isIn(GETS, word)) return 3
    if (/^(want|need|like)$/.test(word)) return 1 + bound
    if (word === 'my' && index === words.length - 1 && !words.some((item) => /^(to|into)$/.test(item))) return -3
    if (baseForms(word).some((form) => VERBS.has(form))) return -2 + bound * 2
  }
  if (/^(out|output|back|received?)$/.test(after[0] ?? '') || after.slice(0, 3).some((word) => /^arrives?$/.test(word)))
    return 2
  return (after[0] === 'input' || (after[0] === 'in' && after.length === 1) ? -2 : 0) + bound
}

const isRoute = ({ before }: Mention): boolean =>
  before.some((word) => /^(through|via)$/.test(word)) && !before.some((word) => /^(for|to|into)$/.test(word))

/** Decides which assets of a swap are paid and which received, from every mention of each. */
export function swapRoles(mentions: Mention[], isBuying: boolean, problems: string[]): Pick<IntentStep, 'pay' | 'get'> {
  const votes = new Map(mentions.map((mention, index) => [mention, leaning(mention, isBuying, mentions[index - 1])]))
  for (const [index, mention] of mentions.entries()) {
    // "buy 500 USDC worth of ETH": the amount is what is paid.
    const next = mentions[index + 1]
    const isWorth =
      mention.name &&
      mention.quantity &&
      next?.name &&
      !next.quantity &&
      next.clause === mention.clause &&
      /^(worth )?(of|in)$|^worth$/.test(next.before.join(' '))
    // "USDC->ETH 250": a figure after a bare pair is what goes in.
    const isPair =
      mention.name &&
      !mention.quantity &&
      next?.name &&
      next.clause === mention.clause &&
      /^(into|\/)$/.test(next.before.join(' '))
    if (
      isPair &&
      !isBuying &&
      !next.precise &&
      next.quantity?.kind === 'exact' &&
      next.clause.tokens[next.at]?.tag === 'asset' &&
      !mentions.some((other) => other !== next && other.quantity && (votes.get(other) ?? 0) < 2)
    )
      [mention.quantity, next.quantity] = [next.quantity, undefined]
    // "5 USDC 4 ETH" is "for".
    if (
      next?.name &&
      mention.name &&
      mention.quantity &&
      next.clause === mention.clause &&
      next.before.length === 0 &&
      /^[24]$/.test(next.clause.tokens[next.at]?.raw ?? '') &&
      !next.clause.tokens[next.at]?.suffix
    )
      next.quantity = undefined
    if (isWorth && (votes.get(mention) ?? 0) > 0) votes.set(mention, -3).set(next, 3)
  }
  const named = mentions.filter((mention) => mention.name && !(isRoute(mention) && !mention.quantity))
  // A round trip has one asset on both sides.
  const leanings = named.map((mention) => votes.get(mention) ?? 0)
  const isRoundTrip =
    new Set(named.map(({ name }) => name?.label)).size === 1 && Math.min(...leanings) < 0 && Math.max(...leanings) > 2
  const assets = [
    ...groupBy(named, (mention) => (isRoundTrip ? (votes.get(mention) ?? 0) > 0 : mention.name?.label)).values(),
  ].map((same, order) => ({
    same,
    // With no other sign, the asset named first is the one paid.
    score:
      same.reduce(
        (total, mention) =>
          total +
          (votes.get(mention) ?? 0) * (mention.quantity ? 1.25 : 1) -
          (mention.quantity?.kind === 'atMost' ? 0.5 : mention.quantity && !votes.get(mention) ? 0.25 : 0),
        0,
      ) +
      order / 10,
  }))
  const ranked = assets.toSorted((a, b) => a.score - b.score)
  const [lowest, highest] = [ranked[0], ranked.at(-1)]
  const isAlone = assets.length === 1
  const onlyIsGot = isAlone && (lowest?.score === 0 ? isBuying : (lowest?.score ?? 0) > 0)
  const alsoPaid = ranked
    .slice(1, -1)
    .filter(({ same, score }) => score < 1 && same.some(({ quantity, clause }) => quantity && clause.link === 'and'))
  const paid = !lowest || onlyIsGot ? [] : [lowest, ...alsoPaid]
  const got = highest && (!isAlone || onlyIsGot) ? highest.same : []

  const unnamed = mentions.filter(({ name, quantity }) => !name && quantity)
  const goesToGet = (mention: Mention) =>
    (votes.get(mention) ?? 0) > 1 || (isBuying && (votes.get(mention) ?? 0) >= 0 && mention.quantity?.kind === 'exact')
  const [first, ...others] = paid.map(({ same }) => same)
  const pay = [
    wishOf(
      first ?? [],
      unnamed.filter((mention) => !goesToGet(mention)),
      problems,
    ),
    ...others.map((same) => wishOf(same, [], problems)),
  ]
  const get = wishOf(got, unnamed.filter(goesToGet), problems)
  const [paidWish] = pay
  const isBare = (limit?: Quantity) => limit && unnamed.some(({ quantity }) => quantity === limit)
  // A bound with no asset is on the side that is not fixed: "ETH for 250 USDC, at least 0.08".
  if (
    paidWish?.name &&
    !paidWish.quantity &&
    !paidWish.limit &&
    get.quantity?.kind === 'exact' &&
    get.limit?.kind === 'atLeast' &&
    isBare(get.limit) &&
    !isClose(get.quantity, get.limit)
  )
    return { pay: [{ name: get.name, quantity: get.quantity }], get: [{ name: paidWish.name, limit: get.limit }] }
  if (
    paidWish?.quantity?.kind === 'exact' &&
    !get.quantity &&
    !get.limit &&
    isBare(paidWish.limit) &&
    !isClose(paidWish.quantity, paidWish.limit)
  )
    [get.limit, paidWish.limit] = [paidWish.limit, undefined]
  const isWanted = got.some(
    ({ precise, before, quantity }) =>
      precise ||
      (quantity &&
        before.some((word) => /^(want|need|obtain)$/.test(word)) &&
        mentions.indexOf(got[0] as Mention) === 0),
  )
  const isTold = first?.some(
    ({ quantity, clause }) => quantity && clause.tokens.some(({ word }) => /^(use|swap|sell|sellside)$/.test(word)),
  )
  return settled(
    pay,
    get,
    (isBuying && !isTold) || isWanted,
    mentions.some((mention) => mention.precise && first?.includes(mention)),
  )
}

/** Only one side of a swap can be fixed. A figure on the other side is a limit or an expectation. */
function settled(pay: Wish[], get: Wish, fixesOutput: boolean, fixesInput: boolean): Pick<IntentStep, 'pay' | 'get'> {
  const [paid] = pay
  if (get.limit) get.limit = { ...get.limit, kind: 'atLeast' }
  if (paid?.limit) paid.limit = { ...paid.limit, kind: 'atMost' }
  // "buy $500 of ETH" fixes what is paid.
  if (paid && get.quantity?.dollars && !paid.quantity) [paid.quantity, get.quantity] = [get.quantity, undefined]
  if (paid && get.quantity && ['all', 'share'].includes(get.quantity.kind))
    [paid.quantity, get.quantity] = [paid.quantity ?? get.quantity, undefined]
  if (paid?.quantity?.kind === 'exact' && get.quantity?.kind === 'exact') {
    if (fixesOutput && !fixesInput && !paid.limit && !get.limit)
      [paid.limit, paid.quantity] = [{ ...paid.quantity, kind: 'atMost' }, undefined]
    else get.quantity = { ...get.quantity, kind: 'about' }
  }
  const isSaid = ({ name, quantity, limit }: Wish) => Boolean(name || quantity || limit)
  return { pay: pay.filter(isSaid), get: [get].filter(isSaid) }
}
