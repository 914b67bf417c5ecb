import { type Clause, isComparing, isNounUse, verbIn } from './clauses'
import { sameValue, scaled, shifted } from './decimal'
import { deadlineAt } from './read-deadline'
import type { Decimal, Limits, Token } from './types'
import { VERBS } from './words'

type Topic = 'slippage' | 'gas' | 'fee' | 'deadline'

const TOPICS: [RegExp, Topic][] = [
  [/^(slip\w*|slp|tolerance|deviation)$/, 'slippage'],
  [/^(gas|gwei)$/, 'gas'],
  [/^(fees?|txfee|network)$/, 'fee'],
  [/^(deadline|expir\w+|ttl|valid\w*|timeout|ddl|exp)$/, 'deadline'],
]
const topicOf = (token?: Token): Topic | undefined =>
  TOPICS.find(([pattern]) => token?.tag === 'word' && pattern.test(token.word))?.[1]

const SECONDS: [RegExp, bigint][] = [
  [/^(s|secs?|seconds?)$/, 1n],
  [/^(mins?|minutes?|mn)$/, 60n],
  [/^(h|hrs?|hours?)$/, 3600n],
  [/^(d|days?)$/, 86_400n],
  [/^weeks?$/, 604_800n],
  // Ethereum's are the slowest, so this is never too strict.
  [/^blocks?$/, 12n],
]
const DEADLINE_CUE =
  /^(within|by|in|inside|next|after|for|window|time|done|complete\w*|finish\w*|settle\w*|fill\w*|execut\w+|cancel\w*|longer|good|give|allow|wait|open|live|lapses?|confirm\w*|mined|lands?|pending|through|takes|stale|clock)$/

/** The limit word that a number belongs to: the nearest one before it, or one after it that has no number of its own. */
function topicAround(tokens: Token[], at: number): Topic | undefined {
  const isBarrier = (token: Token) =>
    token.tag === 'number' ||
    (Boolean(verbIn(VERBS, token)) && !/^(the|this|for|on)$/.test(tokens[tokens.indexOf(token) - 1]?.word ?? ''))
  const start = tokens.findLastIndex((token, index) => index < at && isBarrier(token)) + 1
  const before = tokens.slice(start, at).filter((token) => topicOf(token) && !token.used)
  const end = tokens.findIndex((token, index) => index > at && isBarrier(token))
  const following = tokens.slice(at + 1, end < 0 ? undefined : end)
  const after = following.slice(0, 9).filter((token) => topicOf(token))
  const hasOwnNumber =
    tokens[end]?.tag === 'number' && !following.slice(0, 3).some(({ word }) => /^(in|on|of)$/.test(word))
  const crossesAsset = following.slice(1, following.indexOf(after[0] as Token)).some(({ tag }) => tag === 'asset')
  const words = before.length > 0 ? before : hasOwnNumber || crossesAsset ? [] : after
  for (const token of words) token.used = true
  const topics = words.map(topicOf)
  return topics.includes('fee') && topics.at(-1) === 'gas' ? 'fee' : topics.at(-1)
}

function secondsAt(tokens: Token[], at: number): bigint | undefined {
  const [token, unit, next] = [tokens[at] as Token, tokens[at + 1], tokens[at + 2]]
  const value = token.value as Decimal
  // "20m" is minutes unless it counts a token; "min" after a number is minutes unless an amount follows it.
  const isCued = tokens
    .slice(Math.max(at - 3, 0), at + 3)
    .some((item) => topicOf(item) === 'deadline' || /^(within|window|time)$/.test(item.word))
  const isTimed =
    /^(within|in|under|max|≤)$/.test(tokens[at - 1]?.word ?? '') ||
    isCued ||
    topicOf(tokens[at - 1]) === 'deadline' ||
    topicOf(unit) === 'deadline' ||
    !unit
  const isFewMinutes =
    /^\d{1,3}$/.test(token.raw) &&
    isTimed &&
    !tokens.slice(0, at).some(({ word }) => /^(min|≥|output|amount)$/.test(word) && tokens[at - 1]?.word === word)
  if (token.suffix === 'm' && unit?.tag !== 'asset' && !token.dollars && isFewMinutes)
    return (scaled(shifted(value, -6), 3) * 60n) / 1000n
  const isMinimum =
    unit?.word === 'min' &&
    (/^(out|output|receive|received|back)$/.test(next?.word ?? '') ||
      // Nobody waits 0.083 or 2,480 minutes.
      (!isCued && (value.places > 0 || scaled(value, 0) > 240n)) ||
      (next?.tag === 'number' && tokens[at + 3]?.tag === 'asset') ||
      topicOf(tokens[at - 1]) === 'slippage')
  const size = isMinimum ? undefined : SECONDS.find(([pattern]) => pattern.test(unit?.word ?? ''))?.[1]
  return size && (scaled(value, 3) * size) / 1000n
}

