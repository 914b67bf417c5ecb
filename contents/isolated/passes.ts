import { bareMethod, methodKind } from '../../src/request/methods'
import type { Ask } from './messages'

const PASS_LIFE_MS = 30_000

/** One-use approvals. Only the worker's answer makes one, and they never leave this world. */
let passes: { key: string; chainId: number; at: number }[] = []

const sorted = (_: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value

const keyOf = (method: string, params: unknown) => `${bareMethod(method)} ${JSON.stringify(params ?? null, sorted)}`

export function grantPass({ method, params, chainId }: Ask): void {
  // The page reports the chain, so a transaction counts as approved only if it names that chain itself.
  const named = (params as { chainId?: unknown }[] | undefined)?.[0]?.chainId
  if (methodKind(method) === 'transaction' && (named ?? null) === null && Number(chainId) > 0) return
  passes.push({ key: keyOf(method, params), chainId: Number(chainId), at: performance.now() })
}

/** Uses up the approval for this call, if there is one. A wallet may reorder keys on the way, which changes nothing. */
export function usePass(method: string, params: unknown, chainId?: unknown): boolean {
  passes = passes.filter(({ at }) => performance.now() - at < PASS_LIFE_MS)
  const key = keyOf(method, params)
  const index = passes.findIndex(
    (pass) => pass.key === key && (chainId === undefined || pass.chainId === Number(chainId)),
  )
  return index >= 0 && passes.splice(index, 1).length > 0
}
