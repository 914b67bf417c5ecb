import { type Hex, toWord } from '../core/hex'

/** Storage slots that say whose code a contract runs: ERC-1967's, and a Safe's. */
export const CONTROL_SLOTS = {
  implementation: '0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc',
  beacon: '0xa3f0ad74e5423aebfd80d3ef4346578335a9a72aeaee59ff6cb3582b35133d50',
  admin: '0xb53127684a568b3173ae13b9f8a6016e243e63b6e8ee1178d6a717850b5d6103',
  guard: '0x4a204f620c8c5ccdca3fd54d003badd85ba500436a431f0cbda4f558c93c34c8',
  fallbackHandler: '0x6c9a6c4a39284e37ed1cf53d337577d14212a4870fb976a4366c693b939918d5',
  singleton: toWord(0n),
} satisfies Record<string, Hex>

/** A personal proxy keeps its owner and its authority in its first variables. */
export const FIRST_SLOTS = [0n, 1n, 2n, 3n].map(toWord)

const watched = new Set<string>([...Object.values(CONTROL_SLOTS), ...FIRST_SLOTS])
export const isControlSlot = (slot: string): boolean => watched.has(slot)
