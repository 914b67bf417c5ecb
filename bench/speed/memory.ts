import { createHash } from 'node:crypto'
import { serveDapp } from '../../e2e/dapp/serve'
import { THIEF, usdc } from '../../e2e/support/addresses'
import { launch } from '../../e2e/support/browser'
import * as ask from '../../e2e/support/requests'
import { serve } from '../../e2e/support/servers'
import { request } from '../../e2e/support/stage'
import { attachToWorker } from '../../e2e/support/worker'
import { startWallet } from '../../e2e/wallet/wallet'
import { allSwitches, SERVICE_URLS } from '../../src/gather/services/services'

const AT_ONCE = 10
const MARKS = 4

const madeUp = (count, seed, shape) =>
  Array.from({ length: count }, (_, index) => shape(createHash('sha1').update(`${seed}${index}`).digest('hex')))
const addresses = (count) => madeUp(count, count, (digits) => `0x${digits}`)
/** One name outside Latin-1 is enough to double the memory that a whole list takes. */
const domains = (count) => [...madeUp(count, count, (digits) => `claim-${digits.slice(0, 14)}.com`), 'еthereum.example']

/** Made-up lists, somewhat larger than the real ones are reported to be: about 7 MB and 4 MB of domains. */
const listsByFile = () => ({
  'sanctioned_addresses_ETH.txt': addresses(200).join('\n'),
  'address.json': JSON.stringify(addresses(3000)),
  'all.json': JSON.stringify({ address: addresses(5000), domains: domains(200_000) }),
  'index.json': '[]',
  'config.json': JSON.stringify({ whitelist: [], blacklist: domains(300_000) }),
  'domains.json': JSON.stringify(domains(200_000)),
})

/** In MB, after a garbage collection. Large strings and buffers may lie outside the JavaScript heap, and count too. */
async function heapOf(worker) {
  await worker.send('HeapProfiler.collectGarbage')
  const { usedSize, embedderHeapUsedSize = 0, backingStorageSize = 0 } = await worker.send('Runtime.getHeapUsage')
  return `${((usedSize + embedderHeapUsedSize + backingStorageSize) / 1e6).toFixed(1)} MB`
}

/** Each review is of a swap that pays a stranger, so it is simulated, judged, kept and rejected with no window. */
export async function memory(chain, reviews) {
  const lists = listsByFile()
  const server = await serve(({ url }) => ({ body: lists[url.split('/').at(-1)] }))
  const [wallet, dapp] = [await startWallet(chain), await serveDapp('')]
  const settings = { rpc: { 1: chain.url }, rejectCritical: true, switches: { ...allSwitches(false), lists: true } }
  const browser = await launch({ wallet, settings })
  try {
    const worker = await attachToWorker(browser)
    const rows = [['Worker memory before lists and reviews', await heapOf(worker), '', '']]
    await worker.send('Runtime.evaluate', {
      expression: `{
        const original = fetch
        globalThis.fetch = (url, init) => original(url.replace('${SERVICE_URLS.lists}', '${server.url}'), init)
      }`,
    })
    await browser.call('lookUp', THIEF, 1)
    const page = await browser.open(dapp.url)
    const step = Math.ceil(reviews / MARKS / AT_ONCE) * AT_ONCE
    for (let done = AT_ONCE; done <= reviews; done += AT_ONCE) {
      const swap = (index) => ask.sellForEth({ amount: usdc(100) + BigInt(done + index), least: 1n, to: THIEF })
      await Promise.all(Array.from({ length: AT_ONCE }, (_, index) => request(page, swap(index))))
      if (done === AT_ONCE || done % step === 0 || done + AT_ONCE > reviews)
        rows.push([`The same with all lists, after ${done} reviews`, await heapOf(worker), '', ''])
    }
    const history = await browser.call('history', { limit: 1 })
    const { versions } = await browser.call('receipt', history.rows[0].id)
    if (history.total < reviews - AT_ONCE || Object.keys(versions.lists).length < 3)
      throw new Error('the reviews were not kept, or did not use the lists')
    return rows
  } finally {
    await browser.close()
    server.stop()
  }
}
