import { methodKind } from '../../src/entries/page-scripts'
import type { Wallet } from './order'

// biome-ignore lint/suspicious/noExplicitAny: a window message can have any shape, and is only probed here
type Message = any

/** A signing call inside a wallet's own window message. */
export interface Enclosed {
  method: string
  params: unknown
  /** Where the message names its own chain. */
  chainId?: unknown
  /** Puts the reviewed parameters back into the message; absent where the wallet's format has no room for a change. */
  replace?(params: unknown): void
  /** The message with which the wallet would refuse. */
  refusal(error: { code: number; message: string }): unknown
}

function inRpc(call: Message, refusal: Enclosed['refusal']): Enclosed[] {
  const isInvoked = call?.method === 'wallet_invokeMethod'
  const inner = isInvoked ? call.params?.request : call
  const scope = isInvoked ? String(call.params?.scope) : undefined
  if (typeof inner?.method !== 'string' || !methodKind(inner.method) || (scope && !scope.startsWith('eip155:')))
    return []
  const replace = (params: unknown) => void Object.assign(inner, { params })
  return [{ method: inner.method, params: inner.params, chainId: scope?.slice('eip155:'.length), replace, refusal }]
}

function inMetaMask({ target, data }: Message): Enclosed[] {
  const replyTo = target === 'contentscript' ? 'inpage' : 'metamask-inpage'
  return [data?.data].flat().flatMap((call) =>
    inRpc(call, (error) => ({
      target: replyTo,
      data: { name: data.name, data: { id: call.id, jsonrpc: '2.0', error } },
    })),
  )
}

function inRabby({ data }: Message): Enclosed[] {
  const request = data?.data?.data
  return inRpc(request?.data, (err) => ({
    target: 'rabby-page-provider',
    data: { data: { type: 'response', data: { ident: request.ident, err } } },
  }))
}

/** Coinbase's format has decimal numbers. What is no number is left for the review to refuse. */
export const asHex = (value: unknown): unknown =>
  /^(0x[0-9a-f]+|\d+)$/i.test(String(value)) ? `0x${BigInt(String(value)).toString(16)}` : value

function messageCall({ address, message, typedDataJson, addPrefix }: Message): Pick<Enclosed, 'method' | 'params'> {
  if (typedDataJson) return { method: 'eth_signTypedData_v4', params: [address, typedDataJson] }
  return addPrefix === false
    ? { method: 'eth_sign', params: [address, message] }
    : { method: 'personal_sign', params: [message, address] }
}

function inCoinbase({ data }: Message): Enclosed[] {
  const { method, params = {} } = data?.request ?? {}
  const refusal: Enclosed['refusal'] = ({ code, message }) => ({
    type: 'extensionUIResponse',
    data: { id: data.id, action: 'web3Response', response: { method, errorCode: code, errorMessage: message } },
  })
  if (method === 'signEthereumMessage') return [{ ...messageCall(params), refusal }]
  if (method !== 'signEthereumTransaction') return []
  const fields = {
    from: params.fromAddress,
    to: params.toAddress,
    data: params.data,
    value: asHex(params.weiValue),
    chainId: asHex(params.chainId),
  }
  return [{ method: 'eth_sendTransaction', params: [fields], chainId: params.chainId, refusal }]
}

const READERS = { metamask: inMetaMask, rabby: inRabby, coinbase: inCoinbase }

/** The wallet whose channel a window message is for. */
export function addresseeOf(message: Message): Wallet | undefined {
  if (message?.target === 'metamask-contentscript' || message?.target === 'contentscript') return 'metamask'
  if (message?.target === 'rabby-content-script') return 'rabby'
  return message?.type === 'extensionUIRequest' ? 'coinbase' : undefined
}

export const signingCallsIn = (message: Message, wallet: Wallet): Enclosed[] => READERS[wallet](message)
