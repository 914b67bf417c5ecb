import { type Scene, sceneOf } from '../analysis/scene'
import { worsening } from '../analysis/worsening'
import { present, unique } from '../core/collections'
import { type Address, type Asset, type Hex, isAddress } from '../core/hex'
import { abs, bpsOf, sum } from '../core/math'
import { say, type Words } from '../core/sentence'
import { listed } from '../core/text'
import { loggedGrants } from '../effects/grants'
import type { Evidence } from '../evidence/evidence'
import type { Outcome } from '../evidence/execution'
import { readSubject } from '../evidence/subject'
import { feeText, rightsOf, transferAmounts, transferParties } from './display'
import { effectsJson } from './effects-json'
import type { MinedComparison, Receipt } from './types'

/** Prices move between a forecast and its block; a result worse by this share is reported. */
const MISMATCH_BPS = 100n

/** Those whom the request pays directly. */
export const payeesIn = ({ deeds }: Scene): Address[] =>
  present(
    deeds.map(({ operation, recipient, pay }) => operation === 'send' && pay.some(({ amount }) => amount) && recipient),
  )

const total = ({ effects }: Scene, holder: Address, asset: Asset, end: 'from' | 'to') =>
  sum(effects.transfers.filter((item) => item.asset === asset && item[end] === holder).map(({ amount }) => amount))

/** What the forecast had happen, and the chain does not show. Losing less is no proof that the request was done. */
function omission(forecast: Scene, actual: Scene, isTraced: boolean): Words | undefined {
  const { account, names, effects } = forecast
  const assets = unique(effects.transfers.map(({ asset }) => asset)).filter((asset) => isTraced || asset !== 'native')
  for (const asset of assets) {
    for (const holder of [...payeesIn(forecast), account]) {
      const [due, got] = [total(forecast, holder, asset, 'to'), total(actual, holder, asset, 'to')]
      // What comes back to the user may be change, which `worsening` weighs against what they paid.
      const isOff =
        holder === account
          ? got === 0n && total(forecast, holder, asset, 'from') === 0n
          : bpsOf(abs(due - got), due) >= MISMATCH_BPS
      if (due === 0n || !isOff) continue
      return got > 0n
        ? say`${names.party(holder)} got ${names.amount(asset, got)}, not ${names.amount(asset, due)}`
        : say`${names.party(holder)} did not get the ${names.asset(asset)} that was to arrive`
    }
    if (total(forecast, account, asset, 'from') > 0n && total(actual, account, asset, 'from') === 0n)
      return say`your ${names.asset(asset)} did not move`
  }
  return permissionMissing(forecast, actual)
}

function permissionMissing(forecast: Scene, actual: Scene): Words | undefined {
  const { account, names, effects } = forecast
  const logged = ({ evidence }: Scene) => loggedGrants(evidence.simulation?.outcomes ?? [], [account], evidence.facts)
  const made = logged(actual)
  const missing = logged(forecast).find(
    ({ token, spender, amount }) =>
      effects.grants.some((asked) => asked.token === token && asked.spender === spender) &&
      !made.some((grant) => grant.token === token && grant.spender === spender && grant.amount === amount),
  )
  const isOther = made.some(({ token, spender }) => token === missing?.token && spender === missing.spender)
  const how = isOther ? 'was set to another amount than you saw' : 'was not changed'
  return missing && say`the permission for ${names.party(missing.spender)} ${how}`
}

/** Set against the whole forecast, a swap that never ran would read as a loss. So only permissions are compared. */
function partlyFailed(forecast: Scene, actual: Scene, which: string): string {
  const missing = permissionMissing(forecast, actual)
  return `A part of it failed: transaction ${which} moved nothing${missing ? `, and ${missing}` : ''}.`
}

