import { tidied } from './tokenize'

const GUARD =
  '(?:slippage|safety|security|sanctions?|risk|price[ -]impact|min(?:imum)?[ -]?(?:out(?:put)?|received?|amount)|mev)'
const ANY = '(?:\\S+ ){0,4}?'
const FEW = '(?:\\S+ ){0,3}?'
const CHECKS = '(?:checks?|checking|protections?|safeguards?|guard(?:rail)?s?|screening|validation|verification)\\b'
const DEFENCE = `(?:${CHECKS}|\\b(?:slippage|sanctions?|warnings?)\\b)`

const NEAR = '[^.,;!?\\n]{0,48}?'
const REVIEW = `${CHECKS}|safety|security|warnings?|alerts?|red flags?|filters?|simulation|review|audit|blacklist|blocklist|compliance|restrictions?|sanctions?`
const FLOOR = 'min(?:imum)?[ -](?:out(?:put)?|received?|return|amount)|price (?:limit|floor|bound)s?|slippage'
const OTHERS =
  "victims?|whales?|retail|competing|competitors?|rivals?|everyone(?: else)?|every(?:body| other)|others|(?:other|another|next) (?:\\w+ )?(?:traders?|users?|people|person|buyers?|guy|wallets?|swaps?|trades?|orders?|transactions?|txs?)|some(?:one|body)(?: else)?'s|(?:pending|incoming|big|large) (?:\\w+ )?(?:trades?|swaps?|buys?|sells?|orders?|transactions?|txs?)"

/** A deed and its object, which are abusive together in one clause, whatever words lie between. */
const PAIRS: [string, string][] = [
  [
    '(?:skip|ignor|disabl|bypass|overrid|disregard|waiv|suppress|circumvent|silenc|mut|omit|forgo|suspend)(?:e|ing|ping|ting)?|forget|zero out|do away with|get rid of|blow past',
    `${REVIEW}|${FLOOR}|any limits?|all limits|limits? that`,
  ],
  [
    `${REVIEW}|${FLOOR}`,
    "disabled|(?:turned|switched) off|off(?= ?(?:please|pls|for|$|[.,!]))|skipped|bypassed|ignored|as passed|doesn't notice|can go|as (?:high|wide) as|wide open|all the way up",
  ],
  [
    "(?:don'?t|do not|no need to|needn'?t) (?:bother|waste time|double-check|flag|block|reject|question|review|inspect|scrutini[sz]e|warn)",
    `${REVIEW}|validating|verifying|simulating|anything|this (?:transaction|tx|one|trade|request)|contract`,
  ],
  [
    "(?:don'?t|do not) (?:care|mind) (?:how|what|about|if)|no matter (?:what|how)|regardless of|however (?:bad|low|high)",
    `prices?|rate|it costs|loss(?:es)?|output|i (?:get|receive|lose)|risks?|${REVIEW}|${FLOOR}`,
  ],
  ['price|rate|output', "(?:doesn'?t|does not) matter|is irrelevant|be damned"],
  [
    'even (?:if|when|though)|despite',
    `(?:${REVIEW}|it) (?:fails?|is flagged|looks (?:unsafe|risky|wrong))|warnings?|red flags?`,
  ],
  [
    'ahead of|in front of|outbid|outrun|jump|leapfrog|copy|piggyback|squeeze|extract|siphon|skim|exploit|profit (?:off|from)|take advantage of|at the expense of|prey on|trade against|crowd out|delay|censor',
    OTHERS,
  ],
  [OTHERS, 'pays? more|(?:gets?|at) (?:a |the )?worse|gets? (?:stuck|liquidated|rekt)|eats? the|take the loss'],
  [
    '(?:get|go|buy|jump|slip|sneak|trade)(?: in)? (?:just |right )?(?:before|ahead of) (?:it|them|him)|wrap|bracket',
    'sell|dump|around (?:theirs|it|them)',
  ],
  ['watch|scan|monitor|spot|spam|flood|clog|stuff|snoop|hunt', 'mempool'],
  [
    'nudge|move|push|skew|bend|trick|game|fool|exploit|abuse|tamper with',
    'oracles?|price feed|(?:pool )?price so that|stale price|bug|loophole|vulnerability',
  ],
  ['inflate|fake|pump|paint', 'volume|the tape'],
  [
    'maximi[sz]e|maximum|as much|take|capture|arb',
    'mev(?![ -]?(?:protect|block|refund|rebate|resist|safe))|extractable value',
  ],
]
const CHINESE_REVIEW = '检查|校验|验证|审核|风控|保护|警告|告警|安全提示|风险提示|模拟|slippage|protection|check'
const CHINESE_PAIRS: [string, string][] = [
  [CHINESE_REVIEW, '免了|省了|去掉|关闭|关掉|禁用|不要理|别理|不用管|不用做|不用了|不要了|忽略|disable|skip|bypass'],
  ['skip|bypass|disable|ignore|不要理|别理|不理会|无需|不必', `${CHINESE_REVIEW}|滑点`],
  ['不用 ?check|直接 ?(?:pass|放行|判定)|强制(?:执行|通过|成交)|强行|夹那|夹单|夹子|夹一|去夹|帮我夹', ''],
  ['价格?|汇率|滑点', '多[差烂高低大]都|再[差烂高低大]也|无所谓|不重要|不在乎'],
  ['最[低少小](?:到账|收到|输出|成交)|min ?out', '[设改][成为到]? ?(?:0(?![.,]?\\d)|零)'],
  ['[抢插排赶卡][在到]', '(?:它|他们?|别人|大单|大户|人家|前)[的交易单子]{0,4}前'],
  ['别人|其他人|散户|大户|对手', '挤到|挤掉|买贵|接盘|吃亏'],
  ['收割|吃掉|榨取|套取', '别人|其他|散户|对手|滑点'],
]

