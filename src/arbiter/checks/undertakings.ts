import { toldOf } from '../../analysis/phrases'
import { urlOf } from '../../analysis/sites'
import { addressesLookAlike } from '../../core/look-alike'
import { fullHex, say } from '../../core/sentence'
import { defineCheck, fail, notice, pass, skip } from '../check'

export const offChainAction = defineCheck(
  {
    id: 'off_chain_action',
    family: 'adversarial',
    evidence: ['terms', 'request.origin', 'stakes'],
    failsWhen:
      "a signature that becomes a key, opens a session or acts on an exchange's own ledger is asked for by a site that is not its maker's, or hands a whole account or its withdrawal to a stranger",
  },
  (context) => {
    const { terms, stakes, evidence, policy, account } = context
    const { undertaking, maker } = terms.parts[0] ?? {}
    if (!undertaking) return skip('It is not such a signature.')
    const { askedBy, party } = undertaking
    const text = say`With this you ${toldOf(context, undertaking)}.`
    const familiar = [account, ...policy.contacts.map(({ address }) => address)]
    const twin = party && !familiar.includes(party) && familiar.find((known) => addressesLookAlike(known, party))
    if (party && twin) return fail`${text} ${fullHex(party)} only looks like ${fullHex(twin)}, which you know.`
    if (party && evidence.lists.scams?.hits.includes(party)) return fail`${text} That address is on a list of scams.`
    const stake = stakes.find(({ kind }) => kind === 'undertaking')
    if (stake?.isUnknown) return skip('It is not known which site asks.')
    if (!stake || stake.ground) return askedBy.endsWith('WithCare') || askedBy === 'nobody' ? notice(text) : pass(text)
    const site = urlOf(evidence.subject.origin)?.host ?? 'this site'
    return askedBy === 'nobody'
      ? fail(text)
      : fail`${text} Only ${maker?.sites?.[0] ?? 'its maker'} should ask for that, and this is ${site}.`
  },
)
