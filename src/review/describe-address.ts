import type { Level } from '../arbiter/verdict'
import { present } from '../core/collections'
import { type Address, type Hex, isUnownedAddress, lower } from '../core/hex'
import { orNothing } from '../core/host'
import { addressesLookAlike } from '../core/look-alike'
import { failsChecksum } from '../core/typed-fields'
import { chosenContacts, type Policy } from '../evidence/policy'
import { codeKind } from '../gather/facts/read-facts'
import type { Services } from '../gather/services/services'
import { chainById } from '../knowledge/chains'
import { tokenList } from '../knowledge/tokens'
import { imitatedContract, knownContract } from '../protocols/registry'

const KINDS: Record<ReturnType<typeof codeKind> | 'unowned', Finding> = {
  none: [undefined, 'It has no code here, so it is a personal account or an unused address.'],
  delegated: [undefined, 'It is a personal account with smart account features.'],
  contract: [undefined, 'It is a contract.'],
  open: ['risky', 'It is a contract that obeys anyone: never approve it.'],
  unowned: ['risky', 'It is a burn address. Nobody owns it, and whatever is sent there is lost.'],
}

type Finding = [level: Level | undefined, text: string]

export interface AddressCheck {
  /** That of the worst finding. `clear` takes a name that a maker, a token list or the user vouches for. */
  level: Level
  /** The worst first. */
  lines: string[]
}

const WORST_FIRST: (Level | undefined)[] = ['critical', 'risky', 'caution', 'clear', undefined, 'unverified']

/** What is known of an address that the user pasted. */
export async function describeAddress(
  pasted: Address,
  chainId: number,
  services: Services,
  policy: Policy,
): Promise<AddressCheck> {
  const address = lower(pasted)
  const [code] = await Promise.all([
    orNothing(services.rpcFor(chainId)?.call<Hex>('eth_getCode', address, 'latest') ?? Promise.reject()),
    services.lists.refresh(),
  ])
  const { sanctions, scams, exploits } = services.lists.screen(chainId, [address], undefined)
  const name =
    knownContract(chainId, address)?.name ??
    tokenList(chainId, policy.tokens).at(address)?.symbol ??
    chosenContacts(policy).find((contact) => contact.address === address)?.name
  const twin =
    policy.contacts.find((contact) => addressesLookAlike(contact.address, address)) ??
    imitatedContract(chainId, address)
  const kind = isUnownedAddress(address) ? 'unowned' : code && codeKind(code)
  const findings = present<Finding>([
    Boolean(sanctions?.hits.length) && ['critical', 'It is on a sanctions list.'],
    Boolean(scams?.hits.length) && ['critical', 'It is on a list of scams.'],
    Boolean(exploits?.hits.length) && ['caution', 'Approvals to it have been exploited before.'],
    failsChecksum(pasted) && ['risky', 'It fails its checksum, so a character may be wrong.'],
    twin && ['risky', `It looks like ${twin.name}, but it is another address.`],
    name !== undefined && ['clear', `It is ${name}.`],
    kind ? KINDS[kind] : ['unverified', `${chainById(chainId).name} could not be read.`],
    tokenList(chainId, policy.tokens).at(address) && [undefined, 'A payment to a token’s own address is usually lost.'],
    kind === 'contract' && !name && [undefined, 'Plainsign does not know it, and has not tried what it does.'],
    !(sanctions && scams) && ['unverified', 'The sanctions and scam lists were not checked.'],
  ]).sort(([a], [b]) => WORST_FIRST.indexOf(a) - WORST_FIRST.indexOf(b))
  const lines = findings.map(([, text]) => text)
  const worst = findings[0]?.[0] ?? 'unverified'
  const isUnchecked = findings.some(([level]) => level === 'unverified')
  if (worst === 'unverified' && !isUnchecked) lines.push('It is on no list, which does not make it safe.')
  return { level: worst === 'clear' && isUnchecked ? 'unverified' : worst, lines }
}
