import type { Receipt } from '../../src/receipt/types'
import { LEVELS } from './levels'

const MOST_OTHERS = 2

export function VerdictBanner({ receipt: { verdict }, advice }: { receipt: Receipt; advice?: string }) {
  const { sign, style, word } = LEVELS[verdict.level]
  const others = verdict.nodes.filter(
    ({ status, notice, reason }) =>
      (verdict.level === 'caution' ? notice : status === 'FAIL' && verdict.level !== 'critical') &&
      !verdict.headline.includes(reason),
  )
  return (
    <section
      role={verdict.level === 'critical' ? 'alert' : 'status'}
      aria-label={`Verdict: ${word}`}
      data-level={verdict.level}
      data-primary={verdict.primaryNode}
      className={`flex gap-3 rounded-xl px-3.5 py-3 ${style}`}
    >
      <span
        aria-hidden
        className="grid size-6 shrink-0 place-items-center rounded-full border-2 border-current text-xs font-bold"
      >
        {sign}
      </span>
      <div className="min-w-0 space-y-1.5">
        <h2 className="text-[15px] font-semibold leading-snug">{verdict.headline}</h2>
        {others.slice(0, MOST_OTHERS).map(({ id, reason }) => (
          <p key={id}>{reason}</p>
        ))}
        {advice && <p>{advice}</p>}
      </div>
    </section>
  )
}
