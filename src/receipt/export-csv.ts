import { formatUnits } from 'viem'
import { unique } from '../core/collections'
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

/** `own` are all the user's accounts, since one may pay another. */
function listingsOf(receipt: Receipt, own: Set<Address>): Listing[] {
  const { account } = receipt.display
  const onChain = onChainOf(receipt)
  if (!onChain) return []
  const { transactions, effects } = onChain
  const [chain, exactly, outcome] = [chainById(receipt.request.chainId), exactAmountsIn(receipt), outcomeOf(receipt)]

  function movementsOf(transfer: Receipt['effects']['transfers'][number], holder: Address): string[][] {
    const [{ token, tokenId, from, to }, { symbol, figure, isRaw }] = [transfer, exactly(transfer)]
    const what = [
      `${symbol ?? 'unnamed'}${isRaw ? ' (raw units)' : ''}`,
      token ?? '',
      // Spreadsheets round long numbers, so an id goes as text.
      tokenId === undefined ? '' : `#${tokenId}`,
      figure,
    ]
    return [...(from === holder ? [['out', ...what, to]] : []), ...(to === holder ? [['in', ...what, from]] : [])]
  }

  const misreported = misreportedTokens(receipt)
  return transactions.flatMap(({ hash, time, sender = account, fee, refs, innerMovesUnknown, hasFailed }) => {
    const isIts = new Set(refs)
    const transfers = effects.transfers.filter(({ ref }) => isIts.has(ref))
    const doubts = [
      ...(innerMovesUnknown ? [['untraced', chain.coin.symbol, '', '', '', '']] : []),
      ...misreported
        .filter((odd) => transfers.some(({ token }) => token === odd))
        .map((token) => ['unconfirmed', exactly({ token, amount: '0' }).symbol ?? 'unnamed', token, '', '', '']),
    ]
    const paid = fee === undefined ? undefined : [formatUnits(BigInt(fee), chain.coin.decimals), chain.coin.symbol]
    const involved = transfers.flatMap(({ from, to }) => [from, to]).filter((party) => own.has(party))
    // A Safe's owner pays the fee of the Safe's transaction.
    return unique([account, ...(paid ? [sender] : []), ...involved]).map((holder) => {
      const moves = [
        ...transfers.flatMap((transfer) => movementsOf(transfer, holder)),
        ...(holder === account ? doubts : []),
      ]
      return {
        key: [chain.id, hash, holder].join(),
        isStandIn: holder !== account || wasDisplaced(receipt),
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
      }
    })
  })
}

/** A transaction that two receipts hold, as when one replaced the other, is listed once, for the one that asked for it. */
export function toCsv(receipts: Receipt[]): string {
  const own = new Set(receipts.filter(({ mined }) => mined).map(({ display }) => display.account))
  const listed = new Map<string, string[][]>()
  for (const { key, rows, isStandIn } of receipts.flatMap((receipt) => listingsOf(receipt, own)))
    if (!listed.has(key) || !isStandIn) listed.set(key, rows)
  const rows = [...listed.values()].flat()
  return `\uFEFF${[HEADER, ...rows].map((row) => row.map(inCsv).join(',')).join('\r\n')}\r\n`
}
