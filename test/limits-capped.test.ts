// Input far past each limit, in a process with little memory. The test's own time-out ends a hang.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { build } from 'esbuild'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { FRIEND, hex, STRANGER } from '../e2e/support/addresses'
import { startEmptyChain } from '../e2e/support/chain'
import { batch, personalSign, transaction, typedData } from '../e2e/support/requests'
import { LIMITS } from '../src/core/limits'
import { chainForTests } from './support/routes'

const HEAP_MB = 192
const lab = chainForTests(startEmptyChain)
const folder = mkdtempSync(join(tmpdir(), 'plainsign-capped-'))
const payment = transaction(FRIEND, '0x', 1n)

/** The command line explains only by hash. */
const EXPLAIN_A_RECORDING = `
  import { json } from 'node:stream/consumers'
  import { createReviewer } from './src'
  json(process.stdin).then(createReviewer({ offline: true }).explain).then(({ verdict }) => console.log(verdict.headline))`

beforeAll(async () => {
  const options = { bundle: true, platform: 'node' }
  await build({ ...options, entryPoints: ['src/cli/main.ts'], outfile: join(folder, 'cli.cjs') })
  await build({
    ...options,
    stdin: { contents: EXPLAIN_A_RECORDING, resolveDir: '.' },
    outfile: join(folder, 'explain.cjs'),
  })
})
afterAll(() => rmSync(folder, { recursive: true, force: true }))

async function capped(args, chunks) {
  const child = spawn(process.execPath, [`--max-old-space-size=${HEAP_MB}`, ...args], { cwd: folder, env: {} })
  onTestFinished(() => child.kill())
  Readable.from(chunks).pipe(child.stdin.on('error', () => {}))
  const [out, err, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { said: `${out} ${err}`.replace(/\s+/g, ' '), status }
}

const review = (request, url = lab.chain.url) =>
  capped(['cli.cjs', 'review', '-', '--offline', '--rpc', url], [JSON.stringify({ ...request, chainId: 1 })])
const refusal = (named, status = 1) => ({ said: expect.stringMatching(named), status })
const nested = (depth) => (depth === 0 ? null : { next: nested(depth - 1) })

function* endless() {
  for (const chunk = Buffer.alloc(2 ** 20, '7'); ; ) yield chunk
}

test.each([
  ['a request', () => personalSign(`0x${'7a'.repeat(5 * LIMITS.requestCharacters)}`), /limit of 2,000,000 characters/],
  ['calldata', () => transaction(STRANGER, `0x${'01'.repeat(3 * LIMITS.calldataBytes)}`), /limit of 256 KiB/],
  ['a batch', () => batch(...Array(100 * LIMITS.callsInBatch).fill(payment)), /limit of 100\b/],
  ['typed data', () => typedData({}, ['List(uint8[] items)'], { items: Array(900_000).fill(1) }), /limit of 50,?000/],
  ['nesting', () => typedData({}, ['Link(Link next)'], nested(1500)), /limit of 32 levels/],
  ['an intent', () => ({ ...payment, intent: 'send 1 ETH to '.repeat(500_000) }), /limit of 4,?000 characters/],
])('%s far past its limit is refused by name', async (_, make, named) => {
  expect(await review(make())).toEqual(refusal(named))
})

test('a trace far past its limit is refused by name', async () => {
  const call = { type: 'CALL', from: STRANGER, to: FRIEND }
  const trace = { ...call, calls: Array(4 * LIMITS.traceEntries).fill(call) }
  const recording = JSON.stringify({ chainId: 1, transaction: payment.params[0], logs: [], trace })
  expect(await capped(['explain.cjs'], [recording])).toEqual(refusal(/limit of 50,?000 calls/, 0))
})

test.each(['verify', 'review'])('%s refuses a file that never ends', async (command) => {
  expect(await capped(['cli.cjs', command, '-'], endless())).toEqual(refusal(/limit of 64 MiB/, 2))
})

test('a node whose answer never ends is refused by name', async () => {
  const node = createServer((_, response) => Readable.from(endless()).pipe(response)).listen(0, '127.0.0.1')
  await once(node, 'listening')
  onTestFinished(() => node.close().closeAllConnections())
  expect(await review(payment, `http://127.0.0.1:${node.address().port}`)).toEqual(refusal(/limit of 64 MiB/))
})

test('a contract that hands all its gas to one precompile is refused by name', async () => {
  // It passes its calldata on to BLAKE2F, whose first four bytes are the number of rounds.
  await lab.chain.rpc('anvil_setCode', STRANGER, '0x365f5f375f5f365f60095afa00')
  await lab.chain.rpc('evm_mine')
  const call = transaction(STRANGER, `0x00e4e1c0${'00'.repeat(209)}`, 0n, { gas: hex(16_000_000) })
  expect(await review(call, await lab.routeUrl('local-evm'))).toEqual(refusal(/limit of 1,000,000 gas/))
})
