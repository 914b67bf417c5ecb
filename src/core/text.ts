import { checksumAddress } from 'viem'
import type { Address } from './hex'

/** Makes control, invisible and bidirectional characters visible, and cuts long text. */
export function visible(text: string, limit = 200): string {
  const shown = text.slice(0, limit).replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, (character) => {
    const code = character.codePointAt(0)?.toString(16).toUpperCase() ?? ''
    return `<U+${code.padStart(4, '0')}>`
  })
  return text.length > limit ? `${shown}…` : shown
}

export function shortAddress(address: Address): string {
  const spelled = checksumAddress(address)
  return `${spelled.slice(0, 6)}…${spelled.slice(-4)}`
}

/** "a", "a and b", "a, b and c". */
export function listed(items: string[], word = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`
}

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)
export const plural = (count: number | bigint, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${Number(count) === 1 ? '' : 's'}`

export function causeOf(error: unknown): string {
  return visible((error instanceof Error ? error.message : String(error)).split('\n')[0] ?? '')
}
