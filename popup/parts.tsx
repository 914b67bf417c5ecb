import { type ReactNode, useEffect, useState } from 'react'

/** A folded section. What is inside is built only once it is opened. */
export function Fold({ title, children }: { title: string; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false)
  return (
    <details className="card !py-0" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="cursor-pointer py-2.5 font-semibold">{title}</summary>
      {isOpen && <div className="space-y-2 pb-3">{children}</div>}
    </details>
  )
}

/** The outcome of an action, announced to screen readers. */
export function Status({ of }: { of: { isPending: boolean; error: Error | null; data?: unknown } }) {
  const text = of.isPending
    ? 'Working…'
    : of.error
      ? `✕ ${of.error.message}`
      : typeof of.data === 'string'
        ? `✓ ${of.data}`
        : ''
  return <output className={`block text-xs ${of.error ? 'text-red-700 dark:text-red-300' : 'muted'}`}>{text}</output>
}

interface InlineFormProps {
  label: string
  action: string
  placeholder?: string
  initial?: string
  onSubmit(text: string): void
}

/** One field and its button. */
export function InlineForm({ label, action, placeholder, initial, onSubmit }: InlineFormProps) {
  return (
    <form
      className="flex items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit(String(new FormData(event.currentTarget).get('text')))
      }}
    >
      <label className="min-w-0 flex-1">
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
    <label className="flex items-start gap-2.5 py-1">
      <input
        type="checkbox"
        className="mt-0.5 size-4 shrink-0 accent-indigo-700"
        checked={isOn}
        onChange={({ target }) => {
          setOn(target.checked)
          onChange(target.checked)
        }}
      />
      <span>
        {label}
        {hint && <span className="muted block text-xs">{hint}</span>}
      </span>
    </label>
  )
}
