import { lazy, present, unique } from '../core/collections'
import type { Asset } from '../core/hex'
import { shortAddress } from '../core/text'
import type { TokenList } from '../knowledge/tokens'
import { PROTOCOLS } from '../protocols/registry'
import type { AssetName, Lexicon, Token } from './types'
import {
  AT_LEAST,
  AT_MOST,
  BACKGROUND,
  CHAIN_NAMES,
  COMMON,
  FILLERS,
  GETS,
  isIn,
  isTransposed,
  LOOSE_VERBS,
  PAYS,
  VERBS,
} from './words'

const protocolNames = lazy(
  () =>
    new Map(
      PROTOCOLS.filter(
        ({ name }) => !name.startsWith('the ') && !['Safe', 'Across', 'Hop', 'ENS', 'Rainbow'].includes(name),
      ).flatMap(({ name, aliases = [] }) => [name.toLowerCase(), ...aliases].map((alias) => [alias, name] as const)),
    ),
)

const ANY_VERB = new Set([...VERBS.keys(), ...LOOSE_VERBS.keys()])
const LONGEST_NAME = 3
const TIME_UNITS = /^(s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|d|days?|weeks?|months?|years?|bps?|x)$/
const LEADS_TO_ASSET = new Set([
  'for',
  'to',
  'into',
  'with',
  'of',
  'my',
  'all',
  'some',
  ':',
  '/',
  'from',
  'in',
  'using',
  '%',
])
const LEADS_TO_PLACE = new Set(['on', 'via', 'through', 'at', 'over'])

export const isOrdinary = (word: string): boolean =>
  !/^[a-z]\w+(\.e)?$/.test(word) ||
  TIME_UNITS.test(word) ||
  [COMMON, FILLERS, AT_MOST, AT_LEAST, BACKGROUND].some((words) => words.has(word)) ||
  [GETS, PAYS, ANY_VERB].some((words) => isIn(words, word)) ||
  /^(slip\w*|deadline|exactly|unlimited|clocktime|date|orso|about|around)$/.test(word)

function named(label: string, assets: Asset[]): AssetName | undefined {
  return assets.length > 0 ? { label, assets: unique(assets) } : undefined
}

const majorLists = new WeakMap<TokenList, TokenList['all']>()

function majorsOf(list: TokenList): TokenList['all'] {
  const majors = majorLists.get(list) ?? list.all.filter(({ major }) => major)
  majorLists.set(list, majors)
  return majors
}

/** A major token or the coin, by its symbol or its name. These are recognised wherever they stand. */
function majorAsset(phrase: string, { chain, tokens }: Lexicon): AssetName | undefined {
  const symbol =
    {
      ether: 'eth',
      ethers: 'eth',
      ethereum: 'eth',
      'wrapped eth': 'weth',
      matic: 'pol',
      wmatic: 'wpol',
      'wrapped btc': 'wbtc',
      'staked eth': 'steth',
    }[phrase] ?? phrase
  if (symbol === chain.coin.symbol.toLowerCase()) return named(chain.coin.symbol, ['native'])
  const majors = majorsOf(tokens)
  if (symbol === 'btc' || symbol === 'bitcoin')
    return named(
      'BTC',
      majors.filter((token) => /btc/i.test(token.symbol)).map(({ address }) => address),
    )
  const fits = (wanted: string) =>
    majors.find((token) => token.symbol.toLowerCase() === wanted || token.name?.toLowerCase() === wanted)
  const token =
    fits(symbol) ??
    (symbol === 'eth' ? fits('weth') : undefined) ??
    (symbol.length > 3 ? fits(symbol.replace(/s$/, '')) : undefined)
  return (
    token &&
    named(
      token.symbol,
      tokens.named(token.symbol).map(({ address }) => address),
    )
  )
}

function misspelledMajor(word: string, lexicon: Lexicon): AssetName | undefined {
  const symbols = [lexicon.chain.coin.symbol, ...majorsOf(lexicon.tokens).map(({ symbol }) => symbol)]
  const meant = symbols.find((symbol) => isTransposed(word, symbol.toLowerCase()))
  return meant ? majorAsset(meant.toLowerCase(), lexicon) : undefined
}

