import { afterAll, afterEach, beforeAll, beforeEach } from 'vitest'
import { USER } from '../../e2e/support/addresses'
import { FORCES_ROUTE, startProxy } from '../../e2e/support/servers'
import { createReviewer } from '../../src'
import { systemHost } from '../../src/core/host'
import { freshServices, openReview } from './open-review'

export const ROUTES = Object.keys(FORCES_ROUTE)

export const checkOf = (receipt, id) => receipt.verdict.nodes.find((node) => node.id === id)

/** The user's net change in each asset. The native coin is under `coin`. */
export const changesOf = ({ effects }, who = USER) =>
  Object.fromEntries(
    effects.netChanges
      .filter(({ account }) => account === who)
      .map(({ token, delta }) => [token ?? 'coin', BigInt(delta)]),
  )

/** Back-off is counted, not waited for. */
const impatientHost = { ...systemHost, sleep: async () => {} }

/** One chain for a test file, put back after each test, with the means to review requests on it. */
export function chainForTests(start, chainId = 1) {
  let snapshot
  const running = []
  const lab = {
    chain: undefined,
    /** Stops a server when the test ends. */
    keep(server) {
      running.push(server)
      return server
    },
    proxy: async (options) => lab.keep(await startProxy(lab.chain.url, options)),
    routeUrl: async (route) => (await lab.proxy({ refuse: FORCES_ROUTE[route] })).url,
    reviewer: (url, options = {}) =>
      createReviewer({ offline: true, rpc: { [chainId]: url }, host: impatientHost, ...options }),
    reviewAt: (url, request, options) => lab.reviewer(url, options).review({ chainId, ...request }),
    async review(route, request, options) {
      const receipt = await lab.reviewAt(await lab.routeUrl(route), request, options)
      if (receipt.simulation && receipt.simulation.route !== route) throw new Error(`it fell back from ${route}`)
      return receipt
    },
    services: (url, config) => freshServices({ host: impatientHost, rpc: { [chainId]: url }, ...config }),
    open: (services, request, sent) => openReview(services, { chainId, ...request }, sent),
    submit: ({ params }) => lab.chain.rpc('eth_sendTransaction', { gas: '0x2dc6c0', ...params[0] }),
    mine: async (request) => lab.chain.mined(await lab.submit(request)),
  }
  beforeAll(async () => {
    lab.chain = await start({ chainId })
  })
  beforeEach(async () => {
    snapshot = await lab.chain.rpc('evm_snapshot')
  })
  afterEach(async () => {
    for (const server of running.splice(0)) server.stop()
    await lab.chain.rpc('anvil_dropAllTransactions')
    await lab.chain.rpc('evm_setAutomine', true)
    await lab.chain.rpc('evm_revert', snapshot)
  })
  afterAll(() => lab.chain?.stop())
  return lab
}
