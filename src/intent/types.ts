import type { Decimal } from '../core/decimal'
import type { Address, Asset } from '../core/hex'
import type { Contact } from '../evidence/policy'
import type { Chain } from '../knowledge/chains'
import type { TokenList } from '../knowledge/tokens'
import type { Operation } from '../protocols/types'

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
  /** A word that stands where the recipient belongs, and is no contact's name. */
  unknownParty?: string
  /** The words send it to the user's own account. */
  isToSelf?: boolean
  /** It pays what the step before brought, which no figure in the words gives. */
  paysProceeds?: boolean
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
  /** The request does not fit these steps, but the words may mean others. So the mismatch is no reason to stop. */
  isGuess?: boolean
  /** No plain verb, asset, amount or party was read, so a request that fits has matched nothing sure. */
  isVague?: boolean
  limits: Limits
  protocols: string[]
  /** The chain to act on and, for a bridge, the one to arrive on. */
  chainId?: number
  destination?: number
  /** What the user ruled out. */
  refused: { steps: IntentStep[]; unlimited: boolean; partialFills: boolean }
  /** The parties of all steps. */
  parties: Party[]
  /** The figures that were taken for no part of the order. */
  background?: string[]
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
  /** In seconds, for a date with no year. */
  now: number
  /** How many of a step's facts the request goes against. Without it, the likeliest reading is taken. */
  misfits?: (step: IntentStep) => number
}

export const isNftWish = ({ nft, tokenId }: Wish): boolean => Boolean(nft) || tokenId !== undefined
