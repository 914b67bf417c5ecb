import { type Clause, isComparing } from './clauses'
import { scaled } from './decimal'
import type { AssetName, Decimal, Quantity, Token } from './types'
import { ABOUT, ALL, AT_LEAST, FILLERS, UNLIMITED } from './words'

/** An asset, an amount, or both together, as the text has them. */
export interface Mention {
  name?: AssetName
  quantity?: Quantity
  tokenId?: bigint
  /** The user said "exactly". */
  precise: boolean
  /** The words before it in its clause, back to the previous mention, and those after it up to the next. */
  before: string[]
  after: string[]
  clause: Clause
  /** The index of its first token in the clause. */
  at: number
}

const isFree = (token?: Token): token is Token => token !== undefined && !token.used

function quantityAt(tokens: Token[], at: number): { quantity: Quantity; length: number } | undefined {
  const token = tokens[at]
  if (!isFree(token)) return undefined
  if (token.value && tokens[at + 1]?.word === '%')
    return {
      quantity: scaled(token.value, 2) === 10_000n ? { kind: 'all' } : { kind: 'share', value: token.value },
      length: 2,
    }
  if (token.value) return { quantity: { kind: 'exact', value: token.value, dollars: token.dollars }, length: 1 }
  if (token.tag !== 'word') return undefined
  const keeps = token.word === 'allbut' ? tokens[at + 1]?.value : undefined
  if (keeps) return { quantity: { kind: 'all', keeps }, length: 2 }
  const countsAsset = tokens[at + 1]?.tag === 'asset'
  if (UNLIMITED.has(token.word)) return { quantity: { kind: 'unlimited' }, length: 1 }
  if (/^an?$/.test(token.word) && countsAsset && !tokens[at + 2])
    return { quantity: { kind: 'exact', value: { digits: 1n, places: 0 } }, length: 1 }
  const isAll = ALL.has(token.word) || (token.word === 'max' && countsAsset)
  const isIdiom =
    /^(that's|thats|at|after|is|of|it's)$/.test(tokens[at - 1]?.word ?? '') ||
    (tokens[at - 1]?.tag === 'number' && !tokens[at - 1]?.used) ||
    /^(good|right|set|day|week|month|time|i|i'm|in)$/.test(tokens[at + 1]?.word ?? '')
  return isAll && !isIdiom ? { quantity: { kind: 'all' }, length: 1 } : undefined
}

function qualified(quantity: Quantity, before: Token[], after: Token[]): Quantity {
  if (quantity.kind !== 'exact') return quantity
  // A word after the amount qualifies it only if no figure of its own follows.
  const trailing = after
    .slice(0, 5)
    .filter(({ word }) =>
      /^(max|maximum|min|minimum|tops|atmost|atleast|orso|ish|floor|cap|ceiling|budget|≥|≤)$/.test(word),
    )
  const nearby = [...before.slice(-8), ...trailing].filter((token) => !token.used)
  const bound = nearby.findLast(
    (token) =>
      isComparing(token) &&
      (token.word !== 'more' || before.some(({ word }) => word === 'than')) &&
      !/^(over|limit|within)$/.test(token.word),
  )
  const isOver = before.some(({ word }) => word === 'not') && nearby.some(({ word }) => word === 'over')
  if (bound || isOver || nearby.at(-1)?.word === 'limit' || before.at(-2)?.word === 'limit')
    return { ...quantity, kind: bound && AT_LEAST.has(bound.word) ? 'atLeast' : 'atMost' }
  return [...before.slice(-2), ...trailing].some(({ word }) => ABOUT.has(word))
    ? { ...quantity, kind: 'about' }
    : quantity
}

interface Span {
  start: number
  end: number
  name?: AssetName
  quantity?: Quantity
  tokenId?: bigint
}

function spanAt(tokens: Token[], start: number): Span | undefined {
  const token = tokens[start] as Token
  const isId =
    /^(#|id)$/.test(tokens[start - 1]?.word ?? '') ||
    (/^(nft|token)$/.test(tokens[start - 1]?.word ?? '') && tokens[start + 1]?.tag !== 'asset')
  if (token.value && isId && !token.used) return { start, end: start + 1, tokenId: scaled(token.value as Decimal, 0) }
  const counted = quantityAt(tokens, start)
  if (counted) {
    let end = start + counted.length
    while (
      tokens[end]?.tag === 'word' &&
      (FILLERS.has(tokens[end]?.word ?? '') || /^(atmost|atleast|orso|ish)$/.test(tokens[end]?.word ?? ''))
    )
      end++
    // "all 500 USDC" is 500 USDC.
    if (counted.quantity.kind === 'all' && isFree(tokens[end]) && tokens[end]?.value) return undefined
    const asset = tokens[end]
    const name = isFree(asset) && asset.tag === 'asset' ? asset.name : undefined
    return { start, end: name ? end + 1 : start + counted.length, name, quantity: counted.quantity }
  }
  if (token.tag !== 'asset' || token.used) return undefined
  // "USDC 100" and "USDC: 100", unless the number counts the next asset.
  const at = start + (/^(:|x|amount)$/.test(tokens[start + 1]?.word ?? '') ? 2 : 1)
  const trailing = quantityAt(tokens, at)
  const isOwn = trailing && !spanAt(tokens, at)?.name
  return {
    start,
    end: isOwn ? at + trailing.length : start + 1,
    name: token.name,
    quantity: isOwn ? trailing.quantity : undefined,
  }
}

export function mentionsIn(clause: Clause): Mention[] {
  const { tokens } = clause
  const spans: Span[] = []
  for (let at = 0; at < tokens.length; ) {
    const span = spanAt(tokens, at)
    if (span) spans.push(span)
    at = span?.end ?? at + 1
  }
  return spans.map(({ start, end, name, quantity, tokenId }, index) => {
    const next = spans[index + 1]
    const from = Math.max(
      spans[index - 1]?.end ?? 0,
      tokens.findLastIndex((token, at) => at < start && token.used && token.tag === 'number') + 1,
    )
    // "or less" belongs to the amount before it.
    const isTaken = ({ word }: Token, at: number) =>
      at < 2 &&
      /^(atmost|atleast)$/.test(word) &&
      tokens.slice(0, from).some(({ tag }) => tag === 'number') &&
      from + at < start - 1
    const [before, after] = [
      tokens.slice(from, start).filter((token, at) => !isTaken(token, at)),
      tokens.slice(end, next?.start),
    ]
    const limitAt = after.findIndex(({ used, tag }) => used || tag === 'number')
    const ownsWhatFollows = !next?.quantity && limitAt < 0
    const inner = tokens.slice(start, end).filter(({ word }) => /^(atmost|atleast|orso|ish)$/.test(word))
    const trailing = [
      ...inner,
      ...after
        .slice(0, limitAt < 0 ? undefined : limitAt)
        .filter(({ word }) => ownsWhatFollows || /^(atmost|atleast|orso|ish)$/.test(word)),
    ]
    return {
      name,
      tokenId,
      quantity: quantity && qualified(quantity, before, trailing),
      precise: [...before, ...after.slice(0, 1)].some(({ word }) => /^(exact|exactly|precisely)$/.test(word)),
      before: before.map(({ word }) => word),
      after: after.map(({ word }) => word),
      clause,
      at: start,
    }
  })
}
