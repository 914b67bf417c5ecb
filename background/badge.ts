import type { Coverage } from '../contents/isolated/messages'
import { orNothing } from '../src/entries/worker'
import { engine } from './engine'

export const coverageOf = (tabId: number): Promise<Coverage | undefined> =>
  orNothing(chrome.tabs.sendMessage(tabId, 'coverage'))

export async function showCoverage(coverage: Coverage | undefined, tabId: number, origin: string): Promise<void> {
  const isGuarded = coverage === 'guarded' && !(await engine()).settings.paused.includes(origin)
  await Promise.all([
    chrome.action.setBadgeText({ tabId, text: isGuarded ? 'ON' : 'OFF' }),
    chrome.action.setBadgeBackgroundColor({ tabId, color: isGuarded ? '#15803d' : '#b91c1c' }),
    chrome.action.setTitle({
      tabId,
      title: isGuarded ? "Plainsign guards this tab's wallet" : "Plainsign does not guard this tab's wallet",
    }),
  ])
}

/** A tab reports its wallet only once, so pausing a site has to bring its badge up to date. */
export async function refreshBadges(): Promise<void> {
  const tabs = await chrome.tabs.query({ url: ['https://*/*', 'http://*/*'] })
  await Promise.allSettled(
    tabs.map(async ({ id, url }) => {
      if (id && url && (await chrome.action.getBadgeText({ tabId: id })))
        await showCoverage(await coverageOf(id), id, new URL(url).origin)
    }),
  )
}
