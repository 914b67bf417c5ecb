import type { Receipt } from '../../src/entries/pages'
import { Icon } from '../icon'
import { Said } from './said'

/** Each stake with its ground or the lack of one, the largest first. */
export function Stakes({ stakes, more }: { stakes: NonNullable<Receipt['stakes']>; more?: number }) {
  return (
    <ul className="space-y-2 text-xs">
      {stakes.map(({ text, parts, ground, reason }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two stakes can read the same, and their order never changes
        <li key={index} className="flex gap-2">
          <Icon name={ground ? 'clear' : 'caution'} className="mt-px size-4 shrink-0" />
          <span>
            <b className="font-semibold">
              <Said text={text} parts={parts} />
            </b>
            <span className="muted block">{reason}</span>
          </span>
        </li>
      ))}
      {more && <li className="muted">And {more} smaller ones.</li>}
    </ul>
  )
}
