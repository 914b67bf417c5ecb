import {
  attempt,
  endingOf,
  exactAmountsIn,
  isAddress,
  onChainOf,
  present,
  type Receipt,
  recordsOf,
  signerOf,
  siteOf,
  unique,
  whatMoved,
} from '../src/entries/worker'
import type { HistoryRow } from './database'
import { searchable } from './search'

export const ROW_VERSION = 3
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

/** Swedish writes a date as 2025-03-14. It is the local day, as the list shows it. */
const DAY_IN_FIGURES = new Intl.DateTimeFormat('sv')
const MOST_AMOUNTS = 12
const CENTS = new Intl.NumberFormat('en-US', { maximumFractionDigits: 2 })

/** The account's amounts as a spreadsheet shows them: whole, and rounded to two places. */
function figuresOf(receipt: Receipt): string[] {
  const { account } = receipt.display
  const own = (receipt.mined ?? receipt).effects.transfers.filter(({ from, to }) => from === account || to === account)
  const exact = own.slice(0, MOST_AMOUNTS).map(exactAmountsIn(receipt))
  return exact.flatMap(({ figure }) => [figure, CENTS.format(figure as `${number}`)])
}

/** What people call a receipt, where its summary has other words. */
function otherWords({ effects, request, display, mined }: Receipt, day: Date): string[] {
  const date = attempt(() => `${DAY_NAME.format(day)} ${DAY_IN_FIGURES.format(day)}`) ?? ''
  const isSigned = !['eth_sendTransaction', 'wallet_sendCalls'].includes(String(request.method))
  const rights = [...effects.grants, ...(mined?.effects.grants ?? [])].flatMap(({ amount, unlimited }) =>
    amount === '0' ? 'revoked' : ['approved approval permission', unlimited && 'unlimited', isSigned && 'permit'],
  )
  return present([
    date,
    ...unique(rights),
    isSigned ? 'signature' : 'transaction',
    request.method === 'wallet_sendCalls' && 'batch',
    effects.transfers.some(({ tokenId }) => tokenId !== undefined) && 'nft',
    display.message?.text?.slice(0, 200),
  ])
}

const MOST_INSTEAD = 3

function minedInstead(receipt: Receipt): string | undefined {
  const onChain = receipt.mined?.matched === false && onChainOf(receipt)
  if (!onChain) return undefined
  const moved = [
    ...whatMoved(receipt, onChain).map(
      ({ amount, to }) => `${amount} to ${to.address === receipt.display.account ? 'you' : to.name}`,
    ),
    ...onChain.display.rights.map(({ text }) => text),
  ]
  return (
    moved
      .slice(0, MOST_INSTEAD)
      .join('; ')
      .concat(moved.length > MOST_INSTEAD ? '; and more' : '') || undefined
  )
}

export function rowOf(id: string, receipt: Receipt, imported?: HistoryRow['imported']): HistoryRow {
  const { createdAt, display, verdict, explanation, choice, mined, intent, request, earlierStop } = receipt
  const ending = endingOf(receipt)
  const amounts = Object.values({ ...display.amounts, ...mined?.display?.amounts }).slice(0, MOST_AMOUNTS)
  const isUsers = imported !== 'notVerified' && choice === 'continued' && ending?.kind !== 'refused'
  const [instead, minedAt] = [
    minedInstead(receipt),
    (onChainOf(receipt)?.transactions[0]?.time ?? 0) * 1000 || undefined,
  ]
  return {
    version: ROW_VERSION,
    id,
    createdAt,
    minedAt,
    site: siteOf(receipt),
    chain: display.chain,
    level: verdict.level,
    summary: explanation.summary,
    instead,
    choice,
    matched: mined?.matched,
    ending: ending && { kind: ending.kind, label: ending.label, level: ending.level },
    wasStopped: earlierStop && true,
    imported,
    accounts: isUsers ? unique([signerOf(receipt), display.account].filter(isAddress)) : undefined,
    words: searchable(
      [
        request.origin?.slice(0, 200),
        explanation.summary,
        instead,
        ...amounts,
        intent?.text.slice(0, 200),
        ending?.label,
      ]
        .concat(
          otherWords(receipt, new Date(minedAt ?? createdAt)),
          attempt(() => figuresOf(receipt)),
        )
        .join(' '),
    ),
    hex: hexOf(receipt),
    permissions: imported === 'notVerified' ? [] : recordsOf(receipt, id),
  }
}
