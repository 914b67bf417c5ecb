import type { Intent } from '../intent/types'
import type { Scene } from '../scene'
import type { Pairing } from './pairing'

export type Family = 'intent' | 'technical' | 'legal' | 'adversarial'
export type Status = 'PASS' | 'FAIL' | 'SKIP'

export interface Result {
  status: Status
  reason: string
  /** On a pass: something that the user can act on. */
  notice?: string
}

export interface Context extends Scene {
  /** Absent if nothing was typed. */
  intent?: Intent
  /** Each thing that the request does, beside the step of the intent that it answers. Absent with no step. */
  pairings?: Pairing[]
}

export interface Check {
  id: string
  family: Family
  /** One line for the manual: when it fails. */
  failsWhen: string
  /** The parts of the receipt that it rests on. */
  evidence: string[]
  /** With a model, the Prompter asks it as well. */
  semantic?: boolean
  run(context: Context): Result
}

export const defineCheck = (about: Omit<Check, 'run'>, run: Check['run']): Check => ({ ...about, run })

export const pass = (reason: string): Result => ({ status: 'PASS', reason })
export const notice = (text: string): Result => ({ status: 'PASS', reason: text, notice: text })
export const fail = (reason: string): Result => ({ status: 'FAIL', reason })
export const skip = (reason: string): Result => ({ status: 'SKIP', reason })

export const NO_INTENT = skip('You have not said what you meant to do.')

/** The worst of several findings: a failure, then a notice, then what could not be checked. */
export function worstOf(results: (Result | undefined | false)[], otherwise: Result): Result {
  const found = results.filter((result): result is Result => Boolean(result))
  const first = (test: (result: Result) => unknown) => found.find(test)
  return (
    first(({ status }) => status === 'FAIL') ??
    first((result) => result.notice) ??
    first(({ status }) => status === 'SKIP') ??
    found[0] ??
    otherwise
  )
}
