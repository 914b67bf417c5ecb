import { checkTitle } from '../arbiter/titles'
import { fullReason, type Level, type NodeResult } from '../arbiter/verdict'
import { present, unique } from '../core/collections'
import type { Address } from '../core/hex'
import { visible } from '../core/text'
import type { Description } from '../evidence/evidence'
import { exactAmountsIn } from './exact-amounts'
import { onChainOf, utcText } from './on-chain'
import { earlierStopText, endingOf, walletErrorText } from './outcome'
import { sourcesText, stepOf } from './sources'
import type { AssetRow, Display, Receipt } from './types'
import { caveatsOf, whatMoved } from './what-moved'

/** A receipt as titled lists of lines. The terminal, Markdown and HTML reports all print these. */
export interface Section {
  title: string
  lines: string[]
  /** The flow diagram belongs here. */
  hasFlows?: boolean
}

export function rowText({ text, worstCase, dollars, to, token, unlisted }: AssetRow): string {
  const remarks = present([worstCase, dollars, to && `to ${to}`, unlisted && `unlisted token ${token}`])
  return remarks.length > 0 ? `${text} (${remarks.join(', ')})` : text
}

function rightText({ text, address, unlisted = [] }: Display['rights'][number]): string {
  const remarks = present([address, ...unlisted.map((token) => `unlisted token ${token}`)])
  return remarks.length > 0 ? `${text} (${remarks.join(', ')})` : text
}

