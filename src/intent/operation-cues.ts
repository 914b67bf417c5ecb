import { assetsIn, type Clause, holds, holdsOrder, inMood, tokensOf } from './clauses'
import { isLender, type Verb } from './find-verbs'
import { tidied } from './tokenize'
import type { Token } from './types'
import { inOrder, partsFinder, stemsOf, withPairs } from './word-scores'

const partsOf = partsFinder({
  market:
    'lending (?:market|pool|protocol|platform)|money market|compound|aave|spark|morpho|euler|lenders?|vaults?|借贷(?:市场|池|协议|平台)?|金库',
  not: String.raw`not|no|\w+n't|none|unchanged|untouched|without|不要|不想|不动|别`,
  other: 'last|yesterday|ago|earlier|already|done|was|later|next|tomorrow|上次|之前|昨天|已经|刚|下[周个]|明天|以后',
  repay: String.raw`repa[yi]\w*|reimburs\w*|pay(?:ing)? ?(?:back|off|down)|instal+ments?|还[款钱清掉上给债贷]|[偿归]还|还(?= ?\d)`,
  borrow: 'borrow(?:ing)?|financing|advance|draw(?:ing|down)?|融资|举债|预支|赊|借[入出点]?(?![给的款来])|贷(?![款的])',
  debt: String.raw`debts?|loans?|owe[ds]?|owing|borrowed|credit|liabilit\w+|tab|leverage|outstanding|[欠借贷]款|[负]?债务?|欠|借来?的|杠杆`,
  withdraw: String.raw`withdr\w+|rede(?:em|mp)\w*|retriev\w+|reclaim\w*|赎回?|[取提][出回现款取走领]?`,
  deposit: 'deposit(?:ing)?|supply(?:ing)?|lend|park|stash|pledge|存[入进到]?(?![款的在])|出借|放贷|供应',
  savings: 'collateral|savings?|deposit(?:s|ed)|supplied|lent|margin|principal|抵押[物品]?|存[款的在]|本金|保证金',
  earn: 'earn(?:s|ing)?|yield|interest|apy|idle|[吃赚生]?利?息|理财|闲置?|年化',
  grow: '(?:increas|rais|grow|boost|bump|add|open|extend|top|start|enabl|creat|arrang|request)(?:e|ing|ping)?|new|fresh|more|another|up|[增追]加|新增|[加开补]',
  shrink:
    '(?:reduc|lower|decreas|cut|trim|shrink|remov|clear|clos|settl|cancel|kill|end|finish|exit|undo|knock|wip|unwind|stop|disabl|free|releas|unlock)(?:e|ing|ting)?|less|down|off|zero|减[少掉]?|降低?|[结清平抵销关]|取消|解除|撤销?|退出?',
  home: 'back|return(?:ing)?|home|(?:to|into|in) (?:my |the )?(?:own )?wallet|[回到]钱包|回',
  out: 'out|from|pull(?:ing)?|take|taking|出来?|从|拿|抽',
  into: 'into|in|onto|put(?:ting)?|towards?|进|放|投|丢|扔|塞',
  trade: String.raw`(?:swap|trad|exchang|conver|sell|buy|bought|purchas|dump|flip|rotat|offload|unload)\w*|slip\w*|->|→|[换兑买卖]|滑点`,
  rights: String.raw`approv\w+|allow\w*|permi[ts]\w*|authori\w+|access|spend(?:er|ing)|operator|grant|rights?|授权|权限|额度|批准`,
  rewards:
    'rewards?|airdrops?|incentives?|vested|accrued|allocation|emissions?|entitlement|claim|harvest|collect|奖励|空投|激励|收益|领取?',
  staking: String.raw`(?:re)?stak\w+|lido|rocket pool|validators?|delegat\w+|eigenlayer|质押|锁仓`,
  pool: 'liquidity|lp|pools?|pair|range|池子?|流动性|交易对|做市',
  nft: String.raw`nfts?|#\d+|opensea|blur|collection|floor|listing|bid|offer|auction|挂单|地板|藏品`,
  chain: 'chains?|l[12]|rollup|mainnet|arbitrum|arb|optimism|base|polygon|zksync|linea|bridg\\w+|[跨]?链|主网|桥',
  login: String.raw`sign(?:ing)?[ -]?in|log(?:ging)?[ -]?(?:in|on)|siwe|authenticat\w+|session|prove|登[录入陆]|身份`,
})

const kindOf = (token: Token): string =>
  isLender(token) ? '<lender>' : token.tag === 'word' ? stemsOf(token.word).join('') || token.word : `<${token.tag}>`
const shapeOf = ({ tokens }: Clause): string[] => withPairs(tokens.filter(({ used }) => !used).map(kindOf))

/** The words of a text, the parts that they play, and the shape of its order with each name replaced by its kind. */
export function operationCues(text: string, clauses: Clause[], verbs: Verb[]): string[] {
  const order = inMood(clauses, 'order')
  const assets = [...assetsIn(tokensOf(order))]
  const sentences = tidied(text).split(/[.;!?](?!\d)/)
  const partsIn = (some: string[]) => some.map(partsOf).flatMap((parts) => [...parts, ...inOrder(parts)])
  return [
    ...withPairs(stemsOf(tidied(text))).filter((cue) => /^[\p{Script=Han} #]+$/u.test(cue)),
    ...partsIn(sentences),
    ...partsIn(
      sentences.flatMap((sentence) => sentence.split(/,(?!\d)/)).filter((words) => /\d ?[a-z个]/i.test(words)),
    ).map((cue) => `sum:${cue}`),
    ...tokensOf(clauses).map(kindOf),
    ...order.filter(holdsOrder).flatMap((clause) => shapeOf(clause).map((cue) => `core:${cue}`)),
    ...verbs.map(({ operation, clause }) => `verb:${operation}${holds(clause, 'asset') ? '' : '?'}`),
    `assets:${Math.min(assets.length, 2)}/${Math.min(assetsIn(tokensOf(clauses)).size, 2)}`,
    `coins:${assets.map((label) => (/^W?ETH$/.test(label) ? label : '')).slice(0, 2)}`,
  ]
}
