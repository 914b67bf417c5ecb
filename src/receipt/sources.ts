import { listed } from '../core/text'

const REF = /^TT\d+$/

/** A transfer's place in the order: "TT2" is step 2. */
export const stepOf = (ref: string): string => ref.slice(2)

/** Sources in a reader's words: "TT2" and "TT5" are "steps 2 and 5". */
export function sourcesText(sources: string[]): string {
  const steps = sources.filter((source) => REF.test(source)).map(stepOf)
  const others = sources.filter((source) => !REF.test(source)).map((source) => source.replace(/^TT\d+: /, 'amount: '))
  const cited = steps.length > 0 ? [`${steps.length > 1 ? 'steps' : 'step'} ${listed(steps)}`] : []
  return [...cited, ...others].join('; ')
}
