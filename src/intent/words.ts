import { wordList } from '../core/collections'
import type { Operation } from '../protocols/types'

const set = (text: string) => new Set(wordList(text))

const verbs = (table: Partial<Record<Operation, string>>): Map<string, Operation> =>
  new Map(
    Object.entries(table).flatMap(([operation, words]) =>
      wordList(words).map((word) => [word, operation as Operation]),
    ),
  )

/** Verbs that name an operation. "-ing" and "-s" forms are found from these. */
export const VERBS = verbs({
  swap: 'swap swop exchange conversion convert trade sell buy purchase dump ape flip rotate acquire offload liquidate',
  send: 'send transfer xfer wire tip donate gift remit distribute',
  approve: 'approve authorize authorise approval allowance permit',
  revoke: 'revoke unapprove disapprove',
  wrap: 'wrap',
  unwrap: 'unwrap',
  deposit: 'deposit supply lend depo dep',
  withdraw: 'withdraw redeem withdrawal wd unlend unsupply',
  borrow: 'borrow',
  repay: 'repay repayment',
  stake: 'stake',
  unstake: 'unstake',
  claim: 'claim harvest',
  bridge: 'bridge',
  mint: 'mint',
  burn: 'burn destroy',
  addLiquidity: 'addliquidity',
  removeLiquidity: 'removeliquidity',
  signIn: 'signin login',
})

/** Everyday verbs that name an operation only when no plain one does. The earlier ones win. */
export const LOOSE_VERBS = verbs({
  repay: 'payback settle',
  withdraw: 'takeout pull retrieve remove yank reclaim recover extract release unlock',
  swap: 'unload turn change switch grab cop yeet yolo snipe',
  sellNft: 'list',
  claim: 'collect',
  approve: 'allow let grant permission',
  deposit: 'park put add topup stash lock save provide place invest contribute allocate commit',
  send: 'pay move give shoot forward',
})

export const BUYING = set('buy purchase acquire grab cop snipe obtain')
export const GETS = set(
  'buy bought purchase acquire grab cop snipe get accept receive recieve output out target expect return obtain yield receipt proceeds',
)
export const PAYS = set(
  'sell sold dump offload unload spend spent pay give input use sellside budget cost source funding',
)

export const AT_MOST = set(
  '≤ max maximum under below less cap capped limit ceiling tops budget atmost within exceed exceeds over above more fewer bounded',
)
export const AT_LEAST = set('≥ min minimum floor atleast guarantee guaranteed guaranteeing')
export const ABOUT = set('about around roughly approximately approx ~ circa ca nearly almost orso ish')
export const ALL = set('all entire whole everything full every')
export const UNLIMITED = set('unlimited infinite infinity unrestricted')
export const NEGATIONS = set('not no dont without avoid nor')
export const DETERMINERS = set('the this that my a an our your his her their earlier old existing outstanding first')

/** A clause with one of these tells of the past, of what the user owns, or of prices: it is no part of the order. */
export const BACKGROUND =
  set(`past yesterday ago earlier previously already originally once was were had bought sold lost made
earned got received have has hold holds holding own owns owe owes balance sitting price priced trading later tomorrow apy apr
rate said says told telling thinks usually normally having quote quoted quoting showing dropped dipped fell pumped spiked grown
pays earns charges offers drained liquidated owed remember`)

/** Words after which a number or a symbol may still be found. */
export const FILLERS =
  set(`of my the some a an our worth in exactly precisely only just this that these those tokens token coins
coin units spare remaining more back native plain total wallet's idle me own last single additional extra another ondeposit onloan`)

/** Ordinary words that are never taken for an unlisted token's symbol or a person's name. */
export const COMMON =
  set(`i me my mine myself we us our you it its them him her he she they this that these those the a an and or but so
if as at by for from in into of on onto out to up with is are be am was can will would should could may might must do go get
please pls plz thanks thank thx ok okay hi hey hello now today asap then first next also just only some any more less all
wallet account address contract token tokens coin coins nft nfts pool market router dex defi amount total time times day days
cash money rent bills profit safety fun real sure good free something stables stablecoin stablecoins crypto funds liquidity
collateral interest yield loan debt reward rewards position balance lp id mev evm erc erc20 erc721 erc1155 tx txn apy apr
usd eur gas fee fees gwei wei v2 v3 v4 am pm utc est fyi btw imo lol gm ser friend mom mum dad brother sister wife husband
whatever enough much many what which someone back there here earn use keep hold make let spend pay one other same new old best very not no yes max min ttl dca`)

export const EXCHANGES = set(
  'binance coinbase kraken okx bybit kucoin bitfinex bitstamp gemini bitget upbit mexc hyperliquid cex',
)

/** Long words that are worth recognising with a letter wrong. */
export const MISSPELLABLE = wordList(
  'slippage minimum maximum minutes deadline receive exactly unlimited tolerance percent everything uniswap compound ethereum',
)

export const CHAIN_NAMES: Record<string, number> = {
  mainnet: 1,
  ethereum: 1,
  l1: 1,
  optimism: 10,
  bsc: 56,
  gnosis: 100,
  polygon: 137,
  zksync: 324,
  base: 8453,
  arbitrum: 42161,
  avalanche: 43114,
  linea: 59144,
  scroll: 534352,
}

/** The forms that a word may be an inflection of. */
export function baseForms(word: string): string[] {
  const bare = word.replace(/(ing|ed)$/, '')
  return [
    word,
    word.replace(/s$/, ''),
    bare,
    `${bare}e`,
    bare.replace(/(.)\1$/, '$1'),
    word.replace(/ied$/, 'y'),
    word.replace(/aid$/, 'ay'),
    word.replace(/wn$/, 'w'),
  ]
}

export const isIn = (words: Set<string>, word = ''): boolean => baseForms(word).some((form) => words.has(form))

/** Whether two words differ by one letter added, dropped or changed, or by two neighbours swapped. */
export function oneTypoApart(a: string, b: string): boolean {
  let start = 0
  while (start < a.length && a[start] === b[start]) start++
  const [x, y] = [a.slice(start), b.slice(start)]
  return a !== b && (x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1) || isTransposed(a, b))
}

export const isTransposed = (a: string, b: string): boolean =>
  a !== b &&
  a.length === b.length &&
  [...a].some((_, at) => `${a.slice(0, at)}${a[at + 1]}${a[at]}${a.slice(at + 2)}` === b)
