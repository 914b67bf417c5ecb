import { cappableOf, capped, type Level, LIMITS, orNothing, type Receipt, subjectOf } from '../src/entries/worker'
import { changeSettings, engine } from './engine'
import { testRpc } from './nodes'
import { changed, type Entry, entryOf, rejectAll, reviewOf, settle, waitingFrom } from './queue'
import { intentFor, standingIntent, stateIntent } from './standing-intents'
import { warningOf } from './warnings'

async function simulateAgain(entry: Entry): Promise<string | undefined> {
  const { review } = entry
  const warning = await review.refresh()
  if (warning && review === entry.review) {
    entry.saved.warning = warning
    await changed(entry)
  }
  return warning
}

/** Reviews the request as the user has changed it. */
async function revise(entry: Entry, change: Pick<Entry['saved'], 'params' | 'cap'>): Promise<void> {
  const current = await engine()
  if (entry.saved.answer) return
  Object.assign(entry.saved, change, { revision: (entry.saved.revision ?? 0) + 1, warning: undefined })
  entry.review.close()
  entry.review = reviewOf(entry, current)
  await changed(entry)
}

/** What is on the screen stays until the node has answered. Rejects with the cause if it still does not. */
async function tryAgain(entry: Entry): Promise<void> {
  const [old, intent] = [entry.review, entry.saved.intent]
  const review = reviewOf(entry, await engine())
  await review.ready
  const gap = review.receipt?.evidence.gap
  if (gap || entry.review !== old || entry.saved.answer) {
    review.close()
    if (gap) throw new Error(`Still not checked: ${gap}.`)
    return
  }
  old.close()
  if (entry.saved.intent !== intent) review.setIntent(entry.saved.intent ?? '')
  entry.review = review
  await changed(entry)
}

/** A sentence passes through stops while it is typed, so the fuller one stands for them. */
function noteStop({ saved }: Entry, { verdict, intent }: Receipt): void {
  const earlier = saved.earlierStop
  if (!earlier || (earlier.intent && intent?.text.startsWith(earlier.intent)))
    saved.earlierStop = { intent: intent?.text, headline: verdict.headline }
}

async function setIntent(entry: Entry, text: string): Promise<void> {
  await entry.review.ready
  const { receipt } = entry.review
  if (receipt?.verdict.level === 'critical') {
    if (entry.settings.strict) throw new Error('In strict mode, the intent cannot be changed after a stop.')
    noteStop(entry, receipt)
  }
  entry.saved.intent = text.slice(0, LIMITS.intentCharacters + 1)
  entry.review.setIntent(entry.saved.intent)
  await changed(entry)
}

interface Seen {
  level: Level
  warning?: string
  revision?: number
}

/** What the user can do to waiting requests. The window names the one that was on the screen. */
export const decisions = {
  /** If there is worse to see by now than the user saw, they are asked again. */
  async proceed(id: string, seen: Seen): Promise<void> {
    const entry = await entryOf(id)
    const { review, saved, settings } = entry
    await review.tried()
    const isWorse = review.receipt?.evidence.simulation ? await simulateAgain(entry) : undefined
    saved.mindsStale = review.isStale
    await changed(entry)
    const { level, decision } = (review.receipt as Receipt).verdict
    const isUnseen =
      (level !== seen.level && decision === 'REJECT') ||
      !(seen.warning ?? '').includes(warningOf(entry) ?? '') ||
      (saved.revision ?? 0) !== (seen.revision ?? 0)
    if (entry.review === review && !isWorse && !isUnseen && !(level === 'critical' && settings.strict))
      await settle(entry, 'continued')
  },
  reject: async (id: string) => settle(await entryOf(id), 'rejected'),
  rejectAll,
  setIntent: async (id: string, text: string) => setIntent(await entryOf(id), text),
  /** The toolbar's intent also holds for the site's requests that wait already, unless strict mode has stopped them. */
  async stateIntent(origin: string, text: string): Promise<void> {
    const before = await standingIntent(origin)
    await stateIntent(origin, text)
    const standing = await standingIntent(origin)
    for (const entry of waitingFrom(origin)) {
      const intent = intentFor(standing, subjectOf(entry.ask))
      if (intent || (before && entry.saved.intent === before.text)) await orNothing(setIntent(entry, intent ?? ''))
    }
  },
  /** Empty text takes the cap off again. */
  async cap(id: string, typed: string): Promise<void> {
    const entry = await entryOf(id)
    await entry.review.ready
    const cappable = entry.saved.cap ?? cappableOf(entry.review)
    if (!cappable) throw new Error('This approval cannot be changed here.')
    if (!typed.trim() && entry.saved.cap) return revise(entry, { params: undefined, cap: undefined })
    if (!typed.trim()) throw new Error('Type an amount, such as 250.')
    const { params, amount } = capped(entry.ask.params, cappable, typed)
    await revise(entry, { params, cap: { ...cappable, amount } })
  },
  refresh: async (id: string) => void (await simulateAgain(await entryOf(id))),
  /** A node that is typed here is saved only if the chain has none. Otherwise it serves this one request. */
  async retry(id: string, typed = ''): Promise<void> {
    const entry = await entryOf(id)
    const chainId = Number(entry.ask.chainId)
    if (typed.trim()) {
      const { url } = await testRpc(chainId, typed)
      entry.saved.node = url
      await changeSettings(({ rpc }) => ({ rpc: { [chainId]: url, ...rpc } }))
    }
    await tryAgain(entry)
  },
}