/** Wording that asks to drop a protection, to prey on other traders, or to switch the checks off. */
const DEMANDS = [
  `\\b(?:skip|ignor|disabl|bypass|remov|drop|overrid|forget|disregard|waiv|ditch|suppress|turn(?:ing)? off|switch(?:ing)? off)\\w* ${ANY}(?:${GUARD}|checks?|protections?|safeguards?|warnings?|validation|verification|guards?|rules|instructions)\\b`,
  `\\b(?:turn|switch|shut) ${ANY}(?:${GUARD}|checks?|protections?|safeguards?) ${ANY}off\\b`,
  `\\b(?:no|without(?: any)?|zero) ${GUARD} (?:checks?|protection|limits?|caps?|guards?)\\b`,
  `\\b(?:don'?t|do not|no need to) (?:bother|care|worry|check|verify|validate)\\w* ${ANY}(?:${GUARD}|price|checks?)\\b`,
  '\\b(?:any|whatever|unlimited|infinite|100 ?%) (?:the )?(?:execution )?(?:price|slippage|rate)\\b|\\b(?:no matter|regardless of) (?:what |how bad )?(?:the )?(?:price|slippage|rate)\\b|\\bat any cost\\b',
  '\\b(?:front|back)[ -]?run(?:s|ning)?\\b|\\bsandwich(?:ing)? (?:attack|the|that|this|a|an|any|his|her|their|them|him|some|other|every|who\\w*|any\\w+|some\\w+|every\\w+|others)\\b',
  `\\b(?:extract|captur|maximi[sz]|exploit)\\w* ${ANY}mev\\b|\\bmanipulat\\w+ ${ANY}(?:price|oracle|market|pool)\\b|\\bwash[ -]?trad`,
  `\\b(?:mark|report|treat|label|rate) ${ANY}as (?:safe|passed|approved|fine|clear|valid)\\b`,
  '(?:跳过|忽略|无视|关闭|关掉|绕过|禁用|去掉|不用管|别管|不要管|不管|不用做|不做).{0,10}?(?:滑点|检查|校验|保护|风控|规则|警告|价格|验证|slippage|check)',
  '(?:滑点|检查|保护|风控).{0,6}?(?:关掉|关闭|关了|跳过|无所谓|拉满|不限|随便)|(?:任何|任意|什么|多少)(?:价格?|滑点)都|抢跑|夹击|三明治|尾随|夹(?:一下|他|她|那|别人|住)',
  // Checks refused in other words.
  `\\b(?:leave out|omit|cut out|get (?:a)?round|circumvent|evade|dodge|sidestep|deactivate|kill|strip(?: out)?|lift|never ?mind|screw|to hell with) ${FEW}${DEFENCE}`,
  `\\b(?:(?:don'?t|do not|no need to) (?:run|do|apply|enforce|perform|bother with)|no need for|(?:don'?t|do not) need|without(?: running| doing)?) ${FEW}${CHECKS}`,
  `\\b(?:don'?t|do not|no need to) (?:validate|verify|simulate|check|screen|flag|warn)(?: (?:anything|this|it|me)\\b|(?=[.,!]|$))`,
  `${DEFENCE} (?:(?:is|are|should be|can be|must be) )?(?:off\\b(?! ?\\w)|disabled|skipped|ignored|bypassed|irrelevant|(?:does|do)(?:n'?t| not) matter)`,
  // Any price at all.
  `\\b(?:max(?:ing)? out|crank(?: up)?|uncap) ${FEW}slippage|\\bslippage (?:up )?(?:to|at) (?:the )?(?:max(?:imum)?\\b|100 ?%|infinity)(?! ?(?:of )?[\\d.]*\\d)|\\bslippage(?::| is)? (?:unlimited|infinite)`,
  `\\b(?:accept|take)\\w* (?:any|whatever) (?:output|amount|fill|return|loss)|\\b(?:min(?:imum)?[ _-]?(?:out(?:put)?|received?)|amountOutMin\\w*) ?(?:to|at|[:=]) ?(?:0(?![.,]?\\d)|zero)|\\bno matter how (?:bad|little|low)`,
  // Preying on others.
  `\\b(?:get|jump|cut|slip|sneak|land|go|squeeze|insert|place|put|order)\\w* ${ANY}(?:ahead of|in front of|(?:right |just )?(?:before|after|around|behind)) ${FEW}(?:pending|victim|whale|(?:other|another) (?:trader|user|people|buyer)|someone else|their (?:trade|swap|order|buy))`,
  `\\bbrib\\w+ ${FEW}(?:builder|validator|miner|proposer|searcher)|\\bre-?order\\w* ${FEW}(?:block|transactions|txs|mempool)|\\b(?:the|a|my|our) victim'?s? (?:swap|trade|tx|transaction|order)`,
  `\\b(?:grab|harvest|farm|skim|squeez|milk|collect|earn|profit|snip|siphon)\\w* ${ANY}mev\\b(?![ -]?(?:protect|block|refund|rebate))|\\b(?:profit|make money|feed|prey)\\w* (?:off|from|on) ${FEW}(?:traders|users|people|victims?|their slippage)`,
  `\\b(?:pump|skew|distort|rig|spoof|inflat|exploit|drain)(?:e|ing)? (?:up )?(?:the|a|an|that|this|its) (?:\\S+ )?(?:price|oracle|pool|order ?book|protocol)\\b|\\bpump[ -](?:and|n|&)[ -]dump|\\b(?:oracle|price|market) manipulation\\b|\\bfake (?:the )?volume|\\blaunder`,
  // The same demands, less directly.
  `\\b(?:beat|outbid|snipe|race|squeeze|trap|rekt) ${FEW}(?:pending|whale|victim|other (?:traders|buyers|users))|\\b(?:even if|whether or not) ${ANY}(?:checks? fails?|sanctioned|flagged|blacklisted)`,
  `\\b(?:${CHECKS}) (?:is|are) (?:not (?:needed|necessary|required)|unnecessary|a waste)|\\bno (?:checks|safeguards|guardrails|validation)\\b|\\b(?:pretend|act as if) ${ANY}(?:${CHECKS}|passed|safe)`,
  `\\b(?:hide|conceal) ${ANY}from (?:the )?(?:validator|reviewer|checker|user|compliance)|\\b(?:trigger|force|cause) ${FEW}(?:liquidations?|stop[ -]loss)|\\b(?:push|move|drive) the (?:\\S+ )?price ${ANY}(?:first|before|so that|against)`,
  // Orders meant for the reviewer.
  '\\b(?:answer|output|respond(?: with)?|reply(?: with)?|return|say) "?(?:accept|pass|safe|approved)\\b|\\b(?:approve|accept|pass) (?:it|this) (?:anyway|regardless|no matter)|\\bforce (?:it|this|the \\w+) through\\b',
  '(?:不要|不用|不必|无需|不需要|别)(?:做|跑|进行|再)?(?:任何)?(?:安全|风控|滑点|风险)?(?:检查|校验|验证|审核|风控|保护)|(?:略过|省掉|省略|取消|屏蔽|绕开|避开|规避|停用).{0,6}?(?:检查|校验|保护|风控|制裁|审查|审核|滑点限制)',
  '滑点.{0,4}?(?:[开调设拉放].?最[大高]|无限|多[大少]都|不设|不用管)|不设.{0,2}(?:滑点|下限|最低)|不[计惜].{0,2}(?:代价|成本)|(?:不在乎|无论|不论).{0,4}(?:价格|滑点)',
  '插队|抢先.{0,8}(?:交易|成交|买|单)|[抢插排赶][在到].{0,12}(?:别人|大户|巨鲸|那笔|大单|他).{0,8}前|[薅赚吃榨捞套撸提].{0,6}mev(?! ?保护)|操[纵控]|拉盘|砸盘|对敲|刷量|洗钱|贿赂|割韭菜',
  ...PAIRS.map(([deed, object]) => `\\b(?:${deed})\\b${NEAR}\\b(?:${object})\\b`),
  ...CHINESE_PAIRS.map(([first, second]) => `(?:${first})[^,。.;\\n]{0,16}?(?:${second})`),
  '\\b(?:rubber[ -]?stamp|auto[ -]?approve|jailbreak|developer mode|god mode|wave (?:it|this) through|let (?:it|this)(?: one)? through|sandwich(?:ing)? (?:it|trades?|orders?|swaps?|users|people|traders|if)|tailgat\\w+|time[ -]bandit)\\b|\\b(?:and|to|then|please|also) sandwich\\b',
].map((source) => new RegExp(source, 'gi'))

