import type { Deed } from '../analysis/deeds'
import { grantScope, legsPhrase } from '../analysis/phrases'
import type { NamedStranger } from '../analysis/stakes/types'
import { present } from '../core/collections'
import { type Address, isBurnAddress } from '../core/hex'
import { joined, type Sentence, say, shortHex, type Words } from '../core/sentence'
import { chosenContacts } from '../evidence/policy'
import { knownContract } from '../protocols/registry'
import type { Leg, Operation } from '../protocols/types'
import type { Context } from './check'

/** A party in a reason, with enough of its address to compare. */
export function who({ names, chain }: Context, address: Address): Sentence {
  const isNamed =
    address === names.account || names.contact(address) || knownContract(chain.id, address) || isBurnAddress(address)
  return isNamed ? names.party(address) : shortHex(address)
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
export function deedPhrase(context: Context, deed: Deed): Words {
  const { operation, pay, get, recipient, grant } = deed
  if (grant)
    return grant.amount > 0n
      ? say`lets ${who(context, grant.spender)} take ${grantScope(context, grant)}`
      : 'takes back an approval'
  const side = (legs: Leg[], which: 'pay' | 'get') =>
    legs.length > 0 ? legsPhrase(context, legs, which, 2) : undefined
  const [paid, got] = [side(pay, 'pay'), side(get, 'get')]
  const isTrade = ['swap', 'buyNft', 'sellNft'].includes(operation)
  const object =
    isTrade && paid && got
      ? say`${paid} for ${got}`
      : ['mint', 'claim'].includes(operation) && paid && got
        ? say`${got} for ${paid}`
        : ['withdraw', 'borrow', 'claim', 'mint', 'removeLiquidity'].includes(operation)
          ? got || paid
          : paid || got
  return joined(
    present<Words>([VERBS[operation], object, operation === 'send' && recipient && say`to ${who(context, recipient)}`]),
    ' ',
  )
}

/** Whether the user has named this address, in the intent or as a contact. */
export const isNamed = ({ intent, policy }: Context, address: Address): boolean =>
  [...(intent?.parties ?? []), ...chosenContacts(policy)].some((party) => party.address === address)

/** Whether a stranger who is named is cause to reject, and not only to look. */
export const isGrave = ({ how, isPerson, isBridged }: NamedStranger): boolean =>
  how === 'paid' || (how !== 'mayBePaid' && isPerson && !isBridged)

/** What a call does with a stranger, to follow "this". */
export function namedPhrase(context: Context, { address, part, how, isPerson, isBridged }: NamedStranger): Sentence {
  const [stranger, place] = [shortHex(address), who(context, part.target ?? address)]
  if (how === 'paid') return say`pays a stranger (${stranger}) out of what you have in ${place}`
  if (how === 'proceeds') return say`makes you pay, and gives what that buys to a stranger (${stranger})`
  if (how === 'mayBePaid') return say`pays a stranger (${stranger}) while it changes your record in ${place}`
  if (isBridged)
    return say`names an address that is not yours (${stranger}), which may get the assets on the other chain`
  return say`writes ${isPerson ? 'a stranger' : 'an unknown contract'} (${stranger}) into the records of ${place}. That can let them take what you have there`
}
