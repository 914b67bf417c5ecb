import { present, unique } from '../../core/collections'
import { ZERO } from '../../core/hex'
import { chainName, fullHex, say } from '../../core/sentence'
import { listed, visible } from '../../core/text'
import { chainById } from '../../knowledge/chains'
import { has } from '../../protocols/define'
import { hasTrait, imitatedContract, knownContract, PROTOCOLS } from '../../protocols/registry'
import { allParts } from '../../protocols/terms'
import { type Context, defineCheck, fail, notice, pass, skip, worstOf } from '../check'

export const formatValidation = defineCheck(
  {
    id: 'format_validation',
    family: 'technical',
    evidence: ['request'],
    failsWhen: 'the request is malformed or past a limit, or wallets disagree on its meaning',
  },
  ({ request, terms }) => {
    const { problems, body } = request
    const unsigned =
      (body.kind === 'typedData' && body.unsigned?.filter(({ field }) => !terms.parts[0]?.mayAdd?.includes(field))) ||
      []
    const warnings = [
      ...request.warnings,
      ...unsigned.map(({ path }) => `"${visible(path, 80)}" is shown by the site but is not signed.`),
    ]
    if (problems.length > 0) return fail`This request is malformed. ${problems.slice(0, 3).join(' ')}`
    return warnings.length > 0 ? notice(warnings.slice(0, 3).join(' ')) : pass('The request is well formed.')
  },
)

export const chainMatch = defineCheck(
  {
    id: 'chain_match',
    family: 'technical',
    evidence: ['request'],
    failsWhen:
      "it is for another chain than the wallet's (a notice for sign-ins, and for messages that name no contract)",
  },
  ({ request, terms, chain }) => {
    const signed = request.signedChainId ?? terms.signIn?.chainId
    if (signed === undefined || request.chainId === 0) return skip('The request names no chain of its own.')
    if (
      terms.parts[0]?.maker &&
      (request.body.kind !== 'typedData' || (request.body.domain.verifyingContract ?? ZERO) === ZERO)
    )
      return skip("Its maker's server checks it, and no chain does.")
    if (signed === request.chainId) return pass`The request is for ${chainName(chain)}, where your wallet is.`
    const text = say`This is for ${chainName(chainById(signed))}, but your wallet is on ${chainName(chain)}.`
    // Exchanges and votes that live off-chain put one fixed chain id in every message.
    const isOffChain = request.body.kind === 'typedData' && (request.body.domain.verifyingContract ?? ZERO) === ZERO
    return terms.signIn || isOffChain ? notice(text) : fail(text)
  },
)

function lookAlike({ terms, effects, chain }: Context) {
  const called = allParts(terms.parts).find(({ imitates }) => imitates && !imitates.protocol.hasOwnChecks)
  const spender = effects.grants.find(
    (grant) => grant.amount > 0n && imitatedContract(chain.id, grant.spender),
  )?.spender
  const [address, real] = called
    ? [called.target, called.imitates]
    : [spender, spender && imitatedContract(chain.id, spender)]
  if (!address || !real) return undefined
  return fail`${fullHex(address)} passes for ${real.name}, but it is another contract${real.address === address ? '' : say`: the real one is ${fullHex(real.address)}`}.`
}

/** In a sequence, a step is held only to the protocol that it names itself. */
function protocolsMeant({ intent, pairings = [] }: Context): string[] {
  const steps = present(pairings.map(({ step }) => step))
  const isStepwise = steps.length > 0 && steps.every(({ protocols }) => protocols)
  return isStepwise ? steps.flatMap(({ protocols = [] }) => protocols) : (intent?.protocols ?? [])
}

function namedProtocol(context: Context) {
  const { terms, effects, chain, deeds } = context
  const named = unique(protocolsMeant(context))
  if (named.length === 0) return undefined
  const parts = allParts(terms.parts).filter(
    ({ actions, nested }) => !nested && !actions.every(({ grant }) => grant) === actions.length > 0,
  )
  const used = [
    ...parts.map(({ target }) => target),
    ...effects.grants.filter(({ amount }) => amount > 0n).map(({ spender }) => spender),
  ]
  const protocols = present(used)
    .filter((address) => address !== chain.wrappedCoin && !hasTrait(chain.id, address, 'holdsAllowances'))
    .map((address) => knownContract(chain.id, address)?.protocol)
  const meant = listed(named, 'or')
  if (protocols.length === 0 || protocols.some((protocol) => protocol && named.includes(protocol.name)))
    return pass`It uses ${meant}, as you said.`
  const [other] = present(protocols)
  if (other) return fail`You said ${meant}, but this uses ${other.name}.`
  if (deeds.some(({ part }) => part?.imitates)) return undefined
  const isFullyKnown = named.every((name) =>
    PROTOCOLS.some((protocol) => protocol.name === name && protocol.completeOn?.includes(chain.id)),
  )
  return isFullyKnown
    ? fail`You said ${meant}, but this is not one of its contracts.`
    : notice(`You said ${meant}, but this contract is not one that Plainsign knows to be theirs.`)
}

export const protocolCompatibility = defineCheck(
  {
    id: 'protocol_compatibility',
    family: 'technical',
    evidence: ['terms', 'intent'],
    failsWhen: 'the contract imitates a known one, is a retired market, or is not the protocol that the intent names',
  },
  (context) => {
    const known = allParts(context.terms.parts).find(({ contract }) => contract)?.contract
    const entersRetired = context.deeds.some(
      ({ operation, part }) => ['deposit', 'borrow'].includes(operation) && has(part?.contract, 'retired'),
    )
    return worstOf(
      [lookAlike(context), entersRetired && fail`${known?.name} is a retired market.`, namedProtocol(context)],
      known
        ? pass`The contract is the real ${known.name}.`
        : skip('The request calls no protocol that Plainsign knows.'),
    )
  },
)