/** Any other word is a symbol only where a symbol can stand, and only if something marks it as one. */
function minorAsset(tokens: Token[], at: number, lexicon: Lexicon, isMixedCase: boolean): AssetName | undefined {
  const [before, token, after] = [tokens[at - 1], tokens[at] as Token, tokens[at + 1]]
  const { word, raw } = token
  if (isOrdinary(word) || Object.hasOwn(CHAIN_NAMES, word)) return undefined
  const inRequest = lexicon.present.find(({ symbol }) => symbol?.toLowerCase() === word)
  const isShouted = isMixedCase && /^[a-z]{0,3}[A-Z][A-Z\d]+$/.test(raw)
  const listed = lexicon.tokens.named(inRequest?.symbol ?? (isShouted ? raw : word))
  const follows = before?.tag === 'number' || LEADS_TO_ASSET.has(before?.word ?? '') || VERBS.has(before?.word ?? '')
  // Whoever writes USDC in capitals means no token by "40 people".
  const writesCapitals = () => tokens.some((other) => /^(USD[CT]|W?ETH|DAI|WBTC)$/.test(other.raw))
  if (!inRequest && listed.length > 0 && raw === word && word.length > 4 && writesCapitals()) return undefined
  const endsPhrase = after?.tag !== 'word' || isOrdinary(after.word)
  if (!inRequest && !(follows && (isShouted || (listed.length > 0 && endsPhrase))))
    return follows ? misspelledMajor(word, lexicon) : undefined
  if (listed.length === 0 && !inRequest) return misspelledMajor(word, lexicon) ?? { label: raw, assets: [] }
  return { label: listed[0]?.symbol ?? raw.toUpperCase(), assets: unique(listed.map(({ address }) => address)) }
}

/** The name of a listed token that is not a major one, such as "Decentraland", straight after an amount or a preposition. */
function assetByName(phrase: string, before: Token | undefined, { tokens }: Lexicon): AssetName | undefined {
  if (phrase.length < 7 || !(before?.tag === 'number' || ['for', 'into', 'buy'].includes(before?.word ?? '')))
    return undefined
  const token = tokens.all.find(({ name }) => name?.toLowerCase().replace(/ token$/, '') === phrase)
  return token && named(token.symbol, [token.address])
}

function addressAsAsset(token: Token, before: Token | undefined, lexicon: Lexicon): Token {
  const address = token.party?.address
  if (!address || !token.word.startsWith('0x') || before?.word === 'to') return token
  const listed = lexicon.tokens.at(address)
  if (!listed && !lexicon.present.some((item) => item.address === address)) return token
  return { ...token, tag: 'asset', name: { label: listed?.symbol ?? shortAddress(address), assets: [address] } }
}

function recognizeAt(
  tokens: Token[],
  at: number,
  length: number,
  lexicon: Lexicon,
  isMixedCase: boolean,
): Partial<Token> | undefined {
  const span = tokens.slice(at, at + length)
  if (span.length < length || span.some(({ tag }) => tag !== 'word')) return undefined
  const phrase = span.map(({ word }) => word).join(' ')
  const before = tokens[at - 1]
  const isPlace = LEADS_TO_PLACE.has(before?.word ?? '')
  const contact = lexicon.contacts.find(({ name }) => name.toLowerCase() === phrase.replace(/'s$/, ''))
  const name = majorAsset(phrase, lexicon)
  const protocol = phrase === 'uni' && isPlace ? 'Uniswap' : protocolNames().get(phrase)
  const chainId = Object.hasOwn(CHAIN_NAMES, phrase) ? CHAIN_NAMES[phrase] : undefined
  const isCounted = before?.tag === 'number' || ['of', 'my', 'all', 'for', 'buy', 'sell'].includes(before?.word ?? '')
  // A contact may be called Max.
  const isLimit = (AT_MOST.has(phrase) || AT_LEAST.has(phrase)) && !/^(to|pay|send|give)$/.test(before?.word ?? '')
  if (contact && !name && !isLimit) return { tag: 'party', party: { label: contact.name, address: contact.address } }
  if (protocol && (!name || isPlace)) return { tag: 'protocol', protocol }
  if (chainId && !(name && isCounted)) return { tag: 'chain', chainId, name }
  // "Aave" is a token and a protocol; the step decides which, unless it is counted.
  if (name) return { tag: 'asset', name, protocol: before?.tag === 'number' ? undefined : protocol }
  const minor =
    assetByName(phrase, before, lexicon) ?? (length === 1 ? minorAsset(tokens, at, lexicon, isMixedCase) : undefined)
  return minor && { tag: 'asset', name: minor }
}

/** Tags the words that name assets, protocols, chains and contacts. */
export function recognize(tokens: Token[], lexicon: Lexicon): Token[] {
  const isMixedCase = tokens.some(({ raw }) => /[a-z]/.test(raw) && !raw.startsWith('0x'))
  const tagged: Token[] = []
  for (let at = 0; at < tokens.length; ) {
    const token = addressAsAsset(tokens[at] as Token, tokens[at - 1], lexicon)
    const lengths = Array.from({ length: LONGEST_NAME }, (_, index) => LONGEST_NAME - index)
    const [found] = present(
      lengths.map((length) => {
        const tags = recognizeAt(tokens, at, length, lexicon, isMixedCase)
        return tags && { tags, length }
      }),
    )
    tagged.push({ ...token, ...found?.tags })
    at += found?.length ?? 1
  }
  return tagged
}
