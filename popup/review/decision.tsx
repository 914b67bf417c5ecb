import { useMutation } from '@tanstack/react-query'
import { useEffect, useRef, useState } from 'react'
import type { ReviewView } from '../../background/views'
import { Status } from '../parts'
import { isTrying } from '../receipt/trials'
import { call } from '../worker'
import { useReview } from './store'

const PHRASE = 'I accept the risk'
/** Longer than a double click, so that one cannot reach the next request or a changed verdict. */
const ARMING_MS = 700

const CONTINUE_LABELS = {
  clear: 'Continue',
  caution: 'Continue',
  unverified: 'Continue unchecked',
  risky: 'Continue anyway',
  critical: 'Continue anyway',
}

function useArmed(screen: string): boolean {
  const [armed, arm] = useState<string>()
  useEffect(() => {
    const timer = setTimeout(arm, ARMING_MS, screen)
    return () => clearTimeout(timer)
  }, [screen])
  return armed === screen
}

/** Reject and Continue, always in view. The safe choice has the focus. */
export function Decision({ view: { id, receipt, warning, strict, restated, escaped } }: { view: ReviewView }) {
  const level = receipt?.verdict.level
  const isSafe = receipt?.verdict.decision === 'ACCEPT' && !warning
  const isWaiting = !receipt || isTrying(receipt)
  const isArmed =
    useArmed(`${id} ${receipt?.verdict.decision} ${level === 'critical'} ${warning} ${isWaiting}`) && !isWaiting
  const isConfirming = useReview(({ confirming }) => confirming === id) && level === 'critical'
  const [typed, setTyped] = useState('')
  const [rejectButton, continueButton] = [useRef<HTMLButtonElement>(null), useRef<HTMLButtonElement>(null)]
  // If the worker is stopped halfway, asking again is safe: each request is decided only once.
  const proceed = useMutation({
    mutationFn: () => call('proceed', id, { level: level ?? 'clear', warning }),
    retry: 3,
    retryDelay: 200,
  })
  const reject = useMutation({ mutationFn: () => call('reject', id), retry: 3, retryDelay: 200 })

  const safeChoice = isSafe && isArmed && !escaped ? continueButton : rejectButton
  useEffect(() => {
    if (!document.activeElement?.matches('input, textarea, summary')) safeChoice.current?.focus()
  }, [safeChoice])

  const isLocked = isConfirming && typed.trim().toLowerCase() !== PHRASE.toLowerCase()
  const onContinue = () =>
    level === 'critical' && !isConfirming ? useReview.setState({ confirming: id }) : proceed.mutate()
  const size = 'min-w-0 flex-1 !shrink !rounded-xl !px-1 roomy:!py-2.5'
  return (
    <footer className="space-y-2 border-t border-slate-200 bg-white p-1.5 roomy:p-3 dark:border-slate-800 dark:bg-slate-900">
      {isConfirming && !restated && (
        <label className="block">
          <span className="caption">To go on regardless, type “{PHRASE}”</span>
          <input
            // biome-ignore lint/a11y/noAutofocus: the button that had the focus has just been disabled
            autoFocus
            className="field"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            autoComplete="off"
          />
        </label>
      )}
      {(proceed.error || reject.error) && <Status of={proceed.error ? proceed : reject} />}
      <div className="flex gap-2">
        <button
          ref={rejectButton}
          type="button"
          className={`safe-choice ${isSafe || !level ? 'button' : 'button-main'} ${size}`}
          onClick={() => reject.mutate()}
        >
          {escaped ? 'Close' : 'Reject'}
        </button>
        {!escaped && restated && (
          <button
            type="button"
            className={`button ${size}`}
            disabled={!isArmed}
            onClick={() => call('setIntent', id, restated)}
          >
            I meant this
          </button>
        )}
        {!escaped && !restated && !(level === 'critical' && strict) && (
          <button
            ref={continueButton}
            type="button"
            className={`safe-choice ${isSafe || !level ? 'button-main' : 'button'} ${size}`}
            disabled={!isArmed || isLocked || proceed.isPending}
            onClick={onContinue}
          >
            {proceed.isPending ? 'Checking again…' : CONTINUE_LABELS[(!isWaiting && level) || 'clear']}
          </button>
        )}
      </div>
    </footer>
  )
}
