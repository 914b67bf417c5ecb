import { useMutation } from '@tanstack/react-query'
import { useEffect, useRef, useState } from 'react'
import type { ReviewView } from '../../background/views'
import { Status } from '../parts'
import { LEVELS } from '../receipt/levels'
import { isTrying } from '../receipt/trials'
import { call } from '../worker'
import { CAP_FORM } from './cap'
import { useCapDraft, useReview } from './store'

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
    return () => {
      clearTimeout(timer)
      arm(undefined)
    }
  }, [screen])
  return armed === screen
}

/** Typing in a field further down scrolls the verdict away, just as the words change it. */
function useIsVerdictHidden(screen: string): boolean {
  const [isHidden, setHidden] = useState(false)
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new screen may have a new banner
  useEffect(() => {
    const banner = document.querySelector('[data-level] h2')
    const observer = new IntersectionObserver((seen) => setHidden((seen.at(-1)?.intersectionRatio ?? 1) < 0.5), {
      threshold: 0.5,
    })
    if (banner) observer.observe(banner)
    return () => observer.disconnect()
  }, [screen])
  return isHidden
}

function alertOf({ escaped, warning }: ReviewView): string | undefined {
  return escaped
    ? 'This request went straight to your wallet, and Plainsign could not hold it. If it looks wrong, reject it in the wallet.'
    : warning
}

const SIZE = 'min-w-0 flex-1 !shrink !rounded-xl !px-1 roomy:!py-2.5'

/** Reject and Continue, always in view, with any warning that concerns them. The safe choice has the focus. */
export function Decision({ view }: { view: ReviewView }) {
  const { id, receipt, warning, strict, restated, escaped, revision, lastArrival } = view
  const level = receipt?.verdict.level
  const isSafe = receipt?.verdict.decision === 'ACCEPT' && !warning
  const isWaiting = !receipt || isTrying(receipt)
  // A new request raises the window, perhaps under a key that was meant for the page.
  const screen = [id, revision, lastArrival, isSafe || level, warning, isWaiting, restated?.text].join()
  const isArmed = useArmed(screen) && !isWaiting
  const mayReject = useArmed(id)
  const hasCapDraft = useCapDraft(id) !== undefined && Boolean(view.cap && receipt)
  const isConfirming = useReview(({ confirming }) => confirming === id) && level === 'critical' && !restated
  const [typed, setTyped] = useState('')
  const [rejectButton, continueButton] = [useRef<HTMLButtonElement>(null), useRef<HTMLButtonElement>(null)]
  // If the worker is stopped halfway, asking again is safe: each request is decided only once.
  const proceed = useMutation({
    mutationKey: ['proceed', id],
    mutationFn: () => call('proceed', id, { level: level ?? 'clear', warning, revision }),
    retry: 3,
    retryDelay: 200,
  })
  const reject = useMutation({ mutationFn: () => call('reject', id), retry: 3, retryDelay: 200 })

  const safeChoice = isSafe && isArmed && !escaped ? continueButton : rejectButton
  useEffect(() => {
    if (!proceed.isPending && !document.activeElement?.matches('input, textarea, summary')) safeChoice.current?.focus()
  }, [safeChoice, proceed.isPending])

  const isLocked = isConfirming && typed.trim().toLowerCase() !== PHRASE.toLowerCase()
  const mayContinue = isArmed && !isLocked && !hasCapDraft && !proceed.isPending
  const onContinue = () =>
    level === 'critical' && !isConfirming ? useReview.setState({ confirming: id }) : proceed.mutate()
  const alert = alertOf(view)
  const isReasonHidden = useIsVerdictHidden(screen) && receipt?.intent && level !== 'clear' && !isWaiting

  function secondButton() {
    if (hasCapDraft)
      return (
        <button key="cap" type="submit" form={CAP_FORM} className={`button ${SIZE}`}>
          Apply the cap
        </button>
      )
    if (restated)
      return (
        <button
          key="restate"
          type="button"
          className={`button ${SIZE}`}
          disabled={!isArmed}
          onClick={() => call('setIntent', id, restated.text)}
        >
          I meant this
        </button>
      )
    return (
      !(level === 'critical' && strict) && (
        <button
          key="continue"
          ref={continueButton}
          type="button"
          className={`safe-choice ${isSafe || !level ? 'button-main' : 'button'} ${SIZE}`}
          disabled={!mayContinue}
          onClick={onContinue}
        >
          {proceed.isPending ? 'Checking again…' : CONTINUE_LABELS[(!isWaiting && level) || 'clear']}
        </button>
      )
    )
  }

  return (
    <footer className="space-y-2 border-t border-slate-200 bg-white p-1.5 roomy:p-3 dark:border-slate-800 dark:bg-slate-900">
      {alert && (
        <p role="alert" className={`panel !py-2 text-[13px] font-semibold ${LEVELS.risky.style}`}>
          {alert}
        </p>
      )}
      {isReasonHidden && (
        <p aria-hidden className="line-clamp-3 px-1 text-[13px] font-semibold">
          {receipt?.verdict.headline}
        </p>
      )}
      {restated && !hasCapDraft && !escaped && (
        <p data-restated className="max-h-32 overflow-y-auto px-1 text-[13px]">
          {restated.others.length > 0 && (
            <b className="block font-semibold text-red-700 dark:text-red-300">Also: {restated.others.join(' ')}</b>
          )}
          “I meant this” says: {restated.understood}
        </p>
      )}
      {isConfirming && (
        <label className="block">
          <span className="caption">To go on regardless, type “{PHRASE}”</span>
          <input
            // biome-ignore lint/a11y/noAutofocus: the button that had the focus has just been disabled
            autoFocus
            className="field"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            onKeyDown={({ key }) => key === 'Enter' && mayContinue && proceed.mutate()}
            autoComplete="off"
          />
        </label>
      )}
      {(proceed.error || reject.error) && <Status of={proceed.error ? proceed : reject} />}
      <div className="flex gap-2">
        <button
          ref={rejectButton}
          type="button"
          className={`safe-choice ${isSafe || !level ? 'button' : 'button-main'} ${SIZE}`}
          // A disabled button could not hold the focus.
          aria-disabled={!mayReject}
          onClick={() => mayReject && reject.mutate()}
        >
          {escaped ? 'Close' : 'Reject'}
        </button>
        {!escaped && secondButton()}
      </div>
    </footer>
  )
}
