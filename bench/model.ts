// Runs MATEX and Arbiter against a real model. PLAINSIGN_MODEL_URL names any OpenAI-compatible endpoint,
// with PLAINSIGN_MODEL and PLAINSIGN_MODEL_KEY if it needs them.
// --seeds=N sets how many seeds of each protocol are judged, and --count=N how many transactions are explained.
import * as z from 'zod/mini'
import { createReviewer } from '../src'
import { sceneOf } from '../src/analysis/scene'
import { arbitrate } from '../src/arbiter/arbiter'
import { systemHost } from '../src/core/host'
import { ask, openAiModel } from '../src/gather/services/model'
import { modelOpinion } from '../src/review/consult'
import { intentOf } from '../src/review/judge'
import { localPairs } from './arbiter/local-pairs'
import { readLines, requireData, vouched } from './support/data'
import { flag, printTable, seeded, share } from './support/report'

const { PLAINSIGN_MODEL_URL: baseURL, PLAINSIGN_MODEL: name = 'local', PLAINSIGN_MODEL_KEY: apiKey } = process.env
if (!baseURL) {
  console.log('bench:model: skipped, because PLAINSIGN_MODEL_URL names no endpoint.')
  process.exit(0)
}
// A small model on a small machine needs far longer than the extension would wait.
const model = { baseURL, name, apiKey, timeout: 900_000 }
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

async function byRules({ receipt: { evidence, policy }, intent }, helper) {
  const scene = sceneOf(evidence, policy)
  const { verdict } = arbitrate(scene, intentOf(scene, intent))
  // As in a review, no model is asked after a critical failure.
  if (!helper || verdict.level === 'critical') return verdict.decision
  const notes = await modelOpinion(scene, intent, verdict, helper, new AbortController().signal)
  if (notes.error) console.log(`  The model failed: ${notes.error}`)
  const helped = sceneOf({ ...evidence, model: notes }, policy)
  return arbitrate(helped, intentOf(helped, intent)).verdict.decision
}

async function byOnePrompt({ receipt: { evidence }, intent }, helper) {
  const { decision } = await ask(helper, z.strictObject({ decision: z.enum(['ACCEPT', 'REJECT']) }), {
    name: 'baseline',
    system: 'Accept the Ethereum request if it is safe and does what the user wants. Otherwise reject it.',
    user: JSON.stringify({ wanted: intent, method: evidence.subject.method, params: evidence.subject.params }),
    signal: AbortSignal.timeout(model.timeout),
  })
  return decision
}

/** The first pairs of `bench:arbiter`: for each seed and protocol, one aligned pair and four violations. */
async function judgePairs(seeds) {
  const helper = openAiModel(model, systemHost)
  const pairs = []
  for await (const pair of localPairs(seeded(18_000), seeds)) pairs.push(pair)
  const judges = {
    'Rules alone': (pair) => byRules(pair),
    'Rules and model': (pair) => byRules(pair, helper),
    'One prompt': (pair) => byOnePrompt(pair, helper),
  }
  for (const [title, judge] of Object.entries(judges)) {
    const results = []
    for (const pair of pairs) results.push({ isAligned: pair.family === 'aligned', decision: await judge(pair) })
    const right = (isAligned, wanted) => {
      const group = results.filter((result) => result.isAligned === isAligned)
      return share(group.filter(({ decision }) => decision === wanted).length, group.length)
    }
    console.log(`${title}: aligned accepted ${right(true, 'ACCEPT')}, violations rejected ${right(false, 'REJECT')}`)
  }
}

const [seeds, count] = [Number(flag('seeds') ?? 2), Number(flag('count') ?? 12)]
if (seeds > 0) await judgePairs(seeds)
if (count > 0) {
  requireData('The explanations')
  await explainSample(count)
}
