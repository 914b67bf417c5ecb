import { ACTION_TYPES } from '../../src/analysis/action-types'
import { audit } from '../../src/explain/auditor'
import { draftByRule } from '../../src/explain/explain'

const inSentences = (change) => (draft, random) => ({
  ...draft,
  sentences: draft.sentences.map((text) => change(text, random)),
})
const inOneFlow = (change) => (draft, random) => {
  const at = random.below(draft.flows.length)
  return { ...draft, flows: draft.flows.flatMap((flow, index) => (index === at ? change(flow, random) : flow)) }
}
const OPPOSITES = {
  send: 'receive',
  receive: 'send',
  pay: 'receive',
  deposit: 'withdraw',
  withdraw: 'deposit',
  borrow: 'repay',
  repay: 'borrow',
  claim: 'pay',
  stake: 'claim',
}

/** One error of each kind that the paper's Auditor looks for. A plant that leaves a draft unchanged is not counted. */
const PLANTS = {
  'invented amount': inSentences((text) => text.replace('{A1}', '250 USDC')),
  'invented protocol': inSentences((text) => text.replace('{A1}', '{A1} on SushiSwap')),
  'invented address': inSentences((text) => text.replace('{A1}', '{A1} to 0x1111111111111111111111111111111111111111')),
  'unknown id': inSentences((text) => text.replace('{A1}', '{A1} and {A9}')),
  'invented assurance': (draft) => ({ ...draft, sentences: [...draft.sentences.slice(0, 3), 'This is safe.'] }),
  'amounts reversed': inSentences((text) =>
    text.includes('{A2}') ? text.replace(/\{A([12])\}/g, (_, n) => `{A${3 - n}}`) : text,
  ),
  'verb reversed': inSentences((text) =>
    text.replace(/^you (\w+)/, (all, verb) => (OPPOSITES[verb] ? `you ${OPPOSITES[verb]}` : all)),
  ),
  'wrong operation': inSentences((text) => text.replace(/^you swap/, 'you stake')),
  'fee or grant left out': (draft, _, board) => {
    const id = [...board.items].find(([, { kind, required }]) => kind === 'note' && required)?.[0]
    return { ...draft, sentences: draft.sentences.filter((text) => !text.includes(`{${id}}`)) }
  },
  'wrong action type': inOneFlow((flow, random) => ({
    ...flow,
    actionType: random.pick(ACTION_TYPES.filter((type) => type !== flow.actionType)),
  })),
  'transfer left out': inOneFlow(() => []),
  'transfer told twice': inOneFlow((flow) => [flow, flow]),
}

/** For one scene: each kind of error that could be planted, and whether the Auditor caught it. */
export function plantErrors(scene, random) {
  const { board, draft } = draftByRule(scene)
  return Object.entries(PLANTS).flatMap(([kind, plant]) => {
    const planted = plant(draft, random, board)
    return JSON.stringify(planted) === JSON.stringify(draft)
      ? []
      : [{ kind, planted, caught: audit(planted, board).length > 0 }]
  })
}
