import type { Wanted } from '../../analysis/wanted'
import { encodeCall } from '../../core/abi'
import { present } from '../../core/collections'
import { type Address, type Asset, type Hex, wordsOf } from '../../core/hex'
import { type Change, type Facts, heldKey } from '../../evidence/facts'
import type { Read } from '../simulate/types'

type Answers = (Hex | undefined)[]

/** `coinOf` reads the coin, which has no `balanceOf`. */
export function holdingReads(
  { account, balances, allowances, held }: Wanted,
  coinOf?: (holder: Address) => Read,
): Read[] {
  const balanceOf = (holder: Address, asset: Asset) =>
    asset === 'native' ? coinOf?.(holder) : { to: asset, data: encodeCall('balanceOf(address)', holder) }
  const pairOf = (key: string) => key.split(':') as [Address, Address]
  return present([
    ...balances.map((token) => balanceOf(account, token)),
    ...allowances
      .map(pairOf)
      .map(([to, spender]) => ({ to, data: encodeCall('allowance(address,address)', account, spender) })),
    ...held.map((key) => balanceOf(...pairOf(key))),
  ])
}

export function numberIn(answer: Hex | undefined): string | undefined {
  const [word] = wordsOf(answer ?? '0x')
  return word && BigInt(word).toString()
}

/** Files the answers to `holdingReads`. Each keeps its place, so one that reverts shifts no other. */
export function recordHoldings(facts: Facts, wanted: Wanted, before: Answers, after: Answers = []): void {
  const change = (index: number): Change => ({ before: numberIn(before[index]), after: numberIn(after[index]) })
  for (const [index, token] of wanted.balances.entries()) facts.balances[token] = change(index)
  for (const [index, key] of wanted.allowances.entries()) facts.allowances[key] = change(wanted.balances.length + index)
  for (const [index, key] of wanted.held.entries()) {
    const reading = change(wanted.balances.length + wanted.allowances.length + index)
    if (key === heldKey(wanted.account, 'native')) facts.balances.native = reading
    else facts.held = { ...facts.held, [key]: reading }
  }
}
