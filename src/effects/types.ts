import type { Address, Asset } from '../core/hex'
import type { ControlChange, Grant } from '../protocols/types'

export type Standard = 'native' | 'erc20' | 'erc721' | 'erc1155'

export interface Transfer {
  ref: string
  standard: Standard
  asset: Asset
  tokenId?: bigint
  from: Address
  to: Address
  amount: bigint
  /** Which of the request's calls made it. */
  call: number
  /** Its place among that call's entries. */
  entry: number
}

export interface NetChange {
  account: Address
  asset: Asset
  delta: bigint
}

export interface GrantEffect extends Grant {
  unlimited: boolean
  /** What is left of it once the request has run, if that is less. */
  left?: bigint
}

export type FailureCode =
  | 'priceMoved'
  | 'expired'
  | 'cannotTake'
  | 'lowAllowance'
  | 'lowBalance'
  | 'lowFunds'
  | 'outOfGas'
  | 'assertion'
  | 'overflow'
  | 'divisionByZero'
  | 'outOfBounds'
  | 'panic'
  /** The contract gave a reason that we cannot place. */
  | 'quoted'
  | 'unknownError'
  | 'noReason'
  /** With these the transaction succeeds, and yet does nothing. */
  | 'marketFailure'
  | 'innerCallFails'
  | 'tokenRefuses'

export interface Failure {
  code: FailureCode
  /** What the contract itself gave as its reason. It is shown as a quotation, and never trusted. */
  quote?: string
}

export interface Effects {
  status: 'success' | 'revert' | 'unknown'
  transfers: Transfer[]
  netChanges: NetChange[]
  /** Every right that the request asks to give or take back, even if it would revert for now. */
  grants: GrantEffect[]
  /** Changes to accounts and contracts that the signer controls. */
  controls: ControlChange[]
  /** Why it reverts, or why it succeeds and yet does nothing. */
  failure?: Failure
}

export const isNft = ({ standard }: Transfer): boolean => standard === 'erc721' || standard === 'erc1155'
