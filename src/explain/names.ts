import { checksumAddress } from 'viem'
import { exactAmount, type Rounding, roundedAmount } from '../core/format'
import { type Address, type Asset, isBurnAddress, ZERO } from '../core/hex'
import { pow10 } from '../core/math'
import { plural } from '../core/text'
import type { Evidence } from '../evidence'
import type { Chain } from '../knowledge/chains'
import { type TokenList, tokenList } from '../knowledge/tokens'
import { chosenContacts, type Policy } from '../policy'
import { knownContract } from '../protocols/registry'
import type { Leg } from '../protocols/types'
import type { Outcome } from '../simulate/types'

/** Short, of letters and digits, and not a web address, a sentence or hex: fit to stand inside our own sentences. */
function isPlainName(name: string, mostWords: number): boolean {
  const shaped = /^[\p{L}\p{N}$][\p{L}\p{N}$₮ ._+/-]{0,27}$/u.test(name) && name.split(' ').length <= mostWords
  return shaped && !/\.( |$|[a-z]{2})|www|http|0x[0-9a-f]{4}/i.test(name)
}

/** Says amounts, assets and parties in words. Names that a contract chose for itself are used only if plain. */
export class Names {
  readonly list: TokenList

  constructor(
    readonly chain: Chain,
    readonly account: Address,
    private readonly evidence: Evidence,
    private readonly policy: Policy,
  ) {
    this.list = tokenList(chain.id, policy.tokens)
  }

  decimals(asset: Asset): number | undefined {
    if (asset === 'native' || asset === ZERO) return this.chain.coin.decimals
    return this.list.at(asset)?.decimals ?? this.evidence.facts.tokens[asset]?.decimals
  }

  isListed(asset: Asset): boolean {
    return asset === 'native' || asset === ZERO || Boolean(this.list.at(asset))
  }

  /** The symbol that an asset goes by, trusted or not. */
  claimedSymbol(asset: Asset): string | undefined {
    if (asset === 'native' || asset === ZERO) return this.chain.coin.symbol
    return this.list.at(asset)?.symbol ?? this.evidence.facts.tokens[asset]?.symbol
  }

  /** The major token that an unlisted one passes itself off as. */
  imitated(asset: Asset): string | undefined {
    const symbol = this.isListed(asset) ? undefined : this.claimedSymbol(asset)
    return symbol ? this.list.imitatedBy(symbol) : undefined
  }

  /** `undefined` for a token with no name that is fit to say. */
  symbol(asset: Asset): string | undefined {
    const symbol = this.claimedSymbol(asset)?.trim()
    const imitated = this.imitated(asset)
    if (imitated) return `fake ${imitated}`
    if (!symbol || !isPlainName(symbol, this.isListed(asset) ? 4 : 2)) return undefined
    return !this.isListed(asset) && this.list.named(symbol).length > 0 ? `unlisted ${symbol}` : symbol
  }

  asset(asset: Asset): string {
    return this.symbol(asset) ?? 'an unnamed token'
  }

  collection(asset: Asset): string | undefined {
    if (asset === 'native') return undefined
    const name = knownContract(this.chain.id, asset)?.name ?? this.evidence.facts.tokens[asset]?.name?.trim()
    return name && isPlainName(name, 4) ? name : this.symbol(asset)
  }

  private withUnit(asset: Asset, figure: string): string {
    const symbol = this.symbol(asset)
    if (this.decimals(asset) === undefined) return `${figure} raw units of ${this.asset(asset)}`
    return symbol ? `${figure} ${symbol}` : `${figure} units of an unnamed token`
  }

  /** Every digit. */
  exact(asset: Asset, raw: bigint): string {
    return this.withUnit(asset, exactAmount(raw, this.decimals(asset) ?? 0))
  }

  /** Rounded for reading, with "about" if it is rounded or only a forecast. */
  amount(asset: Asset, raw: bigint, forecast = false): string {
    const decimals = this.decimals(asset)
    // A long figure of unknown units of an unknown thing tells a reader nothing; the flow's own note has it.
    if (decimals === undefined && !this.symbol(asset) && raw >= pow10(9)) return 'some of an unnamed token'
    if (raw > 0n && raw * pow10(8) < pow10(decimals ?? 0)) return `less than ${this.withUnit(asset, '0.00000001')}`
    const { text, exact } = roundedAmount(raw, decimals ?? 0)
    return `${exact && !forecast ? '' : 'about '}${this.withUnit(asset, text)}`
  }

  bound(asset: Asset, raw: bigint, rounding: Rounding): string {
    return this.withUnit(asset, roundedAmount(raw, this.decimals(asset) ?? 0, rounding).text)
  }

  nfts(asset: Asset, count: bigint, tokenId?: bigint): string {
    const collection = this.collection(asset)
    const id = tokenId !== undefined && tokenId < 10n ** 9n ? `#${tokenId}` : undefined
    if (count > 1n)
      return count < 10n ** 12n ? plural(count, collection ? `${collection} NFT` : 'NFT') : 'a great many NFTs'
    if (id) return collection ? `${collection} ${id}` : `NFT ${id}`
    return collection ? `one ${collection} NFT` : 'an NFT'
  }

  /** One side of an action. A received amount is a forecast unless the request fixes it. */
  leg(leg: Leg, side: 'pay' | 'get', forecast = false): string {
    const { asset, amount, limit } = leg
    if (leg.nft) return this.nfts(asset, amount ?? limit ?? 1n, leg.tokenId)
    if (amount !== undefined) return this.amount(asset, amount, forecast)
    if (leg.all) return `all your ${this.symbol(asset) ?? 'holding of an unnamed token'}`
    if (limit)
      return side === 'pay' ? `up to ${this.bound(asset, limit, 'up')}` : `at least ${this.bound(asset, limit, 'down')}`
    return this.symbol(asset) ? `some ${this.asset(asset)}` : this.asset(asset)
  }

  contact(address: Address): string | undefined {
    const named = Object.entries(this.evidence.names ?? {}).find(([, resolved]) => resolved === address)?.[0]
    const name = chosenContacts(this.policy).find((contact) => contact.address === address)?.name
    return name && isPlainName(name, 4) ? name : named?.slice(0, 40)
  }

  /** The name in a contract's verified source. Its author chose it. */
  sourceName(address: Address): string | undefined {
    const name = this.evidence.research?.contracts[address]?.name
    return name && /^\w{1,32}$/.test(name) && isPlainName(name.slice(0, 28), 1) ? name : undefined
  }

  isContract(address: Address): boolean {
    const code = this.evidence.facts.code[address]
    const logs = (outcome: Outcome) => outcome.entries.some((entry) => 'log' in entry && entry.log.address === address)
    const calls = ({ frames = [] }: Outcome) =>
      frames.some(({ from, parent }) => from === address && parent !== undefined)
    return code
      ? code === 'contract' || code === 'open'
      : (this.evidence.simulation?.outcomes ?? []).some((outcome) => logs(outcome) || calls(outcome))
  }

  /** A party, with no hex. */
  party(address: Address): string {
    if (address === this.account) return 'you'
    if (isBurnAddress(address)) return 'a burn address'
    const known = this.contact(address) ?? knownContract(this.chain.id, address)?.protocol.name
    if (known) return known
    const token = this.list.at(address) && this.symbol(address)
    if (token) return `the ${token} contract`
    const named = this.sourceName(address)
    const kind = named ? `a contract named ${named}` : this.isContract(address) ? 'the contract' : 'the address'
    return `${kind} ending in ${checksumAddress(address).slice(-4)}`
  }
}
