import { expect, test } from '@playwright/test'
import { serveDapp } from './dapp/serve'
import { ether, FRIEND, hex, THIEF, USER } from './support/addresses'
import * as ask from './support/requests'
import { REJECTED, request, setUpStage } from './support/stage'

const stage = setUpStage()
const HELLO = ask.personalSign('hello')
const PAYMENT = ask.transaction(FRIEND, '0x', ether(0.01))
const SIGNATURE = /^0x[0-9a-f]{130}$/

/** Each runs in the page, and resolves with the signature or the error's code. */
const ROUTES = {
  request: (call) => ethereum.request(call).catch(({ code }) => code),
  'send(method, params)': ({ method, params }) =>
    ethereum.send(method, params).then(
      ({ result }) => result,
      ({ code }) => code,
    ),
  'send(payload, callback)': (call) =>
    new Promise((done) => ethereum.send({ id: 1, ...call }, (error, reply) => done(error?.code ?? reply.result))),
  sendAsync: (call) =>
    new Promise((done) => ethereum.sendAsync({ id: 1, ...call }, (error, reply) => done(error?.code ?? reply.result))),
  'a sendAsync batch': (call) =>
    new Promise((done) => {
      const batch = [{ method: 'eth_chainId' }, call].map((item, id) => ({ id, jsonrpc: '2.0', ...item }))
      ethereum.sendAsync(batch, (error, replies) => done(error?.code ?? replies[1].result))
    }),
  'EIP-6963': (call) =>
    new Promise((done) => {
      const use = ({ detail }) => detail.provider.request(call).then(done, ({ code }) => done(code))
      addEventListener('eip6963:announceProvider', use, { once: true })
      dispatchEvent(new Event('eip6963:requestProvider'))
    }),
  'the provider’s inner method': (call) =>
    new Promise((done) => ethereum._rpcRequest({ ...call }, (error, reply) => done(error?.code ?? reply.result))),
  'the wallet’s window channel': (call) =>
    new Promise((done) => {
      const id = String(Math.random())
      addEventListener('message', ({ data: { target, data } }) => {
        if (target === 'metamask-inpage' && data.data?.id === id) done(data.data.error?.code ?? data.data.result)
      })
      postMessage({ target: 'metamask-contentscript', data: { name: 'metamask-provider', data: { id, ...call } } })
    }),
}

for (const [name, route] of Object.entries(ROUTES))
  test(`${name} is held, and reaches the wallet once, only after Continue`, async () => {
    const refused = stage.page.evaluate(route, HELLO)
    await stage.decide('Reject')
    expect(await refused).toBe(4001)
    expect(stage.wallet.received).toEqual([])
    const signed = stage.page.evaluate(route, HELLO)
    await stage.decide('Continue')
    expect(await signed).toMatch(SIGNATURE)
    expect(stage.wallet.received).toEqual([HELLO])
  })

test('reads and the wallet’s extras pass through with no review', async () => {
  expect(await request(stage.page, { method: 'eth_chainId' })).toEqual({ result: '0x1' })
  expect(await request(stage.page, { method: 'eth_requestAccounts' })).toEqual({ result: [USER] })
  const extras = await stage.page.evaluate(async () => [ethereum.isMetaMask, await ethereum._metamask.isUnlocked()])
  expect(extras).toEqual([true, true])
  expect(stage.reviewWindows()).toEqual([])
})

test('a request from the page’s first script is reviewed', async () => {
  const page = await stage.openHtml(
    `<script>ethereum.request(${JSON.stringify(HELLO)}).catch(({ code }) => { document.title = code })</script>`,
  )
  await stage.decide('Reject')
  await expect(page).toHaveTitle('4001')
  expect(stage.wallet.received).toEqual([])
})

test('params that are changed after the call do not reach the wallet', async () => {
  const sent = stage.page.evaluate(
    ([call, to]) => {
      const answer = ethereum.request(call)
      Object.assign(call.params[0], { to, value: '0xffffffffffff' })
      return answer
    },
    [PAYMENT, THIEF],
  )
  await stage.decide('Continue')
  await sent
  expect(stage.wallet.received).toMatchObject([{ params: [{ to: FRIEND, value: hex(ether(0.01)), chainId: '0x1' }] }])
})

