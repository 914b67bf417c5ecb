import { wordList } from '../core/collections'

const SMALL = wordList(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen`)
const TENS = wordList('twenty thirty forty fifty sixty seventy eighty ninety')
const SCALES: Record<string, bigint> = { thousand: 1000n, grand: 1000n, million: 10n ** 6n, billion: 10n ** 9n }

const SIMPLE = `(?:${[...SMALL, ...TENS].join('|')})`
const SCALE = `(?:hundred|${Object.keys(SCALES).join('|')})`
const SPELLED = new RegExp(
  `\\b(?:(?:an? )(?=${SCALE})${SCALE}|${SIMPLE})(?:(?:[ -]|(?<=${SCALE}) and )(?:${SIMPLE}|${SCALE}))*\\b(?: point(?: ${SIMPLE})+\\b)?|\\bpoint(?: ${SIMPLE})+\\b`,
  'gi',
)

function englishValue(words: string[]): bigint {
  let [total, group] = [0n, 0n]
  for (const word of words) {
    const scale = SCALES[word]
    if (scale) [total, group] = [total + (group || 1n) * scale, 0n]
    else if (word === 'hundred') group = (group || 1n) * 100n
    else if (SMALL.includes(word)) group += BigInt(SMALL.indexOf(word))
    else if (TENS.includes(word)) group += BigInt(TENS.indexOf(word) + 2) * 10n
  }
  return total + group
}

function english(phrase: string): string {
  const [integer = '', fraction] = phrase.toLowerCase().split('point')
  const decimals =
    fraction &&
    wordList(fraction)
      .map((word) => englishValue([word]))
      .join('')
  return `${englishValue(integer.split(/[ -]/))}${decimals ? `.${decimals}` : ''}`
}

const DIGITS = '零一二三四五六七八九'
const UNITS: Record<string, bigint> = { 十: 10n, 百: 100n, 千: 1000n }
const GROUPS: Record<string, bigint> = { 万: 10_000n, 亿: 100_000_000n }

function chineseValue(text: string): bigint {
  let [total, group, digit, lastUnit] = [0n, 0n, 0n, 10n]
  for (const character of text) {
    const [unit, big] = [UNITS[character], GROUPS[character]]
    if (unit) [group, digit, lastUnit] = [group + (digit || 1n) * unit, 0n, unit]
    else if (big) [total, group, digit, lastUnit] = [total + (group + digit) * big, 0n, 0n, big]
    else if (character === '零') lastUnit = 10n
    else digit = BigInt(DIGITS.indexOf(character))
  }
  // "一千五" is 1,500: a last digit with no unit takes the next one down.
  return total + group + (digit * lastUnit) / 10n
}

function chinese(phrase: string): string {
  const [integer = '', fraction] = phrase.replace(/两/g, '二').split('点')
  const decimals = fraction && [...fraction].map((digit) => DIGITS.indexOf(digit)).join('')
  return ` ${chineseValue(integer)}${decimals ? `.${decimals}` : ''} `
}

/** A Chinese numeral counts only before a unit or a symbol, since 一 is also part of many ordinary words. */
const CHINESE_NUMBER =
  /(?<![\d.]\s?)[零一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]*(?:点[零一二三四五六七八九]+)?(?=\s*(?:[个枚颗]\s*(?:[a-z点]|以太|比特|小时)|[a-z%]|分钟|小时|秒|天|美[元金刀]|刀|块|以太|比特|泰达|[个枚](?![人月星朋小]))|(?<=[十百千万].?)(?![零一二两三四五六七八九十百千万亿分别]))/gi

/** Turns number words, in English and Chinese, into digits. */
export function withDigits(text: string): string {
  return text
    .replace(
      /滑点\s*([千万])([一二两三四五六七八九])(?![十百千])/g,
      (_, unit: string, digit: string) => `滑点 0.${unit === '万' ? '0' : ''}${chinese(digit).trim()}% `,
    )
    .replace(/([一二两三四五六七八九])成(?![交功])/g, (_, digit: string) => ` ${chinese(digit).trim()}0% `)
    .replace(/(\d+)\s*万\s*(\d)\s*千/g, '$1$2000')
    .replace(/\b(\d+)k(\d)\b/gi, '$1.$2k')
    .replace(/一刻钟/g, '15 分钟')
    .replace(/([一二两三四五六七八九])个半/g, (_, digit: string) => ` ${chinese(digit).trim()}.5 `)
    .replace(
      /百分之\s*([零一二两三四五六七八九十百点]+|[\d.]+)/g,
      (_, number: string) => `${/\d/.test(number) ? number : chinese(number).trim()}% `,
    )
    .replace(
      /千分之\s*([一二两三四五六七八九\d])/g,
      (_, digit: string) => `0.${/\d/.test(digit) ? digit : chinese(digit).trim()}% `,
    )
    .replace(CHINESE_NUMBER, chinese)
    .replace(SPELLED, (phrase, offset: number, all: string) =>
      (/^zero$/i.test(phrase) && /^ (out|the|my)\b/i.test(all.slice(offset + 4))) ||
      (/^one$/i.test(phrase) &&
        /\b(this|that|the|no|any|last|next|other|small|quick|big) $/i.test(all.slice(0, offset)))
        ? phrase
        : english(phrase),
    )
    .replace(/\b(\d+) and a half\b/gi, '$1.5')
    .replace(/\bhalf[ -](?=hour|percent)/gi, ' 0.5 ')
    .replace(/\b3 quarters of (?:an?|1) /gi, ' 0.75 ')
    .replace(/\bhalf (?:of )?(?:an?|1) (?=\w)|半个?(?=\s*(?:[a-z]|小时|以太|比特))/gi, ' 0.5 ')
    .replace(/\ba? ?quarter (?:of )?(?:an?|1) (?=\w)/gi, ' 0.25 ')
    .replace(/\ba? ?tenth of (?:an?|1) (?=\w)/gi, ' 0.1 ')
    .replace(/\b(?:an?|the(?: next)?) (?=(?:hour|minute|percent)\b)/gi, '1 ')
    .replace(/\bhalf\b|一半|\b1\/2\b/gi, ' 50% ')
    .replace(/\b(?:3 quarters|3\/4)\b|四分之三/gi, ' 75% ')
    .replace(/\b(?:(?:a|1) quarter|1\/4)\b|四分之一/gi, ' 25% ')
    .replace(/\b(?:(?:a|1) third(?= of)|1\/3)\b|三分之一/gi, ' 33.33% ')
}
