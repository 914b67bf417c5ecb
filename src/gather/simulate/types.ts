import type { Address, Hex } from '../../core/hex'
import type { Outcome, RouteName } from '../../evidence/execution'
import type { AccessListItem, Authorization } from '../../request/types'

export interface BlockEnv {
  number: bigint
  time: bigint
  baseFee: bigint
  gasLimit: bigint
  coinbase: Address
  prevRandao: Hex
  difficulty: bigint
}

export interface Tx {
  from: Address
  to?: Address
  data: Hex
  value: bigint
  gas: bigint
  maxFeePerGas: bigint
  maxPriorityFeePerGas: bigint
  accessList?: AccessListItem[]
  authorizations?: Authorization[]
}

export interface Step {
  tx: Tx
  env: BlockEnv
}

export interface Read {
  to: Address
  data: Hex
}

export type Overrides = Record<Address, { balance?: bigint; code?: Hex }>

/** Transactions to run in order on shared state, then reads of the state they leave. */
export interface Plan {
  steps: Step[]
  reads: Read[]
  /** The block of the reads. */
  env: BlockEnv
  overrides: Overrides
}

export interface PlanResult {
  outcomes: Outcome[]
  /** `undefined` where a read reverted. */
  answers: (Hex | undefined)[]
}

export interface Route {
  name: RouteName
  run(plan: Plan): Promise<PlanResult>
}

/** The latest block, as the node gives it. */
export interface Head {
  number: Hex
  timestamp: Hex
  gasLimit: Hex
  gasUsed: Hex
  miner: Address
  baseFeePerGas?: Hex | null
  mixHash?: Hex | null
  difficulty?: Hex | null
  blockAccessListHash?: Hex | null
}
