import { groupBy } from '../core/collections'
import type { Mention } from './mentions'
import type { IntentStep, Wish } from './types'
import { wishOf } from './wishes'
import { BUYING, baseForms, GETS, isIn, PAYS, VERBS } from './words'

/** Above zero for what is received, below for what is paid. The size is how sure the wording is. */
function leaning({ before, after, quantity, clause }: Mention, isBuying: boolean): number {
  const words = before.filter((word) => word !== ':')
  const isLabel = before.includes(':')
  const buysHere =
    clause.tokens.some(({ word }) => isIn(BUYING, word)) ||
    (isBuying && !clause.tokens.some(({ word }) => isIn(PAYS, word) || word === 'swap'))
  const bound = quantity?.kind === 'atLeast' ? 2 : 0
  for (const [index, word] of [...words.entries()].reverse()) {
    const isNear = words.length - index <= 4
    if (word === 'into' || (word === 'to' && isNear && !isIn(PAYS, words[index + 1]) && index >= words.length - 3))
      return 3
    if (word === 'for' && isNear)
      return (
        (buysHere && !words.some((item) => /^(look|looking|aim|aiming|ask|asking|hoping)$/.test(item)) ? -2 : 3) + bound
      )
    if (/^(with|using|from)$/.test(word) && isNear) return -3 + bound * 2
    if (isLabel && word === 'in') return -3
    if (isIn(PAYS, word)) return -3
    if (isIn(GETS, word)) return 3
    if (/^(want|need|like)$/.test(word)) return 1 + bound
    if (word === 'my' && index === words.length - 1 && !words.some((item) => /^(to|into)$/.test(item))) return -3
    if (baseForms(word).some((form) => VERBS.has(form))) return -2 + bound * 2
  }
  if (/^(out|output|back|received?)$/.test(after[0] ?? '')) return 2
  return (after[0] === 'input' || (after[0] === 'in' && after.length === 1) ? -2 : 0) + bound
}

const isRoute = ({ before }: Mention): boolean =>
  before.some((word) => /^(through|via)$/.test(word)) && !before.some((word) => /^(for|to|into)$/.test(word))

/** Decides which assets of a swap are paid and which received, from every mention of each. */
export function swapRoles(mentions: Mention[], isBuying: boolean, problems: string[]): Pick<IntentStep, 'pay' | 'get'> {
  const votes = new Map(mentions.map((mention) => [mention, leaning(mention, isBuying)]))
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
    if (isWorth && (votes.get(mention) ?? 0) > 0) votes.set(mention, -3).set(next, 3)
  }
  const named = mentions.filter((mention) => mention.name && !(isRoute(mention) && !mention.quantity))
  const assets = [...groupBy(named, ({ name }) => name?.label).values()].map((same, order) => ({
    same,
    // With no other sign, the asset named first is the one paid.
    score: same.reduce((total, mention) => total + (votes.get(mention) ?? 0), 0) + order / 10,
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
  const isWanted = got.some(({ precise, before, quantity }) => precise || (quantity && before.some((word) => /^(want|need|obtain)$/.test(word)) && mentions.indexOf(got[0] as Mention) === 0))
  const isTold = first?.some(({ quantity, clause }) => quantity && clause.tokens.some(({ word }) => /^(use|swap|sell|sellside)$/.test(word)))
  return settled(pay, get, (isBuying && !isTold) || isWanted,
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
    if (fixesOutput && !fixesInput && !paid.limit)
      [paid.limit, paid.quantity] = [{ ...paid.quantity, kind: 'atMost' }, undefined]
    else get.quantity = { ...get.quantity, kind: 'about' }
  }
  const isSaid = ({ name, quantity, limit }: Wish) => Boolean(name || quantity || limit)
  return { pay: pay.filter(isSaid), get: [get].filter(isSaid) }
}
