import { readTerms } from '../../src/protocols/terms'
import { readRequest } from '../../src/request/read-request'

export const DEADLINE = 1_900_000_000n
export const UNREAD = { read: false, actions: [] }

/** What a wallet request says. It throws on a malformed one, so that a slip in a test cannot pass for "unread". */
export function read({ method, params }, chainId = 1) {
  const request = readRequest({ method, params, chainId })
  if (request.problems.length > 0) throw new Error(request.problems.join(' '))
  return readTerms(request).parts[0]
}

export const dataOf = ({ params: [{ data }] }) => data

/** The same call without its last word. */
export const cutShort = ({ method, params: [call] }) => ({
  method,
  params: [{ ...call, data: call.data.slice(0, -64) }],
})
