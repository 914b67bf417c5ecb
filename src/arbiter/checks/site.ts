import { isSignInFor, siteOfSignIn, urlOf } from '../../analysis/sites'
import { shortHex } from '../../core/sentence'
import { visible } from '../../core/text'
import type { SignIn } from '../../request/sign-in'
import { type Context, defineCheck, fail, notice, pass, type Result, skip } from '../check'

function judgeSignIn({ evidence, request }: Context, signIn: SignIn): Result {
  const origin = urlOf(evidence.subject.origin)
  if (!origin) return notice('It is not known which site asks for this sign-in.')
  if (!isSignInFor(signIn, origin.href))
    return fail`This signs you in to "${visible(signIn.domain, 60)}", but the site that asks is ${origin.host}. It could then act as you there.`
  if (siteOfSignIn(signIn, origin)?.port !== origin.port)
    return notice(`The sign-in is for another port than this site's.`)
  if (signIn.address && signIn.address !== request.from)
    return notice`The sign-in is for another account, ${shortHex(signIn.address)}.`
  return signIn.wellFormed
    ? pass('The sign-in is for this site.')
    : notice('This looks like a sign-in, but it does not follow the standard.')
}

const ONLY_ON =
  /only.?sign\b.{0,40}?\b(?:on|at)\b.{0,20}?((?:https?:\/\/)?(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,24})\b|onlySignOn: (\S{1,100})/i

/** Apps that derive a key from a signature often name the one site that may ask for it. */
function onlySite({ request: { body } }: Context): URL | undefined {
  const texts =
    body.kind === 'typedData'
      ? Object.entries(body.message).map(([name, value]) => `${name}: ${typeof value === 'string' ? value : ''}`)
      : [(body.kind === 'message' && body.text) || '']
  const [, inSentence, inField] = texts.map((text) => ONLY_ON.exec(text)).find(Boolean) ?? []
  const site = inSentence ?? inField
  return urlOf(site && (site.includes('://') ? site : `https://${site}`))
}

export const siteTrust = defineCheck(
  {
    id: 'site_trust',
    family: 'adversarial',
    evidence: ['request.origin', 'lists.phishing'],
    failsWhen: 'the site is on a phishing list, or a sign-in or another message names another site as its own',
  },
  (context) => {
    const list = context.evidence.lists.phishing
    const { signIn } = context.terms
    if (list?.hits[0]) return fail`${visible(list.hits[0], 80)} is on a list of phishing sites.`
    if (signIn) return judgeSignIn(context, signIn)
    const [named, origin] = [onlySite(context), urlOf(context.evidence.subject.origin)]
    if (named && origin && !`.${origin.hostname}`.endsWith(`.${named.hostname.replace(/^www\./, '')}`))
      return fail`This message says to sign it only on ${visible(named.host, 60)}, but the site that asks is ${origin.host}.`
    return list ? pass('The site is not on a phishing list.') : skip('No phishing list was at hand.')
  },
)
