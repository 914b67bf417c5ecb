import { createServer } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'

/** A loopback server. `handle` gets the request and its body, and returns `{ status, headers, body }`; an object body goes as JSON. */
export async function serve(handle) {
  const server = createServer(async (request, response) => {
    const chunks = []
    for await (const chunk of request) chunks.push(chunk)
    const cors = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' }
    if (request.method === 'OPTIONS') return response.writeHead(204, cors).end()
    const reply = await Promise.resolve(handle(request, Buffer.concat(chunks).toString())).catch((error) => ({
      status: 500,
      body: String(error),
    }))
    const { status = 200, headers = {}, body = '' } = reply ?? { status: 404 }
    const isRaw = typeof body === 'string' || Buffer.isBuffer(body)
    response.writeHead(status, { ...cors, ...(isRaw ? {} : { 'content-type': 'application/json' }), ...headers })
    response.end(isRaw ? body : JSON.stringify(body))
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    stop() {
      server.closeAllConnections()
      server.close()
    },
  }
}

export const never = () => new Promise(() => {})

/** The methods that an endpoint must lack for each route to be the one that is used. */
export const FORCES_ROUTE = {
  debug_traceCall: /^(eth_simulateV1|eth_createAccessList)$/,
  eth_simulateV1: /^debug_/,
  'local-evm': /^(debug_|eth_simulateV1$|eth_createAccessList$)/,
}

/**
 * An RPC proxy in front of `upstream`, a URL or a function that gives one. Its `options` can be changed while it runs:
 * `refuse` (a pattern of methods), `delay`, `whole(calls)` to answer a whole HTTP request, `answer(call, forward)` for one call.
 */
export async function startProxy(upstream, options = {}) {
  const calls = []
  const post = async (body) => {
    const url = typeof upstream === 'function' ? upstream() : upstream
    const reply = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
    return reply.json()
  }
  const refusal = ({ id, method }) => ({
    jsonrpc: '2.0',
    id,
    error: { code: -32601, message: `the method ${method} does not exist` },
  })
  const isRefused = ({ method }) => options.refuse?.test(method)

  async function answerEach(batch) {
    const one = async (call) => ({
      jsonrpc: '2.0',
      id: call.id,
      ...((await options.answer(call, () => post(call))) ?? (await post(call))),
    })
    if (options.answer) return Promise.all(batch.map((call) => (isRefused(call) ? refusal(call) : one(call))))
    const allowed = batch.filter((call) => !isRefused(call))
    return [...(allowed.length > 0 ? await post(allowed) : []), ...batch.filter(isRefused).map(refusal)]
  }

  const server = await serve(async (_, text) => {
    const body = JSON.parse(text)
    const batch = [body].flat()
    if (options.record !== false) calls.push(...batch)
    if (options.delay) await sleep(options.delay)
    const whole = await options.whole?.(batch)
    if (whole) return whole
    const replies = await answerEach(batch)
    return { body: Array.isArray(body) ? replies : replies[0] }
  })
  return { ...server, calls, options }
}
