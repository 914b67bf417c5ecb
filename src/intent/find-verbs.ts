import { present, wordList } from '../core/collections'
import type { Operation } from '../protocols/types'
import { assetsIn, type Clause, isNounUse, says, tokensOf, verbIn } from './clauses'
import { isOrdinary } from './recognize'
import type { Token } from './types'
import { BACKGROUND, EXCHANGES, FILLERS, LOOSE_VERBS, oneTypoApart, VERBS } from './words'

export interface Verb {
  operation: Operation
  token: Token
  clause: Clause
}

/** Real words that are one letter from a verb. */
const NEAR_VERBS = new Set(
  wordList(`state stable stage stale stare shake snake stoke take mind mini mine mist minty sent seed sand seal self shell
  sill well swan swat swamp sap trace tirade trader bring bride burrow barrow born barn bun burnt land lead lent lens legend
  wise wife wide wore were wine warp rap wrapped replay relay repaid repeat clam clan damp dumb dupe flop flap flit girl
  gist supple covert convent concert logic loin remix permits`),
)
const RIGHTS = /^(allowances?|approvals?|authori[sz]ation|permission|access|spending)$/
const TAKES_BACK =
  /^(cancel|remove|kill|reset|clear|zero|stop|revoke|gone|disabl|undo|delete|drop|rescind|terminat|end$|off$|takeout)/

const LENDERS = ['Compound', 'Aave', 'Spark', 'Morpho']
export const isLender = ({ protocol }: Token): boolean => LENDERS.includes(protocol ?? '')

