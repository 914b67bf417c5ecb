import { type Asset, ZERO } from '../core/hex'
import { isPlainName } from '../core/plain-name'
import type { Evidence } from '../evidence/evidence'
import type { Policy } from '../evidence/policy'
import type { Chain } from '../knowledge/chains'
import { type TokenList, tokenList } from '../knowledge/tokens'

/** Symbols and decimals, from the token list or the token itself. The pages need no more, and so bundle no directory. */
export class AssetNames {
  readonly list: TokenList

  constructor(
    readonly chain: Chain,
    protected readonly evidence: Evidence,
    policy: Policy,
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
}
