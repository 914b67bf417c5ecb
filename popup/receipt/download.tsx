import { useMutation } from '@tanstack/react-query'
import { EXPORTS, type ExportFormat } from '../../src/receipt/exports'
import type { Receipt } from '../../src/receipt/types'
import { Status } from '../parts'

const NAMES: Record<ExportFormat, string> = { json: 'JSON', html: 'HTML', md: 'Markdown', csv: 'CSV' }

export function Downloads({ label, load }: { label: string; load(): Promise<Receipt[]> }) {
  const download = useMutation({
    async mutationFn(format: ExportFormat) {
      const receipts = await load()
      const url = URL.createObjectURL(new Blob([EXPORTS[format].write(receipts)], { type: EXPORTS[format].type }))
      Object.assign(document.createElement('a'), {
        href: url,
        download: `plainsign-${new Date().toISOString().slice(0, 10)}.${format}`,
      }).click()
      setTimeout(() => URL.revokeObjectURL(url), 60_000)
      const unmined = format === 'csv' ? receipts.filter(({ mined }) => !mined).length : 0
      return unmined > 0
        ? `Saved. CSV lists mined transactions only, so ${unmined} of ${receipts.length} are left out.`
        : undefined
    },
  })
  return (
    <div>
      <p className="flex flex-wrap items-center gap-x-3 text-xs">
        <span className="muted">{label}</span>
        {(Object.keys(NAMES) as ExportFormat[]).map((format) => (
          <button key={format} type="button" className="link py-1" onClick={() => download.mutate(format)}>
            {NAMES[format]}
          </button>
        ))}
      </p>
      <Status of={download} />
    </div>
  )
}
