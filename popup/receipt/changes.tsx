import { type ReactNode, useState } from 'react'
import { checksumAddress } from 'viem'
import { type Address, isAddress } from '../../src/core/hex'
import { chainById } from '../../src/knowledge/chains'
import type { AssetRow, Receipt } from '../../src/receipt/types'

/** A name, with the full address and its explorer page one click away. */
export function Named({ address, chainId, children }: { address?: Address; chainId: number; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false)
  const { explorer } = chainById(chainId)
  if (!isAddress(address)) return <>{children}</>
  const full = checksumAddress(address)
  return (
    <>
      <button
        type="button"
        aria-expanded={isOpen}
        title="Show the full address"
        className="text-left decoration-slate-400 decoration-dotted underline-offset-4 [text-align:inherit] hover:underline"
        onClick={() => setOpen(!isOpen)}
      >
        {children}
      </button>
      {isOpen && (
        <span className="block font-mono text-[11px] font-normal">
          {explorer ? (
            <a className="link" href={`${explorer}/address/${full}`} target="_blank" rel="noreferrer">
              {full}
            </a>
          ) : (
            full
          )}
        </span>
      )}
    </>
  )
}

function Row({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="flex justify-between gap-4 py-2 first:pt-0 last:pb-0">
      <dt className="muted shrink-0 leading-6">{label}</dt>
      <dd className="min-w-0 space-y-1 text-right leading-6">{children}</dd>
    </div>
  )
}

export const SHOWN_AT_FIRST = 4

function Assets({ rows, chainId }: { rows: AssetRow[]; chainId: number }) {
  const [showsAll, setShowsAll] = useState(false)
  return (
    <>
      {rows
        .slice(0, showsAll ? undefined : SHOWN_AT_FIRST)
        .map(({ text, worstCase, dollars, to, toAddress, token, unlisted }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two rows can be equal, and their order never changes
          <div key={index}>
            <div className="text-base font-semibold">
              <Named address={token} chainId={chainId}>
                {text}
              </Named>
            </div>
            <div className="muted text-xs">
              {[worstCase, dollars, unlisted && 'unlisted token'].filter(Boolean).join(' · ')}
            </div>
            {to && (
              <div className="text-xs">
                <Named address={toAddress} chainId={chainId}>
                  to {to}
                </Named>
              </div>
            )}
          </div>
        ))}
      {!showsAll && rows.length > SHOWN_AT_FIRST && (
        <button type="button" className="link text-xs" onClick={() => setShowsAll(true)}>
          Show {rows.length - SHOWN_AT_FIRST} more
        </button>
      )}
    </>
  )
}

/** What leaves, what arrives, who gains which rights, and the fee. */
export function Changes({ receipt: { display, request } }: { receipt: Receipt }) {
  const { leaves, arrives, rights, fee } = display
  if (leaves.length + arrives.length + rights.length === 0 && !fee) return null
  return (
    <dl className="card divide-y divide-slate-200 dark:divide-slate-800">
      {leaves.length > 0 && (
        <Row label="You pay">
          <Assets rows={leaves} chainId={request.chainId} />
        </Row>
      )}
      {arrives.length > 0 && (
        <Row label={arrives.some(({ to }) => to) ? 'Paid out' : 'You get'}>
          <Assets rows={arrives} chainId={request.chainId} />
        </Row>
      )}
      {rights.length > 0 && (
        <Row label="Permissions">
          {rights.map(({ text, address }) => (
            <div key={text + address} className="font-semibold leading-snug">
              <Named address={address} chainId={request.chainId}>
                {text}
              </Named>
            </div>
          ))}
        </Row>
      )}
      {fee && <Row label="Network fee">{fee}</Row>}
    </dl>
  )
}
