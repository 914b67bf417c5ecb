// Fields as people type them. Each gives the value, or throws an error that says what to change.
import { checksumAddress } from 'viem'
import { readNumber, sameValue, scaled } from './decimal'
import { exactAmount } from './format'
import { type Address, isAddress, isUnownedAddress, lower } from './hex'
import { visible } from './text'

/** Without what pasting and other keyboards bring along: invisible characters, wide forms, and quotation marks around it. */
export const tidied = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/^[ "'“”‘’<]+|[ "'“”‘’>]+$/g, '')

/** Capitals in an address are a checksum, unless all are. */
export const failsChecksum = (address: Address): boolean =>
  /[a-f]/.test(address.slice(2)) &&
  /[A-F]/.test(address.slice(2)) &&
  checksumAddress(lower(address)).slice(2) !== address.slice(2)

export function readTypedAddress(typed: string): Address {
  const text = tidied(typed)
  if (!isAddress(text)) throw new Error('An address is 0x and 40 hex digits.')
  if (failsChecksum(text)) throw new Error('This address fails its checksum, so a character is wrong. Copy it again.')
  if (isUnownedAddress(lower(text))) throw new Error('Nobody owns this address: whatever is sent there is lost.')
  return lower(text)
}

interface AmountField {
  decimals: number
  /** The units that may stand before or after the figure. The first is the one to name. */
  units: string[]
  example: string
}

export function readTypedAmount(typed: string, { decimals, units, example }: AmountField): bigint {
  const text = tidied(typed).replace(/(?<=\d)\.$/, '')
  const named = units.find((unit) =>
    [text.slice(0, unit.length), text.slice(-unit.length)].some((end) => end.toLowerCase() === unit.toLowerCase()),
  )
  const bare = named ? text.toLowerCase().replace(named.toLowerCase(), '').trim() : text
  const [, figure, rest] = /^((?:\d[\d.,'’_ ]*)?[.,]?\d)\s*(.*)$/.exec(bare) ?? []
  const value = figure && readNumber(figure)
  if (!value) throw new Error(`"${visible(text, 40)}" is not a number. Type an amount such as ${example}.`)
  if (/^([kmb]|e\d+|thousand|[mb]illion)$/i.test(rest ?? ''))
    throw new Error(`Type the figure with all its zeros, such as ${example}.`)
  if (rest)
    throw new Error(
      `This is an amount in ${units[0]}, so leave out "${visible(rest, 20)}". Type one such as ${example}.`,
    )
  const amount = scaled(value, decimals)
  if (!sameValue(value, { digits: amount, places: decimals }))
    throw new Error(`This has too many decimals. The smallest step is ${exactAmount(1n, decimals)} ${units[0]}.`)
  return amount
}

/** These seldom have a certificate. */
const NEARBY = /^(localhost|[\w-]+|[\w.-]+\.(local|lan)|(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|\[::1\])$/

/** An `http` or `https` address. With no scheme it gets `https`, or `http` for the user's own network. */
export function readTypedUrl(typed: string, example: string): URL {
  const tidy = tidied(typed)
  const text = tidy === tidy.toUpperCase() ? tidy.toLowerCase() : tidy
  const scheme = /^([a-z][\w+.-]*):\/\//i.exec(text)?.[1]?.toLowerCase()
  if (scheme === 'ws' || scheme === 'wss')
    throw new Error(
      `WebSockets are not used. Give the address that starts with ${scheme.replace('ws', 'http')}:// in place of ${scheme}://.`,
    )
  const whole = scheme ? text : `http://${text}`
  const looksLikeHost = Boolean(scheme) || /^localhost\b|[.:]/i.test(text)
  if (!/^https?:/i.test(whole) || text.includes(' ') || !looksLikeHost || !URL.canParse(whole))
    throw new Error(`Type a web address, such as ${example}.`)
  return scheme || NEARBY.test(new URL(whole).hostname) ? new URL(whole) : new URL(`https://${text}`)
}

/** A URL as it may be shown. The rest of it often holds a key. */
export const hostOfUrl = (url: string): string => (URL.canParse(url) ? new URL(url).host : url)
