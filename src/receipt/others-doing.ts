// What a looked-up transaction did to the account whose story is told, where someone else sent it.
import { AssetNames } from '../analysis/asset-names'
import type { Level } from '../arbiter/verdict'
import { addressesLookAlike } from '../core/look-alike'
import { visible } from '../core/text'
import { chainById } from '../knowledge/chains'
import { onChainOf } from './on-chain'
import { inThirdPerson } from './third-person'
import type { Receipt } from './types'

const PLANTED = 'That is how a false address is planted in your history, so copy none from it'

export function othersDoing(receipt: Receipt): { title: string; level?: Level } | undefined {
  const { display, effects, evidence, policy, request, verdict } = receipt
  const { isOthers, account: chosen } = evidence.subject
  if (!chosen || onChainOf(receipt)?.transactions[0]?.sender === display.account) return undefined
  const names = new AssetNames(chainById(request.chainId), evidence, policy)
  const at = (end: 'from' | 'to') => effects.transfers.filter((item) => item[end] === display.account)
  const isReal = ({ amount, token }: Receipt['effects']['transfers'][number]) =>
    amount !== '0' && !names.imitated(token ?? 'native')
  const told = (deed: string, level?: Level) => ({
    title: `Someone else sent this transaction, and it ${isOthers ? inThirdPerson(deed) : deed}.`,
    level,
  })
  const others = [...at('to').map(({ from }) => from), ...at('from').map(({ to }) => to)]
  const familiar = [...policy.contacts, { name: 'your own address', address: display.account }]
  const strangers = others.filter((other) => !familiar.some(({ address }) => address === other))
  const twin = familiar.find(({ address }) => strangers.some((other) => addressesLookAlike(address, other)))
  if (twin && !at('from').some(isReal))
    return told(`names an address that looks like ${visible(twin.name, 40)}, but is another. ${PLANTED}`, 'risky')
  if (at('to').some(isReal)) return undefined
  if (at('from').some(isReal)) return told('took assets from your account', 'risky')
  if (effects.grants.some(({ amount }) => amount !== '0'))
    return told('gave a right over your assets', verdict.decision === 'REJECT' ? 'risky' : undefined)
  return at('from').length + at('to').length > 0 ? told(`moved nothing real. ${PLANTED}`, 'risky') : undefined
}
