import type { Answer, ToWorker } from '../contents/isolated/messages'
import type { Level } from '../src/arbiter/arbiter'
import { LIMITS } from '../src/core/limits'
import { gather } from '../src/gather/gather'
import { subjectOf } from '../src/gather/subject'
import { sealed } from '../src/receipt/digest'
import type { Receipt } from '../src/receipt/types'
import { Review } from '../src/review'
import { session } from './database'
import { type Engine, engine } from './engine'
import { amendReceipt, saveReceipt } from './history'
import { closeReviewWindow, showReviewWindow } from './review-window'
import { cappableGrant, cappedParams, type ReviewView, restatement } from './views'
import { sentOn } from './watcher'

/** What must outlive the worker. The request itself is put again by the relay. */
interface Saved {
  arrived: number
  intent?: string
  /** The request as the user changed it. */
  params?: unknown
  warning?: string
  answer?: Answer
}

interface Entry {
  ask: ToWorker
  origin: string
  topOrigin?: string
  port: chrome.runtime.Port
  saved: Saved
  review: Review
  strict: boolean
  /** In quiet and automatic modes, a request waits for its verdict before it gets a window. */
  isShown: boolean
}

const entries = new Map<string, Entry>()
const watchers = new Set<() => void>()

const keyOf = (id: string) => `request:${id}`
const shown = () =>
  [...entries.values()]
    .filter(({ isShown, saved }) => isShown && !saved.answer)
    .sort((a, b) => a.saved.arrived - b.saved.arrived)
const hasShown = () => shown().length > 0
const remember = ({ ask, saved }: Entry) => session.set(keyOf(ask.id), saved).catch(() => {})
const notify = () => {
  for (const watcher of watchers) watcher()
}

function post(port: chrome.runtime.Port, message: Answer | 'queued'): void {
  try {
    port.postMessage(message)
  } catch {
    // The tab is gone.
  }
}

function reviewOf(
  { ask, origin, saved }: Pick<Entry, 'ask' | 'origin' | 'saved'>,
  { services, policy }: Engine,
): Review {
  const subject = subjectOf({ ...ask, params: saved.params ?? ask.params, origin })
  const gatherNow = async () => gather(subject, services, policy, await sentOn(Number(ask.chainId)))
  return new Review({ gather: gatherNow, services, policy, intent: saved.intent, onChange: notify })
}

/** After a stop, the other open requests are still on their way back; their window must stay. */
async function closeIfDone(): Promise<void> {
  const unanswered = (await session.withPrefix<Saved>('request:')).filter(
    ([id, { answer }]) => !answer && !entries.has(id),
  )
  if (unanswered.length > 0) await new Promise((resolve) => setTimeout(resolve, 1000))
  await closeReviewWindow(hasShown)
}

/** The receipt is kept first and the answer next, so that a stop between them repeats neither. */
async function settle(entry: Entry, choice: NonNullable<Receipt['choice']>, toast?: string): Promise<void> {
  const { ask, review, saved } = entry
  if (saved.answer) return
  saved.answer = { approved: choice === 'continued' && !ask.escaped, params: saved.params, toast }
  review.close()
  notify()
  const keep = () =>
    review.receipt && saveReceipt(ask.id, sealed({ ...review.receipt, choice: ask.escaped ? undefined : choice }))
  if (review.receipt) await keep()
  else void review.ready.then(keep)
  await remember(entry)
  post(entry.port, saved.answer)
  await closeIfDone()
}

async function show(entry: Entry): Promise<void> {
  entry.isShown = true
  notify()
  await showReviewWindow(hasShown).catch(() =>
    settle(entry, 'rejected', 'The review window could not be opened, so the request was rejected.'),
  )
}

async function route(entry: Entry, { settings }: Engine): Promise<void> {
  const { review, ask, saved } = entry
  const mayWait = (settings.quiet || settings.rejectCritical) && !ask.escaped
  if (!mayWait) void show(entry)
  await review.ready
  if (review.receipt && !saved.answer) await saveReceipt(ask.id, review.receipt)
  if (!mayWait) return
  // Only a verdict that all the evidence has been in on may skip the window.
  const { verdict, explanation } =
    review.receipt?.verdict.level === 'clear' && settings.quiet ? await review.settled() : (review.receipt as Receipt)
  if (verdict.level === 'critical' && settings.rejectCritical)
    await settle(entry, 'rejected', `Rejected. ${verdict.headline.replace(/^Stop\. /, '')}`)
  else if (verdict.level === 'clear' && settings.quiet) await settle(entry, 'continued', explanation.summary)
  else await show(entry)
}

const originOf = (url?: string) => (url && URL.canParse(url) ? new URL(url).origin : undefined)

