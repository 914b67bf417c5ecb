import { PROTOCOLS } from '../protocols/registry'
import type { Part, Protocol } from '../protocols/types'
import type { SignIn } from '../request/sign-in'
import type { Observed } from './observed'

export const urlOf = (text: string | undefined): URL | undefined =>
  text && URL.canParse(text) ? new URL(text) : undefined

/** Whether the site that asks is the maker's own, by the maker's list. */
export const isOnOwnSite = (scene: Observed, part: Pick<Part, 'contract' | 'sites'> | undefined): boolean =>
  isAmong(scene, part?.contract?.protocol.sites ?? part?.sites ?? [])

/** The protocol whose own site asks. */
export const makerOfSite = (scene: Observed): Protocol | undefined =>
  PROTOCOLS.find(({ sites = [] }) => isAmong(scene, sites))

function isAmong({ evidence }: Observed, sites: string[]): boolean {
  const origin = urlOf(evidence.subject.origin)
  return origin?.protocol === 'https:' && sites.some((site) => `.${origin.hostname}`.endsWith(`.${site}`))
}

const isSameSite = (a: URL, b: URL): boolean => a.hostname.replace(/^www\./, '') === b.hostname.replace(/^www\./, '')

/** The site that a sign-in names. With no scheme of its own, it takes that of the site that asks. */
export const siteOfSignIn = ({ domain }: SignIn, origin?: URL): URL | undefined =>
  urlOf(domain.includes('://') ? domain : `${origin?.protocol ?? 'https:'}//${domain}`)

export function isSignInFor(signIn: SignIn, asking: string | undefined): boolean {
  const origin = urlOf(asking)
  const named = siteOfSignIn(signIn, origin)
  return origin !== undefined && named !== undefined && isSameSite(named, origin) && named.protocol === origin.protocol
}
