// The extension's worker, as the browser's own tools reach it.

/** Playwright has no session for a worker, so a page's session carries one. `send` takes a DevTools command. */
export async function attachToWorker({ context, home }) {
  const session = await context.newCDPSession(home)
  const { targetInfos } = await session.send('Target.getTargets')
  const { targetId } = targetInfos.find(
    ({ type, url }) => type === 'service_worker' && new URL(url).host === new URL(home.url()).host,
  )
  const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: false })
  const waiting = new Map()
  session.on('Target.receivedMessageFromTarget', ({ message }) => {
    const reply = JSON.parse(message)
    waiting.get(reply.id)?.(reply)
  })
  const send = (method, params) =>
    new Promise((resolve, reject) => {
      const id = waiting.size + 1
      waiting.set(id, ({ error, result }) => (error ? reject(new Error(error.message)) : resolve(result)))
      const message = JSON.stringify({ id, method, params })
      session.send('Target.sendMessageToTarget', { sessionId, message }).catch(reject)
    })
  return { send, detach: () => session.detach() }
}

/** Follows the worker without waking it or keeping it awake. `starts` counts how often it has started since. */
export async function watchWorker({ context, home }) {
  const session = await context.newCDPSession(home)
  const worker = { status: undefined, starts: 0 }
  session.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
    for (const { scriptURL, runningStatus } of versions) {
      if (new URL(scriptURL).host !== new URL(home.url()).host) continue
      if (worker.status === 'stopped' && runningStatus !== 'stopped') worker.starts++
      worker.status = runningStatus
    }
  })
  await session.send('ServiceWorker.enable')
  return worker
}

export async function stopWorker({ context, home }) {
  const session = await context.newCDPSession(home)
  await session.send('ServiceWorker.enable')
  await session.send('ServiceWorker.stopAllWorkers')
  await session.detach()
}
