import type { Answer, ToWorker } from '../contents/isolated/messages'
import {
  attempt,
  cappableOf,
  chainById,
  hostOfUrl,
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
import { showWaiting } from './badge'
import { type Engine, engine, withNode } from './engine'
import { amendReceipt, getReceipt, saveReceipt } from './history'
import { closeReviewWindow, showReviewWindow } from './review-window'
import { askOfSafeApp } from './safe-apps'
import { type Saved, savedRequests } from './saved-requests'
import type { Settings } from './settings'
import { intentFor, noteProgress, standingIntent } from './standing-intents'
import type { ReviewView } from './views'
import { notePassed, warningOf } from './warnings'
import { sentOn } from './watcher'

/** How long the tabs get to put their requests again after the worker was stopped. */
const RETURN_MS = 1000
/** A request with no verdict by now gets a receipt all the same, in case the browser does not live to see one. */
const FIRST_RECEIPT_MS = 400
/** The longest that quiet and automatic modes hold a request with nothing shown. */
const MOST_UNSEEN_MS = 4000

const NO_CHAIN_TEXT = 'Your wallet did not say which chain it is on, so nothing was sent. Connect it and try again.'
const NO_CHAIN = {
  approved: false,
  toast: NO_CHAIN_TEXT,
  error: { code: 4901, message: `Plainsign: ${NO_CHAIN_TEXT}` },
}

export interface Entry {
  ask: ToWorker
  origin: string
  topOrigin?: string
  port: chrome.runtime.Port
  saved: Saved
  review: Review
  settings: Settings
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
export const waitingFrom = (origin: string): Entry[] =>
  [...entries.values()].filter((entry) => entry.origin === origin && !entry.saved.answer)
const hasShown = () => shown().length > 0
const remember = ({ ask, saved }: Entry) => savedRequests.set(ask.id, saved)
const notify = () => {
  showWaiting(shown().length)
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

export function reviewOf(asked: Asked, current: Engine): Review {
  const { ask, saved } = asked
  const { services, policy } = saved.node ? withNode(current, Number(ask.chainId), saved.node) : current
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
        orNothing(amendReceipt(id, { choice: 'abandoned', outcome: undefined })),
      ]),
    )
  }
  showWaiting(shown().length)
  await closeReviewWindow(hasShown)
}

/** The receipt is kept first and the answer next, so that a stop between them repeats neither. A `toast` tells the user of a choice that was not theirs. */
export async function settle(entry: Entry, choice: Choice, toast?: string): Promise<void> {
  const { ask, review, saved } = entry
  if (saved.answer) return
  saved.answer = { approved: choice === 'continued' && !ask.escaped, params: saved.params, toast }
  review.close()
  const passed = saved.answer.approved ? review.receipt : undefined
  if (passed)
    for (const other of waitingFrom(entry.origin)) {
      notePassed(other.saved, passed)
      void remember(other)
    }
  notify()
  if (passed) await orNothing(noteProgress(passed, 'passed'))
  const hasVerdict = review.receipt !== undefined
  await keep(entry, choice, review.receipt)
  if (!hasVerdict) void review.ready.then(() => keep(entry, choice, review.receipt))
  await remember(entry)
  post(entry.port, saved.answer)
  await closeIfDone()
}

async function keep(asked: Asked, choice: Choice | undefined, receipt?: Receipt): Promise<void> {
  const { ask, saved } = asked
  const { policy } = await engine()
  const kept = receipt ?? attempt(() => unfinishedReceipt(subjectIn(asked), policy, new Date()))
  if (!kept || (!choice && saved.answer)) return
  const { earlierStop, answer } = saved
  const record: Partial<Receipt> = {
    choice: ask.escaped ? undefined : choice,
    automatic: answer?.toast ? true : undefined,
    earlierStop: earlierStop?.intent === kept.intent?.text ? undefined : earlierStop,
    outcome: ask.escaped ? { kind: 'unheld' } : choice ? undefined : { kind: 'unanswered' },
  }
  await saveReceipt(ask.id, sealed({ ...kept, ...record }))
}

/** The worker stopped between an answer and its delivery. */
async function answerAgain(asked: Asked, port: chrome.runtime.Port, answer: Answer): Promise<void> {
  const choice = answer.approved ? 'continued' : 'rejected'
  const receipt = await orNothing(getReceipt(asked.ask.id))
  if (receipt?.choice !== choice) await keep(asked, choice, receipt)
  post(port, answer)
}

async function show(entry: Entry): Promise<void> {
  if (entry.isShown || entry.saved.answer) return
  const isBack = entry.saved.wasShown
  entry.isShown = entry.saved.wasShown = true
  void changed(entry)
  await showReviewWindow(hasShown, isBack ? rejectAll : undefined).catch(() =>
    settle(entry, 'rejected', 'The review window could not be opened, so the request was rejected.'),
  )
}

