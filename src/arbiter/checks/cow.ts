import { sizeOf } from '../../analysis/worth'
import { ZERO } from '../../core/hex'
import { fullHex } from '../../core/sentence'
import { listed } from '../../core/text'
import { has } from '../../protocols/define'
import { allParts, overlayOf } from '../../protocols/terms'
import type { Part } from '../../protocols/types'
import { defineCheck, fail, pass, skip } from '../check'

// The checks that the Arbiter paper gives to CoW Protocol.

export const zeroAmountGuard = defineCheck(
  {
    id: 'zero_amount_guard',
    family: 'adversarial',
    evidence: ['terms'],
    failsWhen: 'an order sells or buys an amount of zero',
  },
  ({ deeds }) => {
    const orders = deeds.filter(({ delivery }) => delivery?.by === 'order')
    if (orders.length === 0) return skip('The request holds no order.')
    if (orders.some(({ get }) => get.some((leg) => sizeOf(leg) === 0n)))
      return fail('The order asks for nothing in return.')
    return orders.some(
      ({ pay, fees = [] }) => pay.some((leg) => sizeOf(leg) === 0n) || fees.some(({ bps }) => bps === 10_000n),
    )
      ? fail('The order sells an amount of zero.')
      : pass('Both amounts of the order are above zero.')
  },
)

export const cowOrderStructure = defineCheck(
  {
    id: 'cow_order_structure',
    family: 'technical',
    evidence: ['terms'],
    failsWhen: "an order breaks CoW Protocol's rules",
  },
  ({ terms }) => {
    const parts = allParts(terms.parts).filter((part) => overlayOf(part) === 'cow' && part.faults)
    const faults = parts.flatMap((part) => part.faults ?? [])
    if (parts.length === 0) return skip('The request holds no order.')
    return faults.length > 0 ? fail`The order is invalid: ${listed(faults)}.` : pass('The order is well formed.')
  },
)

export const settlementContract = defineCheck(
  {
    id: 'settlement_contract',
    family: 'technical',
    evidence: ['terms'],
    failsWhen: "an order is for a contract that is not CoW Protocol's",
  },
  ({ terms, request }) => {
    const parts = allParts(terms.parts).filter((part) => overlayOf(part) === 'cow')
    const isSigned = (part: Part) => request.body.kind === 'typedData' && part === terms.parts[0]
    const wrong = parts.find(
      (part) => part.imitates || (isSigned(part) && part.faults && !has(part.contract, 'settlesOrders')),
    )
    if (wrong)
      return fail`${isSigned(wrong) ? 'The order is for' : 'It calls'} ${fullHex(wrong.target ?? ZERO)}, which is not CoW Swap's settlement contract.`
    return parts.length > 0 ? pass("The contract is CoW Swap's own.") : skip('The request holds no order.')
  },
)
