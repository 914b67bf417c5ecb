// Rewrites the bundled chain table from the installed viem.
import { writeFileSync } from 'node:fs'
import type { Chain } from 'viem'
import * as chains from 'viem/chains'

const OP_FEE_ORACLE = '0x420000000000000000000000000000000000000f'

function write(name: string, rows: unknown[]): void {
  writeFileSync(`assets/${name}.json`, `[\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]\n`)
}

const byId = new Map<number, Chain>()
for (const chain of Object.values(chains) as Chain[]) {
  const rival = byId.get(chain.id)
  // Ids are reused: prefer the live network, then the plainer name ("Base" over "Base Preconf").
  const rank = (candidate: Chain) => (candidate.testnet ? 1000 : 0) + candidate.name.length
  if (chain.id && (!rival || rank(chain) < rank(rival))) byId.set(chain.id, chain)
}
byId.set(chains.localhost.id, chains.localhost)
write(
  'chains',
  [...byId.values()]
    .sort((a, b) => a.id - b.id)
    .map((chain) => [
      chain.id,
      chain.name,
      chain.nativeCurrency.symbol,
      chain.nativeCurrency.decimals,
      chain.blockTime ?? 0,
      chain.rpcUrls.default.http[0] ?? '',
      JSON.stringify(chain.contracts ?? {})
        .toLowerCase()
        .includes(OP_FEE_ORACLE),
      chain.blockExplorers?.default.url ?? '',
    ]),
)
