import { wordList } from '../core/collections'
import type { Operation } from '../protocols/types'

/**
 * The only words that a summary may use outside its placeholders. There is no number, name, negation or
 * assurance among them, so a draft cannot state an amount, a token, a protocol or a promise of its own.
 */
const NEUTRAL = new Set(
  wordList(`a an the this that it its you your yourself yours and then also as well plus first next finally after which
for to from into on at in with through via using by of out back up is are be will would goes go going result return
wallet account asset assets token tokens funds amount request transaction step what owed total here so meanwhile`),
)

/** Verbs that fit any step with something on that side. */
export const PAYING_VERBS = wordList('pay give send spend put use hand provide')
export const RECEIVING_VERBS = wordList('get receive obtain take collect')

/** Words that claim an operation, and so need a step of that kind. */
export const OPERATION_WORDS: Partial<Record<Operation, string[]>> = {
  send: wordList('transfer payment'),
  swap: wordList('swap trade exchange convert sell buy'),
  wrap: wordList('wrap convert'),
  unwrap: wordList('unwrap convert'),
  deposit: wordList('deposit supply'),
  withdraw: wordList('withdraw withdrawal redeem'),
  borrow: wordList('borrow loan'),
  repay: wordList('repay loan debt'),
  stake: wordList('stake lock deposit'),
  unstake: wordList('unstake'),
  claim: wordList('claim reward'),
  bridge: wordList('bridge another chain'),
  mint: wordList('mint'),
  burn: wordList('destroy burn'),
  buyNft: wordList('buy purchase sale'),
  sellNft: wordList('sell sale'),
  addLiquidity: wordList('add pool deposit supply'),
  removeLiquidity: wordList('withdraw pool'),
  pay: wordList('payment'),
}

/** "swaps", "swapped" and "swapping" may all be "swap". */
export function stemsOf(word: string): string[] {
  const bare = word.replace(/(ing|ed|es|s)$/, '')
  const irregular = { paid: 'pay', sent: 'send', sold: 'sell', bought: 'buy', got: 'get', repaid: 'repay' }[word]
  return [word, word.replace(/[sd]$/, ''), bare, `${bare}e`, bare.replace(/(.)\1$/, '$1'), irregular ?? word]
}

export const isNeutral = (word: string): boolean => NEUTRAL.has(word)
