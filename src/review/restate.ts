import { formatUnits } from 'viem'
import type { Deed } from '../analysis/deeds'
import type { Scene } from '../analysis/scene'
import { slippageOf } from '../arbiter/slippage'
import { present } from '../core/collections'
import { assetOf } from '../core/hex'
import { verbPhrase } from '../intent/describe'
import type { Leg } from '../protocols/types'

function legText({ names }: Scene, { asset, amount, nft, tokenId }: Leg, withAmount: boolean): string {
  if (nft) return tokenId === undefined ? 'NFTs' : `NFT #${tokenId}`
  const decimals = names.decimals(asset)
  const isPlain = asset === 'native' || names.list.at(asset)?.major
  const figure = withAmount && amount !== undefined && decimals !== undefined ? `${formatUnits(amount, decimals)} ` : ''
  return `${figure}${isPlain ? names.claimedSymbol(asset) : asset}`
}

function deedText(scene: Scene, deed: Deed, withSlippage: boolean): string {
  const { operation, pay, get, recipient, counterparty } = deed
  const [paid, got] = [pay[0], get[0]]
  const to = recipient ?? (operation === 'pay' ? counterparty : undefined)
  const payee = to ? ` to ${to}` : ''
  if (operation !== 'swap' || !paid || !got) {
    const main = ['withdraw', 'borrow', 'claim', 'receive'].includes(operation) ? got : (paid ?? got)
    const verb = { pay: 'send', receive: 'claim' }[operation as string] ?? verbPhrase(operation)
    return `${verb}${main ? ` ${legText(scene, main, true)}` : ''}${payee}`
  }
  const slippage = got.limit !== undefined && got.limit <= 1n ? 1_000_000n : slippageOf(scene, deed)
  const isExactOut = paid.limit !== undefined
  const trade = `swap ${legText(scene, paid, !isExactOut)} for ${isExactOut ? 'exactly ' : ''}${legText(scene, got, isExactOut)}`
  return `${trade}${payee}${slippage && withSlippage ? `, slippage up to ${formatUnits((slippage + 99n) / 100n, 2)}%` : ''}`
}

/** The intent that describes just what the request does, for "I meant this". */
export function restate(scene: Scene, withSlippage: boolean): string {
  const approvals = scene.effects.grants.map(({ token, amount, unlimited, kind, tokenId }) => {
    const leg = { asset: assetOf(token), amount, tokenId, nft: kind === 'nft' || kind === 'allNfts' }
    // The spender is left out: naming it would also vouch for it.
    return amount === 0n
      ? `revoke ${legText(scene, leg, false)}`
      : `approve ${unlimited ? 'unlimited ' : ''}${legText(scene, leg, !unlimited)}`
  })
  return present([...approvals, ...scene.deeds.map((deed) => deedText(scene, deed, withSlippage))]).join(', then ')
}
