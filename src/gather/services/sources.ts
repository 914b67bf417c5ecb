import type { Address, Hex } from '../../core/hex'
import type { ContractFinding } from '../../evidence/evidence'
import type { RemoteState } from '../simulate/local/remote-state'

export interface Code {
  /** Whose code it runs, if it is a proxy. */
  implementation?: Address
}

/** Where answers come from. A source that the user switched off is absent. */
export interface Sources {
  /** Nothing for a personal account. `seen` spares the reading of the code, and `state` its fetching. */
  bytecode?(contract: Address, known?: { seen?: Code; state?: RemoteState }): Promise<Code | undefined>
  /** Verified source code, tried in order. */
  registries: ((chainId: number, contract: Address) => Promise<ContractFinding | undefined>)[]
  signatures?(hashes: Hex[]): Promise<Record<Hex, string>>
}
