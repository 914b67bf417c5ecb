import { useState } from 'react'
import { checksumAddress } from 'viem'
import {
  type Address,
  caveatsOf,
  chainById,
  endingOf,
  isAddress,
  isHex,
  type Movement,
  type OnChain,
  onChainOf,
  type Receipt,
  walletErrorText,
  whatMoved,
} from '../../src/entries/pages'
import { timeText } from '../parts'
import { LEVELS } from './levels'

const SHOWN_AT_FIRST = 6

const Full = ({ address }: { address: Address }) => (
  <span className="block font-mono text-[11px]">{checksumAddress(address)}</span>
)

function Moved({ movement: { amount, from, to } }: { movement: Movement }) {
  return (
    <li className="py-2">
      <b className="text-[15px] font-semibold">{amount}</b>
      {Object.entries({ from, to }).map(([end, { name, address }]) => (
        <span key={end} className="flex gap-2 text-xs">
          <span className="muted w-8 shrink-0">{end}</span>
          <span className="min-w-0">
            {!/^0x\S*$/.test(name) && name}
            <Full address={address} />
          </span>
        </span>
      ))}
    </li>
  )
}

function Mined({ receipt, onChain }: { receipt: Receipt; onChain: OnChain }) {
  const { transactions, display } = onChain
  const [showsAll, setShowsAll] = useState(false)
  const { explorer } = chainById(receipt.request.chainId)
  const moved = whatMoved(receipt, onChain)
  return (
    <ul aria-label="What was mined" className="card divided !py-1">
      {moved.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((movement) => (
        <Moved key={movement.ref} movement={movement} />
      ))}
      {!showsAll && moved.length > SHOWN_AT_FIRST && (
        <li>
          <button type="button" className="link py-2 text-xs" onClick={() => setShowsAll(true)}>
            Show {moved.length - SHOWN_AT_FIRST} more
          </button>
        </li>
      )}
      {moved.length === 0 && <li className="py-2">No asset moved.</li>}
      {caveatsOf(receipt, onChain).map((caveat) => (
        <li key={caveat} className="py-2 font-semibold">
          {caveat}
        </li>
      ))}
      {[...display.rights, ...(display.othersRights ?? [])].map(({ text, address }) => (
        <li key={text + address} className="py-2 font-semibold">
          {text}
          {isAddress(address) && <Full address={address} />}
        </li>
      ))}
      {display.fee && <li className="py-2 text-xs">Network fee: {display.fee}</li>}
      {transactions.map(({ hash, sender, hasFailed }) => (
        <li key={hash} className="py-2 text-xs">
          {sender && (
            <>
              <span className="muted">Sent by</span> <Full address={sender} />
            </>
          )}
          {hasFailed ? <b>This transaction failed</b> : <span className="muted">Transaction</span>}
          <span className="block font-mono text-[11px]">{hash}</span>
          {explorer && isHex(hash) && (
            <a className="link inline-block py-1" href={`${explorer}/tx/${hash}`} target="_blank" rel="noreferrer">
              See the transaction
            </a>
          )}
        </li>
      ))}
    </ul>
  )
}

/** What came of a request: how it ended, when, and what moved on the chain. */
export function Outcome({ receipt }: { receipt: Receipt }) {
  const [ending, onChain] = [endingOf(receipt), onChainOf(receipt)]
  if (!ending) return null
  const { kind, level, title } = ending
  const time = onChain?.transactions[0]?.time
  return (
    <>
      <section
        role={level === 'risky' ? 'alert' : 'status'}
        data-outcome={kind}
        className={level ? `panel ${LEVELS[level].style}` : 'card'}
      >
        <h2 className="text-[17px] font-bold leading-snug">{title}</h2>
        <p className="empty:hidden">{walletErrorText(receipt)}</p>
        {time ? (
          <p>Mined {timeText(time * 1000)}</p>
        ) : (
          receipt.outcome?.hashes?.map((hash) => (
            <p key={hash} className="font-mono text-[11px]">
              {hash}
            </p>
          ))
        )}
      </section>
      {onChain && <Mined receipt={receipt} onChain={onChain} />}
    </>
  )
}
