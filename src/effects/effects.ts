import { present, unique } from '../core/collections'
import { type Address, isAddress, lower, ZERO } from '../core/hex'
import type { Evidence } from '../evidence/evidence'
import { chainById } from '../knowledge/chains'
import { allParts, delegationOf, type Terms } from '../protocols/terms'
import type { Part } from '../protocols/types'
import type { Request } from '../request/types'
import { controlsOf, loggedControls } from './controls'
import { revertReason, silentFailure } from './failure'
import { grantsOf, inTotal, loggedGrants } from './grants'
import { netChangesOf } from './net-changes'
import { transfersOf } from './transfers'
import type { Effects, Transfer } from './types'

type Findings = Pick<Evidence, 'subject' | 'simulation' | 'facts'> & { time?: number }

/** The parts that are simulated: a transaction's calls, or the calls that a signed message makes a smart account run. */
export const executedParts = ({ body }: Request, { parts }: Terms): Part[] =>
  body.kind === 'transaction' ? parts : (parts[0]?.nested ?? [])

/** The signer, then the smart accounts that the request drives. */
export const ownAccounts = (request: Request, terms: Terms): Address[] =>
  unique([request.from ?? ZERO, ...present(allParts(terms.parts).map(({ inner }) => inner?.from))])

/**
 * Whose story to tell. It is a smart account's if the request drives one, unless the signer loses something:
 * any contract can pose as a Safe.
 */
export function storyAccount(request: Request, terms: Terms, { subject }: Findings, transfers: Transfer[]): Address {
  const [signer = ZERO, driven] = ownAccounts(request, terms)
  if (subject.executed && isAddress(subject.account)) return lower(subject.account)
  return driven && !transfers.some(({ from }) => from === signer) ? driven : signer
}

/** The account was only caught up in a transaction that someone else sent. What the sender asked for is not its doing. */
export const isBystander = ({
  request,
  terms,
  account,
}: {
  request: Request
  terms: Terms
  account: Address
}): boolean => !ownAccounts(request, terms).includes(account)

function ownDelegations({ body, from = ZERO }: Request, { facts }: Findings) {
  if (body.kind !== 'transaction') return []
  // A sponsor may carry other people's authorizations; those hand over nothing of the signer's.
  const isOwn = (index: number) => facts.authorities?.[index] === undefined || facts.authorities[index] === from
  return body.authorizations
    .filter(({ signature }, index) => !signature || isOwn(index))
    .map((item) => delegationOf(item, from))
}

export function effectsOf(request: Request, terms: Terms, findings: Findings): Effects & { account: Address } {
  const { facts, simulation } = findings
  const chain = chainById(request.chainId)
  const outcomes = simulation?.outcomes ?? []
  const reverted = outcomes.find(({ status }) => status === 'revert')
  const status = reverted ? 'revert' : outcomes.length > 0 ? 'success' : 'unknown'
  const transfers = reverted ? [] : transfersOf(outcomes, chain, facts)
  const account = storyAccount(request, terms, findings, transfers)

  const isAside = isBystander({ request, terms, account })
  const own = isAside ? [account] : ownAccounts(request, terms)
  const parts = isAside ? [] : allParts(terms.parts)
  const asked = parts.flatMap(({ actions }) =>
    present(actions.map(({ grant }) => grant && inTotal(grant, findings.time))),
  )
  const inputs = present(parts.map(({ call }) => call?.data))
  const standing = { own, called: present(parts.map(({ target }) => target)), inputs, facts }
  const controls = [
    ...(isAside ? [] : ownDelegations(request, findings)),
    ...parts.flatMap((part) => part.controls ?? []),
    ...loggedControls(outcomes, standing),
  ]
  const executed = executedParts(request, terms)
  const maySplit = request.body.kind === 'transaction' && request.body.maySplit
  return {
    status,
    account,
    transfers,
    netChanges: status === 'success' ? netChangesOf(transfers, account, chain, facts) : [],
    grants: grantsOf(asked, loggedGrants(outcomes, own, facts), facts).map((grant) =>
      maySplit && grant.unlimited ? { ...grant, left: undefined } : grant,
    ),
    controls: controlsOf(controls, isAside ? account : (request.from ?? ZERO)),
    failure: reverted
      ? revertReason(reverted)
      : outcomes.map((outcome, i) => silentFailure(outcome, executed[i])).find(Boolean),
  }
}
