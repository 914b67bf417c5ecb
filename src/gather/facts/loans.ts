import { readLoan, type TouchedLoan } from '../../analysis/loans'
import type { Hex } from '../../core/hex'
import { orNothing } from '../../core/host'
import { LIMITS } from '../../core/limits'
import { type Facts, viewKey } from '../../evidence/facts'
import type { Simulator } from '../simulate/simulator'
import type { Read } from '../simulate/types'

type Answers = (Hex | undefined)[]

/** One view function may price every asset of a market. */
const VIEW_GAS = 2_000_000n
/** Answers can name what to read next: the account, then its kinds of collateral, then their prices. */
const MOST_ROUNDS = 3

/** What the loans need that has not been tried yet. */
export function loanReads(loans: TouchedLoan[], facts: Facts): Read[] {
  const unread = loans.flatMap((loan) => readLoan(loan, facts).unread)
  const reads = new Map(unread.map((read) => [viewKey(read.to, read.data), { ...read, gas: VIEW_GAS }]))
  return [...reads.values()].slice(0, LIMITS.readsOfAKind)
}

/** The answers to `reads` are the last of their run. */
export function recordViews(facts: Facts, reads: Read[], before: Answers, after: Answers): void {
  for (const [index, { to, data }] of reads.entries()) {
    const place = index - reads.length
    facts.views = { ...facts.views, [viewKey(to, data)]: { before: before.at(place), after: after.at(place) } }
  }
}

/** Reads what earlier answers led to. A round that fails leaves those loans unknown, and the rest of the review stands. */
export async function followLoans(simulator: Simulator, loans: TouchedLoan[], facts: Facts): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const reads = loanReads(loans, facts)
    const run = reads.length > 0 ? await orNothing(simulator.runWithReads(reads)) : undefined
    if (!run) return
    recordViews(facts, reads, run.before, run.answers)
  }
}
