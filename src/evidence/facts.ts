import type { Address, Asset, Hex } from '../core/hex'

/** What a token says about itself. None of it is trusted. */
export interface TokenFacts {
  symbol?: string
  name?: string
  decimals?: number
  supply?: string
  nft?: boolean
}

/** `delegated` is a personal account with EIP-7702 code; `open` is a contract that anyone can drive. */
export type CodeKind = 'none' | 'delegated' | 'contract' | 'open'

/** A reading before and after the request, in decimal. */
export interface Change {
  before?: string
  after?: string
}

/** Chain reads. Plain JSON; whatever could not be read is absent, and must never be taken for zero. */
export interface Facts {
  tokens: Record<Address, TokenFacts>
  code: Record<Address, CodeKind>
  /** Of the account whose story is told. */
  balances: Partial<Record<Asset, Change>>
  /** By `token:spender`. */
  allowances: Record<string, Change>
  /** Of the other accounts that the user may control, by `holder:asset`. */
  held?: Record<string, Change>
  /** Who holds an NFT, by `token:id`, or owns a contract, by its address. `null` where it names nobody. */
  owners?: Record<string, Address | null>
  /** What lenders' view functions returned, by `contract:calldata`. A side is absent where the call failed. */
  views?: Record<string, { before?: Hex; after?: Hex }>
  /** The maker's registry or factory that lists a spender as its own, by the spender's address. */
  listedBy?: Record<Address, Address>
  safe?: { nonce: string; threshold: string }
  /** Who signed each of a transaction's EIP-7702 authorizations; `null` for a broken signature. */
  authorities?: (Address | null)[]
}

export const noFacts = (): Facts => ({ tokens: {}, code: {}, balances: {}, allowances: {} })
export const allowanceKey = (token: Address, spender: Address): string => `${token}:${spender}`

export const viewKey = (to: Address, data: Hex): string => `${to}:${data}`

export const heldKey = (holder: Address, asset: Asset): string => `${holder}:${asset}`
