// The page's end of each wallet's own channel. Each sends a call, and resolves with its result or its error's code.

/** Posts a message, and resolves with the first reply that `read` makes something of. */
const exchange = (message, read) =>
  new Promise((done) => {
    addEventListener('message', ({ data }) => read(data) && done(read(data)))
    postMessage(message)
  })

const outcomeOf = ({ result, error }) => error?.code ?? result
const invocation = (request, scope = 'eip155:1') => ({ method: 'wallet_invokeMethod', params: { scope, request } })

function toMetaMask(name, call) {
  const id = String(Math.random())
  return exchange(
    { target: 'metamask-contentscript', data: { name, data: { id, ...call } } },
    ({ target, data }) => target === 'metamask-inpage' && data.data?.id === id && outcomeOf(data.data),
  )
}

function toRabby(call) {
  const ident = Math.random()
  const message = { target: 'rabby-content-script', data: { data: { type: 'request', data: { ident, data: call } } } }
  return exchange(message, ({ target, data }) => {
    const reply = target === 'rabby-page-provider' && data.data.data
    return reply.ident === ident && (reply.err?.code ?? reply.res)
  })
}

/** Coinbase's format keeps little of a call's spelling. */
function inCoinbaseFormat({ method, params: [first, second] }) {
  if (method === 'eth_sendTransaction') {
    const { from, to, data = '0x', value = 0 } = first
    const params = { fromAddress: from, toAddress: to.toLowerCase(), data, weiValue: `${BigInt(value)}`, chainId: 1 }
    return { method: 'signEthereumTransaction', params }
  }
  const bytes = () => Array.from(new TextEncoder().encode(first), (byte) => byte.toString(16).padStart(2, '0'))
  const params =
    method === 'personal_sign'
      ? { address: second, message: first.startsWith('0x') ? first : `0x${bytes().join('')}`, addPrefix: true }
      : { address: first, typedDataJson: JSON.stringify(JSON.parse(second), null, 2), addPrefix: false }
  return { method: 'signEthereumMessage', params }
}

function toCoinbase(call) {
  const id = String(Math.random())
  return exchange(
    { type: 'extensionUIRequest', data: { id, request: inCoinbaseFormat(call) } },
    ({ type, data }) =>
      type === 'extensionUIResponse' && data.id === id && (data.response.errorCode ?? data.response.result),
  )
}

const toPort = (call, scope) =>
  new Promise((done) => {
    const port = chrome.runtime.connect(window.walletId)
    port.onMessage.addListener(({ data }) => done(outcomeOf(data)))
    port.postMessage({ type: 'caip-348', data: { id: 1, jsonrpc: '2.0', ...invocation(call, scope) } })
  })

window.channels = {
  MetaMask: (call) => toMetaMask('metamask-provider', call),
  'MetaMask multichain': (call, scope) => toMetaMask('metamask-multichain-provider', invocation(call, scope)),
  Rabby: toRabby,
  Coinbase: toCoinbase,
  port: toPort,
}

/** Announces a test double of a provider that sends what it is asked over a channel. */
window.providerOn = (channel) => {
  const request = async (call) => (call.method === 'eth_chainId' ? '0x1' : window.channels[channel](call))
  const provider = { request }
  dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { info: {}, provider } }))
  return provider
}
