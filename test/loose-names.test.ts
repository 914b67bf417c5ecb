// A label, a loosely listed symbol and a guessed function name change the words, and never the verdict.
import { expect, test } from 'vitest'
import { calldata, ether, MAX, STRANGER, USDC, USER } from '../e2e/support/addresses'
import { toWord } from '../src/core/hex'
import { noFacts } from '../src/evidence/facts'
import { DEFAULT_POLICY } from '../src/evidence/policy'
import { subjectOf } from '../src/evidence/subject'
import { guessedName } from '../src/knowledge/guesses'
import { bundledFunction } from '../src/knowledge/signatures'
import { labelRows } from '../src/knowledge/tables/labels'
import { symbolRows } from '../src/knowledge/tables/token-symbols'
import { tokenList } from '../src/knowledge/tokens'
import { TOPICS } from '../src/knowledge/topics'
import { knownContract } from '../src/protocols/registry'
import { judgeOf } from '../src/review/judge'

const isStranger = (address) => !knownContract(1, address) && !tokenList(1, []).at(address)
const [NAME, LABELLED] = labelRows()
  .filter(([directory, , chains]) => directory === 'oso' && chains.includes(1))
  .map(([, name, , addresses]) => [name, `0x${addresses.slice(0, 40)}`])
  .find(([, address]) => isStranger(address))
const LABEL = `"${NAME}" (by Open Source Observer's directory)`

const logOf = (address, topic, from, to, amount) => ({
  log: { address, topics: [topic, toWord(BigInt(from)), toWord(BigInt(to))], data: toWord(amount) },
})

function judged(call, entries, { facts, lists = {}, intent } = {}) {
  const subject = subjectOf({ method: 'eth_sendTransaction', params: [{ from: USER, ...call }], chainId: 1 })
  const simulation = { route: 'recorded', outcomes: [{ status: 'success', entries, output: '0x' }] }
  const known = { ...noFacts(), balances: { [USDC]: { before: '1000000000' } }, ...facts }
  const evidence = { subject, time: 1_700_000_000, simulation, facts: known, lists }
  return judgeOf(evidence, DEFAULT_POLICY).judge({ intent, createdAt: '' })
}

const approval = (spender, amount, { code = 'contract', lists } = {}) =>
  judged(
    { to: USDC, data: calldata('approve(address,uint256)', spender, amount) },
    [logOf(USDC, TOPICS.approval, USER, spender, amount)],
    { facts: { code: { [spender]: code } }, lists },
  )

const resultOf = ({ verdict }) => [verdict.level, verdict.nodes.map(({ status, notice }) => [status, Boolean(notice)])]
const wordsOf = ({ display, explanation }) => [explanation.summary, ...display.rights.map(({ text }) => text)]

test.each([MAX, 5_000_000n])('a labelled spender of %i gets the verdict of an unlabelled one', (amount) => {
  const labelled = approval(LABELLED, amount)
  expect(resultOf(labelled)).toEqual(resultOf(approval(STRANGER, amount)))
  expect(labelled.verdict.level).not.toBe('clear')
  expect(wordsOf(labelled)).toEqual([expect.stringContaining(LABEL), expect.stringContaining(LABEL)])
})

test('a personal account or a listed scam is shown with no label', () => {
  const lists = { scams: { dated: 'undated', hits: [LABELLED] } }
  for (const options of [{ code: 'none' }, { lists }])
    expect(wordsOf(approval(LABELLED, MAX, options)).join()).not.toContain(NAME)
})

test('a token that only one list has is no better a return than an unlisted one', () => {
  const [, loose] = symbolRows().find(([chain, address]) => chain === 1 && isStranger(address))
  const swapFor = (token) =>
    judged(
      { to: STRANGER, data: '0x12345678' },
      [
        logOf(USDC, TOPICS.transfer, USER, STRANGER, 10n ** 9n),
        logOf(token, TOPICS.transfer, STRANGER, USER, ether(1)),
      ],
      { facts: { code: { [STRANGER]: 'contract' }, tokens: { [token]: { symbol: 'ODDITY', decimals: 18 } } } },
    )
  const [named, unlisted] = [swapFor(loose), swapFor('0x8c1f52d7a90b34e6f27d05c9b81a46e3d7f20b95')]
  expect(resultOf(named)).toEqual(resultOf(unlisted))
  expect(named.verdict.level).not.toBe('clear')
  expect([named, unlisted].map(({ display }) => display.arrives[0].unlisted)).toEqual([undefined, true])
})

test.each(['claimAllRewards()', 'depositBNB()'])('a guess of %s changes no verdict', (signature) => {
  const data = calldata(signature)
  expect([bundledFunction(data) ?? 'open', guessedName(data)]).toEqual(['open', signature.slice(0, -2)])
  const paid = [logOf(USDC, TOPICS.transfer, USER, STRANGER, 10n ** 8n)]
  for (const intent of [undefined, 'stake 100 USDC', 'claim my rewards']) {
    const call = (data) => judged({ to: STRANGER, data }, paid, { facts: { code: { [STRANGER]: 'contract' } }, intent })
    expect(resultOf(call(data))).toEqual(resultOf(call('0x12345678')))
  }
  expect(judged({ to: STRANGER, data }, []).explanation.summary).toMatch(/by a guess, to run "/)
})
