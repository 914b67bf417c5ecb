const phrase = (source: string, word: string): [RegExp, string] => [new RegExp(source, 'gi'), word]

/** A few words of the same clause; a point or a comma inside a number does not end it. */
const GAP = String.raw`(?:(?! (?:and|but|so|then|if) )[^\n.,;!?]|[.,]\d){1,48}?`
const OWN = String.raw`(?:some of |part of )?(?:my|our|the) ((?:\S+ ){0,3}?)`
const SHRINK = '(?:reduc|lower|decreas|cut|trim|shrink|lighten|bring down|wind down|draw down|unwind)\\w*'
const GROW = '(?:increas|rais|grow|boost|bump|extend|add(?:ing)? to|top(?:ping)?(?: up)?)\\w*'
const DEBT = '(?:debts?|loans?|borrow(?:ings?| balance| position)?)\\b'
const SAVINGS = '(?:supply|deposits?|collateral|savings|lending)\\b'

/** Wording for loans, in which the verb alone gives no direction, or the wrong one: "reduce my supply". */
const LENDING: [RegExp, string][] = [
  phrase(String.raw`\bwhat (?:i|we)(?:'ve| have)? (?:deposited|supplied|lent|put in)\b`, 'my ondeposit'),
  phrase(String.raw`\bdeleverag\w+|\bback to the lender\b`, 'repay'),
  phrase(String.raw`\bus(?:e|ing) my collateral to (?:get|take|obtain|raise)\b`, 'borrow'),
  phrase(String.raw`\b(?:advance|front|spot) me\b|\banother loan\b`, 'borrow'),
  phrase(String.raw`\b(?:pay|earn|collect|accrue|generate|make)\w* (?:me )?(?:some )?(?:interest|yield)\b`, 'earn'),
  phrase(
    String.raw`\b(?:loan(?: out)?(?= \$?\d${GAP} to\b)|become an? (?:lender|supplier)\b|start earning(?= on\b))`,
    'lend',
  ),
  phrase(String.raw`\btak(?:e|ing) on (${GAP} )?(?:of |in )?debt\b`, 'borrow $1'),
  phrase(String.raw`\b(?:from|on|use|tap) my (?:credit line|line of credit|borrowing power)\b`, 'borrow'),
  phrase(String.raw`\bwhat (?:i|we) (?:still )?(?:owe|borrowed)\b`, 'my debt'),
  phrase(String.raw`\b(?:${SHRINK}|clear\w*|settl\w+|cover\w*|chip\w* away at) ${OWN}${DEBT}`, 'repay $1'),
  phrase(String.raw`\b${GROW} ${OWN}${DEBT}`, 'borrow $1'),
  phrase(String.raw`\b${SHRINK} ${OWN}${SAVINGS}`, 'withdraw $1'),
  phrase(String.raw`\b${GROW} ${OWN}(?:${SAVINGS}|position\b)`, 'deposit $1'),
  phrase(String.raw`\b${SHRINK} ${OWN}(?:position|exposure|holdings?|bag)\b`, 'unload my $1'),
  phrase(
    String.raw`(?<=(?:\bmy|\bthe|\bof|\d[km]?) )(?:supplied|deposited|lent)\b(?! (?:to|in|on|into)\b)`,
    'ondeposit',
  ),
  phrase(String.raw`(?<=(?:\bmy|\bthe|\bof|\d[km]?) )borrowed\b(?! (?:from|on)\b)`, 'onloan'),
  phrase(String.raw`\b(?:pay|paying|give|giving|hand) (?!me\b|back|off|down)(${GAP}) (?:back|off|down)\b`, 'repay $1'),
  phrase(String.raw`\b(?:take|get|pull)(?: out)? (${GAP}) (?:as an? loan|on credit|on loan)\b`, 'borrow $1'),
  phrase(
    String.raw`\b(?:take(?: out)?|taking(?: out)?|get|open|need|want|like|request) an? (\$?\d\S* \S+) loan\b`,
    'borrow $1',
  ),
  phrase(String.raw`\btake (?:it|that|the money) (?:out of|from) (?=my\b)`, 'with'),
  phrase(String.raw`\btak(?:e|ing) (?!out|back|an? )(${GAP}) (?:back )?out\b`, 'takeout $1 out'),
  phrase(
    String.raw`\bmint(?:ing)? (?:some )?c(?:tokens?|usd[ct]|dai|eth)\b(?= (?:with|using|from|for|by)\b)`,
    'deposit',
  ),
]

