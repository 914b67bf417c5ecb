// The ways in which real nodes fail, as test doubles around a working one.

const rpcError = (code, message) => () => ({ error: { code, message } })
const each = (value, change) =>
  Array.isArray(value)
    ? value.map((item) => each(item, change))
    : value && typeof value === 'object'
      ? change(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, each(item, change)])))
      : value
const replying = (change) => async (call, forward) => each(await forward(call), change)
const without =
  (key) =>
  ({ [key]: _, ...rest }) =>
    rest

/** Each takes a call and a way to forward it, and gives the reply, or an HTTP status for the whole request. */
export const NODE_FAULTS = {
  'HTTP 429': () => 429,
  'a daily quota': rpcError(-32005, 'daily request count exceeded, request rate limited'),
  'an aborted execution': rpcError(-32000, 'execution aborted (timeout = 5s)'),
  'no credit': rpcError(402, 'Payment Required'),
  'a null result': () => ({ result: null }),
}

/** These are how a node is, and not how it fails now and then. */
export const NODE_HABITS = {
  'null for logs': replying((item) => ('logs' in item ? { ...item, logs: null } : item)),
  'a tracer with no logs': replying(without('logs')),
  'dropped block overrides': (call, forward) => forward(each(call, without('blockOverrides'))),
  'dropped state overrides': (call, forward) => forward(each(call, without('stateOverrides'))),
  'a head of last month': replying((item) =>
    'miner' in item ? { ...item, timestamp: `0x${(Number(item.timestamp) - 30 * 86_400).toString(16)}` } : item,
  ),
}

/**
 * A `fetch` to the node at `url` that lacks the methods in `lacks`, and where `fault` answers the calls that `isHit`
 * picks by their number. Answers are kept in `memory`, so the chain must stand still.
 */
export function faultyNode({ url, lacks, fault, isHit, memory }) {
  const node = { calls: 0 }
  function forward({ method, params }) {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })
    const ask = async () =>
      (await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body })).json()
    if (!memory.has(body)) memory.set(body, ask())
    return memory.get(body)
  }
  const answer = (call) => {
    if (lacks.test(call.method)) return { error: { code: -32601, message: 'method not found' } }
    return isHit(node.calls++) ? fault(call, forward) : forward(call)
  }
  node.fetch = async (_, { body }) => {
    const sent = JSON.parse(body)
    const calls = [sent].flat()
    const replies = await Promise.all(calls.map(answer))
    const status = replies.find((reply) => typeof reply === 'number')
    if (status) return new Response('', { status })
    const all = replies.map((reply, index) => ({ ...reply, jsonrpc: '2.0', id: calls[index].id }))
    return Response.json(Array.isArray(sent) ? all : all[0])
  }
  return node
}
