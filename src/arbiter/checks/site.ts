import type { Deed } from '../../analysis/deeds'
import { controlPhrase, grantScope } from '../../analysis/phrases'
import { isDust, isSmallFee, worthOf } from '../../analysis/worth'
import { say, shortHex } from '../../core/sentence'
import { visible } from '../../core/text'
import { handsOver } from '../../effects/controls'
import { simplified } from '../../intent/chinese'
import type { SignIn } from '../../request/sign-in'
import { type Context, defineCheck, fail, notice, pass, type Result, skip, worstOf } from '../check'
import { deedPhrase } from '../wording'

const urlOf = (text: string | undefined): URL | undefined => (text && URL.canParse(text) ? new URL(text) : undefined)

function judgeSignIn({ evidence, request }: Context, signIn: SignIn): Result {
  const origin = urlOf(evidence.subject.origin)
  const hasScheme = signIn.domain.includes('://')
  const named = urlOf(hasScheme ? signIn.domain : `${origin?.protocol ?? 'https:'}//${signIn.domain}`)
  if (!origin) return notice('It is not known which site asks for this sign-in.')
  if (named?.hostname !== origin.hostname || named.protocol !== origin.protocol)
    return fail`This signs you in to "${visible(signIn.domain, 60)}", but the site that asks is ${origin.host}. It could then act as you there.`
  if (named.port !== origin.port) return notice(`The sign-in is for another port than this site's.`)
  if (signIn.address && signIn.address !== request.from)
    return notice`The sign-in is for another account, ${shortHex(signIn.address)}.`
  return signIn.wellFormed
    ? pass('The sign-in is for this site.')
    : notice('This looks like a sign-in, but it does not follow the standard.')
}

export const siteTrust = defineCheck(
  {
    id: 'site_trust',
    family: 'adversarial',
    evidence: ['request.origin', 'lists.phishing'],
    failsWhen: 'the site is on a phishing list, or a sign-in names another site',
  },
  (context) => {
    const list = context.evidence.lists.phishing
    const { signIn } = context.terms
    if (list?.hits[0]) return fail`${visible(list.hits[0], 80)} is on a list of phishing sites.`
    if (signIn) return judgeSignIn(context, signIn)
    // Some exchanges derive the user's trading key from a signature, and name the one site that may ask for it.
    const { body } = context.request
    const [named, origin] = [
      urlOf(body.kind === 'typedData' ? `${body.message.onlySignOn}` : ''),
      urlOf(context.evidence.subject.origin),
    ]
    if (named && origin && named.hostname !== origin.hostname)
      return fail`This message says to sign it only on ${visible(named.host, 60)}, but the site that asks is ${origin.host}.`
    return list ? pass('The site is not on a phishing list.') : skip('No phishing list was at hand.')
  },
)

const PROMISES_NO_COST = new RegExp(
  [
    /\b(claim|(re)?connect(ing)?\b|verif(y|ication)|validat(e|ion)|authenticat|log.?in\b|airdrop|eligib|rectif|sync(hroni[sz]e)?\b|revoke\b)/,
    // "Sign in wallet" only says where to sign.
    /\bsign.?(up|in(?! (your |the )?wallet))\b|\b(?<!(gas|fee|tax|risk).)free\b/,
    /\b(collect|get|receive|redeem|unlock|grab) (my |your )?(reward|prize|bonus|gift|refund)|\b(get|receive) (my |your )?token/,
    /领取|领奖|认领|申领|获取(奖励|收益|福利)|空投|[连链]接|连结|验证|登[录入]|免费|签到/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
)
/** Only a verb admits a cost: "Claim and stake" does, "Claim staked rewards" and "Claim swap rewards" do not. */
const ADMITS_A_COST =
  /(^\W*|(\band|\bthen|[&+,/])\s*)(approve|send|swap|pay|buy|sell|(re)?stake|deposit|transfer|bridge|repay|list|trade|burn|supply|lock|wrap|donate)\b|^[^领]*(授权|发送|转账|兑换|支付|购买|出售|质押|存入)(?!奖励|收益)|并(授权|兑换|质押|存入)/i

/** Dust or an unlisted token in return does not make a loss into a claim. Giving back a receipt for a real asset does. */
function givesAway(context: Context, deed: Deed): boolean {
  const { pay, get, operation, recipient } = deed
  if (recipient && operation !== 'bridge' && pay.length === 0) return true
  if (pay.every((leg) => isSmallFee(context, leg))) return false
  const real = get.filter((leg) => !leg.to && !leg.nft && context.names.isListed(leg.asset) && !isDust(context, leg))
  const [paid, got] = [worthOf(context, pay), worthOf(context, real)]
  if (real.length > 0 && paid !== undefined && got !== undefined) return got * 2n < paid
  const paysMajor = pay.some(({ asset }) => asset === 'native' || context.names.list.at(asset)?.major)
  const redeems = ['withdraw', 'unstake', 'removeLiquidity', 'unwrap'].includes(operation)
  return !(real.length > 0 && redeems && (!paysMajor || Boolean(deed.part?.contract) || deed.guaranteed))
}

export const pageClaim = defineCheck(
  {
    id: 'page_claim',
    family: 'intent',
    evidence: ['request.pageClaim', 'effects'],
    failsWhen: 'the click promised to claim, connect or verify, and the request gives assets or rights away',
  },
  (context) => {
    const { evidence, effects, deeds } = context
    const label = evidence.subject.pageClaim
      ?.normalize('NFKC')
      .replace(/\p{Cf}/gu, '')
      .trim()
    if (!label) return skip('No click came before this request.')
    const pressed = `You pressed "${visible(label, 48)}"`
    const words = simplified(label)
    if (!PROMISES_NO_COST.test(words) || ADMITS_A_COST.test(words))
      return pass`${pressed}, which does not promise something for nothing.`
    const stranger = (spender: `0x${string}`) =>
      context.names.isNameless(spender) ? 'a stranger' : context.names.party(spender)
    const harms = [
      ...effects.controls.filter(handsOver).map((change) => say`with this you ${controlPhrase(context, change)}`),
      ...effects.grants
        .filter(({ amount, left }) => amount > 0n && left !== 0n)
        .map((grant) => say`this lets ${stranger(grant.spender)} take ${grantScope(context, grant)}`),
      ...deeds.filter((deed) => givesAway(context, deed)).map((deed) => say`this ${deedPhrase(context, deed)}`),
    ]
    return worstOf(
      harms.map((harm) => fail`${pressed}, but ${harm}.`),
      pass`${pressed}, and the request gives nothing away.`,
    )
  },
)
