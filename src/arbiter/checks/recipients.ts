import type { Deed } from '../../analysis/deeds'
import { legsPhrase } from '../../analysis/phrases'
import { sizeOf } from '../../analysis/worth'
import { isBurnAddress } from '../../core/hex'
import { addressesLookAlike } from '../../core/look-alike'
import { fullHex } from '../../core/sentence'
import { has } from '../../protocols/define'
import { imitatedContract, knownContract } from '../../protocols/registry'
import { type Context, defineCheck, fail, pass, type Result, skip, worstOf } from '../check'

function judgeRecipient(context: Context, { pay, recipient }: Deed): Result | undefined {
  const { names, policy, intent, chain, account, evidence } = context
  if (!recipient) return undefined
  const paid = legsPhrase(context, pay, 'pay', 2)
  if (evidence.lists.scams?.hits.includes(recipient)) return fail`${fullHex(recipient)} is on a list of scams.`
  const isMeantToBurn = intent?.steps.some(({ operation }) => operation === 'burn')
  if (isBurnAddress(recipient))
    return isMeantToBurn || pay.every((leg) => sizeOf(leg) === 0n)
      ? undefined
      : fail`This sends ${paid} to a burn address, where it is lost for good.`
  if (pay.some(({ asset }) => asset === recipient || (asset !== 'native' && names.list.at(recipient))))
    return fail`This sends ${paid} to a token's own contract, where it is lost for good.`
  const known = knownContract(chain.id, recipient)
  if (has(known, 'keepsNoAccounts') && context.deeds.length === 1 && context.terms.parts.length === 1)
    return fail`This sends ${paid} straight to ${known?.name}, which gives nothing for it and does not keep it for you.`
  if (policy.contacts.some(({ address }) => address === recipient)) return undefined
  const familiar = [
    ...policy.contacts,
    ...(intent?.parties ?? []).map(({ label, address }) => ({
      name: label.startsWith('0x') ? 'the address you typed' : label,
      address,
    })),
    { name: 'your own address', address: account },
  ]
  const twin =
    familiar.find(({ address }) => address && addressesLookAlike(address, recipient)) ??
    imitatedContract(chain.id, recipient)
  return (
    twin?.address &&
    fail`${fullHex(recipient)} looks like ${twin.name}, but it is another address: the real one is ${fullHex(twin.address)}.`
  )
}

export const recipientSafety = defineCheck(
  {
    id: 'recipient_safety',
    family: 'adversarial',
    evidence: ['terms', 'policy.contacts'],
    failsWhen:
      "a direct transfer goes to a token's own contract, a router, a burn address, a listed scam or a look-alike of a known address",
  },
  (context) => {
    const direct = context.deeds.filter(({ operation, guaranteed }) => operation === 'send' && guaranteed)
    return worstOf(
      direct.map((deed) => judgeRecipient(context, deed)),
      direct.length > 0 ? pass('The recipient is no known trap.') : skip('It is not a direct transfer.'),
    )
  },
)
