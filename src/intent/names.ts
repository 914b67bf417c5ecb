// Finds the words that name assets, protocols and chains, and decides between a contact and a word spelled like it.
import { lazy, perObject, unique } from '../core/collections'
import type { Asset } from '../core/hex'
import { shortAddress } from '../core/text'
import { CHAIN_WORDS } from '../knowledge/chains'
import type { TokenList } from '../knowledge/tokens'
import { PROTOCOLS } from '../protocols/registry'
import { MARKERS, VERBS } from './languages/meanings'
import { firstWordOf, isTransposed, unaccented } from './text'
import { is, isUnknown, type Token } from './token'
import type { AssetName, Lexicon, Party } from './types'

const EVERYDAY_NAMES = ['Safe', 'Across', 'Hop', 'ENS', 'Rainbow']
const protocolNames = lazy(() => {
  const named = PROTOCOLS.filter(({ name }) => !name.startsWith('the ') && !EVERYDAY_NAMES.includes(name))
  return new Map(named.flatMap(({ name, aliases = [] }) => [name.toLowerCase(), ...aliases].map((way) => [way, name])))
})

const NAME_LENGTHS = [3, 2, 1]
const majorsOf = perObject((list: TokenList) => list.all.filter(({ major }) => major))
const fullNamesOf = perObject(
  (list: TokenList) => new Map(list.all.map((token) => [token.name?.toLowerCase().replace(/ token$/, ''), token])),
)

const isCount = (token?: Token) => token?.value !== undefined && token.unit !== 'gwei' && token.unit !== 'seconds'

/** The word that says whether this part of the text pays or trades: the last before it or, where verbs come last, the next. */
function verbAt(tokens: Token[], at: number): Token | undefined {
  const paysOrTrades = (token: Token) => is(token, 'send', 'pay', 'swap', 'sell', 'buy')
  return tokens.slice(0, at).findLast(paysOrTrades) ?? tokens.slice(at + 1).find(paysOrTrades)
}

function named(label: string, tokens: { address: Asset }[]): AssetName | undefined {
  return tokens.length > 0 ? { label, assets: unique(tokens.map(({ address }) => address)) } : undefined
}

/** A major token or the coin, by its symbol or its name. These are found wherever they stand. */
export function majorAsset(phrase: string, { chain, tokens }: Lexicon): AssetName | undefined {
  const symbol = phrase === 'ethereum' ? 'eth' : phrase
  if (symbol === chain.coin.symbol.toLowerCase()) return named(chain.coin.symbol, [{ address: 'native' }])
  const majors = majorsOf(tokens)
  if (symbol === 'btc')
    return named(
      'BTC',
      majors.filter((token) => /btc/i.test(token.symbol)),
    )
  const [token] = [symbol, symbol === 'eth' ? 'weth' : symbol.replace(/(?<=...)s$/, '')].flatMap(
    (wanted) => majors.find((major) => [major.symbol, major.name].some((way) => way?.toLowerCase() === wanted)) ?? [],
  )
  return token && named(token.symbol, tokens.named(token.symbol))
}

/** Any other word is a symbol only if the request has it, or where a symbol can stand and something marks it as one. */
function minorAsset(tokens: Token[], at: number, lexicon: Lexicon): AssetName | undefined {
  const [before, { word, raw, means }] = [
    tokens.slice(0, at).findLast((token) => !is(token, 'plain')),
    tokens[at] as Token,
  ]
  const inRequest = lexicon.present.find(({ symbol }) => symbol?.toLowerCase() === word)
  const isCounted = isCount(before)
  const isMixedCase = tokens.some((token) => token.kind === 'word' && /\p{Ll}|\p{Lo}/u.test(token.raw))
  const isMarked = before?.word === '$' || (isMixedCase && /^[a-z]{0,3}[A-Z][A-Z\d]+$/.test(raw))
  const listed = lexicon.tokens.named(inRequest?.symbol ?? (isMarked ? raw : word))
  const name = { label: listed[0]?.symbol ?? raw.toUpperCase(), assets: listed.map(({ address }) => address) }
  if (means.length > 0) return isMarked && (inRequest || (isCounted && listed.length > 0)) ? name : undefined
  if (inRequest) return name
  // Many a first name is also some token's symbol.
  const isPayment = is(verbAt(tokens, at), 'send', 'pay')
  if (isPayment && (is(before, 'to') || (is(before, 'send', 'pay') && isCount(tokens[at + 1]) && tokens[at + 2])))
    return undefined
  if (!isCounted && before?.word !== '$' && !is(before, ...MARKERS, ...VERBS, 'want', 'of', 'own', 'all'))
    return undefined
  const symbols = [lexicon.chain.coin.symbol, ...majorsOf(lexicon.tokens).map(({ symbol }) => symbol)]
  const misspelled = symbols.find((symbol) => isTransposed(word, symbol.toLowerCase()))
  if (misspelled && listed.length === 0) return majorAsset(misspelled.toLowerCase(), lexicon)
  // Whoever writes USDC in capitals means no token by "40 people".
  const writesCapitals = tokens.some((other) => /^(USD[CT]|W?ETH|DAI|WBTC)$/.test(other.raw))
  return isMarked || (listed.length > 0 && !isUnknown(tokens[at + 1]) && !writesCapitals) ? name : undefined
}

