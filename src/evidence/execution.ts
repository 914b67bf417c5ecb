import type { Address, Hex } from '../core/hex'

export interface Log {
  address: Address
  topics: Hex[]
  data: Hex
}

export interface NativeMove {
  from: Address
  to: Address
  /** In decimal. */
  value: string
}

/** A call that ran and was not undone. Calls that only read are left out. */
export interface Frame {
  type: string
  from: Address
  to: Address
  selector?: Hex
  parent?: number
}

/** A log or a move of the native coin, with the index of the call that made it, if that is known. */
export type Entry = ({ log: Log } | { move: NativeMove }) & { frame?: number }

export interface SlotChange {
  address: Address
  slot: Hex
  from: Hex
  to: Hex
}

/** What one transaction did. Every route gives this same value. It is plain JSON. */
export interface Outcome {
  status: 'success' | 'revert'
  /** In the order they happened. */
  entries: Entry[]
  frames?: Frame[]
  gasUsed?: string
  output: Hex
  /** The node's word for a failure that left no data, such as running out of gas. */
  error?: string
  /** Changes to the storage slots that decide who controls a contract. */
  slots?: SlotChange[]
}

export type RouteName = 'debug_traceCall' | 'eth_simulateV1' | 'local-evm'

/** A request's execution as the evidence keeps it. Numbers are in decimal. */
export interface Simulation {
  route: RouteName | 'mined' | 'recorded'
  block?: string
  /** One for each call. */
  outcomes: Outcome[]
  fee?: { gasPrice: string; total: string; dataFee?: string; dataFeeMissing?: boolean }
  /** How much of the native coin the account lacks for the value and the fee. */
  shortfall?: string
  /** The request offers less than the base fee, so it would wait. */
  underpriced?: boolean
  /** How many of the account's pending transactions were run first. */
  replayed?: number
  /** Others may run first, which the node did not show. */
  pendingUnknown?: boolean
  /** Only logs were to be had, so coin that contracts passed on is missing. */
  innerMovesUnknown?: boolean
}

export const logsOf = ({ entries }: Outcome): Log[] => entries.flatMap((entry) => ('log' in entry ? [entry.log] : []))

/** An outcome's `error` where a node would not start the transaction at all. Receipts hold these, so they never change. */
export const REFUSALS = { gas: 'out of gas', funds: 'insufficient funds' } as const
