import type { Wanted } from '../../analysis/wanted'
import { encodeCall } from '../../core/abi'
import { type Address, type Hex, wordsOf } from '../../core/hex'
import type { Change, Facts } from '../../evidence/facts'
import type { Read } from '../simulate/types'

type Answers = (Hex | undefined)[]

export function holdingReads({ account, balances, allowances }: Wanted): Read[] {
  return [
    ...balances.map((to) => ({ to, data: encodeCall('balanceOf(address)', account) })),
    ...allowances.map((key) => {
      const [to, spender] = key.split(':') as [Address, Address]
      return { to, data: encodeCall('allowance(address,address)', account, spender) }
    }),
  ]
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
}
