import type { Receipt } from '../../src/receipt/types'
import { LEVELS, LevelMark } from './levels'

const MOST_OTHERS = 2

/** A line would otherwise break at the dots of a shortened address. */
function WholeAddresses({ text = '' }: { text?: string }) {
  return text.split(/(0x\w{4}…\w{4})/).map((part, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: parts can repeat, and their order never changes
    <span key={index} className={index % 2 ? 'whitespace-nowrap' : undefined}>
      {part}
    </span>
  ))
}

export function VerdictBanner({ receipt: { verdict }, advice }: { receipt: Receipt; advice?: string }) {
  const { style, word } = LEVELS[verdict.level]
  // A headline opens with a word or two, such as "Stop.", and goes on to the reason.
  const [, lead, reason] = /^(.{1,30}?\.(?: |$))?(.*)$/s.exec(verdict.headline) ?? []
  const others = verdict.nodes.filter(
    (node) =>
      (verdict.level === 'caution' ? node.notice : node.status === 'FAIL' && verdict.level !== 'critical') &&
      !verdict.headline.includes(node.reason),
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
          <span className="block text-[17px] font-bold">{lead}</span>
          <WholeAddresses text={reason} />
        </h2>
        {others.slice(0, MOST_OTHERS).map((node) => (
          <p key={node.id}>{node.reason}</p>
        ))}
        {advice && <p className="border-t border-white/30 pt-1.5 text-[13px]">{advice}</p>}
      </div>
    </section>
  )
}
