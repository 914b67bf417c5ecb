import type { Address, Hex } from '../../core/hex'
import type { Host } from '../../core/host'
import type { Outcome, RouteName } from '../../evidence/execution'
import type { StorageWrites } from '../../evidence/trials'
import type { Chain } from '../../knowledge/chains'
import type { AccessListItem, Authorization } from '../../request/types'
import type { Rpc } from '../services/rpc'

export interface Node {
  rpc: Rpc
  chain: Chain
  host: Host
}

export interface BlockEnv {
  number: bigint
  /** What contracts get as `block.number`. On Arbitrum it is Ethereum's. */
  seenNumber: bigint
  time: bigint
  baseFee: bigint
  gasLimit: bigint
  /** The most gas for one transaction. */
  gasCap: bigint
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
  /** For a read that needs more than a balance does. */
  gas?: bigint
}

export type Overrides = Record<Address, { balance?: bigint; code?: Hex }>

/** Transactions to run in order on shared state, then reads of the state they leave. */
export interface Plan {
  steps: Step[]
  reads: Step[]
  overrides: Overrides
  /** Addresses to follow into storage. Only the built-in EVM can. */
  watch?: Address[]
  /** How the built-in EVM gets state, if not in advance: slot by slot, or only from what it already has. */
  reading?: 'asNeeded' | 'fetchedOnly'
}

export interface PlanResult {
  outcomes: Outcome[]
  reads: Outcome[]
  storage?: StorageWrites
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
  /** Only chains that run Arbitrum's software have it. */
  l1BlockNumber?: Hex | null
}
