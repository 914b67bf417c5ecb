import type { ZodMiniType } from 'zod/mini'

export interface ModelQuestion {
  /** Letters, digits, `_` and `-`. */
  name: string
  system: string
  user: string
}

/** Puts a question to the user's model, for an answer of a given shape. Whoever supplies it makes the call. */
export type Ask = <T>(shape: ZodMiniType<T>, question: ModelQuestion) => Promise<T>
