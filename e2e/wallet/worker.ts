// A test double of the port that MetaMask's multichain client connects to.
import { answer } from './back-end'

chrome.runtime.onConnectExternal.addListener((port) =>
  port.onMessage.addListener(async ({ type, data }) => port.postMessage({ type, data: await answer(data) })),
)
