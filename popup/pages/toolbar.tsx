import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import { Logo } from '../icon'
import { InlineForm, Status, Toggle } from '../parts'
import { LEVELS, LevelMark } from '../receipt/levels'
import { call } from '../worker'
import { LookUp } from './look-up'
import { PAGES } from './page'
import { useSave, useSettings } from './use-settings'

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' })

async function activeSite() {
  const tabs = await chrome.tabs.query({ currentWindow: true, url: ['https://*/*', 'http://*/*'] })
  // Opened in a tab of its own, this page stands for the site that was looked at last.
  const isInTab = (await chrome.tabs.getCurrent()) !== undefined
  const tab = isInTab
    ? tabs.toSorted((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0]
    : tabs.find(({ active }) => active)
  if (!tab?.id || !tab.url) return null
  const { origin } = new URL(tab.url)
  return { origin, ...(await call('tabStatus', tab.id, origin)) }
}

function Site() {
  const paused = useSettings()?.paused
  const { data: site, refetch } = useQuery({
    queryKey: ['stored', 'site', paused],
    placeholderData: keepPreviousData,
    queryFn: activeSite,
    refetchInterval: 30_000,
  })
  const state = useMutation({
    mutationFn: (text: string) => call('stateIntent', site?.origin ?? '', text).then(() => refetch()),
  })
  const pause = useSave((on: boolean, now) => ({
    paused: [...now.paused.filter((other) => other !== site?.origin), ...(on && site ? [site.origin] : [])],
  }))
  if (!site || !paused) return <p className="card muted">Open a site to see whether its wallet is guarded.</p>
  const { level, headline, gaps } = site.guarding
  return (
    <>
      <p className={`panel flex items-center gap-3 ${LEVELS[level].style}`}>
        <LevelMark level={level} />
        <span className="min-w-0">
          <b className="block">{headline}</b>
          {gaps.map((gap) => (
            <span key={gap} className="block">
              {gap}
            </span>
          ))}
          {site.origin}
        </span>
      </p>
      <section className="card space-y-1">
        <InlineForm
          key={site.intent?.text}
          label="What are you about to do here?"
          action="Set"
          placeholder="Such as: swap 1 ETH for USDC"
          initial={site.intent?.text}
          onSubmit={state.mutate}
        />
        <Status of={state} />
        {site.intent && !paused.includes(site.origin) && (
          <output className="block text-xs">
            <b className="block font-semibold">Understood as: {site.intent.understood}</b>
            It is held against each request here until all of it is done, or until {CLOCK.format(site.intent.until)}.{' '}
            <button type="button" className="link py-1" onClick={() => state.mutate('')}>
              Clear it
            </button>
          </output>
        )}
        <Toggle label="Pause on this site" checked={paused.includes(site.origin)} onChange={pause.mutate} />
      </section>
    </>
  )
}

export function Toolbar() {
  return (
    <div className="w-[380px] p-3">
      <header className="mb-2 flex flex-wrap items-center justify-between gap-y-1 pl-1">
        <h1 className="flex items-center gap-1.5 text-base font-bold">
          <Logo className="size-6" />
          Plainsign
        </h1>
        <nav className="flex text-[13px]">
          {Object.entries(PAGES).map(([route, name]) => (
            <a key={route} className="tab" href={`popup.html#${route}`} target="_blank" rel="noreferrer">
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main className="space-y-2">
        <Site />
        <LookUp />
      </main>
    </div>
  )
}
