import { amountWords, attempt, render, type SentencePart } from '../../src/entries/pages'
import { Named } from './named'

function Piece({ part }: { part: SentencePart }) {
  const text = render([part])
  if (typeof part === 'string') return text
  if (part.kind === 'party')
    // A line would otherwise break at the dots of a shortened address.
    return (
      <Named address={part.form === 'user' ? undefined : part.address} isQuiet>
        <span data-part="party" className={part.form === 'short' ? 'whitespace-nowrap' : undefined}>
          {text}
        </span>
      </Named>
    )
  const { qualifier = '' } = part.kind === 'amount' ? amountWords(part) : {}
  return (
    <>
      {text.slice(0, qualifier.length)}
      <span data-part={part.kind}>{text.slice(qualifier.length)}</span>
    </>
  )
}

/** A sentence of a receipt. An older receipt has no parts, and an imported one's count only if they say what its text says. */
export function Said({ text, parts }: { text: string; parts?: SentencePart[] }) {
  if (!parts || attempt(() => render(parts)) !== text) return <span data-part="text">{text}</span>
  // biome-ignore lint/suspicious/noArrayIndexKey: parts can repeat, and their order never changes
  return parts.map((part, index) => <Piece key={index} part={part} />)
}
