import { present } from '../core/collections'
import { type Address, isBurnAddress } from '../core/hex'
import { shortAddress } from '../core/text'
import type { Deed } from '../explain/deeds'
import { grantScope, legsPhrase } from '../explain/phrases'
import { chosenContacts } from '../policy'
import { knownContract } from '../protocols/registry'
import type { Operation } from '../protocols/types'
import type { Context } from './check'

/** A party in a reason, with enough of its address to compare. */
export function who({ names, chain }: Context, address: Address): string {
  const isNamed =
    address === names.account || names.contact(address) || knownContract(chain.id, address) || isBurnAddress(address)
  return isNamed ? names.party(address) : shortAddress(address)
}

const VERBS: Partial<Record<Operation, string>> = {
  send: 'sends',
  swap: 'swaps',
  wrap: 'wraps',
  unwrap: 'unwraps',
  deposit: 'deposits',
  withdraw: 'withdraws',
  borrow: 'borrows',
  repay: 'repays',
  stake: 'stakes',
  unstake: 'unstakes',
  claim: 'claims',
  bridge: 'bridges',
  mint: 'mints',
  burn: 'destroys',
  buyNft: 'pays',
  sellNft: 'sells',
  addLiquidity: 'adds to a pool',
  removeLiquidity: 'withdraws from a pool',
  pay: 'takes',
  receive: 'only pays you',
  signIn: 'signs you in',
}

/** What a deed does, to follow "this": "swaps 1,000 USDC for about 0.3 ETH". */
export function deedPhrase(context: Context, deed: Deed): string {
  const { operation, pay, get, recipient, grant } = deed
  if (grant)
    return grant.amount > 0n
      ? `lets ${who(context, grant.spender)} take ${grantScope(context, grant)}`
      : 'takes back an approval'
  const [paid, got] = [legsPhrase(context, pay, 'pay', 2), legsPhrase(context, get, 'get', 2)]
  const isTrade = ['swap', 'buyNft', 'sellNft'].includes(operation)
  const object =
    isTrade && paid && got
      ? `${paid} for ${got}`
      : ['mint', 'claim'].includes(operation) && paid && got
        ? `${got} for ${paid}`
        : ['withdraw', 'borrow', 'claim', 'mint', 'removeLiquidity'].includes(operation)
          ? got || paid
          : paid || got
  return present([
    VERBS[operation],
    object || undefined,
    operation === 'send' && recipient && `to ${who(context, recipient)}`,
  ]).join(' ')
}

/** Whether the user has named this address, in the intent or as a contact. */
export const isNamed = ({ intent, policy }: Context, address: Address): boolean =>
  [...(intent?.parties ?? []), ...chosenContacts(policy)].some((party) => party.address === address)
