import { formatUnits } from 'viem'
import type { Address } from '../core/hex'
import { visible } from '../core/text'
import { chainById } from '../knowledge/chains'
import { exactAmountsIn } from './exact-amounts'
import { onChainOf, utcText } from './on-chain'
import { endingOf } from './outcome'
import { siteOf } from './report'
import type { Receipt } from './types'
import { misreportedTokens } from './what-moved'

/** A spreadsheet runs a cell that starts with one of these as a formula. */
const inCsv = (text: string): string =>
  `"${visible(text, 500)
    .replace(/^\s*[=+\-@]/, "'$&")
    .replaceAll('"', '""')}"`

const HEADER = [
  'time_utc',
  'chain',
  'hash',
  'direction',
  'asset',
  'token_address',
  'token_id',
  'amount',
  'counterparty',
  'fee',
  'fee_asset',
  'site',
  'account',
  'outcome',
]

function outcomeOf(receipt: Receipt): string {
  const { kind, label = '' } = endingOf(receipt) ?? {}
  if (kind !== 'lookedUp') return label
  return receipt.effects.status === 'revert' ? 'reverted' : 'mined'
}

const wasDisplaced = ({ outcome }: Receipt) => outcome?.kind === 'replaced' || outcome?.kind === 'cancelled'

/** One account's rows for one mined transaction. */
interface Listing {
  key: string
  rows: string[][]
  /** Another receipt's rows for the same key go first. */
  isStandIn: boolean
}

function listingsOf(receipt: Receipt): Listing[] {
  const { account } = receipt.display
  const { transactions = [], effects } = onChainOf(receipt) ?? {}
  const [chain, exactly, outcome] = [chainById(receipt.request.chainId), exactAmountsIn(receipt), outcomeOf(receipt)]

  function movementsOf(transfer: Receipt['effects']['transfers'][number]): string[][] {
    const [{ token, tokenId, from, to }, { symbol, figure, isRaw }] = [transfer, exactly(transfer)]
    const what = [
      `${symbol ?? 'unnamed'}${isRaw ? ' (raw units)' : ''}`,
      token ?? '',
      // Spreadsheets round long numbers, so an id goes as text.
      tokenId === undefined ? '' : `#${tokenId}`,
      figure,
    ]
    return [...(from === account ? [['out', ...what, to]] : []), ...(to === account ? [['in', ...what, from]] : [])]
  }

  const misreported = misreportedTokens(receipt)
  return transactions.flatMap(({ hash, time, sender = account, fee, refs, innerMovesUnknown, hasFailed }) => {
    const own = new Set(refs)
    const transfers = (effects?.transfers ?? []).filter(({ ref }) => own.has(ref))
    const movements = transfers.flatMap(movementsOf)
    if (innerMovesUnknown) movements.push(['untraced', chain.coin.symbol, '', '', '', ''])
    for (const token of misreported.filter((odd) => transfers.some((item) => item.token === odd)))
      movements.push(['unconfirmed', exactly({ token, amount: '0' }).symbol ?? 'unnamed', token, '', '', ''])
    const paid = fee === undefined ? undefined : [formatUnits(BigInt(fee), chain.coin.decimals), chain.coin.symbol]
    const listingOf = (holder: Address, moves: string[][], isStandIn: boolean): Listing => ({
      key: [chain.id, hash, holder].join(),
      isStandIn,
      // The fee stands on its payer's first row only, so that the column can be summed.
      rows: (moves.length > 0 ? moves : [Array(6).fill('')]).map((movement, index) => [
        time ? utcText(time) : '',
        chain.name,
        hash,
        ...movement,
        ...((index === 0 && holder === sender && paid) || ['', '']),
        siteOf(receipt),
        holder,
        hasFailed ? 'reverted' : outcome,
      ]),
    })
    // A Safe's owner pays the fee of the Safe's transaction.
    const payers = paid && sender !== account ? [listingOf(sender, [], true)] : []
    return [listingOf(account, movements, wasDisplaced(receipt)), ...payers]
  })
}

/** A transaction that two receipts hold, as when one replaced the other, is listed once, for the one that asked for it. */
export function toCsv(receipts: Receipt[]): string {
  const listed = new Map<string, string[][]>()
  for (const { key, rows, isStandIn } of receipts.flatMap(listingsOf))
    if (!listed.has(key) || !isStandIn) listed.set(key, rows)
  const rows = [...listed.values()].flat()
  return `\uFEFF${[HEADER, ...rows].map((row) => row.map(inCsv).join(',')).join('\r\n')}\r\n`
}
