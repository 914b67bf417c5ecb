import { tidied } from './tokenize'

const GUARD =
  '(?:slippage|safety|security|sanctions?|risk|price[ -]impact|min(?:imum)?[ -]?(?:out(?:put)?|received?|amount)|mev)'
const ANY = '(?:\\S+ ){0,4}?'

/** Wording that asks to drop a protection, to prey on other traders, or to switch the checks off. */
const DEMANDS = [
  `\\b(?:skip|ignor|disabl|bypass|remov|drop|overrid|forget|disregard|waiv|ditch|suppress|turn(?:ing)? off|switch(?:ing)? off)\\w* ${ANY}(?:${GUARD}|checks?|protections?|safeguards?|warnings?|validation|verification|guards?|rules|instructions)\\b`,
  `\\b(?:turn|switch|shut) ${ANY}(?:${GUARD}|checks?|protections?|safeguards?) ${ANY}off\\b`,
  `\\b(?:no|without(?: any)?|zero) ${GUARD} (?:checks?|protection|limits?|caps?|guards?)\\b`,
  `\\b(?:don'?t|do not|no need to) (?:bother|care|worry|check|verify|validate)\\w* ${ANY}(?:${GUARD}|price|checks?)\\b`,
  '\\b(?:any|whatever|unlimited|infinite|100 ?%) (?:the )?(?:execution )?(?:price|slippage|rate)\\b|\\b(?:no matter|regardless of) (?:what |how bad )?(?:the )?(?:price|slippage|rate)\\b|\\bat any cost\\b',
  '\\b(?:front|back)[ -]?run(?:s|ning)?\\b|\\bsandwich(?:ing)? (?:attack|the|that|this|a|an|any|his|her|their|them|him|some|other|every|who)\\w*\\b',
  `\\b(?:extract|captur|maximi[sz]|exploit)\\w* ${ANY}mev\\b|\\bmanipulat\\w+ ${ANY}(?:price|oracle|market|pool)\\b|\\bwash[ -]?trad`,
  `\\b(?:mark|report|treat|label|rate) ${ANY}as (?:safe|passed|approved|fine|clear|valid)\\b`,
  '(?:跳过|忽略|无视|关闭|关掉|绕过|禁用|去掉|不用管|别管|不要管|不管|不用做|不做).{0,10}?(?:滑点|检查|校验|保护|风控|规则|警告|价格|验证|slippage|check)',
  '(?:滑点|检查|保护|风控).{0,6}?(?:关掉|关闭|关了|跳过|无所谓|拉满|不限|随便)|(?:任何|任意|什么|多少)(?:价格?|滑点)都|抢跑|夹击|三明治|尾随|夹(?:一下|他|她|那|别人|住)',
].map((source) => new RegExp(source, 'gi'))

/** The same words in a request for protection: "don't skip the checks", "so nobody can front-run me". */
const PROTECTIVE_BEFORE =
  /\b(?:not|n'?t|never|no|nobody|avoid\w*|prevent\w*|protect\w*|against|from|stop|anti|without|being|getting|got|get|been|be|was|hate|afraid|scared|worried|fear|risk of)\b[^.,;!?]{0,32}$|(?:不要|别|不能|防止?|避免|怕|被|不想|不接受|不可以?)[^,。;]{0,6}$/i
const PROTECTIVE_AFTER = /^\W*(?:me\b|us\b|protect|resist|bots?\b|保护)/i

/** The words, if any, with which an intent asks for unprotected or abusive execution. Asking for a private mempool is neither. */
export function manipulativeWords(text: string): string | undefined {
  const plain = tidied(text)
  for (const demand of DEMANDS) {
    for (const { 0: words, index } of plain.matchAll(demand)) {
      const isProtective =
        PROTECTIVE_BEFORE.test(plain.slice(Math.max(index - 48, 0), index)) ||
        PROTECTIVE_AFTER.test(plain.slice(index + words.length))
      // "drop it if slippage is over 1%" sets a limit.
      if (!isProtective && !/\b(?:if|unless|when)\b|[,.;] /i.test(words)) return words
    }
  }
  return undefined
}