/** Wording that would be taken for a story, an amount or another verb than the one meant. */
const IDIOMS: [RegExp, string][] = [
  phrase(String.raw`\bliquidity[ -](?:provider|pool)(?= tokens?\b)`, 'lp'),
  phrase(
    String.raw`\b(?:after|net of|before|including|excluding|inclusive of) (?:all |any |the )?(?:fees|gas|costs|slippage)\b(?! (?:is|are|of|under|below|drops?|goes)\b)`,
    ' ',
  ),
  phrase(String.raw`\bto hold(?= \d)`, 'into'),
  phrase(
    String.raw`\b(?:vot|pass|w[oi]n)\w* (?:it )?\d+(?: to |-)\d+\b|\b(?:no\.|number|policy|week|round|request) \d+\b(?![.,]\d| ?[a-z]{3,5}\b)`,
    'date',
  ),
  phrase(String.raw`\b(?:pay|spend|spare)\w* (?:for|on) (?:this|the) (?:transaction|tx)\b`, 'fee'),
  phrase(String.raw`(?<=gwei\b[^\n.;\d]{0,12})(\d[\d.,]* ?eth) (?:in )?(?:total|overall|all in)\b`, ', fee $1'),
  phrase(
    String.raw`\b(?:comes?|coming|take[ns]?|paid|pay(?:ing)?|cost) (?:it )?out of\b(?= (?:my |the )?[a-z]+ ?(?:$|[\n.,]))`,
    'pay with',
  ),
  phrase(String.raw`\bmake (\w+) out of\b`, 'obtain $1 with'),
  phrase(String.raw`\b(?:rather|prefer to|like to|want to) be (?:holding|in)\b|\b(?:i'm|i am) after\b`, 'want'),
  phrase(String.raw`\band hold(?= \w+ instead\b)|(?<=\b(?:it|them|all) )as(?= \w+ ?(?:$|[\n.,]))`, 'into'),
  phrase(String.raw`\b(?:i )?possess\b`, 'i have'),
  phrase(
    String.raw`\b(?:pa(?:y|id|ying) (?:for )?(?:it )?|payment (?:will be |is )?)in\b|\bcover it with\b|\bpayment(?: token| currency| asset)?(?= ?:(?! ?\d))`,
    'pay with',
  ),
  phrase(String.raw`\bpay me in\b|\bproceeds in\b`, 'receive'),
  phrase(String.raw`\bbuy order for\b|\bexact[ -]out(?:put)?(?: trade| swap| order)?\b(?! ?: ?[a-z])`, 'buy'),
  phrase(String.raw`\bw/d\b`, 'withdraw'),
  phrase(
    String.raw`\b(?:don'?t|do not) (?:let|allow) (${GAP}) (?:to )?(?:spend|use|touch) (${GAP}) any ?more\b`,
    'revoke $2 for $1',
  ),
  phrase(String.raw`\b(?:all|everything) (?:but|except(?: for)?)(?= \d)`, 'allbut'),
  phrase(String.raw`\b(?:invoice|order|ticket|bill|ref|reference) ?# ?\d+`, 'date'),
  phrase(String.raw`(?<=[,.;] )(?:afterwards?|after that)\b,?`, 'then'),
  phrase(
    String.raw`\bonly (?:what|as much as)(?:'s| is| i| it)? need(?:ed|s)?\b|\bexact approval\b`,
    ', not unlimited',
  ),
  phrase(String.raw`\bfull fills? only\b|\bbe filled (?:completely|in full|entirely)\b`, 'not partial'),
  phrase(String.raw`\bhold(?= (?:the )?(?:\w+ )?(?:fees?|gas|slippage)\b)`, 'cap'),
  phrase(String.raw`\bto (?:get|buy) some(?= ?[.,]|$)`, 'for it'),
  phrase(String.raw`\bbought (?=with\b)`, 'buy'),
  phrase(
    String.raw`\b(?:falls?|falling|comes?) (?:short of|below|under)\b|\blower bound\b|\bmust reach\b|\bunless i (?:clear|get|receive)\b|\b(?:revert|fail|cancel|abort)\w* (?:below|under)\b`,
    '≥',
  ),
  phrase(String.raw`\b(?:is|as) (?:my|the) (?:break-even|least)\b|\bis where i draw the line\b`, 'atleast'),
  phrase(String.raw`\bstopping at\b|\bstretch to\b|\bupper bound\b`, '≤'),
  phrase(String.raw`\b(?:past|top|cross|beyond)(?= \$?\d[\d.,]* ?(?:%|gwei|eth))`, 'over'),
  phrase(
    String.raw`(?<=% )(?:(?:of|over|off|from|above|below) (?:the )?quoted?\b|(?:of )?(?:wiggle room|leeway|buffer)\b)`,
    'slippage',
  ),
  phrase(String.raw`(?<=\b(?:fee|gas|slippage) )allowance\b`, 'cap'),
  phrase(String.raw`\b(?:(?:has|have|needs?) to|should|must|can|to) be sold\b|\blimit sell\b|\bdispose of\b`, 'sell'),
  phrase(String.raw`\btop me up with\b`, 'obtain'),
  phrase(String.raw`\blimit(?= (?:order|buy)\b)|\bany ?more(?= ?[,.;]|$)`, ' '),
  phrase(String.raw`(?<!\bat (?:the )?(?:very )?)\b(?:least|smallest)(?= (?:i|we|acceptable|amount|out)| ?:)`, 'min'),
  phrase(String.raw`\bhow (?:much|many)(?= ?[:?])\??`, 'amount'),
  phrase(String.raw`\b(?:get|getting) (?:started|going) with\b|\bget into\b`, 'obtain'),
  phrase(String.raw`\bon the (?:dot|nose)\b|\bto be (?:precise|exact)\b|\bno more,? (?:and |or )?no less\b`, 'exactly'),
  phrase(
    String.raw`\b(?:since|back in(?= \d{4}(?: and| but| when|[.,]))|january|february|march|april|june|july|august|september|october|november|december) 20[0-3]\d\b`,
    'date',
  ),
  phrase(String.raw`\b(?:rather|(?:like|want|need|have|love) to) (?:have|hold|own)\b`, 'want'),
  phrase(String.raw`\b(?:i|we) (?:have|got|'ve got) to\b`, 'i need to'),
  phrase(String.raw`(?<=\w) (?:that )?i (?:(?:own|hold)(?= to\b)|(?:own|hold|have)(?= (?:for|into|on|in)\b))`, ' '),
  phrase(String.raw`\btrading(?= (?:my|all|exactly|\$?[\d.,]+[km]? ?[a-z]{3}|\w+ for\b))`, 'trade'),
  phrase(String.raw`\bmake (?:it|that)(?= \$?[\d.,]+[km]? ?(?!min|hour|gwei|bps)[a-z]{3})`, 'amount:'),
  phrase(String.raw`\b\d{1,2} ((?:[a-z]+ )?)(?:transfers|payments)\b`, 'send $1'),
  phrase(String.raw`\bin favou?r of\b|\bover (?:in)?to\b`, 'into'),
  phrase(String.raw`\bat (?:the )?(?:worst|outside)\b(?! ?:? ?\d)`, ' '),
  phrase(
    String.raw`\banything (?:below|under|less than|short of|lower than)\b(?!${GAP}\b(?:fine|ok|okay|good|works|acceptable)\b)`,
    '≥',
  ),
  phrase(
    String.raw`\b(?:spend\w*|pay\w*|burn\w*|cost\w*) (${GAP}) (?:doing so|to do (?:it|so)|to (?:the )?(?:miners|validators))\b`,
    'fee $1',
  ),
]

