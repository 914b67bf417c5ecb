import type { Scene } from '../analysis/scene'
import { present } from '../core/collections'
import type { Address } from '../core/hex'
import { addressesLookAlike } from '../core/look-alike'
import type { Contact, Policy } from '../evidence/policy'
import { atomsOf, firstWordOf, tidied, unaccented } from '../intent/text'
import type { Intent } from '../intent/types'

const withBigints = (_: string, value: unknown) => (typeof value === 'bigint' ? String(value) : value)

/**
 * The policy that a receipt keeps. Receipts get shared, so it holds only the contacts and trusted spenders that judging
 * can have looked at: those that the request involves or imitates, and those that the intent names.
 */
export function keptPolicy(scene: Scene, intent?: Intent): Policy {
  const { policy, evidence, terms, effects, deeds, account } = scene
  if (policy.contacts.length + policy.trustedSpenders.length === 0) return policy
  const text = JSON.stringify([evidence, terms, effects, deeds, intent], withBigints)
  const involved = new Set(text.match(/0x[0-9a-f]{40}\b/g))
  const counterparts = present([
    ...deeds.map(({ recipient }) => recipient),
    ...effects.grants.map(({ spender }) => spender),
    ...effects.transfers.map(({ from, to }) => (from === account ? to : to === account && from)),
  ])
  const isImitated = (address: Address) => counterparts.some((other) => addressesLookAlike(address, other))
  const isTyped = ({ name, learned }: Contact) => !learned && intent?.text.toLowerCase().includes(name.toLowerCase())
  const seen = policy.contacts.filter(
    (contact) => involved.has(contact.address) || isImitated(contact.address) || isTyped(contact),
  )
  // A typed first name means nobody if two contacts share it, so neither is kept alone.
  const typed = atomsOf(tidied(intent?.text ?? '')).map(({ word }) => unaccented(word))
  const shared = seen
    .flatMap(({ name, learned }) => (learned ? [] : firstWordOf(name)))
    .filter((word) => typed.includes(word))
  return {
    ...policy,
    contacts: policy.contacts.filter((contact) => seen.includes(contact) || shared.includes(firstWordOf(contact.name))),
    trustedSpenders: policy.trustedSpenders.filter((address) => involved.has(address)),
  }
}
