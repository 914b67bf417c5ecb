import type { Address } from './hex'

/** Two random addresses share this many digits at their ends, however they are split, about once in 30 million. */
const TELLING_DIGITS = 7
/** Many honest addresses start or end with a run of one digit, so a longer run says no more than this. */
const LONGEST_RUN = 3
const MOST_CHANGED_DIGITS = 4

/** How many telling digits two addresses share, going inward from one end. */
function sharedDigits(a: Address, b: Address, start: number, step: 1 | -1): number {
  let shared = 0
  while (a[start + shared * step] === b[start + shared * step]) shared++
  let run = 0
  while (run < shared && a[start + run * step] === a[start]) run++
  return shared - Math.max(0, run - LONGEST_RUN)
}

/** Whether two different addresses would pass for each other when shortened or skimmed, and not by chance. */
export function addressesLookAlike(a: Address, b: Address): boolean {
  if (a === b) return false
  let changed = 0
  for (let at = 2; at < a.length && changed <= MOST_CHANGED_DIGITS; at++) if (a[at] !== b[at]) changed++
  if (changed <= MOST_CHANGED_DIGITS) return BigInt(a) > 0xffffffn
  return sharedDigits(a, b, 2, 1) + sharedDigits(a, b, a.length - 1, -1) >= TELLING_DIGITS
}

const CONFUSABLE = 'АВСЕНІЈКМОРЅТХУԀԌՍΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹ₮ꓴꓢꓓꓚꓔꓰꓧꓪꓮꓲᎠᏟᎢ0$'
const LATIN = 'ABCEHIJKMOPSTXYDGUABEZHIKMNOPTYXCTUSDCTEHWAIDCTOS'

/** A symbol as the eye reads it: no accents, invisible characters or letters from other scripts. */
export function skeleton(symbol: string): string {
  const bare = symbol.normalize('NFKD').replace(/[\p{M}\p{Cf}\p{Cc}\s]/gu, '')
  return [...bare.toUpperCase()].map((letter) => LATIN[CONFUSABLE.indexOf(letter)] ?? letter).join('')
}

/** Amounts, flags and stand-ins for the coin have long runs of one digit. Nobody mines an account with so long a run. */
export const isPlausibleAddress = (address: Address): boolean => !/(.)\1{11}/.test(address)