async function route(entry: Entry, isNew: boolean): Promise<void> {
  const { review, ask, saved, settings } = entry
  const mayWait = (settings.quiet || settings.rejectCritical) && !ask.escaped && !saved.wasShown
  const stated = saved.intent
  if (!mayWait) void show(entry)
  const showing = mayWait ? setTimeout(show, MOST_UNSEEN_MS, entry) : undefined
  const keeping = isNew ? setTimeout(keep, FIRST_RECEIPT_MS, entry, undefined) : undefined
  await review.ready
  clearTimeout(keeping)
  await keep(entry, undefined, review.receipt)
  if (!mayWait) return
  // Only a verdict that all the evidence has been in on may skip the window.
  const tried = await review.tried()
  const { verdict, explanation } = tried.verdict.level === 'clear' && settings.quiet ? await review.settled() : tried
  clearTimeout(showing)
  if (verdict.level === 'critical' && settings.rejectCritical && entry.review === review && saved.intent === stated)
    await settle(entry, 'rejected', `Rejected. ${leadOf(verdict.nodes)?.reason}`)
  // A request that the user is looking at never goes on by itself.
  else if (
    verdict.level === 'clear' &&
    settings.quiet &&
    !entry.isShown &&
    !warningOf(entry) &&
    saved.intent === stated
  )
    await settle(entry, 'continued', explanation.summary)
  else await show(entry)
}

const originOf = (url?: string) => (url && URL.canParse(url) ? new URL(url).origin : undefined)

/** Takes a request from a relay. The origin comes from the browser, never from the page. */
export async function receive(port: chrome.runtime.Port, sent: ToWorker): Promise<void> {
  const frameOrigin = port.sender?.origin ?? originOf(port.sender?.url) ?? 'null'
  // Plainsign's own page is no site.
  const origin = frameOrigin === location.origin ? '' : (sent.safeApp ?? frameOrigin)
  const topOrigin = origin && originOf(port.sender?.tab?.url)
  let isGone = false
  port.onDisconnect.addListener(async () => {
    void chrome.runtime.lastError
    isGone = true
    const entry = entries.get(sent.id)
    if (entry && entry.port !== port) return
    if (entry) await settle(entry, 'abandoned')
    entries.delete(sent.id)
    await savedRequests.remove(sent.id)
  })
  post(port, 'queued')

  const ask = sent.safeApp ? await askOfSafeApp(sent, origin, frameOrigin, port.sender?.tab?.id) : sent
  const current = await engine()
  // Read last, since the window may have been closed meanwhile, which answers it.
  const [known, standing] = await Promise.all([savedRequests.get(ask.id), standingIntent(origin)])
  if (isGone) return
  if (known?.answer) return answerAgain({ ask, origin, saved: known }, port, known.answer)
  const isPaused = current.settings.paused.some((site) => site === origin || site === frameOrigin)
  if (isPaused && !known) return post(port, { approved: !ask.escaped })
  if ((ask.chainId ?? null) === null && !ask.escaped) return post(port, NO_CHAIN)
  if (waitingFrom(origin).length >= LIMITS.queuedPerSite && !known)
    return post(port, {
      approved: false,
      error: {
        code: -32005,
        message: `Plainsign: this site is past the limit of ${LIMITS.queuedPerSite} waiting requests.`,
      },
    })

  const intent = standing && intentFor(standing, subjectOf(ask))
  const doneBefore = standing?.passed.length ? { intent: standing.text, steps: standing.passed } : undefined
  const saved = known ?? { arrived: performance.timeOrigin + performance.now(), intent, doneBefore }
  const base = { ask, origin, saved }
  const entry = {
    ...base,
    topOrigin: topOrigin === origin ? undefined : topOrigin,
    port,
    review: reviewOf(base, current),
    settings: current.settings,
    isShown: false,
  }
  entries.set(ask.id, entry)
  saved.isOverdue = undefined
  void remember(entry)
  await route(entry, !known)
}

export function currentView(): ReviewView | undefined {
  const [entry, ...rest] = shown()
  if (!entry) return undefined
  const { ask, origin, topOrigin, review, saved, settings } = entry
  const { receipt } = review
  const chainId = receipt?.evidence.gap ? receipt.request.chainId : 0
  const own = settings.rpc[chainId]
  return {
    id: ask.id,
    origin,
    topOrigin,
    receipt,
    strict: settings.strict,
    waiting: rest.length,
    lastArrival: (rest.at(-1) ?? entry).saved.arrived,
    revision: saved.revision ?? 0,
    settled: review.isSettled,
    escaped: Boolean(ask.escaped),
    warning: warningOf(entry),
    restated: settings.strict ? undefined : restatement(review),
    cap: ask.escaped ? undefined : (saved.cap ?? cappableOf(review)),
    needsNode: chainId ? { chain: chainById(chainId).name, saved: own && hostOfUrl(own) } : undefined,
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
      await (entry ? settle(entry, 'rejected') : amendReceipt(id, { choice: 'rejected', outcome: undefined }))
    }),
    ...shown().map((entry) => settle(entry, 'rejected')),
  ])
}
