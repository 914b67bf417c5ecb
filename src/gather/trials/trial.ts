import { present } from '../../core/collections'
import { causeOf } from '../../core/text'
import type { Trial } from '../../evidence/trials'

/** A failure leaves the trial unknown, with its cause. */
export const trialOf = <Finding>(work: Promise<Finding>): Promise<Trial<Finding>> =>
  work.then(
    (found) => ({ found }),
    (error) => ({ unknown: causeOf(error) }),
  )

/** Several runs as one trial. One that fails leaves the trial unknown, and the others' findings stand. */
export async function allOf<Finding>(runs: Promise<Finding | undefined>[]): Promise<Trial<Finding[]>> {
  const trials = await Promise.all(runs.map(trialOf))
  return { found: present(trials.map(({ found }) => found)), unknown: trials.find(({ unknown }) => unknown)?.unknown }
}