test('a method that reads as harmless only the first time does not get a signature', async () => {
  const reply = await stage.page.evaluate(({ params }) => {
    let reads = 0
    const call = Object.defineProperty({ params }, 'method', { get: () => (reads++ ? 'personal_sign' : 'eth_chainId') })
    return ethereum.request(call)
  }, HELLO)
  expect(reply).toBe('0x1')
  expect(stage.wallet.received).toEqual([])
})

test('a page cannot answer for the user', async () => {
  const answer = request(stage.page, HELLO)
  await stage.browser.review()
  const wasPortTaken = await stage.page.evaluate(() => {
    const { port1, port2 } = new MessageChannel()
    const ports = [port1]
    addEventListener('plainsign:port', (event) => ports.push(...event.ports))
    dispatchEvent(new Event('plainsign:want-port'))
    const isTaken = !dispatchEvent(new MessageEvent('plainsign:port', { ports: [port2], cancelable: true }))
    for (const target of [window, ...ports]) target.postMessage({ type: 'answer', id: 1, approved: true })
    return isTaken || ports.some((port) => port !== port1 && port !== port2)
  })
  expect(wasPortTaken).toBe(false)
  await stage.decide('Reject')
  expect(await answer).toEqual(REJECTED)
  expect(stage.wallet.received).toEqual([])
})

test('a page that answers for the hook, by replacing built-ins, is still held at the gate', async () => {
  const answer = stage.page.evaluate((call) => {
    const { set } = Map.prototype
    Map.prototype.set = function (key, value) {
      if (key === 1 && typeof value === 'function') value({ approved: true })
      return set.call(this, key, value)
    }
    return ethereum.request(call).catch(({ code }) => code)
  }, HELLO)
  const review = await stage.browser.review()
  await review.getByText('1 more waiting').waitFor()
  await stage.decide('Reject all')
  expect(await answer).toBe(4001)
  expect(stage.wallet.received).toEqual([])
})

test('an approval cannot be replayed on the wallet’s channel', async () => {
  const first = request(stage.page, HELLO)
  await stage.decide('Continue')
  await first
  const replay = stage.page.evaluate(ROUTES['the wallet’s window channel'], HELLO)
  await stage.decide('Reject')
  expect(await replay).toBe(4001)
  expect(stage.wallet.received).toHaveLength(1)
})

test('a made-up message event is held as a real one is', async () => {
  await stage.page.evaluate((call) => {
    const data = { target: 'metamask-contentscript', data: { name: 'metamask-provider', data: { id: 7, ...call } } }
    dispatchEvent(new MessageEvent('message', { data, source: window, origin: location.origin }))
  }, HELLO)
  await stage.decide('Reject')
  expect(stage.wallet.received).toEqual([])
})

test('a frame of another origin is reviewed, with both origins shown', async () => {
  const other = await serveDapp('')
  const page = await stage.openHtml(`<iframe src="${other.url}"></iframe>`)
  const answer = request(page.frames()[1], HELLO)
  const review = await stage.browser.review()
  await expect(review.locator('h1')).toHaveText(other.url)
  await expect(review.getByText(`in a frame of ${stage.dapp.url}`)).toBeVisible()
  await stage.decide('Reject')
  expect(await answer).toEqual(REJECTED)
  other.stop()
})

for (const [name, frame] of Object.entries({ srcdoc: '<iframe srcdoc="hi">', blank: '<iframe>' }))
  test(`a ${name} frame that uses its parent’s wallet is reviewed`, async () => {
    const page = await stage.openHtml(`${frame}</iframe>`)
    const answer = page.frames()[1].evaluate((call) => parent.ethereum.request(call).catch(({ code }) => code), HELLO)
    await stage.decide('Reject')
    expect(await answer).toBe(4001)
  })

test('a page that is rewritten with document.open() stays guarded', async () => {
  await stage.page.evaluate(() => {
    document.open()
    document.write('<p>new</p>')
    document.close()
  })
  const answer = stage.page.evaluate(ROUTES['the wallet’s window channel'], HELLO)
  await stage.decide('Reject')
  expect(await answer).toBe(4001)
})

test('a request is reviewed again if the wallet changes chain before Continue', async () => {
  const answer = request(stage.page, PAYMENT)
  const review = await stage.browser.review()
  stage.wallet.chainId = '0x2105'
  await review.getByRole('button', { name: 'Continue' }).click()
  await expect.poll(async () => (await stage.browser.call('history', { text: 'base', limit: 1 })).total).toBe(1)
  await stage.browser.call('rejectAll')
  expect(await answer).toEqual(REJECTED)
  expect(stage.wallet.received).toEqual([])
})
