import type { ReactNode } from 'react'

export const PAGES = { history: 'History', settings: 'Settings', welcome: 'About' }

export function Page({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="mx-auto max-w-2xl p-3 sm:p-6">
      <header className="mb-4 flex flex-wrap items-baseline justify-between gap-2 px-1">
        <h1 className="text-xl font-bold">{title}</h1>
        <nav className="flex gap-4">
          {Object.entries(PAGES).map(([route, name]) => (
            <a key={route} className="link py-1" href={`#${route}`}>
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main className="space-y-3">{children}</main>
    </div>
  )
}

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="card space-y-2">
      <h2 className="text-base font-semibold">{title}</h2>
      {children}
    </section>
  )
}
