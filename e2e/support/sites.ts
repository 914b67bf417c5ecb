import { startWallet } from '../wallet/wallet'
import { hex } from './addresses'
import { launch } from './browser'
import { startEmptyChain } from './chain'
import { serve } from './servers'

const htmlReply = (html = '') => ({ headers: { 'content-type': 'text/html' }, body: `<!doctype html>${html}` })

/**
 * A browser with every look-up off, and a site on each chain. The test wallet keeps a chain for each site, as
 * MetaMask does. `pages` holds HTML by path.
 */
export async function startSites(chainIds, { extension, pages = {} } = {}) {
  const sites = await Promise.all(
    chainIds.map(async (chainId) => {
      const chain = await startEmptyChain({ chainId })
      const wallet = Object.assign(await startWallet(chain), { chainId: hex(chainId) })
      return { chainId, chain, wallet, ...(await serve(({ url }) => htmlReply(pages[url]))) }
    }),
  )
  const bySite = await serve(async ({ headers }, body) => {
    const { wallet } = sites.find(({ url }) => url === headers.origin)
    return { body: await (await fetch(wallet.url, { method: 'POST', body })).json() }
  })
  const rpc = Object.fromEntries(sites.map(({ chainId, chain }) => [chainId, chain.url]))
  const browser = await launch({ wallet: bySite, extension, settings: { rpc } })
  const { switches } = await browser.call('settings')
  await browser.call('saveSettings', {
    switches: Object.fromEntries(Object.keys(switches).map((name) => [name, false])),
  })
  return {
    sites,
    browser,
    walletUrl: bySite.url,
    async stop() {
      await browser.close()
      for (const server of [bySite, ...sites.flatMap((site) => [site, site.wallet, site.chain])]) server.stop()
    },
  }
}