function differenceOf(forecast: Scene, actual: Scene): Words | undefined {
  if (forecast.effects.status === 'unknown') return 'There was no forecast to compare it with.'
  if (actual.effects.status !== forecast.effects.status)
    return actual.effects.status === 'revert'
      ? 'It failed, though the forecast had it succeed.'
      : 'It succeeded, though the forecast had it fail.'
  // Where coin that contracts pass on could not be traced, only tokens are compared.
  const isTraced = !actual.evidence.simulation?.innerMovesUnknown
  const comparable = ({ evidence }: Scene): Outcome[] =>
    (evidence.simulation?.outcomes ?? []).map((outcome) =>
      isTraced ? outcome : { ...outcome, entries: outcome.entries.filter((entry) => 'log' in entry) },
    )
  const change =
    worsening(forecast, comparable(forecast), comparable(actual), MISMATCH_BPS) ?? omission(forecast, actual, isTraced)
  return change && say`Against the forecast, ${change}.`
}

/** The transactions as one execution, told from `account`. One that failed moved nothing, and is left out unless all did. */
function asOne(mined: Evidence[], receipt: Receipt, account: Address, fee: bigint | undefined): Evidence {
  const [first] = mined as [Evidence]
  const outcomes = mined.flatMap(({ simulation }) => simulation?.outcomes ?? [])
  const anySucceeded = outcomes.some(({ status }) => status === 'success')
  const tokens = Object.assign({}, ...[...mined, receipt.evidence].map(({ facts }) => facts.tokens))
  return {
    ...first,
    subject: { ...first.subject, account },
    facts: { ...first.facts, tokens },
    simulation: {
      route: 'mined',
      outcomes: outcomes.map((outcome) =>
        anySucceeded && outcome.status === 'revert' ? { status: 'success', entries: [], output: '0x' } : outcome,
      ),
      fee: fee === undefined ? undefined : { gasPrice: '0', total: fee.toString() },
      innerMovesUnknown: mined.some(({ simulation }) => simulation?.innerMovesUnknown),
    },
  }
}

/** Holds the transactions that a request was mined as against the receipt's forecast. */
export function compareMined(receipt: Receipt, mined: { hash: Hex; evidence: Evidence }[]): MinedComparison {
  const forecast = sceneOf(receipt.evidence, receipt.policy)
  const sent = mined.map(({ hash, evidence: { subject, simulation, time } }) => {
    const sender = readSubject(subject).request.from
    const fee = sender === forecast.request.from ? simulation?.fee?.total : undefined
    const hasFailed = simulation?.outcomes[0]?.status === 'revert' || undefined
    return { hash, time, sender, fee, hasFailed, innerMovesUnknown: simulation?.innerMovesUnknown }
  })
  const fees = present(sent.map(({ fee }) => fee)).map(BigInt)
  const evidences = mined.map(({ evidence }) => evidence)
  const actual = sceneOf(
    asOne(evidences, receipt, forecast.account, fees.length > 0 ? sum(fees) : undefined),
    receipt.policy,
  )
  const { transfers, status } = actual.effects
  const failed = sent.flatMap(({ hasFailed }, index) => (hasFailed ? String(index + 1) : []))
  const isPartial = status === 'success' && failed.length > 0
  const difference = isPartial
    ? partlyFailed(forecast, actual, `${listed(failed)} of ${sent.length}`)
    : differenceOf(forecast, actual)?.toString()
  const tokens = unique(transfers.map(({ asset }) => asset)).filter(isAddress)
  const [{ hash, time }] = sent as [(typeof sent)[number]]
  return {
    hash,
    matched: !difference,
    difference,
    time,
    effects: effectsJson(actual),
    display: {
      amounts: transferAmounts(actual),
      fee: feeText(actual),
      parties: transferParties(actual),
      rights: status === 'success' ? rightsOf(actual) : [],
    },
    transactions: sent.map((transaction, index) => ({
      ...transaction,
      refs: transfers.filter(({ call }) => call === index).map(({ ref }) => ref),
    })),
    tokens: Object.fromEntries(
      tokens.map((token) => [token, { symbol: actual.names.symbol(token), decimals: actual.names.decimals(token) }]),
    ),
  }
}
