import type { Receipt } from '../../src/entries/pages'
import { Said } from './said'

export const isTrying = ({ trials = [] }: Receipt): boolean => trials.some(({ status }) => status === 'running')

export function Trials({ trials }: { trials: NonNullable<Receipt['trials']> }) {
  return (
    <ul className="space-y-2 text-xs">
      {trials.map(({ kind, question, text, parts }) => (
        <li key={kind}>
          <b className="block font-semibold first-letter:uppercase">{question}</b>
          <span className="muted">
            <Said text={text} parts={parts} />
          </span>
        </li>
      ))}
    </ul>
  )
}

/** In place of a verdict that a trial may yet change. */
export function TryingBanner({ receipt: { trials = [] } }: { receipt: Receipt }) {
  return (
    <output data-trying className="card block motion-safe:animate-pulse">
      <b className="block text-[17px] font-bold">One moment.</b>
      Plainsign is trying {trials.find(({ status }) => status === 'running')?.question}.
    </output>
  )
}
