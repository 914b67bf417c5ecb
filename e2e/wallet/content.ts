// The wallet's end of the window channels: MetaMask's, and test doubles of Rabby's and Coinbase's.
// It signs without asking, so whatever reaches it has happened.
import { WindowPostMessageStream } from '@metamask/post-message-stream'
import { answer } from './back-end'

const channel = new WindowPostMessageStream({ name: 'metamask-contentscript', target: 'metamask-inpage' })
channel.on('data', async ({ name, data }) => channel.write({ name, data: await answer(data) }))

async function asRabby({ ident, data: call }) {
  const { result: res, error: err } = await answer(call)
  postMessage({ target: 'rabby-page-provider', data: { data: { type: 'response', data: { ident, res, err } } } })
}

function fromCoinbase({ method, params }) {
  const { fromAddress: from, toAddress: to, data, weiValue, address, message, typedDataJson } = params
  if (method === 'signEthereumTransaction')
    return { method: 'eth_sendTransaction', params: [{ from, to, data, value: `0x${BigInt(weiValue).toString(16)}` }] }
  return typedDataJson
    ? { method: 'eth_signTypedData_v4', params: [address, typedDataJson] }
    : { method: 'personal_sign', params: [message, address] }
}

async function asCoinbase({ id, request }) {
  const { result } = await answer(fromCoinbase(request))
  postMessage({ type: 'extensionUIResponse', data: { id, action: 'web3Response', response: { result } } })
}

addEventListener('message', ({ data: message }) => {
  if (message?.target === 'rabby-content-script') asRabby(message.data.data.data)
  if (message?.type === 'extensionUIRequest') asCoinbase(message.data)
})
