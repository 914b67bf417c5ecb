import { type ReactNode, useState } from 'react'
import { checksumAddress } from 'viem'
import { type Address, chainById, isAddress } from '../../src/entries/pages'

interface NamedProps {
  address?: Address
  chainId: number
  /** For large text, which shows that it can be pressed only when it is pointed at. */
  isQuiet?: boolean
  children: ReactNode
}

/** A name, with the full address and its explorer page one click away. */
export function Named({ address, chainId, isQuiet, children }: NamedProps) {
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
        className={`text-left decoration-slate-400 decoration-dotted underline-offset-4 ${isQuiet ? 'hover:underline' : 'underline'}`}
        onClick={() => setOpen(!isOpen)}
      >
        {children}
      </button>
      {isOpen && (
        <span className="block py-1 font-mono text-[11px] font-normal leading-4">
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
