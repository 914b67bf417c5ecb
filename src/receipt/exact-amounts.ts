import { formatUnits } from 'viem'
import { AssetNames } from '../analysis/asset-names'
import { chainById } from '../knowledge/chains'
import type { Receipt } from './types'

type Transfer = Pick<Receipt['effects']['transfers'][number], 'token' | 'tokenId' | 'amount'>

/** Gives a receipt's transfers to the last digit. Where the decimals are not known, the figure is in raw units. */
export function exactAmountsIn({ request, evidence, policy, mined }: Receipt) {
  const names = new AssetNames(chainById(request.chainId), evidence, policy)
  return ({ token, tokenId, amount }: Transfer): { symbol?: string; figure: string; isRaw: boolean } => {
    const asset = token ?? 'native'
    const { symbol = names.symbol(asset), decimals = names.decimals(asset) } = (token && mined?.tokens?.[token]) || {}
    const figure = formatUnits(BigInt(amount), tokenId === undefined ? (decimals ?? 0) : 0)
    return { symbol, figure, isRaw: tokenId === undefined && decimals === undefined }
  }
}
