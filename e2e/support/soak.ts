// Requests from several tabs, while one thing after another breaks. Choices go to the worker as the window's buttons send them.
import { setTimeout as sleep } from 'node:timers/promises'
import { FRIEND } from './addresses'
import * as ask from './requests'
import { startProxy } from './servers'
import { request } from './stage'

const PER_ROUND = 5
const HANG_MS = 60_000
const FAULTS = [
  'none',
  'worker stopped',
  'window closed',
  'tab closed',
  'RPC fails',
  'RPC sends rubbish',
  'RPC is slow',
]

const numbered = (number) =>
  number % 2 ? ask.personalSign(`soak ${number}`) : ask.transaction(FRIEND, '0x', BigInt(number + 1))
const keyOf = ({ params: [first] }) => first.value ?? first

/** Resolves with what was done, and with `broken`: a count for each promise that the extension makes. */
export async function soak({ browser, wallet, chain, dapp }, { requests, random }) {
  const proxy = await startProxy(chain.url, { record: false })
  await browser.call('saveSettings', { rpc: { 1: proxy.url } })
  const tabs = await Promise.all([1, 2, 3].map(() => browser.open(dapp.url)))
  const [answers, approvedIds, faults] = [new Map(), new Set(), {}]
  const window = () => browser.context.pages().find((page) => page.url().endsWith('#review'))
  const shownId = () =>
    window()
      ?.evaluate(() => document.querySelector('[data-request]:has([data-level])')?.dataset.request)
      .catch(() => {})
  const MID_REVIEW = {
    'worker stopped': () => browser.stopWorker(),
    'window closed': () => window()?.close(),
    async 'tab closed'() {
      await tabs.shift().close()
      tabs.push(await browser.open(dapp.url))
    },
  }
  const RPC_REPLIES = { 'RPC fails': { status: 500 }, 'RPC sends rubbish': { body: '<html>' } }

  for (let first = 0; first < requests; first += PER_ROUND) {
    const fault = FAULTS[(first / PER_ROUND) % FAULTS.length]
    faults[fault] = (faults[fault] ?? 0) + 1
    Object.assign(proxy.options, { whole: () => RPC_REPLIES[fault], delay: fault === 'RPC is slow' ? 300 : 0 })
    let waiting = PER_ROUND
    for (let number = first; number < first + PER_ROUND; number++) {
      const call = numbered(number)
      answers.set(keyOf(call), undefined)
      request(random.pick(tabs), call).then((answer) => {
        answers.set(keyOf(call), answer)
        waiting--
      })
    }
    const decided = new Set()
    const breaksAfter = random.below(PER_ROUND)
    let mishap = MID_REVIEW[fault]
    for (const start = Date.now(); waiting > 0 && Date.now() - start < HANG_MS; await sleep(20)) {
      const id = await shownId()
      if (!id) continue
      // A request that is still shown after Continue was simulated again, with another result.
      if (decided.has(id) && !approvedIds.has(id)) continue
      if (mishap && decided.size >= breaksAfter) {
        await mishap()
        mishap = undefined
      }
      const approves = !decided.has(id) && random.next() < 0.5
      decided.add(id)
      if (approves) approvedIds.add(id)
      await browser.call(approves ? 'proceed' : 'reject', id, { level: 'clear' }).catch(() => {})
    }
  }

  const { rows } = await browser.call('history', { limit: Number.MAX_SAFE_INTEGER })
  const kept = []
  for (const { id } of rows) {
    const receipt = await browser.call('receipt', id)
    kept.push({ id, key: keyOf(receipt.request), choice: receipt.choice, ...(await browser.call('verify', receipt)) })
  }
  proxy.stop()
  const reached = wallet.received.map(keyOf)
  const approved = kept.filter(({ id }) => approvedIds.has(id)).map(({ key }) => key)
  const live = [...answers].filter(([, answer]) => !answer?.pageGone)
  const receiptsOf = (key) => kept.filter((receipt) => receipt.key === key)
  return {
    faults,
    done: { requests: answers.size, 'from tabs that stayed open': live.length, 'reached the wallet': reached.length },
    broken: {
      unanswered: live.filter(([, answer]) => !answer).length,
      'reached the wallet without approval': reached.filter((key) => !approved.includes(key)).length,
      'reached the wallet twice': reached.length - new Set(reached).size,
      'without exactly one receipt': live.filter(([key]) => receiptsOf(key).length !== 1).length,
      'receipt with another choice than the site got': live.filter(([key, answer]) =>
        receiptsOf(key).some(({ choice }) => choice !== (answer?.error?.code === 4001 ? 'rejected' : 'continued')),
      ).length,
      'receipt that does not verify': kept.filter(({ verified }) => !verified).length,
    },
  }
}
