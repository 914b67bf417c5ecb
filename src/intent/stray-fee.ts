import { type Clause, inMood, isComparing, says, tokensOf } from './clauses'
import type { Token } from './types'

const COST = /^(gas|fees?)$/
const SUM = /^(total|overall|altogether|respectively)$/
const TRADE = /^(swap|buy|sell|trade|exchange|convert|obtain|purchase|acquire|want|need|receive|get)/
const PART_IN_A_TRADE = /^(for|into|≥|min|minimum|atleast|receive|get|buy|sell|swap|with)$/

const isCoin = (token?: Token): boolean => Boolean(token?.name?.assets.includes('native'))
const free = (tokens: Token[], wanted: Token['tag']): Token[] =>
  tokens.filter(({ tag, used }) => tag === wanted && !used)

function isAboutTheFee({ tokens }: Clause, sentence: Token[], order: Token[]): boolean {
  const isSum = says(tokens, SUM)
  const coinHasNoOtherPart = tokens.some(isComparing) && !says(order, TRADE) && order.filter(isCoin).length <= 1
  return (
    says(free(sentence, 'word'), COST) ||
    (isSum && says(sentence, /^(gas|fees?|gwei)$/)) ||
    (coinHasNoOtherPart && (isSum || says(sentence, /^(cost|transaction)$/)))
  )
}

/**
 * An amount of the coin that caps the fee, though no word for a fee stands beside it:
 * "gas may reach 20 gwei, but the total must stay within 0.01 ETH". It is marked as used.
 */
export function takeStrayFee(clauses: Clause[]): Token | undefined {
  const order = tokensOf(inMood(clauses, 'order'))
  if (free(order, 'asset').every((token) => isCoin(token) || token.protocol)) return undefined
  for (const clause of clauses.filter(({ mood }) => mood !== 'background')) {
    const { tokens } = clause
    const [coin, ...others] = free(tokens, 'asset')
    const amount = coin && tokens[tokens.indexOf(coin) - 1]
    if (!coin || !isCoin(coin) || others.length > 0 || amount?.tag !== 'number' || amount.used) continue
    const sentence = tokensOf(clauses.filter((other) => other.sentence === clause.sentence))
    const isOnlyAmount = free(order, 'number').every((token) => token === amount)
    if (isOnlyAmount || says(tokens, PART_IN_A_TRADE) || !isAboutTheFee(clause, sentence, order)) continue
    coin.used = true
    amount.used = true
    return amount
  }
  return undefined
}
