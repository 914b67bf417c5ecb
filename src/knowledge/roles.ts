export const ROLES = [
  'swap',
  'nftTrade',
  'addLiquidity',
  'removeLiquidity',
  'deposit',
  'withdraw',
  'stake',
  'unstake',
  'claim',
  'borrow',
  'repay',
  'bridge',
  'flashLoan',
  'mint',
  'burn',
  'fee',
  'send',
] as const

/** What a function or an event says that it is for. */
export type Role = (typeof ROLES)[number]

/** Tried in order on a name split into lower-case words, so the more telling words come first. */
const BY_WORDS: [RegExp, Role][] = [
  [/\bflash/, 'flashLoan'],
  [
    /bridg|\bl[12]\b|cross chain|\boft\b|\brelay|teleport|\bfinalize|message (sent|received|delivered)|(sent|send|receive) message|for burn|mint and withdraw/,
    'bridge',
  ],
  [/(add|added|increase) liquidity|liquidity added|join pool/, 'addLiquidity'],
  [/(remove|removed|decrease) liquidity|liquidity removed|exit pool/, 'removeLiquidity'],
  [/repa(y|id)|pay ?back|\bwipe|liquidat/, 'repay'],
  [/borrow|\bdraw\b|(create|take) loan/, 'borrow'],
  [/(claim|complete|finish).*withdraw|withdraw.*(claim|complet)/, 'withdraw'],
  [/claim|reward|harvest|airdrop|\bcollect\b|distribut|\bvest|releas|\bbribe/, 'claim'],
  [/\bfees?\b/, 'fee'],
  [/unstak|\bunlock|\bunbond|undelegat|cooldown/, 'unstake'],
  [/\bstak|\block|\bbond|restak/, 'stake'],
  [/withdr[ae]w|redeem|\bexit|\bleave|unwrap|\bremove collateral/, 'withdraw'],
  [/deposit|\bsuppl(y|ied)|\benter\b|\bjoin\b|\bwrap\b|\badd collateral|\bsubmit/, 'deposit'],
  [
    /swap|\bexchange|\btrade|\bsell\b|\bbuy\b|\bbought|\bsold|purchas|\bfill|\bconver(t|sion)|migrat|^exact (in|out)put/,
    'swap',
  ],
  [/\bmint/, 'mint'],
  [/\bburn/, 'burn'],
  [/donat|dispers|multi ?send|batch transfer|\btip\b/, 'send'],
]

/** "getReward" and "get_reward" are both "get reward". */
export const wordsOfName = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .replace(/_+/g, ' ')
    .toLowerCase()
    .trim()

export function roleOfName(name: string): Role | undefined {
  const words = wordsOfName(name)
  return BY_WORDS.find(([pattern]) => pattern.test(words))?.[1]
}
