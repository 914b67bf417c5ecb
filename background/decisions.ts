import { cappedParams, type Level, LIMITS, type Receipt } from '../src/entries/worker'
import { engine } from './engine'
import { changed, type Entry, entryOf, rejectAll, reviewOf, settle } from './queue'

async function simulateAgain(entry: Entry): Promise<string | undefined> {
  const warning = await entry.review.refresh()
  if (warning) {
    entry.saved.warning = warning
    await changed(entry)
  }
  return warning
}

async function reviewAnew(entry: Entry): Promise<void> {
  entry.review.close()
  entry.review = reviewOf(entry, await engine())
  await changed(entry)
}

/** What the review window can do. Each names the request that was on the screen. */
export const decisions = {
  /** `level` and `warning` are what the user saw. If there is worse to see by now, they are asked again. */
  async proceed(id: string, seen: { level: Level; warning?: string }): Promise<void> {
    const entry = await entryOf(id)
    const { review, saved } = entry
    await review.tried()
    const isWorse = review.receipt?.evidence.simulation ? await simulateAgain(entry) : undefined
    const { level, decision } = (review.receipt as Receipt).verdict
    const isUnseen = (level !== seen.level && decision === 'REJECT') || saved.warning !== (seen.warning ?? undefined)
    if (entry.review === review && !isWorse && !isUnseen && !(level === 'critical' && entry.strict))
      await settle(entry, 'continued')
  },
  reject: async (id: string) => settle(await entryOf(id), 'rejected'),
  rejectAll,
  async setIntent(id: string, text: string): Promise<void> {
    const entry = await entryOf(id)
    entry.saved.intent = text.slice(0, LIMITS.intentCharacters + 1)
    entry.review.setIntent(entry.saved.intent)
    await changed(entry)
  },
  async cap(id: string, amount: string): Promise<void> {
    const entry = await entryOf(id)
    if (entry.review.scene) entry.saved.params = cappedParams(entry.review.scene, amount)
    await reviewAnew(entry)
  },
  refresh: async (id: string) => void (await simulateAgain(await entryOf(id))),
  retry: async (id: string) => reviewAnew(await entryOf(id)),
}
