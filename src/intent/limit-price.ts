import { type Clause, tokensOf, verbIn } from './clauses'
import type { Decimal, Token } from './types'
import { VERBS } from './words'

const DOLLAR_TOKEN = /USD|^DAI$|^GHO$/

function isPriceAt(tokens: Token[], at: number): boolean {
  const lead = tokens.slice(Math.max(at - 5, 0), at).map(({ tag, word }) => (tag === 'asset' ? '<asset>' : word))
  const unit = tokens[at + 1]
  const isInDollars =
    !unit || tokens[at]?.dollars || DOLLAR_TOKEN.test(unit.name?.label ?? '') || /^(per|each|atleast)$/.test(unit.word)
  const trades = tokens.some((token) => verbIn(VERBS, token) === 'swap')
  const words = lead.join(' ')
  return (
    isInDollars &&
    (/limit price( of| :| is)?$/.test(words) || (trades && /<asset> (at|@)( an? price of)?$/.test(words)))
  )
}

/** "sell 1 ETH at $3,500", "limit price: 3500": dollars for one unit of the other token. It is marked as used. */
export function takeLimitPrice(clauses: Clause[]): Decimal | undefined {
  if (tokensOf(clauses).some(({ word }) => /^(nfts?|#)$/.test(word))) return undefined
  for (const { tokens } of clauses) {
    const price = tokens.find(({ tag, used }, at) => tag === 'number' && !used && isPriceAt(tokens, at))
    if (!price) continue
    price.used = true
    return price.value
  }
  return undefined
}
