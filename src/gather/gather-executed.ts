import { wantedFacts } from '../analysis/wanted'
import { isRecord } from '../core/collections'
import { type Address, isHex } from '../core/hex'
import { orNothing, withinTime } from '../core/host'
import { causeOf } from '../core/text'
import { effectsOf } from '../effects/effects'
import { loggedGrants } from '../effects/grants'
import type { Evidence } from '../evidence/evidence'
import type { Simulation } from '../evidence/execution'
import { noFacts } from '../evidence/facts'
import type { Policy } from '../evidence/policy'
import { readSubject, refused, type Subject, subjectOf } from '../evidence/subject'
import { chainById } from '../knowledge/chains'
import { tokenList } from '../knowledge/tokens'
import { FormatError, isAbsent, malformed, readAddress, readChainId } from '../request/fields'
import { readFacts, recoverAuthorities } from './facts/read-facts'
import { type Gathered, missingRpc } from './gather'
import { readRecording } from './recording'
import type { Services } from './services/services'
import { readMined } from './simulate/mined'

const MINED_TIMEOUT_MS = 30_000
const FACTS_TIMEOUT_MS = 10_000

function executionOf(input: Record<string, unknown>, chainId: number, services: Services) {
  if (!isAbsent(input.transaction) || isAbsent(input.hash)) return readRecording(input)
  const hash = typeof input.hash === 'string' ? input.hash.trim().toLowerCase() : input.hash
  if (!isHex(hash) || hash.length !== 66) return malformed('hash', 'a transaction hash of 64 hex digits', hash)
  const rpc = services.rpcFor(chainId)
  if (!rpc) throw new Error(missingRpc(chainId))
  return withinTime(
    readMined({ rpc, chain: chainById(chainId), host: services.host }, hash),
    MINED_TIMEOUT_MS,
    'the RPC took too long',
  )
}

/** Unless the story of another was asked for, it is that of one of the user's own accounts, if one takes part. */
function forUser(subject: Subject, simulation: Simulation, own: Address[]): Subject {
  const { request, terms } = readSubject(subject)
  const { account, transfers } = effectsOf(request, terms, { subject, simulation, facts: noFacts() })
  // A Safe that the user's own key drives is theirs too.
  if (!subject.account && request.from && own.includes(request.from)) return subject
  const granters = loggedGrants(simulation.outcomes, own, noFacts()).map(({ owner }) => owner)
  const involved = subject.account
    ? [account]
    : [account, ...transfers.flatMap(({ from, to }) => [from, to]), ...granters]
  const users = involved.find((party) => own.includes(party))
  return users ? { ...subject, account: users } : { ...subject, isOthers: true }
}

/** The evidence for a transaction that already ran: by its hash, or from a recording. It never throws. */
export async function gatherExecuted(input: unknown, services: Services, policy: Policy): Promise<Gathered> {
  const now = Math.floor(services.host.now() / 1000)
  const nothing = { time: now, facts: noFacts(), lists: {} }
  try {
    if (!isRecord(input)) return malformed('input', 'an object with "chainId" and a "hash" or a "transaction"', input)
    const chainId = readChainId(input.chainId, 'chainId')
    const account = isAbsent(input.account) ? undefined : readAddress(input.account, 'account')
    const own = isAbsent(input.ownAccounts)
      ? undefined
      : [input.ownAccounts].flat().map((item) => readAddress(item, 'ownAccounts'))
    const { transaction, simulation, time } = await executionOf(input, chainId, services)
    const told = {
      ...subjectOf({ method: 'eth_sendTransaction', params: [transaction], chainId, account }),
      executed: true,
    }
    const subject = own ? forUser(told, simulation, own) : told
    const { request } = readSubject(subject)
    const wanted = wantedFacts(subject, tokenList(chainId, policy.tokens), simulation.outcomes)
    const facts = noFacts()
    const rpc = services.rpcFor(chainId)
    // Today's code and supply say little of the past, but a token's name and decimals seldom change.
    const lasting = { ...wanted, supplies: [], owners: [], code: simulation.route === 'mined' ? wanted.code : [] }
    await Promise.all([
      rpc &&
        orNothing(withinTime(readFacts(rpc, lasting, tokenList(chainId, policy.tokens), facts), FACTS_TIMEOUT_MS, '')),
      services.lists.load(),
    ])
    if (request.body.kind === 'transaction') facts.authorities = await recoverAuthorities(request.body.authorizations)
    const evidence: Evidence = {
      subject,
      time: time ?? 0,
      simulation,
      facts: structuredClone(facts),
      lists: services.lists.screen(chainId, wanted.parties, undefined),
    }
    return { evidence, parties: wanted.parties }
  } catch (error) {
    const chainId = isRecord(input) ? input.chainId : undefined
    if (error instanceof FormatError)
      return { evidence: { ...nothing, subject: refused(error.message, chainId) }, parties: [] }
    const subject = { method: null, params: null, chainId, executed: true, unavailable: causeOf(error) }
    return { evidence: { ...nothing, subject, gap: causeOf(error) }, parties: [] }
  }
}
