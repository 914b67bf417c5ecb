// Rewrites the table of logos. Symbols are resolved here, so that the pages choose by chain and address alone.
import { pathToFileURL } from 'node:url'
import { gzipSync } from 'node:zlib'
import { isAddress, lower } from '../../src/core/hex'
import { chainById, isKnownChain } from '../../src/knowledge/chains'
import { tokenList } from '../../src/knowledge/tokens'
import { source, writeTable } from './source'

const MOST_TOKENS = 300
const MOST_GZIPPED_BYTES = 300_000
/** A few logos are traced photographs, each as large as dozens of others. */
const MOST_SVG_CHARACTERS = 16_000

interface Icon {
  id: string
  /** Such as `token:USDC`. */
  filePath: string
  variants: string[]
}
type TokenIcon = Icon & { symbol: string; marketCapRank: number | null; addresses: Record<string, string> }

const load = (path: string) => import(pathToFileURL(path).href)
const { folder } = source('@web3icons/core@4.0.56')
const listed: { tokens: TokenIcon[]; networks: (Icon & { chainId?: number })[] } = await load(
  `${source('@web3icons/common@0.11.51').folder}/dist/index.js`,
)
const hasSquare = ({ variants }: Icon) => variants.includes('background')
const tokens = listed.tokens.filter(hasSquare)
const networks = listed.networks.filter(hasSquare)

/** Its tokens name these chains otherwise than its networks do. */
const CHAIN_IDS: Record<string, number> = { 'polygon-pos': 137, 'optimistic-ethereum': 10, xdai: 100 }
/** The chains whose logos are kept: those with a known wrapped coin, which are the ones in wide use. */
const chainIds = [...new Set(networks.map(({ chainId = 0 }) => chainId))].filter(
  (id) => isKnownChain(id) && chainById(id).wrappedCoin,
)
/** Bridged forms that go by the logo of what they stand for. */
const SAME_LOGO: Record<string, string> = { WETH: 'ETH', 'USDC.E': 'USDC', USDBC: 'USDC', XDAI: 'DAI' }

/** Only if one icon has the symbol. */
function bySymbol(symbol: string): TokenIcon | undefined {
  const wanted = SAME_LOGO[symbol.toUpperCase()] ?? symbol.toUpperCase()
  const [icon, rival] = tokens.filter((token) => token.symbol.toUpperCase() === wanted)
  return rival ? undefined : icon
}

/** By `chain`, `chain:native` and `chain:address`. */
const chosen = new Map<string, Icon | undefined>()

const top = tokens
  .filter(({ marketCapRank, addresses }) => marketCapRank && Object.values(addresses).some(isAddress))
  .sort((a, b) => Number(a.marketCapRank) - Number(b.marketCapRank))
  .slice(0, MOST_TOKENS)
for (const icon of top)
  for (const [name, address] of Object.entries(icon.addresses)) {
    const id = CHAIN_IDS[name] ?? networks.find((network) => network.id === name)?.chainId ?? 0
    if (chainIds.includes(id) && isAddress(address)) chosen.set(`${id}:${lower(address)}`, icon)
  }

// Small tokens share symbols by chance, so a symbol is taken to mean a logo only if it is a major token's.
const majorSymbols = new Set(
  chainIds.flatMap((id) => tokenList(id, []).all.flatMap(({ major, symbol }) => (major ? [symbol] : []))),
)
for (const id of chainIds) {
  const { coin, wrappedCoin } = chainById(id)
  const list = tokenList(id, [])
  for (const symbol of majorSymbols)
    for (const { address } of list.named(symbol))
      chosen.set(`${id}:${address}`, chosen.get(`${id}:${address}`) ?? bySymbol(symbol))
  for (const asset of ['native', wrappedCoin]) chosen.set(`${id}:${asset}`, bySymbol(coin.symbol))
  chosen.set(
    `${id}`,
    networks.find(({ chainId }) => chainId === id),
  )
}

async function svgOf(filePath: string): Promise<string> {
  const [kind, name] = filePath.split(':')
  const svg: string = (await load(`${folder}/dist/svgs/${kind}s/background/${name}.svg.js`)).default
  return svg.replace(/>\s+</g, '><').replace(' class="web3icons"', '').replaceAll('"', "'").trim()
}

const rows: [places: string[], svg: string][] = []
for (const filePath of new Set([...chosen.values()].flatMap((icon) => icon?.filePath ?? []).sort())) {
  const svg = await svgOf(filePath)
  const places = [...chosen].flatMap(([place, icon]) => (icon?.filePath === filePath ? [place] : []))
  if (svg.length <= MOST_SVG_CHARACTERS || filePath.startsWith('network')) rows.push([places.sort(), svg])
}
if (gzipSync(JSON.stringify(rows)).length > MOST_GZIPPED_BYTES) throw new Error('The logos are past their budget.')
writeTable('logos', rows)
