import { groupBy, present, unique } from '../core/collections'
import type { Operation } from '../protocols/types'
import { type Clause, holds, tokensOf } from './clauses'
import type { Verb } from './find-verbs'
import { type Mention, mentionsIn } from './mentions'
import { withNfts } from './nfts'
import { isOrdinary } from './recognize'
import { refined } from './refine-step'
import { swapRoles } from './swap-roles'
import type { IntentStep, Party, Token, Wish } from './types'
import { directness, wishOf } from './wishes'
import { BUYING, EXCHANGES, isIn } from './words'

/** The verb that opens a step, and the clauses that belong to it. */
interface Span {
  verbs: Verb[]
  clauses: Clause[]
}

const TAKES_IN: Operation[] = ['withdraw', 'borrow', 'claim', 'unstake', 'removeLiquidity', 'mint', 'buyNft']
const OBJECTS = /^(it|them|my|the)$/
const hasAmount = (clause: Clause) => holds(clause, 'number')
const hasAsset = (clause: Clause) => holds(clause, 'asset')

/** A later verb opens a step of its own only if it is linked as one; else it restates the order or gives its purpose. */
function spansOf(verbs: Verb[], clauses: Clause[]): Span[] {
  const weight = ({ clause }: Verb) => Number(hasAsset(clause)) + Number(hasAmount(clause) && hasAsset(clause))
  const verbTokens = new Set(verbs.map(({ token }) => token))
  const isChained = ({ clause }: Verb) =>
    clause.link === 'then' || (clause.link === 'and' && clause.tokens.findIndex((token) => verbTokens.has(token)) < 2)
  const heaviest = verbs.reduce((a, b) => (weight(b) > weight(a) ? b : a))
  const isLabel = ({ clause, token }: Verb) =>
    clause.tokens.length <= 4 &&
    !hasAsset(clause) &&
    !(clause.tokens[0]?.word === 'for' && clause.tokens.at(-1) === token)
  const first = verbs.find(
    (verb, index) => verb === heaviest || isLabel(verb) || (verbs[index + 1] && isChained(verbs[index + 1] as Verb)),
  ) as Verb
  const spans: Span[] = [{ verbs: [first], clauses: [] }]
  for (const verb of verbs.slice(verbs.indexOf(first) + 1)) {
    const span = spans.at(-1) as Span
    const opener = span.verbs[0] as Verb
    const isSame = verb.operation === opener.operation
    const isOwnOrder =
      verb.clause !== opener.clause &&
      (isSame
        ? verb.clause.link === 'then' && hasAsset(opener.clause) && hasAsset(verb.clause)
        : isChained(verb) || (weight(verb) === 2 && weight(opener) > 0))
    // "swap it and send the proceeds to Alice" names the swap's recipient.
    const namesRecipient = verb.operation === 'send' && !hasAmount(verb.clause) && !/wrap$/.test(opener.operation)
    if (isOwnOrder && !namesRecipient) spans.push({ verbs: [verb], clauses: [] })
    else if (isSame) span.verbs.push(verb)
  }
  let current = spans[0] as Span
  for (const clause of clauses) {
    current = spans.find(({ verbs: [opener] }) => opener?.clause === clause) ?? current
    current.clauses.push(clause)
  }
  return spans
}

/** Where a step lacks an asset, an unknown word in an asset's place is taken for an unlisted symbol. */
function adoptUnknownSymbols({ verbs, clauses }: Span): void {
  const { operation } = verbs[0] as Verb
  const known = unique(
    present(
      clauses.flatMap(({ tokens }) => tokens.map(({ tag, name, used }) => tag === 'asset' && !used && name?.label)),
    ),
  )
  let missing = (operation === 'swap' ? 2 : 1) - known.length
  if (['mint', 'buyNft', 'sellNft', 'claim', 'signIn'].includes(operation)) return
  for (const { tokens } of verbs.map(({ clause }) => clause)) {
    for (const [at, token] of tokens.entries()) {
      const [before, after] = [tokens[at - 1], tokens[at + 1]]
      const isPlaced =
        (before?.tag === 'number' && !before.used) ||
        (operation === 'swap' && /^(for|into|to|buy|sell)$/.test(before?.word ?? ''))
      if (missing <= 0 || !isPlaced || (after?.tag === 'word' && (!isOrdinary(after.word) || OBJECTS.test(after.word))))
        continue
      if (token.tag === 'chain' && token.name) token.tag = 'asset'
      else if (
        token.tag === 'word' &&
        !token.used &&
        !isOrdinary(token.word) &&
        !/[a-z]{3}(ing|ed|ly)$|^[a-z]{5,}s$/.test(token.raw)
      )
        Object.assign(token, { tag: 'asset', name: { label: token.raw.toUpperCase(), assets: [] } })
      else continue
      missing--
    }
  }
}

