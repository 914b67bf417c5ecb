import { describe, expect, test } from 'vitest'
import { defineCheck, fail, pass } from './check'
import { compileGraph } from './graph'
import { schedule } from './scheduler'

describe('the scheduler', () => {
  const checks = ['a', 'b', 'c', 'd'].map((id) =>
    defineCheck({ id, family: 'technical', failsWhen: '', evidence: [] }, () => pass('')),
  )
  const node = (id, after = [], critical = false) => ({ id, after, critical })
  const graphOf = (...nodes) => compileGraph({ name: 'test', version: 1, nodes }, checks)
  const statesOf = (graph, evaluate) =>
    Object.fromEntries(schedule(graph, { evaluate }).map(({ node, state }) => [node.id, state]))
  const failing =
    (wanted) =>
    ({ id }) =>
      id === wanted ? fail('') : pass('')

  test('runs a check after all that it depends on, through every state', () => {
    const changes = []
    schedule(graphOf(node('d', ['b', 'c']), node('c', ['a']), node('b', ['a']), node('a')), {
      evaluate: () => pass(''),
      onChange: (id, state) => changes.push([id, state]),
    })
    expect(changes.filter(([, state]) => state === 'pass').map(([id]) => id)).toEqual(['a', 'c', 'b', 'd'])
    expect(changes.filter(([id]) => id === 'd').map(([, state]) => state)).toEqual(['ready', 'running', 'pass'])
  })

  test('finishes the level of a critical failure and skips the later ones', () => {
    const graph = graphOf(node('a', [], true), node('b'), node('c', ['a']), node('d', ['b']))
    expect(statesOf(graph, failing('a'))).toEqual({ a: 'fail', b: 'pass', c: 'skipped', d: 'skipped' })
  })

  test('goes on after a failure that is not critical', () => {
    expect(statesOf(graphOf(node('a'), node('b', ['a'])), failing('a'))).toEqual({ a: 'fail', b: 'pass' })
  })

  test('shows a check that throws as a failure', () => {
    const [run] = schedule(graphOf(node('a')), {
      evaluate() {
        throw new Error('no decimals')
      },
    })
    expect(run.result.status).toBe('FAIL')
    expect(run.result.reason.text).toContain('no decimals')
  })

  test.each([
    ['cycle', [node('a', ['b']), node('b', ['a'])]],
    ['cycle', [node('a', ['a'])]],
    ['no node', [node('a', ['b'])]],
    ['unknown check', [node('z')]],
    ['twice', [node('a'), node('a')]],
  ])('refuses a graph, saying "%s"', (words, nodes) => {
    expect(() => graphOf(...nodes)).toThrow(words)
  })
})
