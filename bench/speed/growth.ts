// Ten times the input must cost at most twelve times as much. The evidence is made up, so that no node is timed.
import { keccak256, pad, toHex } from 'viem'
import { STRANGER, USDC, USER } from '../../e2e/support/addresses'
import * as ask from '../../e2e/support/requests'
import { noFacts } from '../../src/evidence/facts'
import { DEFAULT_POLICY } from '../../src/evidence/policy'
import { subjectOf } from '../../src/evidence/subject'
import { TOPICS } from '../../src/knowledge/topics'
import { judgeOf } from '../../src/review/judge'
import { median, timed } from '../support/report'

const addressOf = (index) => keccak256(toHex(index)).slice(0, 42)
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))

export const payouts = (count) =>
  times(count, (index) => ({
    address: USDC,
    topics: [TOPICS.transfer, pad(USER), pad(addressOf(index))],
    data: pad(toHex(1000 + index)),
  }))

export const GROWING = {
  "transfers out of the user's account": [
    800,
    (count) => ({ request: ask.callTo(STRANGER, 'run()'), logs: payouts(count) }),
  ],
  'types that refer to each other': [
    300,
    (count) => {
      const structs = times(count, (index) => `T${index}(T${(index + 1) % count}[] next)`)
      const root = `Root(${times(count, (index) => `T${index} t${index}`).join(',')})`
      const message = Object.fromEntries(times(count, (index) => [`t${index}`, { next: [] }]))
      return {
        request: ask.typedData({ name: 'App', chainId: 1, verifyingContract: STRANGER }, [root, ...structs], message),
      }
    },
  ],
  'spenders to hold against known contracts': [
    300,
    (count) => ({
      request: ask.callTo(STRANGER, 'run()'),
      logs: times(count, (index) => ({
        address: USDC,
        topics: [TOPICS.approval, pad(USER), pad(addressOf(index))],
        data: pad('0x01'),
      })),
    }),
  ],
}

export function judgeMadeUp({ request, logs }) {
  const simulation = logs && {
    route: 'recorded',
    outcomes: [{ status: 'success', entries: logs.map((log) => ({ log })), output: '0x' }],
  }
  const evidence = { subject: subjectOf({ ...request, chainId: 1 }), time: 0, simulation, facts: noFacts(), lists: {} }
  return judgeOf(evidence, DEFAULT_POLICY).judge({ createdAt: '' })
}

export async function growth() {
  const rows = []
  for (const [what, [count, make]] of Object.entries(GROWING)) {
    const timeFor = async (input) => {
      const runs = []
      for (let run = 0; run < 5; run++) runs.push(await timed(() => judgeMadeUp(input)))
      return median(runs)
    }
    const [many, few] = [await timeFor(make(10 * count)), await timeFor(make(count))]
    rows.push([
      `Judging ${10 * count} ${what}, against ${count}`,
      `${many.toFixed(0)} ms`,
      `${few.toFixed(0)} ms`,
      `${(many / few).toFixed(1)} times`,
    ])
  }
  return rows
}
