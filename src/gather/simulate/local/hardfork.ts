import { createCustomCommon, Mainnet } from '@ethereumjs/common'
import type { Head } from '../types'

const MAINNET_FORKS = [
  [1_764_798_551n, 'osaka'],
  [1_746_612_311n, 'prague'],
  [1_710_338_135n, 'cancun'],
  [1_681_338_455n, 'shanghai'],
  [1_663_224_162n, 'paris'],
] as const

/** Other chains follow Ethereum's forks some weeks apart, so its schedule is the best guess for them too. */
export function rulesAt(chainId: number, time: bigint, head: Head) {
  const scheduled = MAINNET_FORKS.find(([start]) => time >= start)?.[1] ?? 'london'
  // Amsterdam has no date yet, but its blocks can be told by this field.
  const hardfork = head.blockAccessListHash ? 'amsterdam' : scheduled
  const common = createCustomCommon({ chainId }, Mainnet, { hardfork })
  // The EVM asks this several times at each opcode, and the library searches a list each time.
  const answers: boolean[] = []
  const isActive = common.isActivatedEIP.bind(common)
  common.isActivatedEIP = (eip) => (answers[eip] ??= isActive(eip))
  return common
}
