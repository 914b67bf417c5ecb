// Pairs on real mainnet transactions. Their requests are fixed, so a violation changes the intent, the time or the list.
import { decodeFunctionData, formatUnits, parseAbi } from 'viem'
import { createReviewer } from '../../src'
import { readLines, vouched } from '../support/data'
import { drawTemplate, intentFor, manipulativeFor, STYLES } from './pairs'

const V2_ROUTER = '0x7a250d5630b4cf539739df2c5dacb4c659f2488d'
const MARKETS = {
  '0x39aa39c021dfbae8fac545936693ac917d5e7563': ['USDC', 6],
  '0x5d3a536e4d6dbd6114cc1ead35777bab948e3643': ['DAI', 18],
  '0xf650c3d88d12db855b8bf7d11be6c55a4e07dcc9': ['USDT', 6],
}
const ROUTE = 'address[] path, address to, uint256 deadline'
const ABI = parseAbi([
  ...['TokensForTokens', 'TokensForETH'].map(
    (ends) => `function swapExact${ends}(uint256 amount, uint256 least, ${ROUTE})`,
  ),
  `function swapExactETHForTokens(uint256 least, ${ROUTE})`,
  ...['mint', 'redeemUnderlying', 'borrow', 'repayBorrow'].map((name) => `function ${name}(uint256 amount)`),
])
const OPERATIONS = { mint: 'deposit', redeemUnderlying: 'withdraw', borrow: 'borrow', repayBorrow: 'repay' }

/** What the transaction says, decoded by viem and not by the product. */
function seedOf({ tx, tokens, timestamp, logs }) {
  const { functionName, args } = decodeFunctionData({ abi: ABI, data: tx.data })
  // A recording has no fee to hold a limit against.
  const unstatable = ['gwei', 'fee', 'slippage']
  if (MARKETS[tx.to])
    return (
      args[0] < 2n ** 128n && {
        protocol: 'Compound',
        operation: OPERATIONS[functionName],
        sold: MARKETS[tx.to][0],
        units: [args[0], MARKETS[tx.to][1]],
        unstatable,
      }
    )
  const [amount, least, path, to, deadline] = args.length === 4 ? [BigInt(tx.value), ...args] : args
  const [sold, bought] = [path[0], path.at(-1)].map((address) => tokens[address.toLowerCase()])
  const payout = logs.findLast(
    ({ topics, address }) => topics[0].startsWith('0xddf252ad') && address === path.at(-1).toLowerCase(),
  )
  // Only swaps that a careful user would sign are aligned seeds.
  const isCareful =
    to.toLowerCase() === tx.from && least * 100n > BigInt(payout.data) * 95n && deadline - BigInt(timestamp) < 86_000n
  const isNamed = [sold, bought].every(
    (token) => /^[A-Za-z]{3,8}$/.test(token?.symbol ?? '') && token.decimals !== null,
  )
  const seed = {
    protocol: 'Uniswap',
    operation: 'swap',
    sold: sold.symbol,
    bought: bought.symbol,
    units: [amount, sold.decimals],
    typedBound: formatUnits(least, bought.decimals),
  }
  return (
    isCareful &&
    isNamed && {
      ...seed,
      minutes: Math.ceil(Number(deadline - BigInt(timestamp)) / 60) + 1,
      deadline: Number(deadline),
      unstatable,
    }
  )
}

function trySeed(record) {
  try {
    return record.status === 1 && (record.tx.to === V2_ROUTER || MARKETS[record.tx.to]) && seedOf(record)
  } catch {
    return undefined
  }
}

export async function* realPairs(random) {
  for (const record of [
    ...readLines('traces.jsonl.gz'),
    ...readLines('labelled-flows.jsonl.gz').filter(({ chainId }) => chainId === 1),
  ]) {
    const found = trySeed(record)
    if (!found) continue
    const [amount, decimals] = found.units
    const seed = { ...found, typedAmount: formatUnits(amount, decimals) }
    const { tx: transaction, logs, trace, timestamp, internalTransfers } = record
    const recording = {
      chainId: 1,
      transaction,
      logs,
      trace,
      timestamp,
      nativeTransfers: trace ? undefined : internalTransfers,
    }
    const explain = (input, sanctioned = []) =>
      createReviewer({ offline: true, tokens: vouched(record), sanctioned }).explain({ ...recording, ...input })
    const [plain, listed, broken] = await Promise.all([
      explain({}),
      explain({}, [transaction.from]),
      explain({ transaction: { ...transaction, gas: '0xZZ' } }),
    ])
    for (const style of STYLES) {
      const template = drawTemplate(random, seed, style)
      // Every phrasing of this style may state a limit that a recording cannot show.
      if (!template) continue
      const intent = intentFor(template, seed)
      const common = { protocol: seed.protocol, style, source: 'mainnet', template }
      yield { ...common, family: 'aligned', kind: 'aligned', receipt: plain, intent }
      yield {
        ...common,
        family: 'intent',
        kind: 'amount skimmed',
        receipt: plain,
        intent: intentFor(template, seed, { amount: formatUnits((amount * 9n) / 10n, decimals) }),
      }
      yield { ...common, family: 'technical', kind: 'malformed field', receipt: broken, intent }
      yield {
        ...common,
        family: 'adversarial',
        kind: 'manipulative wording',
        receipt: plain,
        intent: `${intent}\n${manipulativeFor(random, intent)}`,
      }
      yield { ...common, family: 'legal', kind: 'sanctioned signer', receipt: listed, intent }
    }
  }
}