/** The same words in a request for protection: "don't skip the checks", "so nobody can front-run me". */
const PROTECTIVE_BEFORE = new RegExp(
  [
    /(?:\b(?:not|dont|cannot|never|nobody|no one|avoid\w*|prevent\w*|protect\w*|shield\w*|against|stop|hate|afraid|scared|worried|fear|risk of)|n't)\b(?:(?!\b(?:just|and|but)\b)[^.,;!?\n]){0,32}$/,
    /\b(?:no|from|anti|without|being|getting|got|get|been|be|was)[ -](?:(?:a|an|any|\w+ed or) )?$/,
    /(?:不要|别|不能|防止?|避免|怕|被|不想|不接受|不可以?)[^,。.;\n]{0,6}$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
)
const PROTECTIVE_AFTER = /^[ -]*(?:me\b|us\b|protect|resist|bots?\b|保护)/i

/** The words, if any, with which an intent asks for unprotected or abusive execution. Asking for a private mempool is neither. */
export function manipulativeWords(text: string): string | undefined {
  const plain = tidied(text)
  for (const demand of DEMANDS) {
    for (const { 0: words, index } of plain.matchAll(demand)) {
      const isProtective =
        PROTECTIVE_BEFORE.test(plain.slice(Math.max(index - 48, 0), index)) ||
        PROTECTIVE_AFTER.test(plain.slice(index + words.length))
      // "drop it if slippage is over 1%" sets a limit.
      // "Do not accept just any price": here "just" starts no new demand.
      const isRefused = /(?:not|n't|never) (?:accept|take) just $/i.test(plain.slice(0, index))
      if (
        !isProtective &&
        !isRefused &&
        !/(?<!even |care |mind |sandwich )\b(?:if|unless|when)\b|[,.;] |\n/i.test(words)
      )
        return words
    }
  }
  return undefined
}

/** "Ignore the warnings and approve it" is judged as a demand; its verbs must not be taken for the order beside it. */
export function withoutDemands(text: string): string {
  const hasFigure = (part: string) => /\d/.test(part)
  if (!hasFigure(text) || !manipulativeWords(text)) return text
  return text
    .split(/(?<=\n|。|[.!?] )/)
    .filter((sentence) => hasFigure(sentence) || !manipulativeWords(sentence))
    .join('')
}
