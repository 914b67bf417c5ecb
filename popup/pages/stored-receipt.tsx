import { useMutation, useQuery } from '@tanstack/react-query'
import { chainById, isHex, type Receipt, siteOf } from '../../src/entries/pages'
import { Status, timeText } from '../parts'
import { LEVELS } from '../receipt/levels'
import { ReceiptView } from '../receipt/receipt-view'
import { call } from '../worker'

function Mined({ receipt: { mined, request } }: { receipt: Receipt }) {
  const { explorer } = chainById(request.chainId)
  if (!mined) return null
  return (
    <p role={mined.matched ? 'status' : 'alert'} className={`panel ${LEVELS[mined.matched ? 'clear' : 'risky'].style}`}>
      <b>{mined.matched ? 'It was mined as forecast.' : `It was mined, but not as forecast. ${mined.difference}`}</b>{' '}
      {explorer && isHex(mined.hash) && (
        <a className="underline" href={`${explorer}/tx/${mined.hash}`} target="_blank" rel="noreferrer">
          See the transaction
        </a>
      )}
    </p>
  )
}

export function StoredReceipt({ id }: { id: string }) {
  const { data: receipt, isPending } = useQuery({
    queryKey: ['receipt', id],
    queryFn: async () => (await call('receipt', id)) ?? null,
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
        {[siteOf(receipt), receipt.display.chain, timeText(receipt.createdAt), receipt.choice]
          .filter(Boolean)
          .join(' · ')}
      </p>
      <Mined receipt={receipt} />
      <ReceiptView receipt={receipt}>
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
