import type { Address } from './hex'

function sharedRun(a: string[], b: string[]): number {
  const first = a.findIndex((digit, index) => digit !== b[index])
  return first === -1 ? a.length : first
}

/** Whether two different addresses would pass for each other when shortened or skimmed. */
export function addressesLookAlike(a: Address, b: Address): boolean {
  if (a === b) return false
  const [left, right] = [[...a.slice(2)], [...b.slice(2)]]
  if (left.filter((digit, index) => digit !== right[index]).length <= 4) return BigInt(a) > 0xffffffn
  const head = sharedRun(left, right)
  const tail = sharedRun(left.toReversed(), right.toReversed())
  // Many honest contracts start with a run of one digit, so such a run counts for little.
  const tellingHead = a.slice(2, 2 + head).replace(/^(.)\1{2,}/, '$1').length
  return (head >= 3 && tail >= 4) || (head >= 4 && tail >= 3) || tellingHead >= 8
}

const CONFUSABLE = 'АВСЕНІЈКМОРЅТХУԀԌՍΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹ₮ꓴꓢꓓꓚꓔꓰꓧꓪꓮꓲᎠᏟᎢ0$'
const LATIN = 'ABCEHIJKMOPSTXYDGUABEZHIKMNOPTYXCTUSDCTEHWAIDCTOS'

/** A symbol as the eye reads it: no accents, invisible characters or letters from other scripts. */
export function skeleton(symbol: string): string {
  const bare = symbol.normalize('NFKD').replace(/[\p{M}\p{Cf}\p{Cc}\s]/gu, '')
  return [...bare.toUpperCase()].map((letter) => LATIN[CONFUSABLE.indexOf(letter)] ?? letter).join('')
}