export const siteOf = ({ request }: Receipt): string =>
  request.origin ? visible(request.origin.replace(/^https:\/\//, ''), 100) : 'no site'

const fieldLines = (fields: Description['fields'] = [], indent = ''): string[] =>
  fields.flatMap(({ label, value }) =>
    typeof value === 'string'
      ? [`${indent}${label}: ${value}`]
      : [`${indent}${label}:`, ...fieldLines(value.fields, `${indent}  `)],
  )

/** The labels of what leaves and what arrives. A request that fails only tries. */
export function changeLabels({ effects, display, evidence }: Receipt): { leaves: string; arrives: string } {
  const who = evidence.subject.isOthers ? 'They' : 'You'
  if (effects.status === 'revert') return { leaves: `${who} try to pay`, arrives: 'It tries to pay out' }
  return { leaves: `${who} pay`, arrives: display.arrives.some(({ to }) => to) ? 'Paid out' : `${who} get` }
}

/** A report leads with what came of the request, and with the verdict only where nothing has yet. */
export function headOf(receipt: Receipt): { title: string; lead: string; level?: Level } {
  const { verdict, explanation, display, createdAt } = receipt
  const [ending, time] = [endingOf(receipt), onChainOf(receipt)?.transactions[0]?.time]
  const date = time ? `Mined ${utcText(time)} UTC.` : `Reviewed ${createdAt.slice(0, 19).replace('T', ' ')} UTC.`
  const place = `${receipt.request.origin ? `From ${siteOf(receipt)}, on` : 'On'} ${display.chain}.`
  return ending
    ? { title: ending.title, level: ending.level, lead: present([date, place, walletErrorText(receipt)]).join(' ') }
    : { title: verdict.headline, level: verdict.level, lead: `${place} ${explanation.summary}` }
}

const inFullWords = ({ name, address }: { name: string; address: string }) =>
  name.startsWith('0x') && !name.includes(' ') ? address : `${name} (${address})`

function minedLines(receipt: Receipt): string[] {
  const onChain = onChainOf(receipt)
  if (!onChain) return []
  const [moved, exactly] = [whatMoved(receipt, onChain), exactAmountsIn(receipt)]
  // A report is for the books, so it gives every digit.
  const exact = new Map(
    onChain.effects.transfers.map((transfer) => {
      const { symbol, figure, isRaw } = exactly(transfer)
      return [transfer.ref, symbol && !isRaw && transfer.tokenId === undefined ? `${figure} ${symbol}` : undefined]
    }),
  )
  return present([
    ...moved.map(
      ({ ref, amount, from, to }) => `${exact.get(ref) ?? amount} from ${inFullWords(from)} to ${inFullWords(to)}`,
    ),
    ...[...onChain.display.rights, ...(onChain.display.othersRights ?? [])].map(rightText),
    moved.length === 0 && 'No asset moved.',
    ...caveatsOf(receipt, onChain),
    onChain.display.fee && `Network fee: ${onChain.display.fee}`,
    ...onChain.transactions.map(
      ({ hash, sender, hasFailed }) =>
        `Transaction ${hash}${hasFailed ? ' (failed)' : ''}${sender ? `, sent by ${sender}` : ''}`,
    ),
  ])
}

const STATUS_WORDS = { PASS: 'Passed', FAIL: 'Failed', SKIP: 'Not checked' }

const checkHeading = ({ id, status, notice }: NodeResult, inWords: boolean): string =>
  inWords ? `${notice ? 'Notice' : STATUS_WORDS[status]}: “${checkTitle(id)}”.` : `${notice ? 'NOTICE' : status} ${id}:`

function partyLines({ display }: Receipt): string[] {
  const addresses = unique([display.account, ...Object.keys(display.parties)])
  return addresses.map((address) => inFullWords({ name: display.parties[address as Address] ?? address, address }))
}

/** `inFull` is for a report, which has `headOf` above it. The terminal has the verdict and the summary there. */
export function sectionsOf(receipt: Receipt, inFull: boolean): Section[] {
  const { display, explanation, verdict, intent } = receipt
  const nodes = verdict.nodes.filter(({ status, notice }) => inFull || status === 'FAIL' || notice)
  const answered = verdict.nodes.filter(({ modelAnswer }) => modelAnswer).map(({ id }) => id)
  const ending = inFull ? endingOf(receipt) : undefined
  const isForecast = ending && ending.kind !== 'lookedUp'
  const titled = (title: string) => (isForecast ? `Forecast: ${title.toLowerCase()}` : title)
  const story = ending ? [isForecast ? verdict.headline : `Told of ${display.account}.`, explanation.summary] : []
  const sections: Section[] = [
    { title: 'What was mined', lines: inFull ? minedLines(receipt) : [] },
    {
      title: isForecast ? 'The review, before signing' : 'The story',
      lines: present([...story, earlierStopText(receipt)]),
    },
    {
      title: titled(receipt.effects.status === 'revert' ? 'Would leave' : 'Leaves'),
      lines: display.leaves.map(rowText),
    },
    { title: titled('Arrives'), lines: display.arrives.map(rowText) },
    { title: titled('Rights'), lines: display.rights.map(rightText) },
    {
      title: 'At stake',
      lines: inFull
        ? present([
            ...(receipt.stakes ?? []).map(({ text, reason }) => `${text}. ${reason}`),
            !!receipt.moreStakes && `And ${receipt.moreStakes} more.`,
          ])
        : [],
    },
    { title: titled('Network fee'), lines: present([display.fee]) },
    {
      title: 'Message',
      lines: [
        ...(display.message?.text?.split('\n') ?? []),
        ...fieldLines(display.description?.fields ?? display.message?.fields),
      ],
    },
    { title: 'Hashes', lines: (display.hashes ?? []).map(({ label, value }) => `${label}: ${value}`) },
    {
      title: 'You meant',
      lines: intent ? [intent.understood ?? `Not understood: ${intent.text}`, ...intent.problems] : [],
    },
    {
      title: 'Checks',
      lines: nodes.map((node) => `${checkHeading(node, inFull)} ${fullReason(node)}`),
    },
    { title: 'Answered by your model', lines: answered.length > 0 ? [answered.join(', ')] : [] },
    { title: 'Not checked', lines: display.unchecked.length > 0 ? [display.unchecked.join(', ')] : [] },
    {
      title: titled('Steps'),
      hasFlows: true,
      lines: explanation.flows.map(
        (flow) =>
          `Step ${stepOf(flow.ref)}, ${flow.actionType.replace('_', ' ')}: ${flow.result}${inFull ? ` ${flow.intent} Through ${flow.mechanism}. Needed: ${flow.precondition} Sources: ${sourcesText(flow.sources)}.` : ''}`,
      ),
    },
    { title: 'Parties', lines: inFull ? partyLines(receipt) : [] },
    {
      title: 'Record',
      lines: inFull
        ? present([
            `Made ${receipt.createdAt}`,
            receipt.simulation?.block && `Block ${receipt.simulation.block}, by ${receipt.simulation.route}`,
            `Digest ${receipt.digest}`,
          ])
        : [],
    },
  ]
  // An imported receipt is not trusted to have made its own text safe.
  return sections
    .filter(({ lines }) => lines.length > 0)
    .map(({ lines, ...section }) => ({ ...section, lines: lines.map((line) => visible(String(line), 2000)) }))
}
