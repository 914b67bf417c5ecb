// The gate can hold a message only if its listener runs before the wallet's.

/** How each wallet's id starts in the Chrome Web Store. */
const STORE_IDS = { rabby: 'acma', coinbase: 'hnfa', metamask: 'nkbi' }

export type Wallet = keyof typeof STORE_IDS

/** Firefox runs a window's capturing listeners, as ours is, before the plain ones of wallets. Chromium does not. */
const captureLeads = chrome.runtime.getURL('').startsWith('moz')
/** Read now, because it is gone once the extension is updated. */
const ownId = chrome.runtime.id

/** In Chromium, listeners run as they were added, and content scripts in the order of their extensions' ids. */
export const runsBefore = (wallet: Wallet, sawWalletFirst: boolean): boolean =>
  captureLeads || (!sawWalletFirst && ownId < STORE_IDS[wallet])
