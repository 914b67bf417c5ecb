import type { ReactNode } from 'react'
import { visible } from '../../src/core/text'
import type { Description } from '../../src/evidence'
import type { Receipt } from '../../src/receipt/types'
import { Fold } from '../parts'
import { Changes, SHOWN_AT_FIRST } from './changes'
import { CheckGraph } from './check-graph'
import { Downloads } from './download'
import { Flows } from './flows'
import { VerdictBanner } from './verdict-banner'

const LONGEST_RAW = 20_000

function Fields({ fields }: { fields: Description['fields'] }) {
  return (
    <dl className="space-y-1 text-xs">
      {fields.map(({ label, value }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: labels can repeat, and their order never changes
        <div key={index}>
          <dt className="muted">{label}</dt>
          <dd className={typeof value === 'string' ? '' : 'border-l border-slate-300 pl-2 dark:border-slate-700'}>
            {typeof value === 'string' ? value : <Fields fields={value.fields} />}
          </dd>
        </div>
      ))}
    </dl>
  )
}

function Message({ receipt: { display } }: { receipt: Receipt }) {
  const { message, description, hashes = [], leaves, rights } = display
  const fields = description?.fields ?? message?.fields
  // Where the effects say it all, the fields can stay folded.
  const isTold = leaves.length + rights.length > 0 && !description
  const title = description
    ? `As ${description.owner ?? 'its publisher'} describes it${description.intent ? `: ${description.intent}` : ''}`
    : 'What you sign'
  const body = fields ? <Fields fields={fields} /> : <p className="whitespace-pre-wrap">{message?.text}</p>
  return (
    <>
      {(fields ?? message) &&
        (isTold ? (
          <Fold title={title}>{body}</Fold>
        ) : (
          <section className="card">
            <h3 className="caption mb-1">{title}</h3>
            {body}
          </section>
        ))}
      {hashes.length > 0 && (
        <Fold title="To compare on a hardware wallet">
          <div className="font-mono">
            <Fields fields={hashes} />
          </div>
        </Fold>
      )}
    </>
  )
}

function RawRequest({ request: { method, params } }: Receipt) {
  const text = JSON.stringify({ method, params }, null, 1)
  const lines = text.slice(0, LONGEST_RAW).split('\n')
  return (
    <>
      <pre className="whitespace-pre-wrap font-mono text-[11px]">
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
    ...sentences.map(({ text, sources }) => ({ label: text, value: sources.join(', ') })),
    ...findings.map(({ contract, status, answer, source }) => ({
      label: contract,
      value: `${status}${source ? ` (${source})` : ''}. ${answer}`,
    })),
  ]
  return <Fields fields={rows} />
}

/** A receipt, from the verdict down. `children` go between the narrative and the folded parts. */
export function ReceiptView({
  receipt,
  advice,
  children,
}: {
  receipt: Receipt
  advice?: string
  children?: ReactNode
}) {
  const { explanation, display, verdict, effects, request, evidence } = receipt
  // The site chooses the order, and can put the large payments last. Then the summary, which has the total, goes first.
  const hasHiddenRows = display.leaves.length > SHOWN_AT_FIRST
  const counted = (status: string) => verdict.nodes.filter((node) => node.status === status).length
  return (
    <div className="space-y-2">
      <VerdictBanner receipt={receipt} advice={advice} />
      {!hasHiddenRows && <Changes receipt={receipt} />}
      <section className="card space-y-1">
        <p data-summary className="leading-relaxed">
          {explanation.summary}
        </p>
        {explanation.author === 'model' && (
          <p className="muted text-xs">Written by your model, and checked against the evidence.</p>
        )}
        {request.pageClaim && !verdict.headline.includes('You pressed') && (
          <p className="muted text-xs">You pressed “{visible(request.pageClaim, 60)}”.</p>
        )}
        {display.unchecked.length > 0 && <p className="muted text-xs">Not checked: {display.unchecked.join(', ')}.</p>}
        {evidence.model?.error && <p className="muted text-xs">Your model was not used: {evidence.model.error}.</p>}
      </section>
      {hasHiddenRows && <Changes receipt={receipt} />}
      {children}
      <Message receipt={receipt} />
      {effects.transfers.length > 0 && (
        <Fold title={`Token flows (${effects.transfers.length})`}>
          <Flows receipt={receipt} />
        </Fold>
      )}
      <Fold title={`Checks (${counted('PASS')} passed, ${counted('FAIL')} failed)`}>
        <CheckGraph verdict={verdict} />
      </Fold>
      <Fold title="Sources">
        <Sources {...receipt} />
      </Fold>
      <Fold title="Raw request">
        <RawRequest {...receipt} />
      </Fold>
      <div className="px-1">
        <Downloads label="Download the receipt:" load={async () => [receipt]} />
      </div>
    </div>
  )
}
