// The means to damage valid input, for property tests.
import fc from 'fast-check'
import { ZERO } from '../../e2e/support/addresses'
import { noFacts } from '../../src/evidence/facts'
import { DEFAULT_POLICY } from '../../src/evidence/policy'
import { subjectOf } from '../../src/evidence/subject'
import { judgeOf } from '../../src/review/judge'

export const INTERNAL_FAULT = /Plainsign failed|\[object Object\]|Cannot read|is not a function/

export const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    undefined,
    null,
    '',
    '0x',
    '0',
    -1,
    1e30,
    'NaN',
    '1abc',
    '__proto__',
    'constructor',
    'string',
    'bool',
    'uint256[]',
    `0x${'f'.repeat(64)}`,
    `0x${'f'.repeat(65)}`,
    ZERO,
    [],
    { toString: 1 },
  ),
)

export const pathsIn = (value) =>
  value && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])])
    : []

export function replaced(request, path, value) {
  const copy = structuredClone(request)
  path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = value
  return copy
}

/** Judges a request as if it had run well and moved nothing, so that only what was read can reject it. */
export function judgeAsHarmless(request) {
  const subject = subjectOf(request)
  const outcomes = Array(subject.params?.[0]?.calls?.length || 1).fill({ status: 'success', entries: [], output: '0x' })
  const simulation = ['eth_sendTransaction', 'wallet_sendCalls'].includes(subject.method)
    ? { route: 'recorded', outcomes }
    : undefined
  const evidence = { subject, time: 1_700_000_000, simulation, facts: noFacts(), lists: {} }
  const { scene, judge } = judgeOf(evidence, DEFAULT_POLICY)
  return { scene, ...judge({ intent: request?.intent, createdAt: '' }) }
}
