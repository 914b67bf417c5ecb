import { type Address, isAddress, lower } from '../core/hex'

export interface SignIn {
  /** As written: a host, perhaps with a scheme, user and port. */
  domain: string
  address?: Address
  chainId?: number
  wellFormed: boolean
  statement?: string
}

const PHRASE = / wants you to sign in with your Ethereum account:/

/** An ERC-4361 sign-in, or text that passes for one. */
export function readSignIn(text: string): SignIn | undefined {
  const phrase = PHRASE.exec(text)
  if (!phrase) return undefined
  const before = text.slice(0, phrase.index)
  const [, address, , statement] = text.split('\n')
  const chainId = /^Chain ID: (\d{1,15})$/m.exec(text)?.[1]
  const complete = [/^URI: /m, /^Version: 1$/m, /^Nonce: \w{8}/m, /^Issued At: /m].every((line) => line.test(text))
  return {
    domain: before.split(/\s/).at(-1) ?? '',
    address: isAddress(address) ? lower(address) : undefined,
    chainId: chainId ? Number(chainId) : undefined,
    wellFormed: complete && Boolean(chainId) && isAddress(address) && /^\S+$/.test(before),
    statement: statement || undefined,
  }
}
