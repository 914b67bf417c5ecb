import { lazy } from '../core/collections'
import { type Address, type Asset, isBurnAddress, ZERO } from '../core/hex'
import type { AmountPart, PartyKind } from '../core/parts'
import { phrase, type Sentence, say } from '../core/sentence'
import type { Evidence } from '../evidence/evidence'
import { logsOf } from '../evidence/execution'
import { chosenContacts, type Policy } from '../evidence/policy'
import type { Chain } from '../knowledge/chains'
import { type TokenList, tokenList } from '../knowledge/tokens'
import { type KnownRegister, registerAt } from '../protocols/registers'
import { knownContract } from '../protocols/registry'
import type { Leg } from '../protocols/types'

/** Short, of letters and digits, and not a web address, a sentence or hex: fit to stand inside our own sentences. */
function isPlainName(name: string, mostWords: number): boolean {
  const shaped = /^[\p{L}\p{N}$][\p{L}\p{N}$₮ ._+/-]{0,27}$/u.test(name) && name.split(' ').length <= mostWords
  return shaped && !/\.( |$|[a-z]{2})|www|http|0x[0-9a-f]{4}/i.test(name)
}

/** Says amounts, assets and parties in words. Names that a contract chose for itself are used only if plain. */
export class Names {
  readonly list: TokenList
  /** Those that log an event or make a call of their own. */
  private readonly seenAtWork = lazy(() => {
    const outcomes = this.evidence.simulation?.outcomes ?? []
    const callers = outcomes.flatMap(({ frames = [] }) => frames.filter(({ parent }) => parent !== undefined))
    return new Set([...outcomes.flatMap(logsOf).map(({ address }) => address), ...callers.map(({ from }) => from)])
  })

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

  asset(asset: Asset): Sentence {
    return phrase({ kind: 'token', asset, symbol: this.symbol(asset) })
  }

  collection(asset: Asset): string | undefined {
    if (asset === 'native') return undefined
    const name = knownContract(this.chain.id, asset)?.name ?? this.evidence.facts.tokens[asset]?.name?.trim()
    return name && isPlainName(name, 4) ? name : this.symbol(asset)
  }

  amount(asset: Asset, raw: bigint, form: AmountPart['form'] = 'rounded'): Sentence {
    return phrase({
      kind: 'amount',
      asset,
      symbol: this.symbol(asset),
      decimals: this.decimals(asset),
      raw: raw.toString(),
      form,
    })
  }

  nfts(asset: Asset, count: bigint, tokenId?: bigint): Sentence {
    return phrase({
      kind: 'nfts',
      asset,
      collection: this.collection(asset),
      count: count.toString(),
      tokenId: tokenId?.toString(),
    })
  }

  /** One side of an action. A received amount is a forecast unless the request fixes it. */
  leg(leg: Leg, side: 'pay' | 'get', forecast = false): Sentence {
    const { asset, amount, limit } = leg
    if (leg.nft) return this.nfts(asset, amount ?? limit ?? 1n, leg.tokenId)
    if (amount !== undefined) return this.amount(asset, amount, forecast ? 'forecast' : 'rounded')
    if (leg.all) return say`all your ${this.symbol(asset) ? '' : 'holding of '}${this.asset(asset)}`
    if (limit)
      return side === 'pay'
        ? say`up to ${this.amount(asset, limit, 'up')}`
        : say`at least ${this.amount(asset, limit, 'down')}`
    return this.symbol(asset) ? say`some ${this.asset(asset)}` : this.asset(asset)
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

  /** The maker's registry or factory that lists a contract as its own. */
  register(address: Address): KnownRegister | undefined {
    return registerAt(this.chain.id, this.evidence.facts.listedBy?.[address])
  }

  isContract(address: Address): boolean {
    const code = this.evidence.facts.code[address]
    return code ? code === 'contract' || code === 'open' : this.seenAtWork().has(address)
  }

  identify(address: Address): { form: PartyKind; name?: string } {
    if (address === this.account) return { form: 'user' }
    if (isBurnAddress(address)) return { form: 'burn' }
    const names: [PartyKind, string | undefined][] = [
      ['contact', this.contact(address)],
      ['protocol', (knownContract(this.chain.id, address) ?? this.register(address))?.protocol.name],
      ['token', this.list.at(address) && this.symbol(address)],
      ['sourced', this.sourceName(address)],
    ]
    const [form, name] = names.find(([, found]) => found) ?? [this.isContract(address) ? 'contract' : 'address']
    return { form, name }
  }

  /** Whether no list, and nothing that the user said, tells who this is. */
  isNameless(address: Address): boolean {
    return ['sourced', 'contract', 'address'].includes(this.identify(address).form)
  }

  /** A party, with no hex. */
  party(address: Address): Sentence {
    return phrase({ kind: 'party', address, ...this.identify(address) })
  }
}
