import type { Address } from '../core/hex'
import type { VouchedToken } from '../knowledge/tokens'

export interface Contact {
  name: string
  address: Address
  /** Added from a payment, not by the user. It serves to spot look-alikes, and earns no trust. */
  learned?: boolean
}

/** Limits that hold for every request, with no typing. */
export interface StandingLimits {
  slippageBps?: number
  /** The most that the network fee may be, in the native coin's smallest unit. */
  fee?: string
  noUnlimitedApprovals?: boolean
}

/** The settings that judging depends on. A receipt keeps them, so that it can be judged again. */
export interface Policy {
  tokens: VouchedToken[]
  contacts: Contact[]
  trustedSpenders: Address[]
  limits: StandingLimits
}

export const chosenContacts = ({ contacts }: Policy): Contact[] => contacts.filter(({ learned }) => !learned)

export const DEFAULT_POLICY: Policy = { tokens: [], contacts: [], trustedSpenders: [], limits: {} }
