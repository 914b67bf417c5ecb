import { type ReactNode, useEffect, useState } from 'react'
import { Icon } from './icon'

/** A folded row of a card. What is inside is built only once it is opened. */
export function Fold({ title, note, children }: { title: string; note?: string; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false)
  return (
    <details data-fold onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex cursor-pointer items-center gap-2 py-2.5">
        <span className="flex min-w-0 flex-1 flex-wrap items-baseline justify-between gap-x-2">
          <span className="font-medium">{title}</span> <span className="muted text-xs">{note}</span>
        </span>
        <Icon
          name="chevron"
          className={`muted size-3.5 motion-safe:transition-transform ${isOpen ? 'rotate-90' : ''}`}
        />
      </summary>
      {isOpen && <div className="space-y-2 pb-3">{children}</div>}
    </details>
  )
}

interface Action {
  isPending: boolean
  error: Error | null
  data?: unknown
}

/** The outcome of an action, announced to screen readers. */
export function Status({ of, progress = 'Working…' }: { of: Action; progress?: string }) {
  const text = of.isPending
    ? progress
    : of.error
      ? `✕ ${of.error.message}`
      : typeof of.data === 'string'
        ? `✓ ${of.data}`
        : ''
  return (
    <output className={`mt-1 block text-xs empty:!m-0 ${of.error ? 'text-red-700 dark:text-red-300' : 'muted'}`}>
      {text}
    </output>
  )
}

interface InlineFormProps {
  label: string
  action: string
  placeholder?: string
  initial?: string
  onEdit?(): void
  onSubmit(text: string): void
}

/** One field and its button. */
export function InlineForm({ label, action, placeholder, initial, onEdit, onSubmit }: InlineFormProps) {
  return (
    <form
      className="flex flex-wrap items-end gap-2"
      onInput={onEdit}
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit(String(new FormData(event.currentTarget).get('text')))
      }}
    >
      <label className="min-w-32 flex-1">
        <span className="caption">{label}</span>
        <input name="text" className="field" placeholder={placeholder} defaultValue={initial} autoComplete="off" />
      </label>
      <button type="submit" className="button">
        {action}
      </button>
    </form>
  )
}

export function Toggle({
  label,
  hint,
  checked,
  onChange,
}: {
  label: string
  hint?: string
  checked: boolean
  onChange(on: boolean): void
}) {
  // It follows the click at once, and the saved value whenever that changes.
  const [isOn, setOn] = useState(checked)
  useEffect(() => setOn(checked), [checked])
  return (
    <label className="flex cursor-pointer items-center justify-between gap-4 py-1.5">
      <span>
        <span className="font-medium">{label}</span>
        {hint && <span className="muted block text-xs">{hint}</span>}
      </span>
      <span className="relative flex shrink-0">
        <input
          type="checkbox"
          className="peer h-6 w-10 cursor-pointer appearance-none rounded-full border border-transparent bg-slate-500 checked:bg-indigo-600 dark:bg-slate-600 dark:checked:bg-indigo-500"
          checked={isOn}
          onChange={({ target }) => {
            setOn(target.checked)
            onChange(target.checked)
          }}
        />
        <span className="pointer-events-none absolute left-1 top-1 size-4 rounded-full border border-transparent bg-white peer-checked:translate-x-4 motion-safe:transition-transform" />
      </span>
    </label>
  )
}

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

export const timeText = (time: string | number): string => TIME.format(new Date(time))
