import { present } from '../core/collections'
import type { Address, Hex } from '../core/hex'
import { orNothing } from '../core/host'
import { addressesLookAlike } from '../core/look-alike'
import type { Policy } from '../evidence/policy'
import { codeKind } from '../gather/facts/read-facts'
import type { Services } from '../gather/services/services'
import { tokenList } from '../knowledge/tokens'
import { imitatedContract, knownContract } from '../protocols/registry'

const CODE_WORDS = {
  none: 'It is a personal account, not a contract.',
  delegated: 'It is a personal account with smart account features.',
  contract: 'It is a contract.',
  open: 'It is a contract that obeys anyone: never approve it.',
}

/** What is known of an address that the user pasted. */
export async function describeAddress(
  address: Address,
  chainId: number,
  services: Services,
  policy: Policy,
): Promise<string[]> {
  const [code] = await Promise.all([
    orNothing(services.rpcFor(chainId)?.call<Hex>('eth_getCode', address, 'latest') ?? Promise.reject()),
    services.lists.refresh(),
  ])
  const { sanctions, scams } = services.lists.screen(chainId, [address], undefined)
  const name =
    knownContract(chainId, address)?.name ??
    tokenList(chainId, policy.tokens).at(address)?.symbol ??
    policy.contacts.find((contact) => contact.address === address)?.name
  const twin =
    policy.contacts.find((contact) => addressesLookAlike(contact.address, address)) ??
    imitatedContract(chainId, address)
  return present([
    Boolean(sanctions?.hits.length) && 'It is on a sanctions list.',
    Boolean(scams?.hits.length) && 'It is on a list of scams.',
    twin && `It looks like ${twin.name}, but it is another address.`,
    name && `It is ${name}.`,
    code ? CODE_WORDS[codeKind(code)] : 'The chain could not be read.',
    !(sanctions && scams) && 'The sanctions and scam lists were not checked.',
  ])
}
