import {
  attempt,
  endingOf,
  isAddress,
  onChainOf,
  type Receipt,
  recordsOf,
  signerOf,
  siteOf,
  unique,
} from '../src/entries/worker'
import type { HistoryRow } from './database'
import { searchable } from './search'

export const ROW_VERSION = 2
/** An airdrop can have thousands of parties, and every row is held in memory. */
const MOST_ADDRESSES = 300

function hexOf(receipt: Receipt): string {
  const { request, display, effects, outcome } = receipt
  const { transactions = [], effects: mined } = onChainOf(receipt) ?? {}
  const hashes = [...(outcome?.hashes ?? []), ...transactions.map(({ hash }) => hash)]
  const places = [display.account, display.leaves, display.arrives, effects.grants, request.params, effects, mined]
  const addresses =
    JSON.stringify(places)
      .toLowerCase()
      .match(/0x[0-9a-f]{40}\b/g) ?? []
  return [...unique(hashes), ...unique(addresses).slice(0, MOST_ADDRESSES)].join(' ')
}

const DAY_NAME = new Intl.DateTimeFormat(undefined, { dateStyle: 'long' })

/** What people call a receipt, where its summary has other words. */
function otherWords({ createdAt, effects }: Receipt): string[] {
  const date = attempt(() => `${DAY_NAME.format(new Date(createdAt))} ${createdAt.slice(0, 10)}`) ?? ''
  const rights = effects.grants.map(({ amount }) => (amount === '0' ? 'revoked' : 'approved approval permission'))
  return [date, ...unique(rights)]
}

export function rowOf(id: string, receipt: Receipt, imported?: HistoryRow['imported']): HistoryRow {
  const { createdAt, display, verdict, explanation, choice, mined, intent, request, earlierStop } = receipt
  const ending = endingOf(receipt)
  const amounts = Object.values({ ...display.amounts, ...mined?.display?.amounts }).slice(0, 12)
  const isUsers = !imported && choice === 'continued' && ending?.kind !== 'refused'
  return {
    version: ROW_VERSION,
    id,
    createdAt,
    site: siteOf(receipt),
    chain: display.chain,
    level: verdict.level,
    summary: explanation.summary,
    choice,
    matched: mined?.matched,
    ending: ending && { kind: ending.kind, label: ending.label, level: ending.level },
    wasStopped: earlierStop && true,
    imported,
    accounts: isUsers ? unique([signerOf(receipt), display.account].filter(isAddress)) : undefined,
    words: searchable(
      [request.origin?.slice(0, 200), explanation.summary, ...amounts, intent?.text.slice(0, 200), ending?.label]
        .concat(otherWords(receipt))
        .join(' '),
    ),
    hex: hexOf(receipt),
    permissions: imported === 'notVerified' ? [] : recordsOf(receipt, id),
  }
}
