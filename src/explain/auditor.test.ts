import { expect, test } from 'vitest'
import { audit } from './auditor'
import { ruleDraft } from './synthesizer'
import { OPERATION_WORDS } from './vocabulary'

const IDS = { paid: 'A1', received: 'A2', payee: 'P1', venue: 'P2' }

/** A test double for a board with one step that has only these parts. */
function boardOf(operation, parts) {
  const step = { operation, isOrder: false, ...Object.fromEntries(parts.map((kind) => [kind, IDS[kind]])) }
  const items = new Map(parts.map((kind) => [IDS[kind], { kind, step: 0, text: kind, sources: [], required: false }]))
  return { steps: [step], items, scene: { effects: { status: 'success' } }, profile: { roles: new Map() } }
}
const subsetsOf = (items) => items.reduce((sets, item) => sets.flatMap((set) => [set, [...set, item]]), [[]])

test("the check for unnamed flows objects to none of the rules' own wordings", () => {
  const boards = [...Object.keys(OPERATION_WORDS), 'receive'].flatMap((operation) =>
    subsetsOf(Object.keys(IDS)).map((parts) => boardOf(operation, parts)),
  )
  const faulted = boards.filter((board) => audit(ruleDraft(board), board).some((text) => text.startsWith('Only an id')))
  expect(faulted.flatMap((board) => ruleDraft(board).sentences)).toEqual([])
})

test.each([
  'You swap {A1} for {A2} on {P2}.',
  'You pay {A1} from your wallet and get {A2} in return.',
  'With this transaction, you give {A1} and get back {A2}.',
])('a true draft in other words passes: %s', (sentence) => {
  expect(audit({ sentences: [sentence], flows: [] }, boardOf('swap', ['paid', 'received', 'venue']))).toEqual([])
})