/** "Aave" beside another asset, outside a swap, is the protocol. */
function settleNamesakes({ verbs, clauses }: Span): void {
  const tokens = tokensOf(clauses)
  const others = unique(
    tokens.filter(({ tag, protocol, used }) => tag === 'asset' && !protocol && !used).map(({ name }) => name?.label),
  )
  for (const token of tokens.filter(({ tag, protocol }) => tag === 'asset' && protocol)) {
    if (others.length >= (verbs[0]?.operation === 'swap' ? 2 : 1)) token.tag = 'protocol'
  }
}

/** Some first names are also symbols. Where a payee stands, and with no amount, one is a person. */
function restorePayees({ verbs: [verb], clauses }: Span): void {
  if (verb?.operation !== 'send') return
  const tokens = tokensOf(clauses)
  for (const [at, token] of tokens.entries()) {
    const isPlaced = tokens[at - 1]?.word === 'to' || (tokens[at - 1] === verb.token && tokens[at + 2]?.tag === 'asset')
    if (token.tag === 'asset' && isPlaced && /^[A-Z][a-z]+$/.test(token.raw)) token.tag = 'word'
  }
}

function plainRoles(operation: Operation, mentions: Mention[], problems: string[]): Pick<IntentStep, 'pay' | 'get'> {
  const isPrice = ({ before }: Mention) =>
    /^(for|at|with|price|paying|pay|cost|spend)$/.test(
      before.filter((word) => !/^(:|≤|≥|max|about|of|exactly)$/.test(word)).at(-1) ?? '',
    )
  const groups = [
    ...groupBy(
      mentions.filter(({ name }) => name),
      ({ name }) => name?.label,
    ).values(),
  ]
  const bare = mentions.filter(({ name, quantity }) => !name && quantity)
  const tokenId = mentions.find((mention) => mention.tokenId !== undefined)?.tokenId
  if (operation === 'signIn') return { pay: [], get: [] }
  if (operation === 'mint' || operation === 'buyNft' || operation === 'sellNft') {
    const priced = groups.find((same) =>
      same.some(
        (mention) =>
          mention.quantity && (operation !== 'mint' || isPrice(mention) || mention.name?.assets.includes('native')),
      ),
    )
    const price = priced ? [wishOf(priced, [], problems)] : []
    const item = tokenId === undefined ? [] : [{ tokenId }]
    return operation === 'sellNft' ? { pay: item, get: price } : { pay: price, get: item }
  }
  // The asset with an amount is the one acted on; another may be collateral, a receipt token or a passing remark.
  const rank = (same: Mention[]) =>
    Math.max(
      ...same.map(
        (mention) =>
          directness(mention) +
          (mention.quantity ? 2 : 0) -
          (mention.before.some((word) => /^(against|collateral)$/.test(word)) ||
          (mention.after.includes('collateral') && operation === 'borrow')
            ? 9
            : 0),
      ),
    )
  const [main, ...rest] = groups.toSorted((a, b) => rank(b) - rank(a))
  const isListing = ['send', 'approve', 'revoke', 'addLiquidity', 'removeLiquidity'].includes(operation)
  const also = rest.filter((same) =>
    isListing
      ? /Liquidity/.test(operation) ||
        same.some(({ clause }) => ['and', '+', ','].includes(clause.link) && clause.tokens.length < 9)
      : operation === 'deposit' &&
        same.some(({ quantity, clause }) => quantity && clause.link === 'and' && clause.tokens[0]?.tag === 'number'),
  )
  // "the USDT/DAI pool, with 50 and 60".
  const isPairwise =
    operation === 'addLiquidity' &&
    groups.length === 2 &&
    bare.length === 2 &&
    [...groups.flat(), ...bare].every(({ name, quantity }) => (name ? !quantity : quantity?.kind === 'exact'))
  const wishes: Wish[] = isPairwise
    ? groups.map((same, at) => ({ name: same[0]?.name, quantity: bare[at]?.quantity }))
    : [{ ...wishOf(main ?? [], bare, problems), tokenId }, ...also.map((same) => wishOf(same, [], problems))]
  const said = wishes.filter(({ name, quantity, limit, tokenId: id }) => name || quantity || limit || id !== undefined)
  return TAKES_IN.includes(operation) ? { pay: [], get: said } : { pay: said, get: [] }
}

