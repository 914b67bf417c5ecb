import { useQuery } from '@tanstack/react-query'

type Rows = [places: string[], svg: string][]

/** The table is a file of the extension itself, so showing a logo tells nobody anything. */
async function readLogos(): Promise<Map<string, string>> {
  const rows: Rows = await (await fetch('/logos.json')).json()
  return new Map(rows.flatMap(([places, svg]) => places.map((place) => [place, svg])))
}

/** Decoration. As a background, an SVG can run no script and load nothing. */
function Picture({ place, className }: { place: string; className: string }) {
  const svg = useQuery({ queryKey: ['logos'], queryFn: readLogos, staleTime: Infinity }).data?.get(place)
  if (!svg) return null
  return (
    <span
      aria-hidden
      data-logo={place}
      className={`inline-block bg-cover ring-1 ring-slate-900/10 dark:ring-white/20 ${className}`}
      style={{ backgroundImage: `url("data:image/svg+xml,${encodeURIComponent(svg)}")` }}
    />
  )
}

/** By its address, or `native`. Never by its symbol, which any token can take. */
export const TokenLogo = ({ chainId, asset }: { chainId: number; asset: string }) => (
  <Picture place={`${chainId}:${asset}`} className="mr-1.5 size-5 rounded-full align-[-4px]" />
)

export const ChainLogo = ({ chainId }: { chainId: number }) => (
  <Picture place={`${chainId}`} className="mr-1 size-3.5 rounded align-[-3px]" />
)
