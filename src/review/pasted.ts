import { unique } from '../core/collections'
import { lower } from '../core/hex'
import { hostOfUrl, tidied } from '../core/typed-fields'
import { CHAIN_WORDS, chainById, MAIN_CHAINS } from '../knowledge/chains'

/** EIP-3770's prefixes, which Safe copies with an address, where they are not the chain's name. */
const SHORT_NAMES = { eth: 1, oeth: 10, bnb: 56, gno: 100, matic: 137, pol: 137, arb1: 42161, avax: 43114, scr: 534352 }
const PREFIXES = new Map(Object.entries({ ...CHAIN_WORDS, ...SHORT_NAMES }))

/** The chain that a payment link (EIP-681), an explorer's link or a prefix such as "base:" names. */
function chainOfLink(text: string): number | undefined {
  const stated = /\b(?:ethereum:[\w-]+@|eip155:)(\d+)/i.exec(text)?.[1]
  const host = /([\w.-]+)\/(?:tx|address|token)\//i
    .exec(text)?.[1]
    ?.toLowerCase()
    .replace(/^www\./, '')
  const prefix = /^(\w+):0x/i.exec(text)?.[1]?.toLowerCase() ?? ''
  if (prefix !== 'ethereum' && PREFIXES.has(prefix)) return PREFIXES.get(prefix)
  return stated ? Number(stated) : MAIN_CHAINS.find((id) => hostOfUrl(chainById(id).explorer ?? '') === host)
}

/** The one address or transaction hash that a pasted text is about. A payment link is about its payee. */
export function readPasted(typed: string, chainId: number): string {
  const text = tidied(typed)
  const linked = chainOfLink(text)
  if (linked !== undefined && linked !== chainId)
    throw new Error(`This link is for ${chainById(linked).name}. Choose that chain.`)
  const payee = /^ethereum:\S+\/transfer\?(?:\S*&)?address=([^&]*)/i.exec(text)?.[1]
  const found = (payee ?? text).match(/0x[0-9a-f]+/gi) ?? []
  const [first = ''] = found
  if (unique(found.map(lower)).length > 1)
    throw new Error('This holds more than one address or hash. Paste one at a time.')
  if (first.length !== 42 && first.length !== 66)
    throw new Error('Paste an address (42 characters) or a transaction hash (66).')
  return first
}
