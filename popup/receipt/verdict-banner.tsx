import { leadOf, OPENINGS, type Receipt } from '../../src/entries/pages'
import { LEVELS, LevelMark } from './levels'
import { Said } from './said'

const MOST_OTHERS = 2

export function VerdictBanner({ receipt: { verdict }, advice }: { receipt: Receipt; advice?: string }) {
  const { style, word } = LEVELS[verdict.level]
  const lead = leadOf(verdict.nodes)
  const others = verdict.nodes.filter(
    (node) =>
      node !== lead &&
      (verdict.level === 'caution' ? node.notice : node.status === 'FAIL' && verdict.level !== 'critical'),
  )
  return (
    <section
      role={verdict.level === 'critical' ? 'alert' : 'status'}
      aria-label={`Verdict: ${word}`}
      data-level={verdict.level}
      data-primary={verdict.primaryNode}
      className={`panel flex gap-3 ${style}`}
    >
      <LevelMark level={verdict.level} />
      <div className="min-w-0 space-y-1.5 self-center">
        <h2 className="text-[15px] font-medium leading-snug">
          <span className="block text-[17px] font-bold">
            {verdict.level === 'clear' ? verdict.headline : `${OPENINGS[verdict.level]} `}
          </span>
          {lead && <Said text={lead.reason} parts={lead.parts} />}
        </h2>
        {others.slice(0, MOST_OTHERS).map((node) => (
          <p key={node.id}>
            <Said text={node.reason} parts={node.parts} />
          </p>
        ))}
        {advice && <p className="border-t border-white/30 pt-1.5 text-[13px]">{advice}</p>}
      </div>
    </section>
  )
}
