import { formatUnits } from 'viem'
import { AssetNames } from '../analysis/asset-names'
import { LIMITS } from '../core/limits'
import { visible } from '../core/text'
import { chainById } from '../knowledge/chains'
import { toHtml } from './export-html'
import { sectionsOf, siteOf } from './report'
import type { Receipt } from './types'

/** Also keeps a name from turning into a link. */
const inMarkdown = (text: string): string =>
  visible(text, 5000).replace(/[\\`*_[\]<>&|~#!@]|:(?=\/\/)|(?<=www)\./g, '\\$&')

function toMarkdown(receipts: Receipt[]): string {
  const pages = receipts.map((receipt) => [
    `# ${inMarkdown(receipt.verdict.headline)}`,
    inMarkdown(`From ${siteOf(receipt)}, on ${receipt.display.chain}. ${receipt.explanation.summary}`),
    ...sectionsOf(receipt, true).map(
      ({ title, lines }) => `## ${title}\n\n${lines.map((line) => `- ${inMarkdown(line)}`).join('\n')}`,
    ),
  ])
  return `${pages.flat().join('\n\n')}\n`
}

/** A spreadsheet runs a cell that starts with one of these as a formula. */
const inCsv = (text: string): string =>
  `"${visible(text, 500)
    .replace(/^\s*[=+\-@]/, "'$&")
    .replaceAll('"', '""')}"`

const CSV_HEADER = [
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
]

function csvRows(receipt: Receipt): string[][] {
  const { mined, display, evidence, policy, request } = receipt
  if (!mined) return []
  const chain = chainById(request.chainId)
  const names = new AssetNames(chain, evidence, policy)
  const own = mined.effects.transfers.filter(({ from, to }) => from === display.account || to === display.account)
  const movements = own.map(({ token, tokenId, amount, from, to }) => {
    const [asset, leaves] = [token ?? 'native', from === display.account] as const
    const decimals = tokenId === undefined ? names.decimals(asset) : 0
    const symbol = `${names.symbol(asset) ?? 'unnamed'}${decimals === undefined ? ' (raw units)' : ''}`
    // Spreadsheets round long numbers, so an id goes as text.
    return [
      leaves ? 'out' : 'in',
      symbol,
      token ?? '',
      tokenId ? `#${tokenId}` : '',
      formatUnits(BigInt(amount), decimals ?? 0),
      leaves ? to : from,
    ]
  })
  const time = new Date(mined.time * 1000).toISOString().slice(0, 19).replace('T', ' ')
  const fee = [formatUnits(BigInt(mined.effects.fee ?? 0), chain.coin.decimals), chain.coin.symbol]
  // The fee stands on a transaction's first row only, so that the column can be summed.
  return (movements.length > 0 ? movements : [Array(6).fill('')]).map((movement, index) => [
    time,
    chain.name,
    mined.hash,
    ...movement,
    ...(index === 0 ? fee : ['', '']),
    siteOf(receipt),
  ])
}

const toCsv = (receipts: Receipt[]): string =>
  `\uFEFF${[CSV_HEADER, ...receipts.flatMap(csvRows)].map((row) => row.map(inCsv).join(',')).join('\r\n')}\r\n`

/** One receipt is indented, for reading. Many are a list with one on each line, which is half the size. */
const toJson = (receipts: Receipt[]): string =>
  receipts.length === 1
    ? `${JSON.stringify(receipts[0], null, 2)}\n`
    : `[\n${receipts.map((receipt) => JSON.stringify(receipt)).join(',\n')}\n]\n`

/** Splits receipts so that each part's JSON export is small enough to be imported and verified. */
export function inReadableParts(receipts: Receipt[], limit = LIMITS.importedFileBytes): Receipt[][] {
  const encoder = new TextEncoder()
  const parts: Receipt[][] = [[]]
  let size = 0
  for (const receipt of receipts) {
    // Each takes a comma and a line end, and the last takes the brackets too.
    const bytes = encoder.encode(JSON.stringify(receipt)).length + 5
    if (size > 0 && size + bytes > limit) {
      parts.push([])
      size = 0
    }
    parts.at(-1)?.push(receipt)
    size += bytes
  }
  return parts
}

export const EXPORTS = {
  json: { type: 'application/json', write: toJson },
  html: { type: 'text/html', write: toHtml },
  md: { type: 'text/markdown', write: toMarkdown },
  csv: { type: 'text/csv', write: toCsv },
}

export type ExportFormat = keyof typeof EXPORTS
