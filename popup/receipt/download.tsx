import { useMutation } from '@tanstack/react-query'
import {
  EXPORTS,
  type ExportFormat,
  inReadableParts,
  mayBeMinedUnseen,
  onChainOf,
  type Receipt,
} from '../../src/entries/pages'
import { Status } from '../parts'

const NAMES: Record<ExportFormat, string> = { json: 'JSON', html: 'HTML', md: 'Markdown', csv: 'CSV' }

function save(receipts: Receipt[], format: ExportFormat, suffix: string): void {
  const href = URL.createObjectURL(new Blob([EXPORTS[format].write(receipts)], { type: EXPORTS[format].type }))
  const download = `plainsign-${new Date().toISOString().slice(0, 10)}${suffix}.${format}`
  Object.assign(document.createElement('a'), { href, download }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

export interface Exported {
  sound: Receipt[]
  /** Imported ones that failed verification. */
  failed: Receipt[]
}

/** Only JSON can be verified again, so the other formats leave out what failed. Resolves with what the user should know. */
function exportAs(format: ExportFormat, { sound, failed }: Exported): string | undefined {
  const all = [...sound, ...failed]
  const receipts = format === 'json' ? all : sound
  const leftOut = all.length - receipts.length
  if (leftOut > 0 && receipts.length === 0)
    throw new Error('Nothing was saved. What failed verification can be saved only as JSON.')
  const parts = format === 'json' ? inReadableParts(receipts) : [receipts]
  for (const [index, part] of parts.entries()) save(part, format, parts.length > 1 ? `-part-${index + 1}` : '')
  if (parts.length > 1) return `Saved as ${parts.length} files. Allow the browser to download them all.`
  const unmined = format === 'csv' ? receipts.filter((receipt) => !onChainOf(receipt)).length : 0
  const unseen = unmined && receipts.filter(mayBeMinedUnseen).length
  const remarks = [
    unmined > 0 &&
      `CSV lists only the transactions that Plainsign saw mined, so ${unmined} of ${all.length} are left out.`,
    unseen > 0 &&
      `${unseen} of those, such as a signed order or a waiting payment, may have moved assets, so the sums may fall short.`,
    leftOut > 0 && `Left out for failing verification: ${leftOut} of ${all.length}.`,
  ].filter(Boolean)
  return remarks.length > 0 ? `Saved. ${remarks.join(' ')}` : undefined
}

export function Downloads({ label, load }: { label: string; load(): Promise<Exported> }) {
  const download = useMutation({ mutationFn: async (format: ExportFormat) => exportAs(format, await load()) })
  return (
    <div>
      <p className="flex flex-wrap items-center gap-1.5 text-xs">
        <span className="muted mr-1">{label}</span>
        {(Object.keys(NAMES) as ExportFormat[]).map((format) => (
          <button key={format} type="button" className="chip" onClick={() => download.mutate(format)}>
            {NAMES[format]}
          </button>
        ))}
      </p>
      <Status of={download} />
    </div>
  )
}
