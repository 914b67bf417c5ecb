import { groupBy, present, unique } from '../src/core/collections'
import { chainById } from '../src/knowledge/chains'
import { deploymentsInBook } from '../src/protocols/books'
import { PROTOCOLS } from '../src/protocols/registry'
import type { Protocol } from '../src/protocols/types'

const BUSIEST = [1, 10, 56, 100, 130, 137, 143, 999, 8453, 42161, 43114, 59144]

export const PROTOCOLS_INTRODUCTION = `# What is read on which chain

<!-- Written by \`npm run generate:docs\` from src/protocols/. Edit those, not this page. -->

A protocol's contracts are known by chain and address. Plainsign reads the limits and recipients of the calls and messages
that are counted here. Any other call is simulated and told by its effects, and [trials](architecture.md#trials) look for its limits.

Token standards, permits, Safes, smart accounts and votes are read at any address, on every chain. The twelve busiest chains
are named, and the rest are counted.`

function chainsOf(protocol: Protocol): string {
  const lists = [...protocol.deployments, ...deploymentsInBook(protocol)].map(({ chains }) => chains)
  if (lists.length === 0) return 'Off-chain'
  const ids = unique(lists.flatMap((chains) => (chains === 'all' ? [] : chains)))
  const named = BUSIEST.filter((id) => ids.includes(id)).map((id) => chainById(id).name)
  const more = ids.length - named.length
  return lists.includes('all') ? 'All' : [...named, ...present([more > 0 && `${more} more`])].join(', ')
}

function readersOf(protocol: Protocol): [calls: number, messages: number] {
  const { calls = [], messages = [], domains = {}, texts } = protocol
  const own = [...protocol.deployments, ...deploymentsInBook(protocol)].flatMap((one) => one.calls ?? [])
  const selectors = unique([...calls, ...own].map(({ selector }) => selector()))
  return [selectors.length, messages.length + Object.values(domains).flat().length + Number(Boolean(texts))]
}

export const PROTOCOLS_HEADER = ['Protocol', 'Chains', 'Calls read', 'Messages read', 'Its own sites']

/** Those that are read come first. */
export function protocolRows(): string[][] {
  const rows = PROTOCOLS.map((protocol) => [
    protocol.name.replace(/^the /, ''),
    chainsOf(protocol),
    ...readersOf(protocol).map((count) => (count > 0 ? String(count) : '')),
    (protocol.sites ?? []).join(', '),
  ]).sort(([a = ''], [b = '']) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1))
  const byReading = groupBy(rows, ([, , calls, messages]) => Boolean(calls || messages))
  return [...(byReading.get(true) ?? []), ...(byReading.get(false) ?? [])]
}
