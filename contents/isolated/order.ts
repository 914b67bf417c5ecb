// The gate can hold a message only if its listener runs before the wallet's.

/** How each wallet's id starts in the Chrome Web Store. */
const STORE_IDS = { rabby: 'acma', coinbase: 'hnfa', metamask: 'nkbi' }

export type Wallet = keyof typeof STORE_IDS

/** Firefox runs a window's capturing listeners, as ours is, before the plain ones of wallets. Chromium does not. */
function doesCaptureLead(): boolean {
  const type = 'plainsign:order'
  const heard: boolean[] = []
  for (const capture of [false, true]) addEventListener(type, () => heard.push(capture), { capture, once: true })
  dispatchEvent(new Event(type))
  return heard[0] === true
}

const captureLeads = doesCaptureLead()
/** Read now, because it is gone once the extension is updated. */
const ownId = chrome.runtime.id

/** In Chromium, listeners run as they were added, and content scripts in the order of their extensions' ids. */
export const runsBefore = (wallet: Wallet, sawWalletFirst: boolean): boolean =>
  captureLeads || (!sawWalletFirst && ownId < STORE_IDS[wallet])
