import type { Host } from '../../core/host'
import { LIMITS } from '../../core/limits'

/** Somewhere to keep downloads between runs. */
export interface Store {
  get(key: string): Promise<unknown>
  set(key: string, value: unknown): Promise<void>
}

export function memoryStore(): Store {
  const values = new Map<string, unknown>()
  return { get: async (key) => values.get(key), set: async (key, value) => void values.set(key, value) }
}

export class ReplyTooLarge extends Error {
  constructor() {
    super(`the answer is past the limit of ${LIMITS.replyBytes / 2 ** 20} MiB`)
  }
}

/** Stops reading at the limit: a contract can make its own trace as large as it likes. */
export async function textOf(response: Response): Promise<string> {
  const reader = response.body?.getReader()
  // Kept as bytes until the end: several endless answers at once, as text, would fill the heap before any is refused.
  const chunks: Uint8Array<ArrayBuffer>[] = []
  let size = 0
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    size += chunk.value.length
    if (size > LIMITS.replyBytes) {
      await reader?.cancel()
      throw new ReplyTooLarge()
    }
    chunks.push(chunk.value)
  }
  return new Blob(chunks).text()
}

/** A service's answer as text; `undefined` for "not found". No cookie or referrer goes with the request. */
export async function fetchText(host: Host, url: string, timeout = 5000): Promise<string | undefined> {
  const response = await host.fetch(url, {
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    signal: AbortSignal.timeout(timeout),
  })
  const text = await textOf(response)
  if (response.status === 404) return undefined
  if (!response.ok) throw new Error(`${new URL(url).host} answered HTTP ${response.status}`)
  return text
}

export async function fetchJson<T>(host: Host, url: string, timeout?: number): Promise<T | undefined> {
  const text = await fetchText(host, url, timeout)
  return text === undefined ? undefined : JSON.parse(text)
}

const MOST_REMEMBERED = 500

/** Remembers answers for a while, up to a fixed number. A failure is not remembered. */
export function remembering<T>(host: Host, lifetime: number): (key: string, ask: () => Promise<T>) => Promise<T> {
  const answers = new Map<string, { answer: Promise<T>; at: number }>()
  return (key, ask) => {
    const known = answers.get(key)
    if (known && host.now() - known.at < lifetime) return known.answer
    if (answers.size >= MOST_REMEMBERED) answers.delete(answers.keys().next().value as string)
    const answer = ask()
    answers.set(key, { answer, at: host.now() })
    answer.catch(() => answers.delete(key))
    return answer
  }
}

export const HOUR = 3_600_000
export const DAY = 24 * HOUR
