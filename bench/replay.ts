// Status and transfers against the mined ones, on each route. Flags: --route=NAME, --id=CASE.
import { decodeEventLog, parseAbi } from 'viem'
import { FORCES_ROUTE, startProxy } from '../e2e/support/servers'
import { createReviewer } from '../src'
import { replayed, requestOf, requireData } from './support/data'
import { flag, printTable, share } from './support/report'

requireData('bench:replay')

const WETH = '0xc02aaa39b223fe8d0a0e5c4f27ead9083c756cc2'
const ZERO = `0x${'0'.repeat(40)}`
const EVENTS = [
  'Transfer(address indexed from, address indexed to, uint256 amount)',
  'Transfer(address indexed from, address indexed to, uint256 indexed id)',
  'Transfer(address from, address to, uint256 amount)',
  'TransferSingle(address indexed operator, address indexed from, address indexed to, uint256 id, uint256 amount)',
  'TransferBatch(address indexed operator, address indexed from, address indexed to, uint256[] ids, uint256[] amounts)',
  'Deposit(address indexed to, uint256 amount)',
  'Withdrawal(address indexed from, uint256 amount)',
].map((signature) => parseAbi([`event ${signature}`]))

const key = (token, from, to, id, amount) => `${token} ${from} ${to} ${id ?? ''} ${amount}`.toLowerCase()

/** Decoded by viem from the real receipt, apart from the product's own decoder. */
function minedTransfers({ logs, nativeTransfers }) {
  const fromLogs = logs.flatMap(({ address, topics, data }) => {
    for (const abi of EVENTS.filter(
      ([{ inputs }]) => inputs.filter(({ indexed }) => indexed).length === topics.length - 1,
    )) {
      try {
        const { eventName, args } = decodeEventLog({ abi, topics, data })
        if (!eventName.startsWith('Transfer') && address !== WETH) return []
        const { from = ZERO, to = ZERO, id, amount = 1n, ids = [id], amounts = [amount] } = args
        return ids.map((tokenId, index) => key(address, from, to, tokenId, amounts[index]))
      } catch {}
    }
    return []
  })
  return [
    ...fromLogs,
    ...nativeTransfers.map(({ from, to, value }) => key(null, from, to, undefined, BigInt(value))),
  ].sort()
}

function missOf({ expected }, { effects, simulation, evidence }) {
  if (!simulation) return `not simulated: ${evidence.gap}`
  if ((effects.status === 'success') !== (expected.status === 'success'))
    return `status ${effects.status}: ${effects.failure}`
  const mined = minedTransfers(expected)
  const found = effects.transfers
    .map(({ token, from, to, tokenId, amount }) => key(token, from, to, tokenId, amount))
    .sort()
  if (mined.join() === found.join()) return undefined
  return `missing [${mined.filter((item) => !found.includes(item))}], extra [${found.filter((item) => !mined.includes(item))}]`
}

let upstream
const routes = Object.keys(FORCES_ROUTE).filter((route) => route.includes(flag('route') ?? ''))
const runs = await Promise.all(
  routes.map(async (route) => {
    const proxy = await startProxy(() => upstream, { refuse: FORCES_ROUTE[route], record: false })
    return { route, proxy, reviewer: createReviewer({ rpc: { 1: proxy.url }, offline: true }), right: 0, fellBack: 0 }
  }),
)
let total = 0
for await (const { item, url } of replayed(({ id }) => id.includes(flag('id') ?? ''))) {
  upstream = url
  total++
  for (const run of runs) {
    const receipt = await run.reviewer.review(requestOf(item))
    const miss = missOf(item, receipt)
    if (receipt.simulation && receipt.simulation.route !== run.route) run.fellBack++
    if (miss) console.log(`miss ${item.id} on ${run.route}: ${miss.slice(0, 500)}`)
    else run.right++
  }
}
printTable([
  ['Route', 'Status and transfers as mined', 'Fell back to another route'],
  ...runs.map(({ route, right, fellBack }) => [route, share(right, total), fellBack]),
])
for (const { proxy } of runs) proxy.stop()
