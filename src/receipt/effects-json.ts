import { failureText } from '../analysis/failure-words'
import type { Observed } from '../analysis/observed'
import { type Address, type Asset, ZERO } from '../core/hex'
import type { ReceiptEffects } from './types'

const tokenOf = (asset: Asset): Address | null => (asset === 'native' || asset === ZERO ? null : asset)

export function effectsJson({ effects, evidence }: Observed): ReceiptEffects {
  // What a reverting request asks for is still judged, but it is no effect.
  const [grants, controls] = effects.status === 'revert' ? [[], []] : [effects.grants, effects.controls]
  return {
    status: effects.status,
    transfers: effects.transfers.map(({ ref, standard, asset, tokenId, from, to, amount }) => ({
      ref,
      standard,
      token: tokenOf(asset),
      tokenId: tokenId?.toString(),
      from,
      to,
      amount: amount.toString(),
    })),
    netChanges: effects.netChanges.map(({ account, asset, delta }) => ({
      account,
      token: tokenOf(asset),
      delta: delta.toString(),
    })),
    grants: grants.map(({ token, owner, spender, amount, unlimited, kind, tokenId, expires }) => ({
      token: tokenOf(token),
      owner,
      spender,
      amount: amount.toString(),
      unlimited,
      kind,
      tokenId: tokenId?.toString(),
      expires: expires?.toString(),
    })),
    controls: controls.map((change) => ({ ...change, threshold: change.threshold?.toString() })),
    fee: evidence.simulation?.fee?.total,
    failure: effects.failure && failureText(effects.failure),
    failureCode: effects.failure?.code,
  }
}
