// The commitments of a receipt, each with where it came from.
import { attempt } from '../../core/abi'
import { present } from '../../core/collections'
import { type Address, ZERO } from '../../core/hex'
import { accountCode, commitmentsIn, heldOnChain } from '../../effects/commitments'
import { logsOf } from '../../evidence/execution'
import { readSubject } from '../../evidence/subject'
import type { Commitment } from '../../protocols/commitments'
import { allParts } from '../../protocols/terms'
import type { Grant } from '../../protocols/types'
import { digestOf } from '../../receipt/digest'
import { endingOf } from '../../receipt/outcome'
import type { OrderStatus, Receipt, ReceiptEffects } from '../../receipt/types'

export interface PermissionRecord extends Commitment {
  /** The same for two records of one right or one signature. */
  key: string
  chainId: number
  /** It may never have come to be, so it is listed only if the chain does not deny it. */
  isImplied?: boolean
  /** The wallet refused to sign it, as far as the page has let us know. */
  isRefused?: boolean
  /** Its transaction did not run, so a right that stands came from elsewhere. */
  neverRan?: boolean
  /** An order's end, if that was seen before. */
  ended?: OrderStatus
  source?: { id: string; createdAt: string; origin?: string }
}

const NEVER_SIGNED = ['unanswered', 'rejected', 'abandoned']
/** With these, a transaction has not run as asked. */
const NOT_RUN = ['refused', 'pending', 'cancelled', 'replaced', 'reverted', 'dropped', 'resent']

export function recordOf(commitment: Commitment, askedOn: number, signature = ''): PermissionRecord {
  const { kind, owner, spender, grant, keeper, chainId = askedOn } = commitment
  const key = [chainId, owner, kind, spender, grant?.token, grant?.tokenId, keeper, signature].join(':')
  return { ...commitment, key, chainId }
}

function grantOf({ token, amount, tokenId, kind, owner, spender }: ReceiptEffects['grants'][number]): Grant {
  return {
    kind,
    owner,
    spender,
    token: token ?? ZERO,
    amount: BigInt(amount),
    tokenId: tokenId ? BigInt(tokenId) : undefined,
  }
}

const hasEnded = (status?: OrderStatus) => status && status.state !== 'open' && status.state !== 'partlyFilled'

function recordsIn(receipt: Receipt, ending = ''): PermissionRecord[] {
  const { effects, mined, evidence } = receipt
  const orders = receipt.orders && digestOf(receipt) === receipt.digest ? receipt.orders : []
  const { request, terms } = readSubject(evidence.subject)
  const { body, from = ZERO } = request
  // A signature is good on the chain that it names, whichever the wallet was on.
  const isForContract = body.kind !== 'transaction' && !terms.parts[0]?.maker
  const chainId = (isForContract && request.signedChainId) || request.chainId
  const hasRun = !NOT_RUN.includes(ending)
  const signature = (body.kind === 'typedData' && body.hashes?.digest) || receipt.createdAt
  const isRefused = ending === 'refused' && body.kind !== 'transaction'
  const signed = hasRun || isRefused ? commitmentsIn(request, terms, evidence.subject.params) : []
  const ordersIn = signed.filter(({ kind }) => kind === 'order')

  const parts = allParts(terms.parts)
  const asked = present(parts.flatMap(({ actions }) => actions.map(({ grant }) => grant)))
  const isSession = ({ spender, token }: Grant) =>
    signed.some(({ kind, grant }) => kind === 'sessionKey' && grant?.spender === spender && grant.token === token)
  const setsCode = hasRun && effects.controls?.some(({ kind, to }) => kind === 'delegation' && to !== ZERO)
  const logged = (evidence.simulation?.outcomes ?? []).flatMap(logsOf).map(({ address }) => address)
  const named: Address[] = present([...parts.map(({ target }) => target), ...logged])
  const held = (grants: Grant[], isImplied: boolean) =>
    grants
      .filter((grant) => grant.amount > 0n && !isSession(grant))
      .flatMap((grant) => heldOnChain(grant, chainId, named))
      .map((commitment) => ({ ...recordOf(commitment, chainId), isImplied }))

  return [
    ...signed.map((commitment, index) => {
      const status = orders[ordersIn.indexOf(commitment)]
      return {
        ...recordOf(commitment, chainId, `${signature}#${index}`),
        isRefused,
        ended: hasEnded(status) ? status : undefined,
      }
    }),
    // A request that was forecast to fail may have gone through.
    ...held(effects.status === 'revert' ? asked.filter(({ token }) => !evidence.facts.tokens[token]?.nft) : [], true),
    ...held(effects.grants.map(grantOf), body.kind !== 'transaction' || !hasRun || Boolean(mined)),
    ...held((mined?.effects.grants ?? []).map(grantOf), false),
    ...(from === ZERO || !chainId || evidence.subject.isOthers
      ? []
      : [{ ...recordOf(accountCode(from), chainId), isImplied: !(setsCode && body.kind === 'transaction') }]),
  ]
}

/** A receipt with no choice, as the library writes them, counts as signed. */
export function recordsOf(receipt: Receipt, id: string): PermissionRecord[] {
  const ending = endingOf(receipt)?.kind
  if (NEVER_SIGNED.includes(receipt.choice ?? ending ?? '')) return []
  const { request, display, createdAt } = receipt
  const unreadable = () => [recordOf({ kind: 'permit', owner: display.account }, request.chainId, id)]
  const source = { id, createdAt, origin: request.origin }
  const neverRan = (ending !== 'pending' && NOT_RUN.includes(ending ?? '')) || undefined
  return (attempt(() => recordsIn(receipt, ending)) ?? unreadable()).map((record) => ({ ...record, neverRan, source }))
}

/** One record for each key: the newest that is not merely implied, or else the newest. */
export function merged(records: Iterable<PermissionRecord>): PermissionRecord[] {
  const rank = ({ isImplied, isRefused, source }: PermissionRecord) =>
    `${isImplied || isRefused ? 0 : 1}${source?.createdAt ?? ''}`
  const best = new Map<string, PermissionRecord>()
  for (const record of records) {
    const rival = best.get(record.key)
    if (!rival || rank(record) >= rank(rival)) best.set(record.key, record)
  }
  return [...best.values()]
}
