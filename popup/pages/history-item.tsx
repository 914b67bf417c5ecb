import type { HistoryRow } from '../../background/database'
import { capitalized, type Level } from '../../src/entries/pages'
import { timeText } from '../parts'
import { LevelBadge } from '../receipt/levels'

const NEVER_SENT = ['rejected', 'abandoned', 'unanswered']

/** A green badge is never shown beside news that goes against it. */
function badgesOf({ level, ending, wasStopped, imported }: HistoryRow): { level: Level; word?: string }[] {
  if (imported === 'notVerified') return [{ level: 'critical', word: 'Failed verification' }]
  const newsLevel = ending?.level ?? (NEVER_SENT.includes(ending?.kind ?? '') ? 'unverified' : undefined)
  const news = [
    ...(ending && newsLevel && newsLevel !== 'clear' ? [{ level: newsLevel, word: capitalized(ending.label) }] : []),
    ...(wasStopped ? [{ level: 'caution' as const, word: 'Intent changed after a stop' }] : []),
  ]
  return level === 'clear' && news.length > 0 ? news : [...news, { level }]
}

/** With any other ending, the summary tells of something that is not known to have happened. */
const DONE = ['asForecast', 'spedUp', 'signed', 'lookedUp']

export function HistoryItem({ row }: { row: HistoryRow }) {
  const { id, site, chain, summary, instead, createdAt, ending, imported } = row
  return (
    <li>
      <a
        href={`#receipt/${id}`}
        className="block space-y-1 px-3.5 py-3 !-outline-offset-2 hover:bg-slate-50 dark:hover:bg-slate-800"
      >
        <span className="flex flex-wrap items-start justify-between gap-x-3">
          <b className="min-w-0 font-semibold">{site}</b>
          <span className="flex flex-wrap gap-1">
            {badgesOf(row).map((badge) => (
              <LevelBadge key={badge.word ?? badge.level} {...badge} />
            ))}
          </span>
        </span>
        <span className="block">
          {ending && !DONE.includes(ending.kind) && <span className="muted">Asked for: </span>}
          {summary}
        </span>
        {instead && (
          <span className="block">
            <span className="muted">Mined: </span>
            {instead}
          </span>
        )}
        <span className="muted block text-xs">
          {[
            timeText(row.minedAt ?? createdAt),
            chain,
            imported && ending?.kind === 'pending' ? 'waiting when it was exported' : ending?.label,
            imported && 'imported',
          ]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </a>
    </li>
  )
}
