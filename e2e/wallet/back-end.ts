/** Passes a JSON-RPC call on to the test wallet's server. A multichain call is unwrapped first. */
export async function answer(call) {
  const inner = call.method === 'wallet_invokeMethod' ? { id: call.id, ...call.params.request } : call
  const reply = await fetch(process.env.WALLET_URL, { method: 'POST', body: JSON.stringify(inner) })
  return reply.json()
}
