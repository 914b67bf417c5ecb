// Runs in the page's own world, in every frame, before the page's first script. It defines no global, and starts
// no timer and wakes no worker until a wallet is used.
import { guardProvider, type Provider } from './guard-provider'
import { connect, tell } from './link'
import { guardExtensionPorts } from './multichain'
import { chainOf, type Direct } from './review'

const seen = new WeakSet<object>()
let firstWallet: Direct | undefined
let isReported = false

function onUse(): void {
  if (!isReported) tell({ type: 'used' })
  isReported = true
}

function adopt(candidate: unknown): void {
  try {
    const provider = candidate as Provider
    if (!provider || seen.has(provider) || !(provider.request ?? provider.sendAsync ?? provider.send)) return
    seen.add(provider)
    const { direct, patched } = guardProvider(provider, onUse)
    firstWallet ??= direct
    tell({ type: 'found', patched })
    if (Array.isArray(provider.providers)) provider.providers.forEach(adopt)
  } catch {
    tell({ type: 'found', patched: false })
  }
}

/** A trap on `window.ethereum` would make every page think that there is a wallet, so the globals are looked at instead. */
function scan(): void {
  const page = window as unknown as Record<
    string,
    (Provider & { ethereum?: unknown; currentProvider?: unknown }) | undefined
  >
  try {
    const { ethereum, rabby, coinbaseWalletExtension, phantom } = page
    for (const candidate of [ethereum, rabby, coinbaseWalletExtension, phantom?.ethereum]) adopt(candidate)
    if (Array.isArray(ethereum?.providers)) ethereum.providers.forEach(adopt)
  } catch {
    // A page's own getter threw; that is the page's business.
  }
}

const onAnnounce = (event: Event) => {
  adopt((event as CustomEvent).detail?.provider)
  scan()
}

function listen(): void {
  addEventListener('eip6963:announceProvider', onAnnounce, true)
  for (const moment of [
    'ethereum#initialized',
    'DOMContentLoaded',
    'load',
    'pointerdown',
    'keydown',
    'click',
    'focus',
    'message',
  ])
    addEventListener(moment, scan, true)
}

const offerPort = connect(
  () => firstWallet !== undefined,
  async () => (firstWallet ? chainOf(firstWallet) : null),
)
listen()
scan()
dispatchEvent(new Event('eip6963:requestProvider'))
offerPort()
guardExtensionPorts()

// The parser lets observers run before each script, so a wallet that came after us is found before the page uses it.
const whileParsing = new MutationObserver(scan)
whileParsing.observe(document, { childList: true, subtree: true })
addEventListener('DOMContentLoaded', () => whileParsing.disconnect(), { once: true, capture: true })
// `document.open()` removes every listener.
new MutationObserver(listen).observe(document, { childList: true })
