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

async function unexpired(origin?: string): Promise<Standing | undefined> {
  const standing = await session.get<Standing>(keyOf(origin))
  return standing && standing.until > Date.now() ? standing : undefined
}

/** One that is done is kept out of sight, since it holds again if its transaction comes to nothing. */
export async function standingIntent(origin?: string): Promise<Standing | undefined> {
  const standing = await unexpired(origin)
  return standing?.due.some((step) => !standing.done.includes(step)) ? standing : undefined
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

/** Follows a request that was judged by the standing intent: to the wallet, to its answer, and to a failure on the chain. */
export async function noteProgress(receipt: Receipt, stage: 'passed' | 'refused' | 'taken' | 'failed'): Promise<void> {
  const { origin } = receipt.request
  const standing = await unexpired(origin)
  if (!standing || standing.text !== receipt.intent?.text) return
  const steps = stepsDoneBy(receipt)
  const without = (some: number[]) => some.filter((step) => !steps.includes(step))
  const done =
    stage === 'taken' ? [...standing.done, ...steps] : stage === 'failed' ? without(standing.done) : standing.done
  const passed = [...without(standing.passed), ...(stage === 'passed' ? steps : done)]
  await session.set(keyOf(origin), { ...standing, done, passed })
}
