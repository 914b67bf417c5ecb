// What each form of the settings saves. Each throws an error that says what to change, or says what it saved.
import { checksumAddress } from 'viem'
import type { Settings } from '../../background/settings'
import {
  addressesLookAlike,
  CHAIN_WORDS,
  chainById,
  exactAmount,
  hostOfUrl,
  MAIN_CHAINS,
  majorTokens,
  readTypedAddress,
  readTypedAmount,
  readTypedUrl,
  tidied,
  visible,
} from '../../src/entries/pages'
import type { Values } from './forms'
import type { Edit } from './use-settings'

const ALL_BPS = 10_000n
const COINS = () => [...new Set(Object.values(CHAIN_WORDS).map((id) => chainById(id).coin.symbol))]

export function editLimits({ slippage, fee }: Values, now: Settings): Edit {
  const bps = slippage ? readTypedAmount(slippage, { decimals: 2, units: ['%'], example: '0.5' }) : undefined
  if (bps !== undefined && bps >= ALL_BPS) throw new Error('Slippage is a percentage below 100, such as 0.5.')
  const units = ['the chain’s coin', ...COINS()]
  const most = fee ? readTypedAmount(fee, { decimals: 18, units, example: '0.01' }) : undefined
  if (most === 0n) throw new Error('A fee limit of 0 would stop every transaction. Leave it empty for no limit.')
  const said = [
    bps === undefined ? 'no slippage limit' : `slippage of at most ${exactAmount(bps, 2)}%`,
    most === undefined ? 'no fee limit' : `a fee of at most ${exactAmount(most, 18)} of the chain’s coin, such as ETH`,
  ]
  return {
    limits: { ...now.limits, slippageBps: bps === undefined ? undefined : Number(bps), fee: most?.toString() },
    said: `Saved: ${said.join(', and ')}.`,
  }
}

const sameName = (a: string, b: string) => tidied(a).localeCompare(tidied(b), 'en', { sensitivity: 'base' }) === 0

export function addContact({ name: typed = '', address: pasted = '' }: Values, { contacts }: Settings): Edit {
  const name = tidied(typed)
  if (!name) throw new Error('Give the contact a name.')
  const address = readTypedAddress(pasted)
  const token = MAIN_CHAINS.flatMap(majorTokens).find((major) => major.address === address)
  if (token) throw new Error(`This is the contract of ${token.symbol} itself. A payment to it would be lost.`)
  const chosen = contacts.filter(({ learned }) => !learned)
  const namesake = chosen.find((contact) => sameName(contact.name, name) && contact.address !== address)
  if (namesake)
    throw new Error(
      `${namesake.name} is already ${checksumAddress(namesake.address)}. Remove that contact first, or use another name.`,
    )
  const holder = chosen.find((contact) => contact.address === address && !sameName(contact.name, name))
  if (holder)
    throw new Error(`This address is already saved as ${holder.name}. Remove that contact first to rename it.`)
  const twin = contacts.find((contact) => addressesLookAlike(contact.address, address))
  if (twin)
    throw new Error(
      `This looks like ${twin.name} (${checksumAddress(twin.address)}), but it is another address. One of them may be a forgery. If this one is right, remove the other first.`,
    )
  return {
    contacts: [...contacts.filter((contact) => contact.address !== address), { name, address }],
    said: `Saved ${name} as ${checksumAddress(address)}.`,
  }
}

/** `bareOn` names the chains on which the address was found to have no code. */
export function trustSpender({ address: pasted = '', bareOn }: Values, { trustedSpenders }: Settings): Edit {
  const address = readTypedAddress(pasted)
  const warning = bareOn
    ? ` Careful: it is no contract on ${bareOn}. If it is someone’s account, they can take whatever you approve, with no warning.`
    : ''
  return {
    trustedSpenders: [...new Set([...trustedSpenders, address])],
    said: `Saved ${checksumAddress(address)}.${warning}`,
  }
}

export function readChain(typed = ''): number {
  const text = tidied(typed).toLowerCase()
  const named = Object.entries(CHAIN_WORDS).find(([word, id]) =>
    [word, chainById(id).name.toLowerCase()].includes(text),
  )
  const id = named?.[1] ?? Number(text)
  if (!Number.isSafeInteger(id) || id < 1) throw new Error('A chain id is a whole number, such as 8453.')
  return id
}

/** `url` and `status` are those of the connection test. */
export function addNode({ chain, url = '', status }: Values, { rpc }: Settings): Edit {
  const old = rpc[readChain(chain)]
  const replaced = old && old !== url ? ` It replaces ${hostOfUrl(old)}.` : ''
  return { rpc: { ...rpc, [readChain(chain)]: url }, said: `${status} Saved.${replaced}` }
}

export function readModel({ baseURL = '', name = '', apiKey = '' }: Values) {
  const url = readTypedUrl(baseURL, 'http://127.0.0.1:11434/v1')
  if (url.username || url.password)
    throw new Error('Take "user:password@" out of the URL, and put the key in the API key field.')
  if (!name) throw new Error('Give the model’s name, as its provider spells it.')
  const path = url.pathname.replace(/(\/chat\/completions)?\/*$/i, '').replace(/\/V(\d)$/, '/v$1')
  return {
    baseURL: url.origin + path + url.search,
    name: tidied(name),
    apiKey: tidied(apiKey).replace(/^Bearer /i, ''),
  }
}

/** The form is filled with the saved key, which must not follow a changed URL to another server. */
export function modelToTry(values: Values, saved: Settings['model']) {
  const model = readModel(values)
  const old = typeof saved === 'object' && saved?.apiKey && saved.apiKey === model.apiKey && hostOfUrl(saved.baseURL)
  if (old && old !== hostOfUrl(model.baseURL))
    throw new Error(
      `The API key is still the one for ${old}. Change it or empty it. To keep it, remove the model first.`,
    )
  return model
}

export function setModel(values: Values): Edit {
  const model = readModel(values)
  return { model, said: `The model answers. Saved ${visible(model.name, 80)} at ${model.baseURL}.` }
}
