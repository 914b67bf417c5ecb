import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { LIMITS } from '../../src/core/limits'
import { plural } from '../../src/core/text'
import { readReceipts } from '../../src/receipt/read-receipts'
import type { Receipt } from '../../src/receipt/types'
import { Status } from '../parts'
import { Downloads } from '../receipt/download'
import { LEVELS, LevelBadge } from '../receipt/levels'
import { call } from '../worker'

const PAGE_SIZE = 50
/** A message to the worker has a size limit, so many receipts travel in several. */
const BATCH = 100

async function inBatches<Item, Result>(items: Item[], send: (batch: Item[]) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = []
  for (let at = 0; at < items.length; at += BATCH) results.push(await send(items.slice(at, at + BATCH)))
  return results
}

export function History() {
  const [filter, setFilter] = useState({ text: '', level: '', limit: PAGE_SIZE })
  const { data, refetch, error } = useQuery({
    queryKey: ['history', filter],
    queryFn: () => call('history', filter),
    placeholderData: keepPreviousData,
  })
  const importing = useMutation({
    async mutationFn(file: File) {
      const receipts = readReceipts(new Uint8Array(await file.slice(0, LIMITS.importedFileBytes + 1).arrayBuffer()))
      const added = (await inBatches(receipts, (batch) => call('importReceipts', batch))).reduce(
        (total, count) => total + count,
        0,
      )
      return `Imported ${plural(added, 'receipt')}${added < receipts.length ? `; ${receipts.length - added} were here already` : ''}.`
    },
    onSettled: () => refetch(),
  })
  async function loadAll(): Promise<Receipt[]> {
    const { rows } = await call('history', { ...filter, limit: Number.MAX_SAFE_INTEGER })
    return (
      await inBatches(rows, (batch) =>
        call(
          'receipts',
          batch.map(({ id }) => id),
        ),
      )
    ).flat()
  }
  return (
    <>
      {error && (
        <p role="alert" className="card">
          The history could not be read: {error.message}
        </p>
      )}
      {Boolean(data?.unsaved) && (
        <p role="alert" className={`rounded-xl p-3 ${LEVELS.risky.style}`}>
          The disk is full, so {plural(data?.unsaved ?? 0, 'receipt')} could not be saved. Free some space before you
          close the browser.
        </p>
      )}
      <section className="card space-y-2">
        <div className="flex gap-2">
          <input
            type="search"
            aria-label="Search"
            className="field"
            placeholder="Site, token, address or hash"
            onChange={(event) => setFilter({ ...filter, text: event.target.value, limit: PAGE_SIZE })}
          />
          <select
            aria-label="Verdict"
            className="field !w-auto shrink-0"
            onChange={(event) => setFilter({ ...filter, level: event.target.value, limit: PAGE_SIZE })}
          >
            <option value="">Any verdict</option>
            {Object.entries(LEVELS).map(([level, { word }]) => (
              <option key={level} value={level}>
                {word}
              </option>
            ))}
          </select>
        </div>
        <Downloads label={`Export ${plural(data?.total ?? 0, 'receipt')}:`} load={loadAll} />
        <label className="muted flex flex-wrap items-center gap-3 text-xs">
          Import JSON:{' '}
          <input
            type="file"
            accept=".json,.jsonl"
            onChange={({ target }) => {
              if (target.files?.[0]) importing.mutate(target.files[0])
              // Otherwise the same file, once mended, could not be chosen again.
              target.value = ''
            }}
          />
        </label>
        <Status of={importing} />
      </section>
      {data?.total === 0 && (
        <p className="muted p-6 text-center">
          {filter.text || filter.level ? 'No receipt matches.' : 'Every review will be kept here.'}
        </p>
      )}
      <ul className="space-y-2">
        {data?.rows.map(({ id, site, chain, level, summary, createdAt, choice, matched }) => (
          <li key={id}>
            <a href={`#receipt/${id}`} className="card block space-y-1 hover:shadow">
              <span className="flex items-start justify-between gap-3">
                <b className="min-w-0">{site}</b>
                <LevelBadge level={level} />
              </span>
              <span className="block">{summary}</span>
              <span className="muted block text-xs">
                {[
                  new Date(createdAt).toLocaleString(),
                  chain,
                  choice,
                  matched !== undefined && (matched ? 'mined as forecast' : 'mined, but not as forecast'),
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
            </a>
          </li>
        ))}
      </ul>
      {data && data.total > data.rows.length && (
        <button
          type="button"
          className="button"
          onClick={() => setFilter({ ...filter, limit: filter.limit + PAGE_SIZE })}
        >
          Show more
        </button>
      )}
    </>
  )
}
