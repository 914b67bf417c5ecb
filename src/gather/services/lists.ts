import { present } from '../../core/collections'
import { type Address, isAddress } from '../../core/hex'
import { type Host, orNothing } from '../../core/host'
import type { Evidence, Screening } from '../../evidence/evidence'
import { knownContract } from '../../protocols/registry'
import { EXPLOITS_FOLDER, exploitEntries } from './exploits'
import { DAY, fetchText, HOUR, type Store } from './http'

type Kind = keyof Evidence['lists']

interface Source {
  kind: Kind
  path: string
  /** How many days a download is kept, if more than one. */
  days?: number
  /** Throws if the download is cut short or is something else. `read` fetches another file of the list. */
  entries(text: string, read: (path: string) => Promise<string | undefined>): string[] | Promise<string[]>
}

interface Saved {
  version: 1
  at: number
  /** When a download last differed from the one before. */
  changedAt?: number
  count: number
  /** One entry a line. Half a million short strings would take several times the memory. */
  lines: string
}

function addresses(entries: string[]): string[] {
  if (!entries.every(isAddress)) throw new Error('the list holds something that is not an address')
  return entries
}

const domains = (entries: unknown[]): string[] =>
  entries.filter((entry): entry is string => typeof entry === 'string' && entry.includes('.'))

function phishingDomains(text: string): string[] {
  const { blacklist, whitelist = [] } = JSON.parse(text) as { blacklist: string[]; whitelist?: string[] }
  const allowed = new Set(whitelist)
  return domains(blacklist).filter((domain) => !allowed.has(domain))
}

const SOURCES: Source[] = [
  {
    kind: 'sanctions',
    path: '/0xB10C/ofac-sanctioned-digital-currency-addresses/lists/sanctioned_addresses_ETH.txt',
    entries: (text) => addresses(text.split(/\s+/).filter(Boolean)),
  },
  {
    kind: 'scams',
    path: '/scamsniffer/scam-database/main/blacklist/address.json',
    entries: (text) => (JSON.parse(text) as string[]).filter(isAddress),
  },
  // It has nearly twice the addresses of the file above, but is 10 MB.
  {
    kind: 'scams',
    path: '/scamsniffer/scam-database/main/blacklist/all.json',
    days: 7,
    entries: (text) => (JSON.parse(text) as { address: string[] }).address.filter(isAddress),
  },
  { kind: 'exploits', path: `${EXPLOITS_FOLDER}/index.json`, days: 7, entries: exploitEntries },
  { kind: 'phishing', path: '/MetaMask/eth-phishing-detect/main/src/config.json', entries: phishingDomains },
  {
    kind: 'phishing',
    path: '/scamsniffer/scam-database/main/blacklist/domains.json',
    entries: (text) => domains(JSON.parse(text)),
  },
]

/** "a.b.example.org" is also listed by "b.example.org" and "example.org". */
function hostsOf(origin: string | undefined): string[] {
  const labels = origin && URL.canParse(origin) ? new URL(origin).hostname.replace(/\.$/, '').split('.') : []
  return labels.slice(0, -1).map((_, index) => labels.slice(index).join('.'))
}

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10)

function dateOf(kind: Kind, lists: Saved[]): string {
  if (lists.length === 0) return 'yours'
  if (kind !== 'scams') return dayOf(Math.min(...lists.map(({ at }) => at)))
  const changes = present(lists.map(({ changedAt }) => changedAt))
  return changes.length > 0 ? dayOf(Math.max(...changes)) : 'undated'
}

/** Lists of sanctions, scams, phishing and exploits. They are downloaded whole and searched here, so nothing is sent. */
export class Lists {
  private readonly saved = new Map<Source, Saved>()
  private readonly shrunk = new Map<Source, string>()
  private loading?: Promise<unknown>
  private attempt?: { at: number; done: Promise<unknown> }

  /** With no `base`, nothing is downloaded or loaded. `own` is the user's own list of addresses to screen. */
  constructor(private readonly options: { host: Host; store: Store; base?: string; own?: Address[] }) {}

  load(): Promise<unknown> {
    const { store, base } = this.options
    this.loading ??= Promise.all(
      (base ? SOURCES : []).map(async (source) => {
        const saved = (await orNothing(store.get(`list:${source.path}`))) as Saved | undefined
        if (saved?.version === 1) this.saved.set(source, saved)
      }),
    )
    return this.loading
  }

  /** Downloads each list that is due. A failure keeps the last good one, and is tried again after an hour. */
  async refresh(): Promise<void> {
    const { host, base } = this.options
    await this.load()
    const stale = SOURCES.filter((source) => host.now() - (this.saved.get(source)?.at ?? 0) >= (source.days ?? 1) * DAY)
    if (!base || stale.length === 0) return
    if (!this.attempt || host.now() - this.attempt.at >= HOUR)
      this.attempt = { at: host.now(), done: Promise.all(stale.map((source) => orNothing(this.download(source)))) }
    await this.attempt.done
  }

  private async download(source: Source): Promise<void> {
    const { host, store, base } = this.options
    const read = (path: string) => fetchText(host, `${base}${path}`, 25_000)
    const entries = await source.entries((await read(source.path)) ?? '', read)
    const last = this.saved.get(source)
    const lines = `\n${entries.join('\n').toLowerCase()}\n`
    // A download cut at the end of a line looks whole. A real mass delisting comes back the same the next time.
    const hasShrunk = entries.length * 5 < (last?.count ?? 0) * 4
    const isConfirmed = this.shrunk.get(source) === lines
    if (hasShrunk) this.shrunk.set(source, lines)
    if (entries.length === 0 || (hasShrunk && !isConfirmed)) return
    const sorted = (text: string) => text.split('\n').sort().join()
    const hasChanged = source.kind === 'scams' && last && sorted(last.lines) !== sorted(lines)
    const changedAt = hasChanged ? host.now() : last?.changedAt
    const saved: Saved = { version: 1, at: host.now(), changedAt, count: entries.length, lines }
    this.saved.set(source, saved)
    await store.set(`list:${source.path}`, saved)
  }

  private savedOf(kind: Kind): Saved[] {
    return present(SOURCES.map((source) => source.kind === kind && this.saved.get(source)))
  }

  private search(kind: Kind, candidates: string[], own?: string[]): Screening | undefined {
    const lists = this.savedOf(kind)
    if (lists.length === 0 && !own) return undefined
    const isListed = (entry: string) =>
      own?.includes(entry) || lists.some(({ lines }) => lines.includes(`\n${entry}\n`))
    return { dated: dateOf(kind, lists), hits: candidates.filter(isListed) }
  }

  private exploits(chainId: number, parties: Address[]): Evidence['lists']['exploits'] {
    const [list] = this.savedOf('exploits')
    if (!list) return undefined
    const days: Record<Address, string> = {}
    for (const party of parties) {
      const day = list.lines.split(`\n${chainId}:${party} `)[1]?.slice(0, 10)
      if (day) days[party] = day
    }
    return { dated: dayOf(list.at), hits: Object.keys(days), days }
  }

  screen(chainId: number, parties: Address[], origin: string | undefined): Evidence['lists'] {
    // Drainers use Permit2 and the like, which have been listed for it.
    const strangers = parties.filter((party) => !knownContract(chainId, party))
    return {
      sanctions: this.search('sanctions', parties, this.options.own),
      scams: this.search('scams', strangers),
      exploits: this.exploits(chainId, parties),
      phishing: origin ? this.search('phishing', hostsOf(origin)) : undefined,
    }
  }
}