/** Takes slippage, gas, fee and deadline out of the order, and marks their words as used. */
export function readLimits(clauses: Clause[], problems: string[]): Limits {
  const assets = clauses.flatMap(({ tokens }) => tokens.filter(({ tag, protocol }) => tag === 'asset' && !protocol))
  // Beside two assets, a small percentage with no other part to play is slippage.
  const isSwap =
    new Set(assets.map(({ name }) => name?.label)).size > 1 &&
    !clauses.some(({ tokens }) => tokens.some((token) => (verbIn(VERBS, token) ?? 'swap') !== 'swap'))
  const limits: Limits = {}
  let guessedSlippage: Decimal | undefined
  function note(key: 'slippage' | 'gwei', value: Decimal): void {
    const earlier = limits[key]
    if (earlier && !sameValue(earlier, value))
      problems.push(`It gives two different limits for ${key === 'gwei' ? 'the gas price' : key}.`)
    limits[key] ??= value
  }

  function readNumberAt(tokens: Token[], at: number): number {
    const [token, unit] = [tokens[at] as Token, tokens[at + 1]]
    const value = token.value as Decimal
    const seconds = secondsAt(tokens, at)
    if (seconds !== undefined) {
      const isCued =
        tokens.length <= 4 ||
        tokens.some(
          (item) =>
            topicOf(item) === 'deadline' ||
            isComparing(item) ||
            DEADLINE_CUE.test(item.word) ||
            Boolean(verbIn(VERBS, item)),
        )
      const isStory =
        tokens
          .slice(at + 1, at + 4)
          .some(
            ({ word }) =>
              /^(ago|chart|candle)$/.test(word) || (word === 'old' && !tokens.some((item) => item.word === 'stale')),
          ) ||
        tokens.slice(0, at).some(({ word }) => /^(been|watched|spent|waited|took|meeting|flight)$/.test(word)) ||
        (seconds > 86_400n &&
          !tokens.some((item) => topicOf(item) === 'deadline' || /^(within|list|listing)$/.test(item.word)))
      const isFirm = tokens.some((item) => topicOf(item) === 'deadline' || item.word === 'within' || isComparing(item))
      if (isCued && !isStory && (isFirm || !limits.deadline || limits.deadline.loose))
        limits.deadline = { seconds, loose: false }
      for (const item of tokens) if (topicOf(item) === 'deadline') item.used = true
      return token.suffix === 'm' ? 1 : 2
    }
    if (unit?.word === 'gwei') {
      note('gwei', value)
      for (const item of tokens.slice(0, at))
        if (
          topicOf(item) &&
          tokens.indexOf(item) > tokens.findLastIndex((other, index) => index < at && other.tag === 'number')
        )
          item.used = true
      return 2
    }
    const isRate = unit?.word === '%' || /^bps?$/.test(unit?.word ?? '')
    const rate = unit?.word === '%' || !isRate ? value : shifted(value, -2)
    const isShare =
      unit?.word === '%' &&
      !topicOf(tokens[at - 1]) &&
      !topicOf(tokens[at + 3]) &&
      (/^(of|my)$/.test(tokens[at + 2]?.word ?? '') || tokens[at + 2]?.tag === 'asset')
    const isOrderAmount =
      unit?.tag === 'asset' &&
      tokens
        .slice(Math.max(at - 2, 0), at)
        .some(
          (item) =>
            (verbIn(VERBS, item) || item.word === 'settle') &&
            item.word !== 'burn' &&
            !isNounUse(tokens, tokens.indexOf(item)),
        )
    const topic = isShare || isOrderAmount ? undefined : topicAround(tokens, at)
    if (topic === 'slippage' && unit?.tag !== 'asset') note('slippage', rate)
    else if (topic === 'deadline' && !isRate && !unit)
      limits.deadline = { seconds: scaled(value, 0) * 60n, loose: false }
    else if (topic === 'gas' && !isRate && !token.dollars && unit?.tag !== 'asset' && scaled(value, 0) < 5000n)
      note('gwei', value)
    else if (topic === 'fee' || topic === 'gas') {
      const named = unit?.tag === 'asset' ? unit.name : undefined
      if (!named && !token.dollars && !isRate && scaled(value, 0) >= 5000n)
        problems.push(`The limit "${token.raw}" on gas could not be read. Give it in gwei or as a total fee.`)
      else
        limits.fee = {
          value: rate,
          unit: isRate
            ? 'percent'
            : token.dollars
              ? 'dollars'
              : !named || named.assets.includes('native')
                ? 'coin'
                : named,
        }
      return named || isRate ? 2 : 1
    } else if (
      isRate &&
      !isShare &&
      isSwap &&
      scaled(rate, 0) < 20n &&
      (tokens.length <= 7 ||
        tokens.some(
          (item) =>
            item.tag === 'asset' || isComparing(item) || /^(price|tolerate|lose|accept|move\w*)$/.test(item.word),
        )) &&
      !tokens.some(
        ({ word }) =>
          unit?.word === '%' &&
          /^(apy|apr|interest|yield|up|down|drop\w*|pump\w*|fell|gain\w*|dip\w*|rose)$/.test(word),
      )
    ) {
      guessedSlippage ??= rate
    } else return 0
    return isRate ? 2 : 1
  }

  for (const clause of clauses) {
    const { tokens } = clause
    for (const [at, token] of tokens.entries()) {
      const taken = token.tag === 'number' && !token.used ? readNumberAt(tokens, at) : 0
      for (const item of tokens.slice(at, at + taken)) item.used = true
      const deadline = deadlineAt(clause, at, limits.deadline, problems)
      if (deadline) limits.deadline = deadline
    }
  }
  if (guessedSlippage) limits.slippage ??= guessedSlippage
  problems.push(...unreadLimits(clauses, limits))
  return limits
}

/** "slippage under abc": a limit is announced, and no figure follows. */
function unreadLimits(clauses: Clause[], limits: Limits): string[] {
  const found = {
    slippage: limits.slippage,
    gas: limits.gwei ?? limits.fee,
    fee: limits.fee ?? limits.gwei,
    deadline: limits.deadline,
  }
  return clauses.flatMap(({ tokens }) =>
    tokens.flatMap((token, at) => {
      const topic = topicOf(token)
      const isAnnounced =
        tokens.slice(at + 1, at + 3).some(({ word }) => /^(≤|under|below|max|maximum)$/.test(word)) ||
        /^(max|maximum)$/.test(tokens[at - 1]?.word ?? '')
      return topic && isAnnounced && !found[topic]
        ? [`The limit on ${topic === 'deadline' ? 'time' : topic} could not be read.`]
        : []
    }),
  )
}
