// No decision reads prose: with every word and display name replaced, each check must end as it did.
import { afterAll, expect, test, vi } from 'vitest'
import { harmful } from '../bench/safety/harmful'
import { harmless } from '../bench/safety/harmless'
import { startSafetyWorld } from '../bench/safety/world'
import { render } from '../src/core/render'
import { RELEASED } from './support/receipts'

const { chain, contracts, review } = await startSafetyWorld()
afterAll(() => chain.stop())

const receipts = []
for (const item of [...harmful(contracts), ...harmless(contracts)]) receipts.push(await review(item.at(-1)))

test('no rewording changes a verdict', async () => {
  async function verdicts() {
    const { judgeOf } = await import('../src/review/judge')
    return [...receipts, ...RELEASED].map(
      ({ evidence, policy, intent }) =>
        judgeOf(evidence, policy).judge({ intent: intent?.text, createdAt: '' }).verdict,
    )
  }
  const before = await verdicts()
  vi.resetModules()
  vi.doMock('../src/core/render', () => ({ render: () => 'x' }))
  vi.doMock('../src/analysis/failure-words', () => ({ failureText: () => 'x', causeInOurWords: () => 'x' }))
  const { PROTOCOLS } = await import('../src/protocols/registry')
  for (const deployment of PROTOCOLS.flatMap(({ deployments }) => deployments)) deployment.name = 'x'
  const after = await verdicts()

  const resultsOf = ({ level, primaryNode, nodes }) => [
    level,
    primaryNode,
    nodes.map(({ status, notice }) => [status, Boolean(notice)]),
  ]
  expect(new Set(after.flatMap(({ nodes }) => nodes.map(({ reason }) => reason)))).toEqual(new Set(['x']))
  expect(after.map(resultsOf)).toEqual(before.map(resultsOf))
})

test('what the window draws says what the text says, with amounts and parties as typed parts', () => {
  const said = receipts.flatMap(({ verdict, explanation, display }) => [
    ...verdict.nodes.filter(({ parts }) => parts).map(({ reason, parts }) => ({ text: reason, parts })),
    ...explanation.sentences,
    ...display.leaves,
    ...display.arrives,
    ...display.rights,
  ])
  expect(said.map(({ parts }) => render(parts))).toEqual(said.map(({ text }) => text))
  const plain = said.flatMap(({ parts }) => parts.filter((part) => typeof part === 'string'))
  // A label is quoted as the page wrote it.
  expect(
    plain
      .map((text) => text.replace(/^You pressed ".*"/, ''))
      .filter((text) => /\d (USDC|DAI|W?ETH)\b|ending in|0x\w{4}…/.test(text)),
  ).toEqual([])
})
