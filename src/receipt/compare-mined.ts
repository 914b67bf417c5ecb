import { observe } from '../analysis/observed'
import { worsening } from '../analysis/worsening'
import type { Hex } from '../core/hex'
import { say, type Words } from '../core/sentence'
import type { Evidence } from '../evidence/evidence'
import { feeText, transferAmounts } from './display'
import { effectsJson } from './effects-json'
import type { MinedComparison, Receipt } from './types'

/** Prices move between a forecast and its block; a result worse by this share is reported. */
const MISMATCH_BPS = 100n

/** Holds a mined transaction against the receipt's forecast. */
export function compareMined(receipt: Receipt, hash: Hex, mined: Evidence): MinedComparison {
  const forecast = observe(receipt.evidence, receipt.policy)
  const facts = { ...mined.facts, tokens: { ...mined.facts.tokens, ...receipt.evidence.facts.tokens } }
  const actual = observe({ ...mined, facts, subject: { ...mined.subject, account: forecast.account } }, receipt.policy)
  const [expected = [], outcomes = []] = [receipt.evidence.simulation?.outcomes, mined.simulation?.outcomes]
  // Where coin that contracts pass on could not be traced, only tokens are compared.
  const comparable = (list: typeof outcomes) =>
    mined.simulation?.innerMovesUnknown
      ? list.map((item) => ({ ...item, entries: item.entries.filter((entry) => 'log' in entry) }))
      : list

  function differenceOf(): Words | undefined {
    if (forecast.effects.status === 'unknown') return 'There was no forecast to compare it with.'
    if (actual.effects.status !== forecast.effects.status)
      return actual.effects.status === 'revert'
        ? 'It failed, though the forecast had it succeed.'
        : 'It succeeded, though the forecast had it fail.'
    const loss = worsening(forecast, comparable(expected), comparable(outcomes), MISMATCH_BPS)
    return loss && say`Against the forecast, ${loss}.`
  }
  const difference = differenceOf()?.toString()
  return {
    hash,
    matched: !difference,
    difference,
    time: mined.time,
    effects: effectsJson(actual),
    display: { amounts: transferAmounts(actual), fee: feeText(actual) },
  }
}
