import type { Address, Hex } from '../core/hex'

export interface Call {
  /** Absent for a deployment. */
  to?: Address
  data: Hex
  value: bigint
}

export interface GasFields {
  gas?: bigint
  gasPrice?: bigint
  maxFeePerGas?: bigint
  maxPriorityFeePerGas?: bigint
}

/** An EIP-7702 authorization. With no signature, it is the wallet's account that would sign it. */
export interface Authorization {
  address: Address
  chainId: number
  nonce: number
  signature?: { yParity: number; r: Hex; s: Hex }
}

export interface AccessListItem {
  address: Address
  storageKeys: Hex[]
}

export interface TransactionBody extends GasFields {
  kind: 'transaction'
  calls: Call[]
  nonce?: bigint
  /** A batch that the wallet may send call by call, so that a later call may never run. */
  maySplit?: boolean
  accessList?: AccessListItem[]
  authorizations: Authorization[]
}

export type TypedValue = string | bigint | boolean | null | TypedValue[] | TypedStruct
export interface TypedStruct {
  [field: string]: TypedValue
}
export type TypeTable = Record<string, { name: string; type: string }[]>

export interface TypedDataBody {
  kind: 'typedData'
  types: TypeTable
  primaryType: string
  domain: { name?: string; version?: string; chainId?: number; verifyingContract?: Address }
  /** Declared fields only, each as the wallet would sign it. */
  message: TypedStruct
  /** Every address among the signed values. */
  addresses: Address[]
  /** Fields that the site shows, but that no type declares. */
  unsigned?: { field: string; path: string }[]
  /** Absent where wallets would sign different things, or the types are too tangled to hash. */
  hashes?: { domain?: Hex; message?: Hex; digest: Hex }
}

export interface MessageBody {
  kind: 'message'
  bytes: Hex
  /** Absent if the bytes are not readable text. */
  text?: string
  /** `eth_sign`: the bytes may be the hash of any transaction. */
  unprefixed: boolean
}

export interface Permission {
  type: string
  grantee?: Address
  token?: Address
  amount?: bigint
  /** The amount comes back, by period or as a stream. */
  renews: boolean
  /** In seconds. */
  period?: bigint
  expiry?: bigint
}

export type RequestBody =
  | TransactionBody
  | TypedDataBody
  | MessageBody
  | { kind: 'permissions'; permissions: Permission[] }
  | { kind: 'authorization'; authorizations: Authorization[] }
  | { kind: 'unreadable'; cause: string }

export interface Request {
  /** The wallet's chain; 0 if it could not be read. */
  chainId: number
  /** The chain that the request itself names, if any. */
  signedChainId?: number
  from?: Address
  body: RequestBody
  /** Malformed, past a limit, or read differently by different wallets. */
  problems: string[]
  /** Odd, though its meaning is clear. */
  warnings: string[]
}

/** What a reader of one method returns. */
export type Reading = Pick<Request, 'body' | 'from' | 'signedChainId'>
export type Remarks = Pick<Request, 'problems' | 'warnings'>
