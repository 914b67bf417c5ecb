import type { Address, Asset } from '../core/hex'
import type { Contact } from '../evidence/policy'
import type { Chain } from '../knowledge/chains'
import type { TokenList } from '../knowledge/tokens'
import type { Operation } from '../protocols/types'

/** `digits` × 10^-`places`. The places record how precisely it was typed: "1.5k" has -2. */
export interface Decimal {
  digits: bigint
  places: number
}

export interface Quantity {
  kind: 'exact' | 'about' | 'atMost' | 'atLeast' | 'share' | 'all' | 'unlimited'
  /** An amount or, for a share, a percentage. */
  value?: Decimal
  dollars?: boolean
  /** "All but 1 ETH". */
  keeps?: Decimal
}

export interface AssetName {
  label: string
  /** What the name means on this chain. Empty if no listed token has it. */
  assets: Asset[]
}

/** One asset that the user means to pay or to get. */
export interface Wish {
  name?: AssetName
  quantity?: Quantity
  /** The most to pay, or the least to get. */
  limit?: Quantity
  tokenId?: bigint
  /** The text speaks of NFTs; a quantity is then their number. */
  nft?: boolean
}

export interface Party {
  label: string
  /** Absent for an ENS name until it is resolved. */
  address?: Address
}

export interface IntentStep {
  operation: Operation
  pay: Wish[]
  get: Wish[]
  /** Recipients or spenders. */
  parties: Party[]
  /** In a sequence: the protocols that this step names. */
  protocols?: string[]
}

export interface Limits {
  /** In percent. */
  slippage?: Decimal
  gwei?: Decimal
  fee?: { value: Decimal; unit: 'coin' | 'dollars' | 'percent' | AssetName }
  /** `loose` is a word such as "today", not a figure. `at` is a date, in place of `seconds`. */
  deadline?: { seconds: bigint; loose: boolean; at?: bigint }
  /** Dollars for one unit of the token that is not a dollar. */
  price?: Decimal
}

export interface Intent {
  text: string
  steps: IntentStep[]
  limits: Limits
  protocols: string[]
  /** The chain to act on and, for a bridge, the one to arrive on. */
  chainId?: number
  destination?: number
  /** What the user ruled out. */
  refused: { steps: IntentStep[]; unlimited: boolean; partialFills: boolean }
  /** Everyone that the text names, in any role. */
  parties: Party[]
  /** What was stated but could not be read, or can be read in two ways. */
  problems: string[]
}

/** What the reader may look names up in. */
export interface Lexicon {
  chain: Chain
  tokens: TokenList
  contacts: Contact[]
  /** The tokens in the request, to tell a symbol from an ordinary word, and a token's address from a payee's. */
  present: { address: Address; symbol?: string }[]
  resolved: Record<string, Address | null>
}

export type Tag =
  | 'number'
  | 'asset'
  | 'party'
  | 'protocol'
  | 'chain'
  | 'word'
  /** A comma or a conjunction. */
  | 'pause'
  /** The end of a sentence or a line. */
  | 'stop'

export interface Token {
  tag: Tag
  /** In lower case, with phrases reduced to one word. */
  word: string
  raw: string
  value?: Decimal
  dollars?: boolean
  /** A letter stuck to a number, such as the m of "20m", which may mean million or minutes. */
  suffix?: string
  /** A date, in seconds. */
  moment?: bigint
  name?: AssetName
  party?: Party
  protocol?: string
  chainId?: number
  /** A limit or a step has taken it. */
  used?: boolean
}
