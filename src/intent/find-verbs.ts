import { present } from '../core/collections'
import type { Operation } from '../protocols/types'
import { type Clause, isNounUse, verbIn } from './clauses'
import type { Token } from './types'
import { LOOSE_VERBS, oneTypoApart, VERBS } from './words'

export interface Verb {
  operation: Operation
  token: Token
  clause: Clause
}

const assetsIn = (tokens: Token[]): Set<string> => new Set(present(tokens.map(({ tag, name, used }) => tag === 'asset' && !used && name?.label)))

const LENDERS = ['Compound', 'Aave', 'Spark', 'Morpho']

/** The operation that a verb means beside the other words: "send it to Base" bridges, "remove the approval" revokes. */
function inContext(operation: Operation, { token, clause }: Omit<Verb, 'operation'>, all: Token[]): Operation {
  const near = clause.tokens
  const has = (tokens: Token[], pattern: RegExp) => tokens.some(({ word }) => pattern.test(word))
  const behind = (pattern: RegExp, test: (token: Token) => boolean) =>
    near.some((item, at) => test(item) && near.slice(Math.max(at - 3, 0), at).some(({ word }) => pattern.test(word)))
  const isLender = (item: Token) =>
    LENDERS.includes(item.protocol ?? '') &&
    !(item.tag === 'asset' && near.filter(({ tag }) => tag === 'asset').length === 1)
  const isLoose = !verbIn(VERBS, token)
  const isMoving = operation === 'send' || (isLoose && ['deposit', 'withdraw'].includes(operation))
  if (
    operation === 'approve' &&
    (has(near, /^(cancel|remove|kill|reset|clear|zero|stop|revoke)/) || has(all, /^revoke$/))
  )
    return 'revoke'
  if (['deposit', 'send'].includes(operation) && has(near, /^liquidity$/)) return 'addLiquidity'
  if (operation === 'withdraw' && has(near, /^liquidity$/)) return 'removeLiquidity'
  if (isLoose && operation === 'deposit' && has(all, /^(lp|pair)$/)) return 'addLiquidity'
  if (
    isLoose &&
    ['send', 'deposit'].includes(operation) &&
    has(all, /^(loan|debt|owe|owed)$/) &&
    !has(all, /^collateral$/)
  )
    return 'repay'
  if (isMoving && behind(/^(to|into|onto)$/, ({ tag }) => tag === 'chain')) return 'bridge'
  if (isMoving && behind(/^(from|out|off)$/, isLender)) return 'withdraw'
  if (isMoving && operation !== 'withdraw' && behind(/^(to|into|in|on)$/, isLender)) return 'deposit'
  if (
    isMoving &&
    isLoose &&
    behind(/^(to|into|for)$/, (item) => item.tag === 'asset' && !isLender(item)) &&
    new Set(all.map(({ name }) => name?.label)).size > 2
  )
    return 'swap'
  // "pay with ETH, want 500 UNI": two assets and nobody to pay make a trade.
  const isBetweenAssets = assetsIn(all).size > 1 && !all.some((item) => isLender(item) && item.tag === 'protocol')
  if (isLoose && isBetweenAssets && (operation === 'send' ? !all.some(({ tag }) => tag === 'party') : operation === 'approve' && !has(all, /^(spend|permission)$/))) return 'swap'
  if (operation === 'stake' && has(all, /^(collect|claim)$/)) return 'claim'
  if (operation === 'swap' && assetsIn(all).size < 2 && has(all, /^(nfts?|#|opensea|blur)$/) && !/^(swap|convert)/.test(token.word))
    return /^(sell|dump|offload|unload)/.test(token.word) ? 'sellNft' : 'buyNft'
  return operation
}

/** With no verb at all, the shape of the text may still tell: "100 USDC -> ETH". */
function impliedVerb(clauses: Clause[], all: Token[]): Verb | undefined {
  const clause = clauses.find(({ tokens }) => tokens.some(({ tag }) => tag === 'asset'))
  const has = (pattern: RegExp) => all.some(({ word }) => pattern.test(word))
  const assets = assetsIn(all.filter(({ protocol }) => !LENDERS.includes(protocol ?? '')))
  const lends = all.some(({ protocol }) => LENDERS.includes(protocol ?? ''))
  const operation = present<Operation>([
    has(/^(loan|debt)$/) && (has(/^(debt|clear|settle|return|close|reduce|cover|knock|off|back)/) ? 'repay' : 'borrow'),
    has(/^against$/) && 'borrow',
    assets.size === 1 && has(/^return$/) && 'repay',
    assets.size === 1 && (lends ? has(/^(from|out|back|wallet)$/) : has(/^back$/)) && 'withdraw',
    assets.size === 1 && (has(/^(earn|earning|collateral)$/) || (lends && has(/^(into|to|in)$/))) && 'deposit',
    assetsIn(all).size > 1 && 'swap',
    has(/^(to|into)$/) && all.some(({ tag }) => tag === 'chain') && 'bridge',
    has(/^(to|into|recipient)$/) && all.some(({ tag }) => tag === 'party') && 'send',
  ])[0]
  return clause && operation && { operation, token: clause.tokens[0] as Token, clause }
}

/** The verbs of the order: plain ones if there are any, else the same with a typo, else everyday ones. */
export function findVerbs(clauses: Clause[]): Verb[] {
  const all = clauses.flatMap(({ tokens }) => tokens)
  const found = (read: (token: Token, at: number, tokens: Token[]) => Operation | false | undefined): Verb[] =>
    clauses.flatMap((clause) =>
      present(
        clause.tokens.map((token, at) => {
          const operation = token.tag === 'word' && read(token, at, clause.tokens)
          return operation && { token, clause, operation: inContext(operation, { token, clause }, all) }
        }),
      ),
    )
  const leadsAmount = (tokens: Token[], at: number) =>
    tokens.slice(at + 1, at + 5).some(({ tag }) => tag === 'number' || tag === 'asset') || tokens[at - 1]?.word === ':'
  const misspelled = (word: string) =>
    [...VERBS].find(
      ([verb]) => verb.length > 3 && word[0] === verb[0] && word.length > 2 && oneTypoApart(word, verb),
    )?.[1]
  const isVerbUse = (tokens: Token[], at: number) => !isNounUse(tokens, at) && tokens[at]?.word !== 'trading'
  const loose = () => {
    const order = [...LOOSE_VERBS.keys()]
    const rank = ({ token, clause }: Verb) =>
      order.findIndex((verb) => token.word.startsWith(verb.slice(0, -1))) +
      (assetsIn(clause.tokens).size > 0 ? 0 : 100)
    return found(
      (token, at, tokens) =>
        isVerbUse(tokens, at) &&
        (token.word !== 'let' || all.some(({ word }) => /^(spend|use|access)$/.test(word))) &&
        verbIn(LOOSE_VERBS, token),
    )
      .sort((a, b) => rank(a) - rank(b))
      .slice(0, 1)
  }
  const hasAsset = ({ clause }: Verb) => assetsIn(clause.tokens).size > 0
  const isAboutCost = ({ clause }: Verb) => clause.tokens.some(({ tag, used }) => tag === 'number' && used) && !clause.tokens.some(({ tag, used }) => (tag === 'asset' || tag === 'number') && !used)
  const plain = found((token, at, tokens) => isVerbUse(tokens, at) && verbIn(VERBS, token)).filter((verb) => verb.operation !== 'burn' || !isAboutCost(verb))
  // "I want to buy a bike, so pull 500 USDC out of Compound": the verb with the asset is the order.
  const isAside =
    plain.length > 0 &&
    !plain.some(hasAsset) &&
    plain.every(({ clause }) => clause.tokens.length > 4 && !clause.tokens.some(({ word }) => word === ':'))
  const candidates = [
    () => (isAside ? loose().filter(hasAsset) : []),
    () => plain,
    () =>
      found(
        (token, at, tokens) =>
          !verbIn(LOOSE_VERBS, token) &&
          !/^(spend|state|stable|mind|sent|want|wrapped|send\w)$/.test(token.word) &&
          leadsAmount(tokens, at) &&
          misspelled(token.word),
      ),
    () => loose().filter(hasAsset),
    () => found((token, at, tokens) => !/^(my|your)$/.test(tokens[at - 1]?.word ?? '') && verbIn(VERBS, token)).slice(0, 1),
    () => present([impliedVerb(clauses, all)]),
    () => found((token) => verbIn(VERBS, token)).slice(0, 1),
    loose,
  ]
  for (const find of candidates) {
    const verbs = find()
    if (verbs.length > 0) return verbs
  }
  return []
}