/** The operation that a verb means beside the other words: "send it to Base" bridges, "remove the approval" revokes. */
function inContext(operation: Operation, { token, clause }: Omit<Verb, 'operation'>, all: Token[]): Operation {
  const near = clause.tokens
  const behind = (pattern: RegExp, test: (token: Token) => boolean) =>
    near.some((item, at) => test(item) && near.slice(Math.max(at - 3, 0), at).some(({ word }) => pattern.test(word)))
  const isMarket = (item: Token) =>
    isLender(item) && !(item.tag === 'asset' && near.filter(({ tag }) => tag === 'asset').length === 1)
  const isLoose = !verbIn(VERBS, token)
  const isMoving = operation === 'send' || (isLoose && ['deposit', 'withdraw'].includes(operation))
  // An exchange takes a deposit as a plain payment to an address that it gives out.
  if (['deposit', 'withdraw'].includes(operation) && behind(/^(to|into|topup)$/, ({ word }) => EXCHANGES.has(word)))
    return 'send'
  if (operation === 'approve' && (says(near, TAKES_BACK) || says(all, /^(revoke|gone)$/))) return 'revoke'
  if (['deposit', 'send'].includes(operation) && says(near, /^liquidity$/)) return 'addLiquidity'
  if (operation === 'deposit' && says(all, /^liquidity$/) && assetsIn(all).size > 1) return 'addLiquidity'
  if (operation === 'withdraw' && says(near, /^circulation$/)) return 'burn'
  // "cash out 50 USDC from Compound" names no second asset to swap for.
  if (isLoose && operation === 'swap' && assetsIn(all).size < 2 && near.some(isMarket)) return 'withdraw'
  if (operation === 'withdraw' && says(near, /^liquidity$/)) return 'removeLiquidity'
  if (isLoose && operation === 'deposit' && says(all, /^(lp|pair)$/)) return 'addLiquidity'
  if (
    isLoose &&
    ['send', 'deposit'].includes(operation) &&
    says(all, /^(loan|onloan|debt|owe|owed)$/) &&
    !says(all, /^collateral$/)
  )
    return 'repay'
  if (operation === 'send' && says(near, /^repay$/) && near.some(isMarket)) return 'repay'
  const isOnChain = (item: Token) => item.tag === 'chain' && near[near.indexOf(item) - 1]?.word !== 'on'
  if (isMoving && behind(/^(to|into|onto)$/, isOnChain)) return 'bridge'
  if (isMoving && behind(/^(from|out|off)$/, isMarket)) return 'withdraw'
  if (isMoving && operation !== 'withdraw' && behind(/^(to|into|in|on)$/, isMarket)) return 'deposit'
  if (
    isMoving &&
    isLoose &&
    behind(/^(to|into|for)$/, (item) => item.tag === 'asset' && !isMarket(item)) &&
    new Set(all.map(({ name }) => name?.label)).size > 2
  )
    return 'swap'
  // "pay with ETH, want 500 UNI": two assets and nobody to pay make a trade.
  const isBetweenAssets = assetsIn(all).size > 1 && !all.some((item) => isMarket(item) && item.tag === 'protocol')
  if (
    isLoose &&
    isBetweenAssets &&
    (operation === 'send'
      ? !all.some(({ tag }) => tag === 'party')
      : operation === 'approve' && !says(all, /^(spend|permission)$/))
  )
    return 'swap'
  if (
    operation === 'send' &&
    isBetweenAssets &&
    says(all, /^(receive|get)$/) &&
    !all.some(({ tag }) => tag === 'party' || tag === 'chain')
  )
    return 'swap'
  if (operation === 'stake' && says(all, /^(collect|claim)$/)) return 'claim'
  if (
    operation === 'swap' &&
    (says(near, /^#$/) || (assetsIn(all).size < 2 && says(all, /^(nfts?|#|opensea|blur)$/))) &&
    !/^(swap|convert)/.test(token.word)
  )
    return /^(sell|dump|offload|unload)/.test(token.word) ? 'sellNft' : 'buyNft'
  return operation
}

/** With no verb at all, the shape of the text may still tell: "100 USDC -> ETH". */
function impliedVerb(clauses: Clause[], all: Token[], story: Token[]): Verb | undefined {
  const holding = (wanted: string) =>
    clauses.find(({ tokens }) => tokens.some(({ tag, used }) => tag === wanted && !used))
  const clause = holding('asset') ?? (assetsIn(story).size > 0 ? holding('number') : undefined)
  const has = (pattern: RegExp) => says(all, pattern)
  const assets = assetsIn(all.filter((token) => !isLender(token)))
  const lends = has(/^ondeposit$/) || all.some(isLender)
  const isSingle = assets.size < 2
  const operation = present<Operation>([
    isSingle && has(/^collateral$/) && has(/^(return\w*|free|release\w*|back)$/) && 'withdraw',
    has(/^(loan|onloan|debt)$/) &&
      (has(/^(onloan|into|payment|debt|clear|settle|return|close|reduce|cover|knock|off|back)/) ? 'repay' : 'borrow'),
    has(/^against$/) && 'borrow',
    isSingle && has(/^return(ing)?$/) && 'repay',
    isSingle && (lends ? has(/^(from|out|back|home|wallet)$/) : has(/^back$/)) && 'withdraw',
    isSingle && (has(/^(earn|earning|collateral)$/) || (lends && has(/^(into|to|in)$/))) && 'deposit',
    assetsIn(has(/^(want|need)$/) ? [...all, ...story] : all).size > 1 && 'swap',
    has(/^obtain$/) && has(/^(for|with)$/) && 'swap',
    has(/^(to|into)$/) && all.some(({ tag }) => tag === 'chain') && 'bridge',
    has(/^(to|into|recipient)$/) && all.some(({ tag }) => tag === 'party') && 'send',
  ])[0]
  return clause && operation && { operation, token: clause.tokens[0] as Token, clause }
}

/** "without unstaking", and the first word of "authorized transfer". */
function isSideRemark(tokens: Token[], at: number): boolean {
  const next = tokens[at + 1]
  return (
    tokens[at - 1]?.word === 'without' ||
    (/^authori[sz]e$/.test(tokens[at]?.word ?? '') &&
      tokens.slice(at + 1, at + 4).some((token) => verbIn(VERBS, token))) ||
    (tokens[at]?.word === 'lending' &&
      next?.tag !== 'number' &&
      next?.word !== 'out' &&
      !FILLERS.has(next?.word ?? '')) ||
    Boolean(
      tokens[at]?.word.endsWith('ed') &&
        next &&
        (verbIn(VERBS, next) || /^(asset|token|amount|balance|funds)$/.test(next.word)),
    )
  )
}

/** "before I can borrow", "I will repay it": with no asset of its own, such a verb tells of another time. */
function isOfAnotherTime({ token, clause: { tokens } }: Verb): boolean {
  const at = tokens.indexOf(token)
  const lead = tokens
    .slice(0, at)
    .map(({ word }) => word)
    .join(' ')
  const isPromise = /\b(will|i'll|we'll)\b/.test(lead) && /^(it|them|that)$/.test(tokens[at + 1]?.word ?? '')
  return (
    !tokens.some(({ tag, used }) => tag === 'asset' && !used) &&
    (isPromise ||
      /\b(before|after|until|(i|we) (can|could|may))\b/.test(lead) ||
      tokens.some(({ word }) => /^(afterwards?|eventually|someday)$/.test(word)))
  )
}

/** The verbs of the order: plain ones if there are any, else the same with a typo, else everyday ones. */
export function findVerbs(clauses: Clause[], story: Token[] = []): Verb[] {
  const all = tokensOf(clauses)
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
  const isVerbUse = (tokens: Token[], at: number) => !isNounUse(tokens, at) && !BACKGROUND.has(tokens[at]?.word ?? '')
  const loose = () => {
    const order = [...LOOSE_VERBS.keys()]
    const rank = ({ token, clause }: Verb) =>
      order.findIndex((verb) => token.word.startsWith(verb.slice(0, -1))) + (assetsIn(clause.tokens).size > 0 ? 0 : 100)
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
  const isAboutCost = ({ clause }: Verb) =>
    clause.tokens.some(({ tag, used }) => tag === 'number' && used) &&
    !clause.tokens.some(({ tag, used }) => (tag === 'asset' || tag === 'number') && !used)
  const plain = found(
    (token, at, tokens) => isVerbUse(tokens, at) && !isSideRemark(tokens, at) && verbIn(VERBS, token),
  ).filter((verb) => (verb.operation !== 'burn' || !isAboutCost(verb)) && !isOfAnotherTime(verb))
  // "I want to buy a bike, so pull 500 USDC out of Compound": the verb with the asset is the order.
  const isAside =
    plain.length > 0 &&
    !plain.some(hasAsset) &&
    plain.every(({ clause }) => clause.tokens.length > 4 && !clause.tokens.some(({ word }) => word === ':'))
  const candidates = [
    () => (isAside ? loose().filter(hasAsset) : []),
    () => plain,
    // "lower the spending limit", "cancel the authorization": the noun tells, and the verb only gives the direction.
    () =>
      found(
        ({ word }, at, tokens) =>
          RIGHTS.test(word) &&
          (word === 'spending'
            ? /^(limit|cap)$/.test(tokens[at + 1]?.word ?? '')
            : word !== 'access' || tokens.some((item) => TAKES_BACK.test(item.word))) &&
          'approve',
      )
        .filter(({ clause }) => assetsIn(clause.tokens).size === 1 || all.some(({ tag }) => tag === 'party'))
        .slice(0, 1),
    () =>
      found(
        (token, at, tokens) =>
          !verbIn(LOOSE_VERBS, token) &&
          !isOrdinary(token.word) &&
          !NEAR_VERBS.has(token.word) &&
          leadsAmount(tokens, at) &&
          misspelled(token.word),
      ),
    () => loose().filter(hasAsset),
    () =>
      found(
        (token, at, tokens) =>
          !/^(my|your)$/.test(tokens[at - 1]?.word ?? '') &&
          !/^(apr|apy|rates?|pool)$/.test(tokens[at + 1]?.word ?? '') &&
          !isSideRemark(tokens, at) &&
          verbIn(VERBS, token),
      ).slice(0, 1),
    () => present([impliedVerb(clauses, all, story)]),
    // "My deposit: 5 USDC". Elsewhere "my deposit" tells no direction.
    () =>
      found((token, at, tokens) => /^(:|of|is)$/.test(tokens[at + 1]?.word ?? '') && verbIn(VERBS, token)).slice(0, 1),
    loose,
  ]
  for (const find of candidates) {
    const verbs = find()
    if (verbs.length > 0) return verbs
  }
  return []
}