function addressAsAsset({ party, kind }: Token, before: Token | undefined, lexicon: Lexicon): AssetName | undefined {
  const address = kind === 'address' && !is(before, 'to') ? party?.address : undefined
  const listed = address && lexicon.tokens.at(address)
  return address && (listed || lexicon.present.some((item) => item.address === address))
    ? { label: listed?.symbol ?? shortAddress(address), assets: [address] }
    : undefined
}

/** "Change my dollars to ETH". The lone "u" of "can u swap" is none. */
function dollarTokens(token: Token, before: Token | undefined, { tokens }: Lexicon): AssetName | undefined {
  const isMoney =
    is(token, 'dollars') && (token.word.length > 1 || (token.word === 'u' && is(before, ...MARKERS, ...VERBS)))
  return isMoney
    ? named(
        'dollars',
        majorsOf(tokens).filter(({ address }) => tokens.isDollar(address)),
      )
    : undefined
}

function nameAt(tokens: Token[], at: number, length: number, lexicon: Lexicon): Partial<Token> | undefined {
  const span = tokens.slice(at, at + length)
  const [before, token] = [tokens[at - 1], tokens[at] as Token]
  const single = length === 1 && (addressAsAsset(token, before, lexicon) ?? dollarTokens(token, before, lexicon))
  if (single) return { name: single, party: undefined }
  if (span.length < length || span.some(({ kind }) => kind !== 'word')) return undefined
  const phrase = span.map(({ word }) => word).join(' ')
  const isTraded = isCount(before) || is(before, 'for', 'buy', 'sell', 'swap')
  const full = isTraded && phrase.length > 6 && fullNamesOf(lexicon.tokens).get(phrase)
  const name =
    (length > 1 || token.means.length === 0 || isCount(before) ? majorAsset(phrase, lexicon) : undefined) ??
    (full ? named(full.symbol, [full]) : length === 1 ? minorAsset(tokens, at, lexicon) : undefined)
  // "Aave" and "Ethereum" are also assets: where they are counted, traded or written as a symbol.
  const isSymbol = token.raw === name?.label && tokens.some((other) => is(other, 'swap', 'trade', 'sell', 'buy'))
  const isInRequest = lexicon.present.some(({ address }) => name?.assets.includes(address)) && !is(before, 'to', 'from')
  const isAsset = name && !is(before, 'on') && (isTraded || isSymbol || isInRequest)
  const protocol = phrase === 'uni' && is(before, 'on') ? 'Uniswap' : protocolNames().get(phrase)
  if (protocol && !isAsset) return { protocol, means: [] }
  const chainId = Object.hasOwn(CHAIN_WORDS, phrase) && !isAsset ? CHAIN_WORDS[phrase] : undefined
  const coin = is(before, 'on') ? undefined : name
  // With no word of a bridge, the chain that one is on says nothing: "USDC to Ethereum" is the coin.
  if (chainId === lexicon.chain.id && !tokens.some((other) => is(other, 'bridge')))
    return { name: coin, means: coin ? [] : ['plain'] }
  if (chainId) return { chainId, name: coin }
  return name && { name, means: [] }
}

function standsAsPayee(tokens: Token[], at: number): boolean {
  const [before, after] = [tokens[at - 1], tokens[at + 1]]
  const isTrade = is(verbAt(tokens, at), 'swap', 'sell', 'buy')
  const isAddressed =
    is(before, 'to', 'send', 'pay') || (is(after, 'to') && after?.isPostposed) || (!before && !after?.name)
  const isPaid = is(before, 'send', 'pay') && is(after, 'to')
  return Boolean(isAddressed) && !isTrade && !isPaid
}

/** A contact may be called Max or Dai. Such a name is the contact's only where someone is paid. */
function isContact(tokens: Token[], at: number, lexicon: Lexicon): boolean {
  const { means, word } = tokens[at] as Token
  return (means.length === 0 && !majorAsset(word, lexicon)) || standsAsPayee(tokens, at)
}

/** "Alice" is Alice Smith if no other contact is an Alice. "Alice Jones" is someone else. */
function byFirstName(tokens: Token[], at: number, lexicon: Lexicon): Party | undefined {
  const token = tokens[at] as Token
  if (!isUnknown(token) || isUnknown(tokens[at + 1])) return undefined
  const [only, namesake] = lexicon.contacts.filter(({ name }) => firstWordOf(name) === unaccented(token.word))
  const isOtherName = majorAsset(token.word, lexicon) || protocolNames().has(token.word) || token.word in CHAIN_WORDS
  if (!only || namesake || isOtherName) return undefined
  return standsAsPayee(tokens, at) ? { label: only.name, address: only.address } : undefined
}

export function withNames(tokens: Token[], lexicon: Lexicon): Token[] {
  const tagged: Token[] = []
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token
    const isSaved = token.kind === 'word' && token.party
    const party = isSaved ? isContact(tokens, at, lexicon) && token.party : byFirstName(tokens, at, lexicon)
    if (party) {
      tagged.push({ ...token, party, means: [] })
      continue
    }
    const names = NAME_LENGTHS.map((length) => ({ length, tags: nameAt(tokens, at, length, lexicon) }))
    const { length = 1, tags } = names.find((name) => name.tags) ?? {}
    tagged.push({ ...token, ...(isSaved && { party: undefined }), ...tags })
    at += length - 1
  }
  return tagged
}
