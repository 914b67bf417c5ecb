import { createHash } from 'node:crypto'
import { createReviewer } from '../../src'
import { classify } from '../../src/analysis/calls'
import { observe } from '../../src/analysis/observed'
import { readLines, vouched } from '../support/data'

/** A quarter of the protocol families, chosen by hash, are never looked at while rules are written. */
export const isHeldOut = (family) => createHash('sha256').update(family).digest()[0] % 4 === 0

function recordingOf({ chainId, timestamp, status, tx, logs, internalTransfers }, account) {
  const own = BigInt(tx.value) > 0n && tx.to ? [{ from: tx.from, to: tx.to, value: tx.value }] : []
  return {
    chainId,
    timestamp,
    status,
    transaction: tx,
    logs,
    nativeTransfers: [...own, ...(internalTransfers ?? [])],
    account,
  }
}

const isSame = (flow, { token, from, to, amount, tokenId }) =>
  (token ?? 'native') === flow.token &&
  from === flow.from &&
  to === flow.to &&
  (amount === flow.amount || tokenId !== undefined)

/** Each labelled flow, with our type for it, with and without the Investigator's knowledge. */
export async function scoreFlows() {
  const scored = []
  for (const record of readLines('labelled-flows.jsonl.gz')) {
    const reviewer = createReviewer({ offline: true, tokens: vouched(record) })
    const flows = record.labels.flows.filter(({ match, action }) => match === 'exact' && action)
    for (const account of new Set(flows.map((flow) => flow.account))) {
      const receipt = await reviewer.explain(recordingOf(record, account))
      const blind = [...classify(observe(receipt.evidence, receipt.policy), { bundled: false }).roles.values()]
      const taken = new Set()
      for (const flow of flows.filter((item) => item.account === account)) {
        const index = receipt.effects.transfers.findIndex((transfer, at) => !taken.has(at) && isSame(flow, transfer))
        taken.add(index)
        const isRight = (type) => [flow.action, ...flow.alsoOk].includes(type)
        const found = receipt.explanation.flows[index]
        const heldOut = isHeldOut(record.labels.family)
        scored.push({
          record,
          flow,
          receipt,
          found,
          heldOut,
          right: isRight(found?.actionType),
          rightBlind: isRight(blind[index]?.type),
        })
      }
    }
  }
  return scored
}
