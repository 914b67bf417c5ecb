import { hexToBytes, stringToHex } from 'viem'
import type { Hex } from '../core/hex'
import { malformed, readAddress, readBytes } from './fields'
import type { Reading } from './types'

function readableText(bytes: Hex): string | undefined {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(hexToBytes(bytes))
    return /\p{Cc}/u.test(text.replace(/[\n\r\t]/g, '')) ? undefined : text
  } catch {
    return undefined
  }
}

function read(message: unknown, account: unknown, unprefixed: boolean): Reading {
  if (typeof message !== 'string') return malformed('message', 'text or hex data', message)
  // Wallets sign all-hex text as bytes, with or without 0x.
  const bytes = /^(0x[0-9a-f]*|[0-9a-f]+)$/i.test(message) ? readBytes(message, 'message') : stringToHex(message)
  return {
    from: readAddress(account, 'address'),
    body: { kind: 'message', bytes, text: readableText(bytes), unprefixed },
  }
}

export function readPersonalSign([first, second]: unknown[]): Reading {
  const hasAddressLength = (value: unknown) => typeof value === 'string' && value.length === 42
  return hasAddressLength(first) && !hasAddressLength(second) ? read(second, first, false) : read(first, second, false)
}

export const readRawSign = ([account, message]: unknown[]): Reading => read(message, account, true)