function partiesIn({ verbs, clauses }: Span, problems: string[]): Party[] {
  const tokens = tokensOf(clauses)
  const isSource = (at: number) =>
    tokens.slice(Math.max(at - 3, 0), at).findLast(({ word }) => /^(from|to|for|recipient)$/.test(word))?.word ===
      'from' && verbs[0]?.operation === 'send'
  const parties = present(tokens.map((token, at) => token.tag === 'party' && !isSource(at) && token.party))
  const stranger = tokens.find(
    (token, at) =>
      token.tag === 'word' &&
      !isOrdinary(token.word) &&
      !EXCHANGES.has(token.word) &&
      (tokens[at - 1]?.word === 'to' || (verbs[0]?.token === tokens[at - 1] && tokens[at + 1]?.tag === 'number')),
  )
  if (parties.length === 0 && stranger && verbs[0]?.operation === 'send' && verbs[0].clause.tokens.includes(stranger))
    problems.push(
      `"${stranger.raw}" is not one of your contacts, so the recipient cannot be checked. Give the address.`,
    )
  return parties
}

/** "5 USDC to Alice and 7 to Bob" is two payments. */
function splitPayments(span: Span): Span[] {
  const isPayment = ({ tokens }: Clause) =>
    tokens.some(({ tag }) => tag === 'party') && tokens.some(({ tag, used }: Token) => tag === 'number' && !used)
  const payments = span.clauses.filter(isPayment)
  return span.verbs[0]?.operation === 'send' && payments.length > 1
    ? payments.map((clause) => ({ verbs: span.verbs, clauses: [clause] }))
    : [span]
}

/** "it" and "them": a step with no asset takes the previous step's, or the one that the user said they have. */
function inherit(step: IntentStep, source: Wish | undefined, keepsAmount: boolean, isPointedAt = false): void {
  const lacksOutput = step.operation === 'swap' && step.pay[0]?.name && (isPointedAt || !step.pay[0].quantity)
  const side = TAKES_IN.includes(step.operation) || lacksOutput ? step.get : step.pay
  const isOnOtherSide = [...step.pay, ...step.get].some(({ name }) => name && name.label === source?.name?.label)
  if (
    !source?.name ||
    side[0]?.name ||
    isOnOtherSide ||
    ['signIn', 'mint', 'buyNft', 'sellNft', 'claim'].includes(step.operation)
  )
    return
  side[0] = {
    ...side[0],
    name: source.name,
    quantity: side[0]?.quantity ?? (keepsAmount && !side[0]?.limit ? source.quantity : undefined),
  }
}

export function readSteps(verbs: Verb[], clauses: Clause[], asides: Clause[], problems: string[]): IntentStep[] {
  if (verbs.length === 0) return []
  const spans = spansOf(verbs, clauses).flatMap(splitPayments)
  const steps = spans.flatMap((span): IntentStep[] => {
    const { operation } = span.verbs[0] as Verb
    settleNamesakes(span)
    restorePayees(span)
    adoptUnknownSymbols(span)
    const mentions = span.clauses.flatMap(mentionsIn)
    const isBuying =
      span.verbs.every(({ token }) => isIn(BUYING, token.word)) || isIn(BUYING, span.verbs[0]?.token.word)
    const roles =
      operation === 'swap' ? swapRoles(mentions, isBuying, problems) : plainRoles(operation, mentions, problems)
    const tokens = tokensOf(span.clauses)
    const protocols = present(tokens.map(({ tag, protocol }) => tag === 'protocol' && protocol))
    const step = { operation, ...roles, parties: partiesIn(span, problems), ...(spans.length > 1 && { protocols }) }
    return refined(withNfts(step, tokens), tokens)
  })
  // "I have 500 USDC, swap it to ETH" means the 500; "swap some of it" does not.
  const isPartial = verbs.some(({ clause }) =>
    clause.tokens.some(({ word }) => /^(some|part|bit|little|portion|few)$/.test(word)),
  )
  const hasOwnFigure = verbs.some(({ clause }) => mentionsIn(clause).some(({ quantity }) => quantity?.kind === 'exact'))
  const refersBack = !isPartial && !hasOwnFigure
  const says = (pattern: RegExp) => clauses.some(({ tokens }) => pattern.test(tokens.map(({ word }) => word).join(' ')))
  const background = asides.filter(({ mood }) => mood === 'background' || says(/\d of (it|them)\b/))
  const owned = background.flatMap(mentionsIn).filter(({ name, clause, at }) => name && !clause.tokens[at]?.protocol)
  const heading = clauses.flatMap(mentionsIn).find(({ name }) => name)
  for (const [index, step] of steps.entries()) {
    const previous = steps[index - 1]
    if (previous) inherit(step, previous.get[0] ?? previous.pay[0], previous.get.length === 0)
    else if (step.operation === 'send' && heading) inherit(step, { name: heading.name }, false)
    else
      inherit(
        step,
        owned.findLast(({ name }) => ![...step.pay, ...step.get].some((wish) => wish.name?.label === name?.label)),
        refersBack,
        says(/\b(for|into) (it|that)\b|\bobtain some\b/),
      )
  }
  return steps
}