/** "I won't accept less than": the words between a denial and its comparison stay. */
const DENIED = String.raw`\bnot((?: (?!unless|until|if|when|and|but|so|swap|sell|trade|buy)[a-z']+){1,7}?)`

/** Phrases, and the one word that each stands for. They are applied in order. */
export const PHRASES: [RegExp, string][] = [
  ...LENDING,
  ...IDIOMS,
  [/\b(more|less|higher|lower) then\b/gi, '$1 than'],
  [/\brefuse to\b|\bunwilling to\b/gi, 'not'],
  [/(?<=[a-z] ?)>(?= ?[a-z])|\btowards?\b|\bbecomes?\b/gi, 'into'],
  [/(?<=\d[km]?)\+(?= ?[a-z,.;)\n]|$)|\b(?:and )?upwards?\b|\band up\b|\bor (?:revert|bust|no deal)\b/gi, 'atleast'],
  [/\bworst(?:[ -]case| acceptable)\b|\blowest\b|\bmin(?:recv|received?)\b|\bbottom line\b/gi, 'min'],
  [/\b(?:absolute )?most(?= ?$|[,.]| i| that)|\bhighest\b|\bsouth of\b|\bbeneath\b/gim, 'max'],
  [
    /\b(?:network|tx|txn|transaction|gas|total|execution)(?: itself)?(?: \w+n'?t| not)? (?:costs?|charges?|spend)\b|\bcommission\b/gi,
    'fee',
  ],
  [/\b(?:token|amount|asset)[ _]?(in|out)(min|max)?(?:imum)?\b(?= ?[:=])/gi, '$2 $1put'],
  [
    /\b(?:lends?|loans?) me\b|\b(?:want|need|like) an? (?:\w+ )?loan\b|\b(?:take|get) (?:a )?credit\b|\bnew loan\b|\bdraw(?: down)?\b/gi,
    'borrow',
  ],
  [/\bpay ?ba?c?k\b/gi, 'repay'],
  [/\b(?:add|adding|post|posting)(?: more| some)? collateral\b/gi, 'deposit'],
  [/\bzero(?:ing)? out\b|\bzero(?= (?:the|my) )/gi, 'revoke'],
  [/\b(?:letting|let) go of\b/gi, 'unload'],
  [/\bthe (?:whole )?lot\b|\bin full\b|(?<=amount ?: ?)max\b/gi, 'all'],
  [/\bexit(?:ing)? my \S+ (?:lp|liquidity)\b|\btake my liquidity out\b/gi, 'removeliquidity'],
  [/\b(?:gimme|give me|get me)\b/gi, 'obtain'],
  [/\buniswap token\b/gi, 'uni'],
  [/\bbips?\b/gi, 'bps'],
  [/\b(?:do|does|did|wo|ca|should|must|would|is|could)n'?t\b|\bcannot\b|\bnever\b/gi, 'not'],
  [
    /\b(?:no|not|nothing|never) (?:any )?(?:be |go |get |a \w+ )?(?:less|lower|fewer|worse|below|under)(?: than)?\b|\bat (?:the )?(?:very )?least\b|\bat minimum\b|>=|≥|⩾/gi,
    '≥',
  ],
  [
    /\b(?:no|not|nothing|never) (?:to |be |go |a \w+ )?(?:more|higher|greater|over|above|exceed(?:ing)?|beyond|past|longer|later)(?: than)?\b|\bat (?:the )?(?:very )?most\b|\bup to\b|<=|≤|⩽/gi,
    '≤',
  ],
  phrase(String.raw`${DENIED} (?:(?:less|lower|fewer|worse) than|below|under)\b`, '$1 ≥'),
  phrase(String.raw`${DENIED} (?:more|higher|bigger|larger|greater|longer) than\b`, '$1 ≤'),
  [/\bor (?:less|lower|below|under|cheaper|fewer)\b/gi, 'atmost'],
  [/\bor (?:more|better|higher|above)\b/gi, 'atleast'],
  [/\bor so\b|\bgive or take\b|\bmore or less\b|-ish\b/gi, 'orso'],
  [/-+>|=+>|[→⇒➡➔➜⟶↔]|>>/g, 'into'],
  [/\bin (?:exchange|return) for\b/gi, 'for'],
  [/\b(?:pay|paying|give|giving)(?: (?:it|them))? (?:back|off|down)\b/gi, 'repay'],
  [/\b(?:take|taking|get|getting|open)(?: out)? an? (?:\w+ )?loan\b/gi, 'borrow'],
  [/\b(?:take|taking|pull|pulling|get) (?:out|back)\b(?= (?:my|the|all|some|about|exactly|\d|\$))/gi, 'takeout'],
  [/\b(?:get|getting) rid of\b|\bcash(?:ing)? out\b|\bget out of\b|\bpart with\b/gi, 'unload'],
  [/\b(?:pick(?:ing)? up|load(?:ing)? up on|scoop up|stock up on)\b/gi, 'buy'],
  [/\b(?:end up with|walk away with|come away with|come out with|ends? up)\b/gi, 'receive'],
  [
    /\b(?:add(?:ing)?|provid(?:e|ing)|supply(?:ing)?|deposit(?:ing)?) (?:some |more )?(?:liquidity|liq|lp\b(?! tokens?))\b/gi,
    'addliquidity',
  ],
  [
    /\b(?:remov(?:e|ing)|withdraw(?:ing)?|pull(?:ing)?|exit(?:ing)?) (?:all |my |the |of )*(?:liquidity|liq|lp\b(?! tokens?))\b/gi,
    'removeliquidity',
  ],
  [/\b(?:sign|log)(?:ging|ing)?[ -]?(?:me )?(?:in|on)(?:to)?\b/gi, 'signin'],
  [/\bun-(?=wrap|stake)/gi, 'un'],
  [/\bre-?(?=stake)/gi, ''],
  [/\btop(?:ping)? up\b/gi, 'topup'],
  [
    /\b(?:last|the other|previous) (?:week|month|year|night|time|day|summer|winter|spring|\w+day)\b|\bthis morning\b|\bback in (?=\d{4}\b(?! ?[a-z]{3,4}\b)|the day|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))|\bused to\b/gi,
    'past',
  ],
  [/\bnext (?:month|year|time)\b|\bsome other time\b/gi, 'later'],
  [/\bright (?:now|away)\b|\bas soon as possible\b|\bimmediately\b|\bstraight away\b/gi, 'asap'],
  [/\b(?:end of (?:the )?day|tonight|eod|by midnight)\b/gi, 'today'],
  [/\bbasis points?\b/gi, 'bps'],
  [/\bper ?cent\b|\bpct\b/gi, '%'],
  [/\bprice impact\b/gi, 'slippage'],
  [/\bgas price\b|\bgasprice\b/gi, 'gas'],
  [/\b(?:all or nothing|fill[ -]or[ -]kill|fok)\b/gi, 'not partial'],
  [/\b(?:rather than|instead of)\b/gi, ', not'],
  [/\bno (?:limit|cap)\b/gi, 'unlimited'],
  [/\b(min|max)[_-]?(?:amount)?(out|in)\b/gi, '$1 $2put'],
  [/\bw\//gi, 'with'],
  [/\bi(?:'ve| have) got\b/gi, 'i have'],
]
