/** The engine's only ways to the network and the clock. */
export interface Host {
  fetch: typeof fetch
  /** Milliseconds since 1970. */
  now(): number
  sleep(milliseconds: number): Promise<void>
}

export const systemHost: Host = {
  fetch: (input, init) => fetch(input, init),
  now: () => Date.now(),
  sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
}

/** Rejects with `message` if `work` has not settled in time. */
export function withinTime<T>(work: Promise<T>, milliseconds: number, message: string): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(message)), milliseconds)
    work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}

/** For reads that a review can do without. */
export const orNothing = <T>(work: Promise<T>): Promise<T | undefined> => work.catch(() => undefined)

const LONGEST_TURN_MS = 50
const LONGEST_REST_MS = 1000

/** Runs stages on the thread that every review shares. After a long one, others get as much time as it took. */
export async function inTurns<T>(stages: Generator<void, T>, host: Host): Promise<T> {
  for (;;) {
    const start = host.now()
    const stage = stages.next()
    if (stage.done) return stage.value
    const taken = host.now() - start
    if (taken > LONGEST_TURN_MS) await host.sleep(Math.min(taken, LONGEST_REST_MS))
  }
}
