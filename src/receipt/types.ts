import type { Ground, Stake } from '../analysis/stakes/types'
import type { Verdict } from '../arbiter/verdict'
import type { Address, Hex } from '../core/hex'
import type { SentencePart } from '../core/parts'
import type { FailureCode, Standard } from '../effects/types'
import type { Description, Evidence } from '../evidence/evidence'
import type { Log, Simulation } from '../evidence/execution'
import type { Policy } from '../evidence/policy'
import type { TrialKind } from '../evidence/trials'
import type { Explanation } from '../explain/explain'
import type { OrderState } from '../protocols/commitments'
import type { ControlKind, GrantKind } from '../protocols/types'

/** Addresses are in lower case. Amounts are decimal strings in raw units. A `null` token is the native coin. */
export interface ReceiptEffects {
  status: 'success' | 'revert' | 'unknown'
  transfers: {
    ref: string
    standard: Standard
    token: Address | null
    tokenId?: string
    from: Address
    to: Address
    amount: string
  }[]
  netChanges: { account: Address; token: Address | null; delta: string }[]
  grants: {
    token: Address | null
    owner: Address
    spender: Address
    amount: string
    unlimited: boolean
    kind: GrantKind
    tokenId?: string
    /** In seconds since 1970. */
    expires?: string
  }[]
  controls: { kind: ControlKind; contract: Address; to?: Address; threshold?: string }[]
  /** The whole network fee, data fee included. */
  fee?: string
  /** Why it reverts or does nothing. */
  failure?: string
  failureCode?: FailureCode
}

export interface AssetRow {
  text: string
  /** `text` as typed parts. */
  parts?: SentencePart[]
  /** "at least 0.508 ETH". */
  worstCase?: string
  dollars?: string
  /** Who gets it, if that is not the user. */
  to?: string
  toAddress?: Address
  token?: Address
  unlisted?: boolean
}

/** The effects in words, so that a window or a report has nothing to work out. */
export interface Display {
  chain: string
  account: Address
  leaves: AssetRow[]
  arrives: AssetRow[]
  /** `address` is who gains the right, and `unlisted` the tokens of it that are on no list. */
  rights: { text: string; parts?: SentencePart[]; address?: Address; unlisted?: Address[] }[]
  /** In a mined transaction: the rights that other accounts gave. */
  othersRights?: { owner: Address; address: Address; text: string }[]
  fee?: string
  /** What could not be checked. */
  unchecked: string[]
  /** How an intent for this kind of request might be typed. */
  intentExample?: string
  /** A name for each party of a transfer. */
  parties: Record<Address, string>
  /** Each transfer's amount in words, by ref. */
  amounts: Record<string, string>
  /** A message's text, or its signed fields. */
  message?: { text?: string; fields?: Description['fields'] }
  description?: Description
  /** To compare on a hardware wallet. */
  hashes?: { label: string; value: string }[]
}

/** Something that the request puts at stake. */
export interface ReceiptStake {
  kind: Stake['kind']
  text: string
  parts?: SentencePart[]
  /** Why it is no cause for alarm; `null` if nothing says so. */
  ground: Ground | null
  /** The ground, or the lack of one, in words. */
  reason: string
}

/** One of the things that Plainsign tried. */
export interface ReceiptTrial {
  kind: TrialKind
  /** What it asks: "whether what you buy can be sold again". */
  question: string
  /** `spent`: its budget ran out. `unknown`: the node cut it short. */
  status: 'running' | 'done' | 'spent' | 'unknown'
  text: string
  parts?: SentencePart[]
  /** How many simulations or single calls it took. */
  runs?: number
}

/** One of the transactions that a request was mined as. */
export interface MinedTransaction {
  hash: Hex
  /** In seconds since 1970. */
  time: number
  sender?: Address
  /** Absent if someone else sent the transaction, and so paid for it. */
  fee?: string
  hasFailed?: boolean
  /** Its own among the mined transfers. */
  refs: string[]
  /** Coin that contracts passed on could not be traced, so some may be missing. */
  innerMovesUnknown?: boolean
}

/** The mined transaction, held against the forecast. */
export interface MinedComparison {
  hash: Hex
  matched: boolean
  /** How it differed, if it did. */
  difference?: string
  /** In seconds since 1970. */
  time: number
  effects: ReceiptEffects
  /** Receipts of release 7f0a6e6 have only `amounts` and `fee`. */
  display: Pick<Display, 'amounts' | 'fee'> & Partial<Pick<Display, 'parties' | 'rights'>>
  transactions?: MinedTransaction[]
  /** The tokens that moved, which need not be those of the forecast. */
  tokens?: Record<Address, { symbol?: string; decimals?: number }>
}

export type OutcomeKind =
  | 'unanswered'
  | 'unheld'
  | 'refused'
  | 'signed'
  | 'pending'
  | 'asForecast'
  | 'spedUp'
  | 'resent'
  | 'different'
  | 'cancelled'
  | 'replaced'
  | 'reverted'
  | 'dropped'
  | 'unknown'

/** What a wallet says of a batch, by EIP-5792. */
export interface BatchReport {
  status: number
  /** The batch's own logs, by transaction. A transaction may also hold other people's calls. */
  logs?: Record<Hex, Log[]>
}

/** What came of a request, as far as it is known. */
export interface RequestOutcome {
  kind: OutcomeKind
  /** The hashes that the wallet gave. A replacement is mined under another. */
  hashes?: Hex[]
  batch?: BatchReport
  /** The code of the wallet's error. */
  errorCode?: number
  /** The first line of that error. It came by way of the page. */
  errorText?: string
}

/** Where an order stands on the chain. */
export interface OrderStatus {
  state: OrderState
  filledBps?: number
}

export interface Receipt {
  version: 1
  /** ISO 8601, by the reviewing machine's clock. */
  createdAt: string
  request: { method: unknown; params: unknown; chainId: number; origin?: string; pageClaim?: string }
  intent?: {
    text: string
    /** A typed intent, as it was given. `text` is then its JSON. */
    value?: object
    /** Absent if no action was understood. */
    understood?: string
    problems: string[]
    /** A model's reading of text that the rules could not read. It counts only once the user types or confirms it. */
    suggestion?: string
  }
  simulation?: Pick<Simulation, 'route' | 'block'>
  effects: ReceiptEffects
  /** The largest first. Receipts of release 7f0a6e6 have none. */
  stakes?: ReceiptStake[]
  /** How many smaller ones are left out. */
  moreStakes?: number
  trials?: ReceiptTrial[]
  explanation: Explanation
  verdict: Verdict
  display: Display
  /** `engine` names the code and tables that judged it. */
  versions: { graph: string; engine?: string; lists: Record<string, string>; model?: string }
  /** Milliseconds that each check took. */
  timings: Record<string, number>
  /** With `policy` and the intent's text, this is all that is needed to judge the request again. */
  evidence: Evidence
  policy: Policy
  choice?: 'continued' | 'rejected' | 'abandoned'
  /** Plainsign made the choice, not the user. */
  automatic?: true
  /** The stop that was shown before the intent was changed. */
  earlierStop?: { intent?: string; headline: string }
  outcome?: RequestOutcome
  mined?: MinedComparison
  /** One for each order that it places, once the chain has shown a change in any. */
  orders?: OrderStatus[]
  digest: string
}