/** Takes a request from a relay. The origin comes from the browser, never from the page. */
export async function receive(port: chrome.runtime.Port, ask: ToWorker): Promise<void> {
  const origin = port.sender?.origin ?? originOf(port.sender?.url) ?? 'null'
  const topOrigin = originOf(port.sender?.tab?.url)
  let isGone = false
  port.onDisconnect.addListener(async () => {
    void chrome.runtime.lastError
    isGone = true
    const entry = entries.get(ask.id)
    if (entry && entry.port !== port) return
    if (entry) await settle(entry, 'abandoned')
    entries.delete(ask.id)
    await session.remove(keyOf(ask.id))
  })
  post(port, 'queued')

  const [current, known, stated] = await Promise.all([
    engine(),
    session.get<Saved>(keyOf(ask.id)),
    session.get<string>(`intent:${origin}`),
  ])
  if (isGone) return
  if (known?.answer) return post(port, known.answer)
  if (current.settings.paused.includes(origin) && !known) return post(port, { approved: !ask.escaped })
  if (
    [...entries.values()].filter((entry) => entry.origin === origin && !entry.saved.answer).length >=
      LIMITS.queuedPerSite &&
    !known
  )
    return post(port, {
      approved: false,
      error: {
        code: -32005,
        message: `Plainsign: this site is past the limit of ${LIMITS.queuedPerSite} waiting requests.`,
      },
    })

  const saved = known ?? { arrived: performance.timeOrigin + performance.now(), intent: stated }
  const base = { ask, origin, saved }
  const entry = {
    ...base,
    topOrigin: topOrigin === origin ? undefined : topOrigin,
    port,
    review: reviewOf(base, current),
    strict: current.settings.strict,
    isShown: false,
  }
  entries.set(ask.id, entry)
  if (!known) void Promise.all([remember(entry), stated && session.remove(`intent:${origin}`)])
  await route(entry, current)
}

export function currentView(): ReviewView | undefined {
  const [entry, ...rest] = shown()
  if (!entry) return undefined
  const { ask, origin, topOrigin, review, saved, strict } = entry
  const { receipt, scene } = review
  const grant = scene && !ask.escaped && receipt?.verdict.level !== 'critical' ? cappableGrant(scene) : undefined
  return {
    id: ask.id,
    origin,
    topOrigin,
    receipt,
    strict,
    waiting: rest.length,
    settled: review.isSettled,
    escaped: Boolean(ask.escaped),
    warning: saved.warning,
    restated: restatement(review),
    cappable: grant && scene?.names.asset(grant.token),
    needsRpc: receipt?.evidence.gap && receipt.request.chainId ? receipt.request.chainId : undefined,
  }
}

export function watchQueue(watcher: () => void): () => void {
  watchers.add(watcher)
  return () => watchers.delete(watcher)
}

/** Just after a stop, the window can be back before the request is. */
async function entryOf(id: string): Promise<Entry> {
  for (let tries = 0; tries < 50 && !entries.has(id); tries++) await new Promise((resolve) => setTimeout(resolve, 100))
  const entry = entries.get(id)
  if (!entry) throw new Error('This request is no longer open.')
  return entry
}

async function simulateAgain(entry: Entry): Promise<string | undefined> {
  const warning = await entry.review.refresh()
  if (warning) {
    entry.saved.warning = warning
    await remember(entry)
    notify()
  }
  return warning
}

async function reviewAnew(entry: Entry): Promise<void> {
  entry.review.close()
  entry.review = reviewOf(entry, await engine())
  await remember(entry)
  notify()
}

/** What the review window can do. Each names the request that was on the screen. */
export const queueActions = {
  /** `level` and `warning` are what the user saw. If there is worse to see by now, they are asked again. */
  async proceed(id: string, seen: { level: Level; warning?: string }): Promise<void> {
    const entry = await entryOf(id)
    const { review, saved } = entry
    await review.ready
    const isWorse = review.receipt?.evidence.simulation ? await simulateAgain(entry) : undefined
    const { level, decision } = (review.receipt as Receipt).verdict
    const isUnseen = (level !== seen.level && decision === 'REJECT') || saved.warning !== (seen.warning ?? undefined)
    if (entry.review === review && !isWorse && !isUnseen && !(level === 'critical' && entry.strict))
      await settle(entry, 'continued')
  },
  reject: async (id: string) => settle(await entryOf(id), 'rejected'),
  async rejectAll(): Promise<void> {
    const returning = (await session.withPrefix<Saved>('request:')).filter(
      ([id, { answer }]) => !answer && !entries.has(id),
    )
    await Promise.all([
      ...returning.map(async ([id, saved]) => {
        await session.set(keyOf(id), { ...saved, answer: { approved: false } })
        const entry = entries.get(id)
        await (entry ? settle(entry, 'rejected') : amendReceipt(id, { choice: 'rejected' }))
      }),
      ...shown().map((entry) => settle(entry, 'rejected')),
    ])
  },
  async setIntent(id: string, text: string): Promise<void> {
    const entry = await entryOf(id)
    entry.saved.intent = text.slice(0, LIMITS.intentCharacters + 1)
    entry.review.setIntent(entry.saved.intent)
    await remember(entry)
  },
  async cap(id: string, amount: string): Promise<void> {
    const entry = await entryOf(id)
    if (entry.review.scene) entry.saved.params = cappedParams(entry.review.scene, amount)
    await reviewAnew(entry)
  },
  refresh: async (id: string) => void (await simulateAgain(await entryOf(id))),
  retry: async (id: string) => reviewAnew(await entryOf(id)),
}
