import type { Api } from '../background/api'

/** Calls the worker, and rejects with its error. */
export async function call<Name extends keyof Api>(
  name: Name,
  ...args: Parameters<Api[Name]>
): Promise<Awaited<ReturnType<Api[Name]>>> {
  const reply = await chrome.runtime.sendMessage({ type: 'call', name, args })
  if (!reply || reply.error) throw new Error(reply?.error ?? 'The extension did not answer.')
  return reply.result
}
