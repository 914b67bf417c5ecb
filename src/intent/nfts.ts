import { whole } from './decimal'
import type { IntentStep, Token, Wish } from './types'

const SIDES: Partial<Record<IntentStep['operation'], 'pay' | 'get'>> = {
  send: 'pay',
  sellNft: 'pay',
  mint: 'get',
  buyNft: 'get',
}

export const isNftWish = ({ nft, tokenId }: Wish): boolean => Boolean(nft) || tokenId !== undefined

/** What a step says of NFTs apart from their ids: that it means one, how many, and that it is free. */
export function withNfts(step: IntentStep, tokens: Token[]): IntentStep {
  const side = SIDES[step.operation]
  if (!side) return step
  const at = tokens.findIndex(({ word }) => /^nfts?$/.test(word))
  const count = tokens[at - 1]?.value
  const hasId = step[side].some(({ tokenId }) => tokenId !== undefined)
  const isCounted = count?.places === 0 && tokens[at - 2]?.word !== '#'
  const isOfTokens = step[side].some(({ name }) => name?.assets.length)
  const nfts: Wish = { nft: true, ...(isCounted && { quantity: { kind: 'exact', value: count } }) }
  const isFree = tokens.some(
    ({ word }, index) => word === 'free' && !/^(gas|feel|not)$/.test(tokens[index - 1]?.word ?? ''),
  )
  const nothing: Wish = { limit: { kind: 'atMost', value: whole(0) } }
  return {
    ...step,
    ...(at >= 0 && !hasId && !isOfTokens && { [side]: [nfts] }),
    ...(isFree && side === 'get' && step.pay.length === 0 && { pay: [nothing] }),
  }
}
