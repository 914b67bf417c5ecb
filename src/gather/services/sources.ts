import type { Address, Hex } from '../../core/hex'
import type { ContractFinding } from '../../evidence/evidence'

/** Where answers come from. A source that the user switched off is absent. */
export interface Sources {
  bytecode?(contract: Address): Promise<{ selectors: Hex[]; implementation?: Address } | undefined>
  /** Verified source code, tried in order. */
  registries: ((chainId: number, contract: Address) => Promise<ContractFinding | undefined>)[]
  signatures?(hashes: Hex[]): Promise<Record<Hex, string>>
}
