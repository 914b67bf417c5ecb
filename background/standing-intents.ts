// The toolbar's intent. It stands for a site until its steps are done, the user clears it, or it expires.
import {
  appliesTo,
  type Receipt,
  readStandingIntent,
  type StandingIntent,
  type Subject,
  stepsDoneBy,
} from '../src/entries/worker'
import { session } from './database'
import { engine } from './engine'

const LIFE_MS = 30 * 60_000

export interface Standing extends StandingIntent {
  until: number
  /** The steps that the wallet has taken. */
  done: number[]
  /** The steps that went to the wallet, less those that it refused. */
  passed: number[]
}

const keyOf = (origin?: string) => `intent:${origin}`

export async function standingIntent(origin?: string): Promise<Standing | undefined> {
  const standing = await session.get<Standing>(keyOf(origin))
  return standing && standing.until > Date.now() ? standing : undefined
}

/** Empty text clears it. Text that is not understood is refused, and leaves the earlier intent in force. */
export async function stateIntent(origin: string, text: string): Promise<void> {
  if (!text.trim()) return session.remove(keyOf(origin))
  const { services, policy, settings } = await engine()
  if (settings.paused.includes(origin))
    throw new Error('Plainsign is paused on this site, so nothing would be checked.')
  const intent = await readStandingIntent(text, services, policy)
  await session.set(keyOf(origin), { ...intent, done: [], passed: [], until: Date.now() + LIFE_MS })
}

export const intentFor = (standing: Standing | undefined, subject: Subject): string | undefined =>
  standing && appliesTo(standing, subject) ? standing.text : undefined

/** Follows a request that was judged by the standing intent: to the wallet, and to the wallet's answer. */
export async function noteProgress(receipt: Receipt, stage: 'passed' | 'refused' | 'taken'): Promise<void> {
  const { origin } = receipt.request
  const standing = await standingIntent(origin)
  if (!standing || standing.text !== receipt.intent?.text) return
  const steps = stepsDoneBy(receipt)
  const done = stage === 'taken' ? [...standing.done, ...steps] : standing.done
  const others = standing.passed.filter((step) => !steps.includes(step))
  const passed = [...others, ...(stage === 'refused' ? done : steps)]
  if (standing.due.every((step) => done.includes(step))) await session.remove(keyOf(origin))
  else await session.set(keyOf(origin), { ...standing, done, passed })
}
