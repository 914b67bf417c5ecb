// What the extension's worker may use of the engine.

// Receipts
export { type Level, leadOf } from '../arbiter/verdict'
// Helpers
export { attempt } from '../core/abi'
export { lazy, present } from '../core/collections'
export { type Address, type Hex, isAddress, lower, quantity, toBigInt } from '../core/hex'
export { orNothing, systemHost } from '../core/host'
export { LIMITS } from '../core/limits'
export { causeOf } from '../core/text'
// Settings and services
export type { Contact, Policy, StandingLimits } from '../evidence/policy'
// Reviews
export { type Subject, subjectOf } from '../evidence/subject'
export { DAY, type Store } from '../gather/services/http'
export { ask, MODEL_TIMEOUT_MS, type Model, type ModelConfig, openAiModel } from '../gather/services/model'
export { createRpc, type Rpc } from '../gather/services/rpc'
export { allSwitches, createServices, type Services, type Switches } from '../gather/services/services'
export type { SentTransaction } from '../gather/simulate/pending'
export { chainById } from '../knowledge/chains'
export { sealed } from '../receipt/digest'
export { siteOf } from '../receipt/report'
export type { Receipt } from '../receipt/types'
export { describeAddress } from '../review/describe-address'
export { compareWithMined, payeesOf } from '../review/mined'
export { cappableGrant, cappedParams, restatement } from '../review/remedies'
export { Review } from '../review/review'
export { sampleReceipt } from '../review/sample'
export { unfinishedReceipt } from '../review/unfinished'
export { describeVerification, verifyReceipt } from '../review/verify'
