import type {
  Descriptor,
  DisplayField,
  DisplayFieldGroup,
  DisplayModel,
  ExternalDataProvider,
  RegistryIndex,
} from '@ethereum-sourcify/clear-signing'
import { type Address, lower, ZERO } from '../../core/hex'
import type { Host } from '../../core/host'
import { visible } from '../../core/text'
import type { Description } from '../../evidence/evidence'
import { chainById } from '../../knowledge/chains'
import type { Request } from '../../request/types'
import { DAY, fetchJson, remembering, type Store } from './http'

/** What a descriptor may ask about an address. */
export interface Glossary {
  token(address: Address): Promise<{ symbol: string; decimals: number; name?: string } | undefined>
  contact(address: Address): string | undefined
  ensName?(address: Address): string | undefined
  collection(address: Address): string | undefined
}

export type Describer = (request: Request, glossary: Glossary) => Promise<Description | undefined>

function fieldsOf(fields: (DisplayField | DisplayFieldGroup)[] = []): Description['fields'] {
  return fields.flatMap((field) => {
    if ('fields' in field) return fieldsOf(field.fields)
    const inner = field.embeddedCalldata && descriptionOf(field.embeddedCalldata.display)
    return [{ label: visible(field.label ?? '', 80), value: inner ?? visible(field.value, 5000) }]
  })
}

function descriptionOf({ intent, metadata, fields }: DisplayModel): Description | undefined {
  if (!intent && !fields) return undefined
  const text = typeof intent === 'object' ? Object.values(intent).join(' ') : intent
  return {
    intent: text && visible(text, 120),
    owner: metadata?.owner && visible(metadata.owner, 80),
    fields: fieldsOf(fields),
  }
}

function providerOf(glossary: Glossary, chainId: number): ExternalDataProvider {
  const named = (name?: string) => (name ? { name, typeMatch: true } : null)
  return {
    async resolveToken(tokenChain, address) {
      const token = tokenChain === chainId ? await glossary.token(lower(address)) : undefined
      return token ? { name: token.symbol, ...token } : null
    },
    resolveLocalName: async (address) => named(glossary.contact(lower(address))),
    resolveEnsName: async (address) => named(glossary.ensName?.(lower(address))),
    resolveNftCollectionName: async (_, address) => named(glossary.collection(lower(address))),
    async resolveChainInfo(id) {
      const { name, coin } = chainById(id)
      return { name, nativeCurrency: { name: coin.symbol, ...coin } }
    },
  }
}

/** Lays a request out by its ERC-7730 descriptor. The registry's index is kept here, so only a request that it covers fetches a file. */
export function createDescriber(host: Host, store: Store, base: string): Describer {
  const root = `${base}/ethereum/clear-signing-erc7730-registry/master`
  const remember = remembering<unknown>(host, DAY)
  const file = (path: string) =>
    remember(path, async () => {
      const saved = (await store.get(`erc7730:${path}`)) as { version: 1; at: number; content: unknown } | undefined
      if (saved && host.now() - saved.at < DAY) return saved.content
      const content = await fetchJson(host, `${root}/${path}`).catch(() => undefined)
      if (content) await store.set(`erc7730:${path}`, { version: 1, at: host.now(), content }).catch(() => {})
      if (!content && !saved) throw new Error(`the descriptor ${path} could not be fetched`)
      return content ?? saved?.content
    })

  return async ({ body, chainId, from }, glossary) => {
    const [call] = body.kind === 'transaction' && body.calls.length === 1 ? body.calls : []
    const target = body.kind === 'typedData' ? body.domain.verifyingContract : call?.to
    if (!target || call?.data === '0x') return undefined
    const [calldataIndex, typedDataIndex] = await Promise.all([file('index.calldata.json'), file('index.eip712.json')])
    const index = { calldataIndex, typedDataIndex } as RegistryIndex
    if (!(call ? index.calldataIndex : index.typedDataIndex)[`eip155:${chainId}:${target}`]) return undefined

    const library = await import('@ethereum-sourcify/clear-signing')
    const resolver = { index, fetchDescriptor: (path: string) => file(path) as Promise<Descriptor> }
    const options = {
      externalDataProvider: providerOf(glossary, chainId),
      descriptorResolverOptions: { type: 'custom' as const, resolver },
    }
    if (call)
      return descriptionOf(
        await library.format({ chainId, from, to: target, data: call.data, value: call.value }, options),
      )
    if (body.kind !== 'typedData') return undefined
    const message = JSON.parse(
      JSON.stringify(body.message, (_, value) => (typeof value === 'bigint' ? value.toString() : value)),
    )
    const { types, primaryType, domain } = body
    return descriptionOf(
      await library.formatTypedData(
        { account: from ?? ZERO, types, primaryType, domain: { ...domain, chainId }, message },
        options,
      ),
    )
  }
}
