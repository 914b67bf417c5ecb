import { methodKind } from '../../src/entries/page-scripts'
import { REJECTED } from '../isolated/messages'
import { parse, stringify } from './copy'
import { ask, tell } from './link'
import { pinned } from './pinned'

export interface RpcCall {
  method: string
  params?: unknown
}
/** Asks the wallet itself, past our hook. */
export type Direct = (call: RpcCall) => Promise<unknown>

/** Each waits a second longer than the last, which makes nearly a day. */
const BATCH_POLLS = 400

/** There is no time limit: Rabby holds every call for as long as its tab is hidden. */
const quietly = (direct: Direct, method: string, params?: unknown): Promise<unknown> =>
  direct(params ? { method, params } : { method }).catch(() => null)

export const chainOf = (direct: Direct): Promise<unknown> => quietly(direct, 'eth_chainId')

/** Tells the worker what came of it, so that it can be held against the forecast. */
async function follow(id: number, kind: string | undefined, { result, error }: Reply, direct: Direct): Promise<void> {
  const report = (news: object) => tell({ type: 'reply', id, json: stringify(news) })
  if (error) return report({ error: error.code ?? 0, message: error.message })
  if (kind !== 'batch') return report(kind === 'transaction' ? { hash: result } : { signed: true })
  report({ batch: { status: 100 } })
  const params = [(result as { id?: string })?.id ?? result]
  for (let poll = 1; poll < BATCH_POLLS; poll++) {
    const batch = (await quietly(direct, 'wallet_getCallsStatus', params)) as { status?: unknown } | null
    // Every status in the hundreds is pending.
    if (batch && !/^[1P]/.test(`${batch.status}`)) return report({ batch })
    await new Promise((resolve) => setTimeout(resolve, poll * 1000))
  }
}

export interface Reply {
  result?: unknown
  error?: { code?: unknown; message?: unknown }
}

export interface Release {
  params: unknown
  /** To be called with the wallet's reply. */
  sent(reply: Reply): void
}

/** Holds a copied call until the user decides. Rejects as a wallet would. `fixedChain` is for calls that name their own. */
export async function review({ method, params }: RpcCall, direct: Direct, fixedChain?: unknown): Promise<Release> {
  const kind = methodKind(method)
  const namesNoSigner = kind === 'batch' || kind === 'permissions' || kind === 'authorization'
  for (;;) {
    const chainId = fixedChain ?? (await chainOf(direct))
    const accounts = namesNoSigner ? await quietly(direct, 'eth_accounts') : undefined
    const json = stringify({
      method,
      params: pinned(method, params, chainId),
      chainId,
      account: (accounts as unknown[])?.[0],
    })
    const { id, answer } = ask(json)
    const { approved, error = REJECTED, params: changed } = await answer
    if (!approved) throw Object.assign(new Error(error.message), { code: error.code })
    // If the wallet has moved to another chain meanwhile, the request means something else, and is reviewed again.
    if (fixedChain || String(await chainOf(direct)) === String(chainId))
      return { params: changed ?? parse(json).params, sent: (reply) => void follow(id, kind, reply, direct) }
  }
}
