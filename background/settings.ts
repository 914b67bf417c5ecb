import {
  allSwitches,
  type Contact,
  type ModelConfig,
  type Policy,
  type StandingLimits,
  type Switches,
} from '../src/entries/worker'

export interface Settings extends Policy {
  version: 1
  contacts: Contact[]
  limits: StandingLimits
  rpc: Record<number, string>
  switches: Switches
  /** `browser` is Chrome's own model. */
  model?: ModelConfig | 'browser' | null
  etherscanKey?: string
  /** A critical failure cannot be overridden. */
  strict: boolean
  rejectCritical: boolean
  /** A clear request goes on with a toast and no window. */
  quiet: boolean
  /** Origins whose requests are not reviewed. */
  paused: string[]
}

export const DEFAULT_SETTINGS: Settings = {
  version: 1,
  tokens: [],
  contacts: [],
  trustedSpenders: [],
  limits: {},
  rpc: {},
  switches: allSwitches(true),
  strict: false,
  rejectCritical: false,
  quiet: false,
  paused: [],
}

/** The part that goes into receipts. It holds no key and no URL. */
export const policyOf = ({ tokens, contacts, trustedSpenders, limits }: Settings): Policy => ({
  tokens,
  contacts,
  trustedSpenders,
  limits,
})
