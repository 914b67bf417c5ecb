import { present } from '../../core/collections'
import { causeOf } from '../../core/text'
import type { Trial } from '../../evidence/trials'

/** The work that one trial may do. It is not counted in time, so a slow machine finds what a fast one does. */
const TRIAL_BUDGET = {
  /** Runs of the whole request, on the node. */
  simulations: 12,
  /** The same on the built-in EVM, over state that was already fetched. */
  localSimulations: 48,
  /** Single calls on the built-in EVM, and the jumps that they take in all. */
  calls: 3000,
  jumps: 500_000,
  /** Accounts and slots that those calls ask the node for, and in how many round trips. */
  reads: 200,
  rounds: 14,
}
const RUNS = ['simulations', 'localSimulations', 'calls']

export class Budget {
  isSpent = false
  runs = 0
  private readonly left = { ...TRIAL_BUDGET }

  /** Whether so much work is still allowed. If it is, it counts as done. */
  take(work: keyof typeof TRIAL_BUDGET, count = 1): boolean {
    if (count > this.left[work]) {
      this.isSpent = true
      return false
    }
    this.left[work] -= count
    if (RUNS.includes(work)) this.runs += count
    return true
  }
}

type Result<Finding> = Pick<Trial<Finding>, 'found' | 'unknown'>

const resultOf = <Finding>(work: Promise<Finding>): Promise<Result<Finding>> =>
  work.then(
    (found) => ({ found }),
    (error) => ({ unknown: causeOf(error) }),
  )

const withWork = <Finding>(result: Result<Finding>, { runs, isSpent }: Budget): Trial<Finding> => ({
  ...result,
  runs,
  isSpent: isSpent || undefined,
})

/** A failure leaves the trial unknown, with its cause. */
export async function trialOf<Finding>(work: (budget: Budget) => Promise<Finding>): Promise<Trial<Finding>> {
  const budget = new Budget()
  return withWork(await resultOf(work(budget)), budget)
}

/** Several runs as one trial. One that fails leaves the trial unknown, and the others' findings stand. */
export async function allOf<Finding>(runs: Promise<Finding | undefined>[], budget: Budget): Promise<Trial<Finding[]>> {
  const results = await Promise.all(runs.map(resultOf))
  const unknown = results.find((result) => result.unknown)?.unknown
  return withWork({ found: present(results.map(({ found }) => found)), unknown }, budget)
}
