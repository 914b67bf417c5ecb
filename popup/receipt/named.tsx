import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { checksumAddress } from 'viem'
import { type Address, chainById, isAddress } from '../../src/entries/pages'

interface NamedProps {
  address?: Address
  /** For the link to its explorer page. A party in a sentence has none, since it may be on a bridge's far chain. */
  chainId?: number
  /** For large or running text, which shows that it can be pressed only when it is pointed at. */
  isQuiet?: boolean
  children: ReactNode
}

function CopyButton({ text }: { text: string }) {
  const { mutate, isSuccess, isError } = useMutation({ mutationFn: () => navigator.clipboard.writeText(text) })
  return (
    <button type="button" className="py-1 font-sans font-semibold underline" onClick={() => mutate()}>
      {isSuccess ? 'Copied' : isError ? 'Could not copy' : 'Copy'}
    </button>
  )
}

/** A name. Pointing at it or focusing it shows the full address, and pressing it offers to copy that. */
export function Named({ address, chainId, isQuiet, children }: NamedProps) {
  const [isOpen, setOpen] = useState(false)
  const explorer = chainId === undefined ? undefined : chainById(chainId).explorer
  if (!isAddress(address)) return <>{children}</>
  const full = checksumAddress(address)
  return (
    <>
      <button
        type="button"
        aria-expanded={isOpen}
        data-address={full}
        className={`named text-left decoration-slate-400 decoration-dotted underline-offset-4 ${isQuiet ? 'hover:underline' : 'underline'}`}
        onClick={() => setOpen(!isOpen)}
      >
        {children}
      </button>
      {isOpen && (
        <span className="flex flex-wrap items-baseline gap-x-2 font-mono text-[11px] font-normal leading-4">
          {explorer ? (
            <a className="link py-1" href={`${explorer}/address/${full}`} target="_blank" rel="noreferrer">
              {full}
            </a>
          ) : (
            full
          )}
          <CopyButton text={full} />
        </span>
      )}
    </>
  )
}
