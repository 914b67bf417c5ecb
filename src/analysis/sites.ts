import type { Part } from '../protocols/types'
import type { SignIn } from '../request/sign-in'
import type { Observed } from './observed'

export const urlOf = (text: string | undefined): URL | undefined =>
  text && URL.canParse(text) ? new URL(text) : undefined

/** Whether the site that asks is the maker's own, by the maker's list. */
export function isOnOwnSite({ evidence }: Observed, part: Part | undefined): boolean {
  const origin = urlOf(evidence.subject.origin)
  const sites = part?.contract?.protocol.sites ?? part?.sites ?? []
  return origin?.protocol === 'https:' && sites.some((site) => `.${origin.hostname}`.endsWith(`.${site}`))
}

/** The site that a sign-in names. With no scheme of its own, it takes that of the site that asks. */
export const siteOfSignIn = ({ domain }: SignIn, origin?: URL): URL | undefined =>
  urlOf(domain.includes('://') ? domain : `${origin?.protocol ?? 'https:'}//${domain}`)

export function isSignInFor(signIn: SignIn, asking: string | undefined): boolean {
  const origin = urlOf(asking)
  const named = siteOfSignIn(signIn, origin)
  return origin !== undefined && named?.hostname === origin.hostname && named.protocol === origin.protocol
}
