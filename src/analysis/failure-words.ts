import { visible } from '../core/text'
import type { Failure, FailureCode } from '../effects/types'

/** The causes that we can put in our own words. */
const CAUSES: Partial<Record<FailureCode, string>> = {
  priceMoved: 'the price has moved past your limit',
  expired: 'its deadline has passed',
  cannotTake: 'your tokens could not be taken: the balance or the approval is too low',
  lowAllowance: 'the approval is too low',
  lowBalance: 'the balance is too low',
  lowFunds: 'the account does not hold enough',
  outOfGas: 'it runs out of gas',
  assertion: 'a check inside the contract failed',
  overflow: 'a number became too large or went below zero',
  divisionByZero: 'it divided by zero',
  outOfBounds: 'it read past the end of a list',
  marketFailure: 'the lending market reports a failure',
  innerCallFails: "the Safe's inner call fails",
  tokenRefuses: 'the token refuses, so nothing moves',
}

/** The cause with none of the contract's own words, as a summary needs it. */
export const causeInOurWords = ({ code }: Failure): string | undefined => CAUSES[code]

export function failureText({ code, quote }: Failure): string {
  if (code === 'quoted') return `the contract says "${visible(quote ?? '', 120)}"`
  if (code === 'unknownError') return `the contract refused it with error ${quote}`
  if (code === 'panic') return 'the contract hit an internal error'
  if (code === 'noReason') return 'the contract refused it and gave no reason'
  if (quote === undefined) return `${CAUSES[code]}`
  return `${CAUSES[code]} (${code === 'marketFailure' ? quote : `"${visible(quote, 80)}"`})`
}
