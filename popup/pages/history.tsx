import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { create } from 'zustand'
import { getReceipts } from '../../background/database'
import { causeOf, LIMITS, plural, type Receipt, readReceipts, visible } from '../../src/entries/pages'
import { Status } from '../parts'
import { Downloads, type Exported } from '../receipt/download'
import { LEVELS } from '../receipt/levels'
import { call } from '../worker'
import { HistoryItem } from './history-item'

const PAGE_SIZE = 50
/** The worker verifies each receipt, and reviews must get their turn in between. */
const BATCH = 50

/** It outlives the list, so that the way back from a receipt leads to the same search. */
const useFilter = create(() => ({ text: '', level: '', limit: PAGE_SIZE }))
const setFilter = useFilter.setState

async function receiptsIn(file: File): Promise<Receipt[]> {
  try {
    if (/\.(csv|html|md)$/i.test(file.name)) throw new Error('Only a JSON export can be imported.')
    return readReceipts(new Uint8Array(await file.slice(0, LIMITS.importedFileBytes + 1).arrayBuffer()))
  } catch (error) {
    throw new Error(`${visible(file.name, 80)}: ${causeOf(error)}`)
  }
}

/** Every file is read before any is stored, so that a bad one leaves no import half done. */
async function importFiles(files: File[], onProgress: (text: string) => void): Promise<string> {
  const receipts = (await Promise.all(files.map(receiptsIn))).flat()
  const total = { added: 0, updated: 0, failed: 0 }
  for (let at = 0; at < receipts.length; at += BATCH) {
    onProgress(`Verifying and importing ${at + 1} of ${receipts.length}…`)
    const counts = await call('importReceipts', receipts.slice(at, at + BATCH))
    for (const key of ['added', 'updated', 'failed'] as const) total[key] += counts[key]
  }
  const { added, updated, failed } = total
  const known = receipts.length - added - updated
  const said = [
    `Imported ${plural(added, 'receipt')}`,
    updated && `${updated} brought up to date`,
    known && `${known} here already`,
  ]
  const text = `${said.filter(Boolean).join('; ')}.`
  if (failed)
    throw new Error(`${text} ${failed} failed verification, and ${failed > 1 ? 'are' : 'is'} flagged in the list.`)
  return text
}

export function History() {
  const filter = useFilter()
  const { data, error } = useQuery({
    queryKey: ['stored', 'history', filter],
    queryFn: () => call('history', filter),
    placeholderData: keepPreviousData,
  })
  // An order that has ended changes its receipt, and so the list.
  useQuery({ queryKey: ['orders'], queryFn: () => call('followOrders').then(() => null), enabled: Boolean(data) })
  const [progress, setProgress] = useState<string>()
  const importing = useMutation({
    mutationFn: (files: File[]) => importFiles(files, setProgress),
    onMutate: () => setProgress(undefined),
  })
  async function loadAll(): Promise<Exported> {
    const { rows } = await call('history', { ...filter, limit: Number.MAX_SAFE_INTEGER })
    // Read here, since by way of the worker it takes twice as long and holds up reviews.
    const load = (hasFailed: boolean) =>
      getReceipts(rows.filter(({ imported }) => (imported === 'notVerified') === hasFailed).map(({ id }) => id))
    return { sound: await load(false), failed: await load(true) }
  }
  return (
    <>
      {error && (
        <p role="alert" className="card">
          The history could not be read: {error.message}
        </p>
      )}
      {Boolean(data?.unsaved) && (
        <p role="alert" className={`panel ${LEVELS.risky.style}`}>
          The disk is full, so {plural(data?.unsaved ?? 0, 'receipt')} could not be saved. Free some space before you
          close the browser.
        </p>
      )}
      <section className="card space-y-2">
        <div className="flex flex-wrap gap-2">
          <input
            type="search"
            aria-label="Search"
            className="field !w-auto flex-1"
            defaultValue={filter.text}
            placeholder="Site, token, address or hash"
            onChange={(event) => setFilter({ text: event.target.value, limit: PAGE_SIZE })}
          />
          <select
            aria-label="Verdict"
            className="field !w-auto shrink-0"
            defaultValue={filter.level}
            onChange={(event) => setFilter({ level: event.target.value, limit: PAGE_SIZE })}
          >
            <option value="">Any verdict</option>
            {Object.entries(LEVELS).map(([level, { word }]) => (
              <option key={level} value={level}>
                {word}
              </option>
            ))}
          </select>
        </div>
        <div className="flex flex-wrap items-start justify-between gap-2">
          <Downloads label={`Export ${plural(data?.total ?? 0, 'receipt')}:`} load={loadAll} />
          <label className="chip cursor-pointer outline-2 outline-offset-2 outline-indigo-500 focus-within:outline">
            Import JSON
            <input
              type="file"
              accept=".json,.jsonl"
              multiple
              className="sr-only"
              onChange={({ target }) => {
                if (target.files?.length) importing.mutate([...target.files])
                // Otherwise the same file, once mended, could not be chosen again.
                target.value = ''
              }}
            />
          </label>
        </div>
        <Status of={importing} progress={progress} />
      </section>
      {data?.total === 0 && (
        <p className="muted p-6 text-center">
          {filter.text || filter.level ? 'No receipt matches.' : 'Every review will be kept here.'}
        </p>
      )}
      <ul className="card divided overflow-hidden !p-0 empty:hidden">
        {data?.rows.map((row) => (
          <HistoryItem key={row.id} row={row} />
        ))}
      </ul>
      {data && data.total > data.rows.length && (
        <button type="button" className="button" onClick={() => setFilter({ limit: filter.limit + PAGE_SIZE })}>
          Show more
        </button>
      )}
    </>
  )
}
