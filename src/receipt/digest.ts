import { sha256, stringToBytes } from 'viem'
import { isRecord } from '../core/collections'

/** JSON with sorted keys and no white space, so that equal values give equal text however they were saved. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map((item) => canonicalJson(item ?? null)).join(',')}]`
  if (!isRecord(value)) return JSON.stringify(value)
  const keys = Object.keys(value).filter((key) => value[key] !== undefined)
  return `{${keys
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`)
    .join(',')}}`
}

export function digestOf({ digest: _, ...content }: { digest?: string }): string {
  return `sha256:${sha256(stringToBytes(canonicalJson(content))).slice(2)}`
}

/** Plain JSON, with the digest of everything else in it. */
export function sealed<T extends object>(content: T): T & { digest: string } {
  const plain = JSON.parse(JSON.stringify(content))
  return { ...plain, digest: digestOf(plain) }
}
