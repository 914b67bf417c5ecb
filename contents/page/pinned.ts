import { methodKind } from '../../src/entries/page-scripts'

/** With the chain in it, a wallet refuses the transaction on any other chain than the one it was reviewed for. */
export function pinned(method: string, params: unknown, chainId: unknown): unknown {
  const [fields, ...rest] = Array.isArray(params) ? params : []
  const id = /^(0x[0-9a-f]+|\d+)$/i.test(String(chainId)) ? Number(chainId) : 0
  const isOpen =
    methodKind(method) === 'transaction' && fields && typeof fields === 'object' && (fields.chainId ?? null) === null
  return isOpen && id ? [{ ...fields, chainId: `0x${id.toString(16)}` }, ...rest] : params
}
