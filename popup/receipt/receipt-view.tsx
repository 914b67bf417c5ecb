import type { ReactNode } from 'react'
import {
  type Description,
  type Display,
  leadOf,
  plural,
  type Receipt,
  sourcesText,
  visible,
} from '../../src/entries/pages'
import { Fold } from '../parts'
import { Changes, SHOWN_AT_FIRST } from './changes'
import { CheckGraph } from './check-graph'
import { Downloads } from './download'
import { Flows } from './flows'
import { Said } from './said'
import { Stakes } from './stakes'
import { isTrying, Trials, TryingBanner } from './trials'
import { VerdictBanner } from './verdict-banner'

const LONGEST_RAW = 20_000

function Fields({ fields }: { fields: Description['fields'] }) {
  return (
    <dl className="space-y-1 text-xs">
      {fields.map(({ label, value }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: labels can repeat, and their order never changes
        <div key={index} className="flex flex-wrap justify-between gap-x-3">
          <dt className="muted">{label}</dt>
          <dd
            className={
              typeof value === 'string' ? 'min-w-0' : 'w-full border-l border-slate-300 pl-2 dark:border-slate-700'
            }
          >
            {typeof value === 'string' ? value : <Fields fields={value.fields} />}
          </dd>
        </div>
      ))}
    </dl>
  )
}

function SignedText({ message, description }: Display) {
  const fields = description?.fields ?? message?.fields
  return fields ? <Fields fields={fields} /> : <p className="whitespace-pre-wrap text-[13px]">{message?.text}</p>
}

const titleOf = ({ description }: Display) =>
  description
    ? `As ${description.owner ?? 'its publisher'} describes it${description.intent ? `: ${description.intent}` : ''}`
    : 'What you sign'

function RawRequest({ request: { method, params } }: Receipt) {
  const text = JSON.stringify({ method, params }, null, 1)
  const lines = text.slice(0, LONGEST_RAW).split('\n')
  return (
    <>
      <pre className="whitespace-pre-wrap rounded-lg bg-slate-100 p-2.5 font-mono text-[11px] leading-4 dark:bg-slate-800">
        {lines.map((line) => visible(line, LONGEST_RAW)).join('\n')}
      </pre>
      {text.length > LONGEST_RAW && (
        <p className="muted text-xs">This is only its start. The JSON receipt has all of it.</p>
      )}
    </>
  )
}

function Sources({ explanation: { sentences = [], findings = [] } }: Receipt) {
  const rows = [
    ...sentences.map(({ text, sources }) => ({ text, from: `From ${sourcesText(sources)}.` })),
    ...findings.map(({ contract, answer, source }) => ({
      text: `Contract ${contract}: ${answer}`,
      from: source ? `From ${source}.` : '',
    })),
  ]
  return (
    <ul className="space-y-2 text-xs">
      {rows.map(({ text, from }) => (
        <li key={text + from}>
          {text}
          <span className="muted block">{from}</span>
        </li>
      ))}
    </ul>
  )
}

function Summary({ summary, sentences = [] }: Receipt['explanation']) {
  const parts = sentences.flatMap((sentence, index) => [index > 0 ? ' ' : '', ...(sentence.parts ?? [])])
  return <Said text={summary} parts={parts} />
}

