// The built extension under faults, then its worker's heap over many reviews. Flags: --requests=N, --reviews=N, --seed=N.
import { serveDapp } from '../e2e/dapp/serve'
import { THIEF, usdc } from '../e2e/support/addresses'
import { launch } from '../e2e/support/browser'
import { startChain } from '../e2e/support/chain'
import * as ask from '../e2e/support/requests'
import { soak } from '../e2e/support/soak'
import { request } from '../e2e/support/stage'
import { startWallet } from '../e2e/wallet/wallet'
import { allSwitches } from '../src/services/services'
import { flag, printTable, seeded } from './support/report'

const [requests, reviews, seed] = Object.entries({ requests: 500, reviews: 1000, seed: 1 }).map(([name, usual]) =>
  Number(flag(name) ?? usual),
)

/** In MB, after a garbage collection. Playwright has no session for a worker, so the page's session carries one. */
async function workerHeap({ context, home }) {
  const session = await context.newCDPSession(home)
  const { targetInfos } = await session.send('Target.getTargets')
  const { targetId } = targetInfos.find(
    ({ type, url }) => type === 'service_worker' && new URL(url).host === new URL(home.url()).host,
  )
  const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: false })
  let lastId = 0
  const send = (method) =>
    new Promise((resolve, reject) => {
      const id = ++lastId
      session.on('Target.receivedMessageFromTarget', ({ message }) => {
        const reply = JSON.parse(message)
        if (reply.id === id) reply.error ? reject(new Error(reply.error.message)) : resolve(reply.result)
      })
      session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) }).catch(reject)
    })
  await send('HeapProfiler.collectGarbage')
  const { usedSize } = await send('Runtime.getHeapUsage')
  await session.detach()
  return (usedSize / 1e6).toFixed(1)
}

/** Each is a swap that pays a stranger, so it is simulated, judged, kept and rejected with no window. */
async function heapOver({ browser, chain, dapp }) {
  await browser.call('saveSettings', { rpc: { 1: chain.url }, rejectCritical: true })
  const page = await browser.open(dapp.url)
  const rows = [['Reviews', 'Worker heap, MB (no lists loaded)']]
  for (let done = 0; done <= reviews; done += 10) {
    if (done % 100 === 0 || done === reviews) rows.push([done, await workerHeap(browser)])
    const swap = (index) => ask.sellForEth({ amount: usdc(100) + BigInt(done + index), least: 1n, to: THIEF })
    if (done < reviews) await Promise.all(Array.from({ length: 10 }, (_, index) => request(page, swap(index))))
  }
  return rows
}

const chain = await startChain()
const [wallet, dapp] = [await startWallet(chain), await serveDapp('')]
const browser = await launch({ wallet, settings: { switches: allSwitches(false) } })
const stage = { browser, wallet, chain, dapp }
try {
  const { faults, done, broken } = await soak(stage, { requests, random: seeded(seed) })
  printTable([
    ...Object.entries(faults).map(([fault, count]) => [`rounds: ${fault}`, count]),
    ...Object.entries({ ...done, ...broken }),
  ])
  printTable(await heapOver(stage))
  process.exitCode = Object.values(broken).some(Boolean) ? 1 : 0
} finally {
  await browser.close()
}
// Leaving stops anvil and the servers.
process.exit()
