import { topicOf } from '../core/abi'
import { lazy, wordList } from '../core/collections'
import type { Hex } from '../core/hex'
import { EVENT_NAMES, EVENTS } from './event-signatures'
import { FUNCTION_NAMES, FUNCTIONS } from './function-signatures'
import { type Role, roleOfName } from './roles'

export interface Named {
  name: string
  role?: Role
}

const SHORT_TYPES: Record<string, string> = {
  a: 'address',
  u: 'uint256',
  i: 'int256',
  h: 'bytes32',
  b: 'bytes',
  b16: 'bytes16',
  s: 'string',
}

const spelledOut = (signature: string): string =>
  signature.replace(/(?<=[(,])(a|u|i|h|b16|b|s)(?=[,)[])/g, (short) => SHORT_TYPES[short] ?? short)

/** Every list of up to `longest` addresses and numbers. */
function plainLists(longest: number): string[] {
  let last = ['a', 'u']
  const lists = [...last]
  for (let length = 2; length <= longest; length++) {
    last = last.flatMap((list) => [`${list},a`, `${list},u`])
    lists.push(...last)
  }
  return lists
}

const EVENT_ARGUMENTS = `a,u,u,u,u a,a,u,u,u a,a,a,u,u a,a,a,a,u a,u,u,u,u,u a,a,u,u,u,u a,a,a,u,u,u u,a,u,u,u a,u,bool
a,a,u,bool a,u,u,bool h,a,u h,a,a,u a,h,u a,u,h a,u,b a,uint128 a,u[] a,a[],u[] a,uint8,u a,u,uint8 a,uint96`
const FUNCTION_ARGUMENTS = `u,u,u,u u,u,u,a u,u,a,a u,a,a,u a,a,u,u a,u,u,u bool u,bool a,bool u,u,bool u,a,bool u[] a[] u[],a b u,b
h[] u,h[] a,u,h[] u,u,h[] a,u,b u,u,b h`

function table(known: [string, Role?][], names: string, lists: string[], length: number): Map<string, Named> {
  const entries = new Map<string, Named>()
  const spelled = lists.map((list) => spelledOut(`(${list})`))
  for (const name of wordList(names)) {
    const named = { name, role: roleOfName(name) }
    for (const list of spelled) entries.set(topicOf(name + list).slice(0, length), named)
  }
  for (const [signature, role] of known) {
    const name = signature.slice(0, signature.indexOf('('))
    entries.set(topicOf(spelledOut(signature)).slice(0, length), { name, role: role ?? roleOfName(name) })
  }
  return entries
}

const knownEvents = lazy(() => {
  const known = Object.entries(EVENTS).flatMap(([role, text]) =>
    wordList(text).map((signature): [string, Role] => [signature, role as Role]),
  )
  return table(known, EVENT_NAMES, [...plainLists(4), ...wordList(EVENT_ARGUMENTS)], 66)
})

const knownFunctions = lazy(() => {
  const known = wordList(FUNCTIONS).map((signature): [string] => [signature])
  return table(known, FUNCTION_NAMES, ['', ...plainLists(3), ...wordList(FUNCTION_ARGUMENTS)], 10)
})

export const bundledEvent = (topic: Hex): Named | undefined => knownEvents().get(topic)
export const bundledFunction = (selector: Hex): Named | undefined => knownFunctions().get(selector)

/** The tables take some tens of milliseconds to hash, which is best spent while waiting for the node. */
export function warmSignatures(): void {
  knownEvents()
  knownFunctions()
}