function Details({ receipt, hasMessage }: { receipt: Receipt; hasMessage: boolean }) {
  const { display, verdict, effects, stakes = [], trials = [] } = receipt
  const open = stakes.filter(({ ground }) => !ground).length
  const counted = (status: string) => verdict.nodes.filter((node) => node.status === status).length
  return (
    <div className="card divided !py-0">
      {hasMessage && (
        <Fold title={titleOf(display)}>
          <SignedText {...display} />
        </Fold>
      )}
      {stakes.length > 0 && (
        <Fold title="What is at stake" note={open > 0 ? `${open} unexplained` : 'all explained'}>
          <Stakes stakes={stakes} more={receipt.moreStakes} />
        </Fold>
      )}
      {trials.length > 0 && (
        <Fold title="What Plainsign tried" note={plural(trials.length, 'trial')}>
          <Trials trials={trials} />
        </Fold>
      )}
      {effects.transfers.length > 0 && (
        <Fold title="Token flows" note={plural(effects.transfers.length, 'step')}>
          <Flows receipt={receipt} />
        </Fold>
      )}
      <Fold title="Checks" note={`${counted('PASS')} passed, ${counted('FAIL')} failed`}>
        <CheckGraph verdict={verdict} />
      </Fold>
      {display.hashes && display.hashes.length > 0 && (
        <Fold title="To compare on a hardware wallet">
          <div className="[&_dd]:font-mono">
            <Fields fields={display.hashes} />
          </div>
        </Fold>
      )}
      <Fold title="Sources">
        <Sources {...receipt} />
      </Fold>
      <Fold title="Raw request">
        <RawRequest {...receipt} />
      </Fold>
    </div>
  )
}

/** Of a transaction that someone else sent, "no problem" would claim that its parties agreed to it, which nothing shows. */
const hasVerdict = ({ evidence: { subject }, verdict }: Receipt) =>
  !(subject.executed && (subject.isOthers || subject.account) && verdict.level === 'clear')

/** A receipt, from the verdict down. `children` go between the narrative and the folded parts. */
export function ReceiptView({
  receipt,
  hasFailed,
  advice,
  isOpen,
  children,
}: {
  receipt: Receipt
  /** The review is still going on. */
  isOpen?: boolean
  /** It was imported, and failed verification. */
  hasFailed?: boolean
  advice?: string
  children?: ReactNode
}) {
  const { explanation, display, verdict, request, evidence } = receipt
  // Where rows are folded away, the summary, which has the total, goes first.
  const hasHiddenRows = display.leaves.length > SHOWN_AT_FIRST
  const isMessage = Boolean(display.description ?? display.message)
  // Where the effects say it all, the message's fields can stay folded.
  const isTold = display.leaves.length + display.rights.length > 0 && !display.description
  const isModelUsed = explanation.author === 'model' || verdict.nodes.some(({ modelAnswer }) => modelAnswer)
  return (
    <div className="space-y-2">
      {isOpen && isTrying(receipt) && verdict.level === 'unverified' ? (
        <TryingBanner receipt={receipt} />
      ) : (
        hasVerdict(receipt) && <VerdictBanner receipt={receipt} advice={advice} />
      )}
      {!hasHiddenRows && <Changes receipt={receipt} />}
      <section className="card space-y-1">
        <p data-summary className="leading-relaxed">
          <Summary {...explanation} />
        </p>
        {explanation.author === 'model' && (
          <p className="muted text-xs">Written by your model, and checked against the evidence.</p>
        )}
        {request.pageClaim && leadOf(verdict.nodes)?.id !== 'page_claim' && (
          <p className="muted text-xs">You pressed “{visible(request.pageClaim, 60)}”.</p>
        )}
        {display.unchecked.length > 0 && <p className="muted text-xs">Not checked: {display.unchecked.join(', ')}.</p>}
        {evidence.model?.error && (
          <p className="muted text-xs">
            Your model {isModelUsed ? 'did not finish' : 'was not used'}: {evidence.model.error}.
          </p>
        )}
      </section>
      {hasHiddenRows && <Changes receipt={receipt} />}
      {isMessage && !isTold && (
        <section className="card">
          <h3 className="caption">{titleOf(display)}</h3>
          <SignedText {...display} />
        </section>
      )}
      {children}
      <Details receipt={receipt} hasMessage={isMessage && isTold} />
      <div className="px-1">
        <Downloads
          label="Save the receipt:"
          load={async () => (hasFailed ? { sound: [], failed: [receipt] } : { sound: [receipt], failed: [] })}
        />
      </div>
    </div>
  )
}
