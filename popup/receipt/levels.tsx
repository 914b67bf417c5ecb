import type { Level } from '../../src/arbiter/arbiter'

/** Each level has a word and a sign as well as a colour. */
export const LEVELS: Record<Level, { word: string; sign: string; style: string }> = {
  clear: { word: 'Clear', sign: '✓', style: 'bg-green-100 text-green-950 dark:bg-green-950 dark:text-green-100' },
  caution: { word: 'Caution', sign: 'i', style: 'bg-amber-100 text-amber-950 dark:bg-amber-950 dark:text-amber-100' },
  unverified: {
    word: 'Unverified',
    sign: '?',
    style: 'bg-slate-300 text-slate-950 dark:bg-slate-700 dark:text-slate-50',
  },
  risky: { word: 'Risky', sign: '!', style: 'bg-orange-200 text-orange-950 dark:bg-orange-900 dark:text-orange-50' },
  critical: { word: 'Critical', sign: '✕', style: 'bg-red-700 text-white dark:bg-red-800' },
}

export function LevelBadge({ level }: { level: Level }) {
  const { word, sign, style } = LEVELS[level]
  return (
    <span className={`whitespace-nowrap rounded-full px-2 py-0.5 text-xs font-semibold ${style}`}>
      <span aria-hidden>{sign} </span>
      {word}
    </span>
  )
}
