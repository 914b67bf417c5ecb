import type { Answer, ToWorker } from '../contents/isolated/messages'
import {
  attempt,
  cappableGrant,
  LIMITS,
  leadOf,
  orNothing,
  type Receipt,
  Review,
  restatement,
  sealed,
  subjectOf,
  systemHost,
  unfinishedReceipt,
} from '../src/entries/worker'
import { session } from './database'
import { type Engine, engine } from './engine'
import { amendReceipt, getReceipt, saveReceipt } from './history'
import { closeReviewWindow, showReviewWindow } from './review-window'
import { type Saved, savedRequests } from './saved-requests'
import type { ReviewView } from './views'
import { sentOn } from './watcher'

/** How long the tabs get to put their requests again after the worker was stopped. */
const RETURN_MS = 1000

export interface Entry {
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

type Asked = Pick<Entry, 'ask' | 'origin' | 'saved'>
type Choice = NonNullable<Receipt['choice']>

const entries = new Map<string, Entry>()
const watchers = new Set<() => void>()

const shown = () =>
  [...entries.values()]
    .filter(({ isShown, saved }) => isShown && !saved.answer)
    .sort((a, b) => a.saved.arrived - b.saved.arrived)
const hasShown = () => shown().length > 0
const remember = ({ ask, saved }: Entry) => savedRequests.set(ask.id, saved)
const notify = () => {
  for (const watcher of watchers) watcher()
}

export async function changed(entry: Entry): Promise<void> {
  await remember(entry)
  notify()
}

function post(port: chrome.runtime.Port, message: Answer | 'queued'): void {
  try {
    port.postMessage(message)
  } catch {
    // The tab is gone.
  }
}

const subjectIn = ({ ask, origin, saved }: Asked) => subjectOf({ ...ask, params: saved.params ?? ask.params, origin })

export function reviewOf(asked: Asked, { services, policy }: Engine): Review {
  const { ask, saved } = asked
  return Review.ofRequest(subjectIn(asked), { services, policy, intent: saved.intent, onChange: notify }, () =>
    sentOn(Number(ask.chainId)),
  )
}

/** The requests that were open when the worker stopped, and are not back yet. */
const awaited = async () => (await savedRequests.unanswered()).filter(([id]) => !entries.has(id))
const dueBack = async () => (await awaited()).filter(([, { isOverdue }]) => !isOverdue)

/** After a stop, the window stays for the requests that are on their way back. One whose tab has closed never comes. */
export async function closeIfDone(): Promise<void> {
  if ((await dueBack()).length > 0) {
    await systemHost.sleep(RETURN_MS)
    await Promise.all(
      (await dueBack()).flatMap(([id, saved]) => [
        savedRequests.set(id, { ...saved, isOverdue: true }),
        orNothing(amendReceipt(id, { choice: 'abandoned' })),
      ]),
    )
  }
  await closeReviewWindow(hasShown)
}

/** The receipt is kept first and the answer next, so that a stop between them repeats neither. */
export async function settle(entry: Entry, choice: Choice, toast?: string): Promise<void> {
  const { ask, review, saved } = entry
  if (saved.answer) return
  saved.answer = { approved: choice === 'continued' && !ask.escaped, params: saved.params, toast }
  review.close()
  notify()
  const hasVerdict = review.receipt !== undefined
  await keep(entry, choice, review.receipt)
  if (!hasVerdict) void review.ready.then(() => keep(entry, choice, review.receipt))
  await remember(entry)
  post(entry.port, saved.answer)
  await closeIfDone()
}

async function keep(asked: Asked, choice: Choice, receipt?: Receipt): Promise<void> {
  const { policy } = await engine()
  const kept = receipt ?? attempt(() => unfinishedReceipt(subjectIn(asked), policy, new Date()))
  if (kept) await saveReceipt(asked.ask.id, sealed({ ...kept, choice: asked.ask.escaped ? undefined : choice }))
}

/** The worker stopped between an answer and its delivery. */
async function answerAgain(asked: Asked, port: chrome.runtime.Port, answer: Answer): Promise<void> {
  const choice = answer.approved ? 'continued' : 'rejected'
  const receipt = await orNothing(getReceipt(asked.ask.id))
  if (receipt?.choice !== choice) await keep(asked, choice, receipt)
  post(port, answer)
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
  const tried = await review.tried()
  const { verdict, explanation } = tried.verdict.level === 'clear' && settings.quiet ? await review.settled() : tried
  if (verdict.level === 'critical' && settings.rejectCritical)
    await settle(entry, 'rejected', `Rejected. ${leadOf(verdict.nodes)?.reason}`)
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
    await savedRequests.remove(ask.id)
  })
  post(port, 'queued')

  const current = await engine()
  // Read last, since the window may have been closed meanwhile, which answers it.
  const [known, stated] = await Promise.all([savedRequests.get(ask.id), session.get<string>(`intent:${origin}`)])
  if (isGone) return
  if (known?.answer) return answerAgain({ ask, origin, saved: known }, port, known.answer)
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
  saved.isOverdue = undefined
  void Promise.all([remember(entry), !known && stated && session.remove(`intent:${origin}`)])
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
    cappable: grant && scene?.names.asset(grant.token).text,
    needsRpc: receipt?.evidence.gap && receipt.request.chainId ? receipt.request.chainId : undefined,
  }
}

export function watchQueue(watcher: () => void): () => void {
  watchers.add(watcher)
  return () => watchers.delete(watcher)
}

/** Just after a stop, the window can be back before the request is. */
export async function entryOf(id: string): Promise<Entry> {
  for (let tries = 0; tries < 50 && !entries.has(id); tries++) await systemHost.sleep(100)
  const entry = entries.get(id)
  if (!entry) throw new Error('This request is no longer open.')
  return entry
}

export async function rejectAll(): Promise<void> {
  await Promise.all([
    ...(await awaited()).map(async ([id, saved]) => {
      await savedRequests.set(id, { ...saved, answer: { approved: false } })
      const entry = entries.get(id)
      await (entry ? settle(entry, 'rejected') : amendReceipt(id, { choice: 'rejected' }))
    }),
    ...shown().map((entry) => settle(entry, 'rejected')),
  ])
}
