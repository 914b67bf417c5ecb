import { sceneOf } from '../analysis/scene'
import { present } from '../core/collections'
import type { Address, Hex } from '../core/hex'
import { sum } from '../core/math'
import type { Policy } from '../evidence/policy'
import { gatherExecuted } from '../gather/gather-executed'
import type { Services } from '../gather/services/services'
import { compareMined } from '../receipt/compare-mined'
import type { MinedComparison, Receipt } from '../receipt/types'

// A receipt, once its transaction is in a block.

/** A batch may be mined as several transactions. `undefined` until all of them can be read. */
export async function compareWithMined(
  receipt: Receipt,
  hashes: Hex[],
  services: Services,
  policy: Policy,
): Promise<MinedComparison | undefined> {
  const { chainId } = receipt.request
  const mined = await Promise.all(
    hashes.map(async (hash) => (await gatherExecuted({ chainId, hash }, services, policy)).evidence),
  )
  const [[first], [hash]] = [mined, hashes]
  if (!hash || !first?.simulation || mined.some(({ simulation }) => !simulation)) return undefined
  const outcomes = mined.flatMap(({ simulation }) => simulation?.outcomes ?? [])
  const total = sum(mined.map(({ simulation }) => BigInt(simulation?.fee?.total ?? 0)))
  const fee = first.simulation.fee && { ...first.simulation.fee, total: total.toString() }
  return compareMined(receipt, hash, { ...first, simulation: { ...first.simulation, outcomes, fee } })
}

/** Those whom the request pays directly. */
export const payeesOf = ({ evidence, policy }: Receipt): Address[] =>
  present(
    sceneOf(evidence, policy).deeds.map(
      ({ operation, recipient, pay }) => operation === 'send' && pay.some(({ amount }) => amount) && recipient,
    ),
  )
