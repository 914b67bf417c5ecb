import { useIsMutating } from '@tanstack/react-query'
import { useEffect } from 'react'
import type { ReviewView } from '../../background/views'
import { ReceiptView } from '../receipt/receipt-view'
import { call } from '../worker'
import { adviceOf } from './advice'
import { Cap } from './cap'
import { Decision } from './decision'
import { Header } from './header'
import { IntentBox } from './intent-box'
import { NodeRetry } from './node-retry'
import { followQueue, useReview } from './store'

const REFRESH_MS = 12_000

/** The share of the view that each key scrolls by. */
const SCROLLS: Record<string, number> = {
  PageDown: 0.85,
  PageUp: -0.85,
  ArrowDown: 0.1,
  ArrowUp: -0.1,
  End: 99,
  Home: -99,
}

function onKey(event: KeyboardEvent): void {
  const [target, main] = [event.target as Element, document.querySelector('main')]
  const isTyping = target.matches('input, textarea')
  // A key that is held down would go on to press whatever gets the focus next.
  if (event.repeat && (event.key === 'Enter' || (event.key === ' ' && !isTyping))) {
    event.preventDefault()
    event.stopPropagation()
  }
  // The focus starts on a button below the part that scrolls.
  const share = SCROLLS[event.key]
  if (share && main && !main.contains(target) && (!isTyping || event.key.startsWith('Page')))
    main.scrollBy({ top: share * main.clientHeight })
}

function OpenReview({ view }: { view: ReviewView }) {
  const { id, receipt, cap, needsNode, revision } = view
  const isGoingOn = useIsMutating({ mutationKey: ['proceed', id] }) > 0
  const isSimulated = Boolean(receipt?.simulation)
  useEffect(() => {
    const timer = isSimulated ? setInterval(() => call('refresh', id).catch(() => {}), REFRESH_MS) : undefined
    return () => clearInterval(timer)
  }, [id, isSimulated])
  return (
    <div className="mx-auto flex h-dvh max-w-lg flex-col" data-request={id}>
      <Header view={view} />
      <main key={revision} className="min-h-0 flex-1 space-y-2 overflow-y-auto p-3 [scrollbar-width:thin]">
        {receipt ? (
          <ReceiptView receipt={receipt} advice={adviceOf(view)} isOpen>
            {/* What is typed after Continue would come too late. */}
            <fieldset disabled={isGoingOn} className="min-w-0 space-y-2 disabled:opacity-60">
              {cap && <Cap view={view} />}
              {needsNode && <NodeRetry id={id} {...needsNode} />}
              <IntentBox id={id} receipt={receipt} strict={view.strict} />
            </fieldset>
          </ReceiptView>
        ) : (
          <output className="card block py-10 text-center motion-safe:animate-pulse">
            {revision > 0 ? 'Reviewing the changed request…' : 'Working out what this would do…'}
          </output>
        )}
      </main>
      <Decision view={view} />
    </div>
  )
}

export function ReviewWindow() {
  const view = useReview((state) => state.view)
  useEffect(followQueue, [])
  useEffect(() => addEventListener('keydown', onKey, true), [])
  return view ? (
    <OpenReview key={view.id} view={view} />
  ) : (
    <main className="muted p-10 text-center">
      <h1>No request is waiting.</h1>
    </main>
  )
}
