import { formatUnits } from 'viem'
import { visible } from '../core/text'
import { chainById } from '../knowledge/chains'
import { exactAmountsIn } from './exact-amounts'
import { onChainOf, utcText } from './on-chain'
import { endingOf } from './outcome'
import { siteOf } from './report'
import type { Receipt } from './types'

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

/** The rows of each of a receipt's mined transactions, under a key that names the transaction and the account. */
function rowsByTransaction(receipt: Receipt): [key: string, rows: string[][]][] {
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

  return transactions.map(({ hash, time, fee, refs, innerMovesUnknown }) => {
    const own = new Set(refs)
    const movements = (effects?.transfers ?? []).filter(({ ref }) => own.has(ref)).flatMap(movementsOf)
    if (innerMovesUnknown) movements.push(['untraced', chain.coin.symbol, '', '', '', ''])
    const paid = fee === undefined ? ['', ''] : [formatUnits(BigInt(fee), chain.coin.decimals), chain.coin.symbol]
    // The fee stands on a transaction's first row only, so that the column can be summed.
    const rows = (movements.length > 0 ? movements : [Array(6).fill('')]).map((movement, index) => [
      time ? utcText(time) : '',
      chain.name,
      hash,
      ...movement,
      ...(index === 0 ? paid : ['', '']),
      siteOf(receipt),
      account,
      outcome,
    ])
    return [[chain.id, hash, account].join(), rows]
  })
}

const wasDisplaced = ({ outcome }: Receipt) => outcome?.kind === 'replaced' || outcome?.kind === 'cancelled'

/** A transaction that two receipts hold, as when one replaced the other, is listed once, for the one that asked for it. */
export function toCsv(receipts: Receipt[]): string {
  const listed = new Map<string, string[][]>()
  for (const receipt of receipts)
    for (const [key, own] of rowsByTransaction(receipt))
      if (!listed.has(key) || !wasDisplaced(receipt)) listed.set(key, own)
  const rows = [...listed.values()].flat()
  return `\uFEFF${[HEADER, ...rows].map((row) => row.map(inCsv).join(',')).join('\r\n')}\r\n`
}
