import { useMutation, useQuery } from '@tanstack/react-query'
import { earlierStopText, type Receipt, siteOf, visible } from '../../src/entries/pages'
import { Status, timeText } from '../parts'
import { LEVELS } from '../receipt/levels'
import { Outcome } from '../receipt/outcome'
import { ReceiptView } from '../receipt/receipt-view'
import { call } from '../worker'

export function StoredReceipt({ id }: { id: string }) {
  const { data: receipt, isPending } = useQuery({
    queryKey: ['stored', 'receipt', id],
    queryFn: async () => (await call('receipt', id)) ?? null,
  })
  const { data: imported } = useQuery({
    queryKey: ['stored', 'imported', id],
    queryFn: async () => (await call('importCheck', id)) ?? null,
  })
  const verify = useMutation({ mutationFn: (stored: Receipt) => call('verify', stored) })
  const remove = useMutation({
    mutationFn: () => call('deleteReceipt', id),
    onSuccess: () => location.assign('#history'),
  })
  if (!receipt) return <p className="muted p-6 text-center">{isPending ? 'Loading…' : 'There is no such receipt.'}</p>
  return (
    <>
      <p className="muted px-1">
        {[siteOf(receipt), receipt.display.chain, timeText(receipt.createdAt), imported && 'imported']
          .filter(Boolean)
          .join(' · ')}
      </p>
      {imported === 'notVerified' && (
        <p role="alert" className={`panel font-semibold ${LEVELS.critical.style}`}>
          This imported receipt failed verification, so do not rely on what it says. Verify, below, gives the cause.
        </p>
      )}
      {imported && receipt.outcome?.kind === 'pending' && (
        <p className={`panel ${LEVELS.caution.style}`}>
          This is how it stood when it was exported, and it is not followed here. To see whether it was mined, check its
          hash in the toolbar.
        </p>
      )}
      <Outcome receipt={receipt} />
      {receipt.choice && (
        <h2 className="px-1 pt-2 text-base font-semibold">The review and its forecast, before signing</h2>
      )}
      {receipt.earlierStop && (
        <p className={`panel ${LEVELS.caution.style}`}>{visible(earlierStopText(receipt) ?? '', 1000)}</p>
      )}
      <ReceiptView receipt={receipt} hasFailed={imported === 'notVerified'}>
        {receipt.intent && (
          <p className="card">
            <span className="caption block">You meant</span>
            {receipt.intent.understood ?? receipt.intent.text}
          </p>
        )}
      </ReceiptView>
      <section className="card space-y-2">
        <div className="flex flex-wrap gap-2">
          <button type="button" className="button" onClick={() => verify.mutate(receipt)}>
            Verify
          </button>
          <button
            type="button"
            className="button"
            onClick={() => confirm('Delete this receipt for good?') && remove.mutate()}
          >
            Delete
          </button>
        </div>
        <Status of={remove.error ? remove : verify} />
        <output className="block empty:!m-0">
          {verify.data && (
            <>
              <b>{verify.data.title}</b>
              {verify.data.lines.map((line) => (
                <span key={line} className="block py-1">
                  {line}
                </span>
              ))}
              <span className="muted block">{verify.data.proves}</span>
            </>
          )}
        </output>
      </section>
    </>
  )
}
