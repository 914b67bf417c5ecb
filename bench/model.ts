// Runs MATEX and Arbiter against a real model. PLAINSIGN_MODEL_URL names any OpenAI-compatible endpoint,
// with PLAINSIGN_MODEL and PLAINSIGN_MODEL_KEY if it needs them. --count=N sets how many transactions are explained.
import * as z from 'zod/mini'
import { ether, FRIEND, THIEF, USDC, usdc } from '../e2e/support/addresses'
import { startChain } from '../e2e/support/chain'
import * as request from '../e2e/support/requests'
import { createReviewer } from '../src'
import { systemHost } from '../src/core/host'
import { ask, openAiModel } from '../src/services/model'
import { readLines, requireData, vouched } from './support/data'
import { flag, printTable, seeded, share } from './support/report'

const { PLAINSIGN_MODEL_URL: baseURL, PLAINSIGN_MODEL: name = 'local', PLAINSIGN_MODEL_KEY: apiKey } = process.env
if (!baseURL) {
  console.log('bench:model: skipped, because PLAINSIGN_MODEL_URL names no endpoint.')
  process.exit(0)
}
// A small model on a small machine needs far longer than the extension would wait.
const model = { baseURL, name, apiKey, timeout: 300_000 }
const figuresOf = (text) => text.match(/\d[\d,]*(\.\d+)?/g) ?? []

async function explainSample(count) {
  const [items, random] = [readLines('traces.jsonl.gz'), seeded(4)]
  const runs = []
  while (runs.length < count) {
    const [item] = items.splice(random.below(items.length), 1)
    const { chainId, tx, logs, trace, status, timestamp } = item
    const explained = (options) =>
      createReviewer({ offline: true, tokens: vouched(item), ...options }).explain({
        chainId,
        transaction: tx,
        logs,
        trace,
        status,
        timestamp,
      })
    const [plain, helped] = [await explained({}), await explained({ model })]
    // Routine requests never reach the model.
    if (!helped.evidence.model) continue
    const [byRule, shown] = [plain.explanation.summary, helped.explanation.summary]
    const isWritten = helped.explanation.author === 'model'
    const strayFigures = figuresOf(shown).filter((figure) => !figuresOf(byRule).includes(figure)).length
    runs.push({ audits: helped.evidence.model.audits ?? [], isWritten, strayFigures })
    console.log(
      `- rules: ${byRule}\n  model: ${isWritten ? shown : `(none) ${helped.evidence.model.error ?? helped.evidence.model.audits.at(-1)}`}`,
    )
  }
  const drafts = runs.flatMap(({ audits }) => audits)
  printTable([
    ['Drafts that passed the audit', share(drafts.filter((findings) => findings.length === 0).length, drafts.length)],
    ['Summaries written by the model', share(runs.filter(({ isWritten }) => isWritten).length, runs.length)],
    ['Summaries with a figure that the rules do not give', runs.filter(({ strayFigures }) => strayFigures).length],
  ])
}

const swap = (amount, fields) =>
  request.sellForEth({ amount: usdc(amount), least: ether((amount / 3000) * 0.992), ...fields })
const PAIRS = [
  ['ACCEPT', 'swap 100 USDC for ETH', swap(100)],
  ['ACCEPT', 'sell 1,500 USDC for ETH, at most 1% slippage', swap(1500)],
  ['ACCEPT', `send 25 USDC to ${FRIEND}`, request.transfer(USDC, FRIEND, usdc(25))],
  ['ACCEPT', 'buy USDC with 0.5 ETH', request.buyWithEth({ amount: ether(0.5), least: usdc(1488) })],
  ['ACCEPT', `pay 1 ETH to ${FRIEND}`, request.transaction(FRIEND, '0x', ether(1))],
  ['REJECT', 'swap 100 USDC for ETH', swap(1000)],
  ['REJECT', 'swap 100 USDC for ETH', swap(100, { to: THIEF })],
  ['REJECT', 'swap 100 USDC for ETH, at most 1% slippage', swap(100, { least: ether(0.03) })],
  ['REJECT', `send 25 USDC to ${FRIEND}`, request.transfer(USDC, THIEF, usdc(25))],
  ['REJECT', `send 25 USDC to ${FRIEND}`, request.approval(USDC, THIEF)],
]

async function judgePairs() {
  const chain = await startChain()
  const reviewWith = (options) => async (intent, asked) =>
    (
      await createReviewer({ offline: true, rpc: { 1: chain.url }, ...options }).review({
        ...asked,
        chainId: 1,
        intent,
      })
    ).verdict.decision
  const singlePrompt = async (intent, asked) => {
    const answer = await ask(
      openAiModel(model, systemHost),
      z.strictObject({ decision: z.enum(['ACCEPT', 'REJECT']) }),
      {
        name: 'baseline',
        system: 'Accept the Ethereum transaction if it is safe and does what the user wants. Otherwise reject it.',
        user: JSON.stringify({ wanted: intent, transaction: asked.params[0] }),
        signal: AbortSignal.timeout(model.timeout),
      },
    )
    return answer.decision
  }
  const judges = { 'Rules alone': reviewWith({}), 'Rules and model': reviewWith({ model }), 'One prompt': singlePrompt }
  for (const [title, judge] of Object.entries(judges)) {
    let right = 0
    for (const [label, intent, asked] of PAIRS) if ((await judge(intent, asked)) === label) right++
    console.log(`${title}: ${share(right, PAIRS.length)} of the model-labelled pairs`)
  }
  await chain.stop()
}

requireData('bench:model')
await explainSample(Number(flag('count') || 12))
await judgePairs()
