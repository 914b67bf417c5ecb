import { type Abi, toEventSelector, toFunctionSelector } from 'viem'
import { attempt, topicOf } from '../../core/abi'
import { present } from '../../core/collections'
import { type Hex, isAddress, lower, toWord, ZERO } from '../../core/hex'
import type { Host } from '../../core/host'
import type { ContractFinding } from '../../evidence/evidence'
import { RemoteState } from '../simulate/local/remote-state'
import { DAY, fetchJson, remembering } from './http'
import type { Rpc } from './rpc'
import type { Sources } from './sources'

type Registry = Sources['registries'][number]
type Methods = Record<string, { notice?: string; details?: string }>

const LONGEST_NOTICE = 400

function namesIn(abi: Abi): Record<Hex, string> {
  const hashed = abi.map((item) =>
    item.type === 'function' || item.type === 'event'
      ? attempt(() => [item.type === 'function' ? toFunctionSelector(item) : toEventSelector(item), item.name] as const)
      : undefined,
  )
  return Object.fromEntries(present(hashed))
}

function noticesIn(...docs: (Methods | undefined)[]): Record<Hex, string> {
  const methods = docs.flatMap((doc) => Object.entries(doc ?? {}))
  const texts = methods.map(([signature, { notice, details }]) => [
    topicOf(signature).slice(0, 10),
    (notice ?? details)?.slice(0, LONGEST_NOTICE),
  ])
  return Object.fromEntries(texts.filter(([, text]) => text))
}

function cached(host: Host, registry: Registry): Registry {
  const remember = remembering<ContractFinding | undefined>(host, DAY)
  return (chainId, contract) => remember(`${chainId}${contract}`, () => registry(chainId, contract))
}

interface SourcifyReply {
  match?: string | null
  abi?: Abi
  compilation?: { name?: string }
  deployment?: { blockNumber?: string }
  userdoc?: { methods?: Methods }
  devdoc?: { methods?: Methods }
  proxyResolution?: { implementations?: { address: string }[] }
}

export const sourcify = (host: Host, base: string): Registry =>
  cached(host, async (chainId, contract) => {
    const fields = 'abi,compilation.name,deployment.blockNumber,userdoc,devdoc,proxyResolution'
    const reply = await fetchJson<SourcifyReply>(host, `${base}/v2/contract/${chainId}/${contract}?fields=${fields}`)
    if (!reply?.match) return undefined
    const implementation = reply.proxyResolution?.implementations?.[0]?.address
    return {
      source: 'Sourcify',
      name: reply.compilation?.name?.slice(0, 64),
      deployedAt: Number(reply.deployment?.blockNumber) || undefined,
      implementation: isAddress(implementation) ? lower(implementation) : undefined,
      names: namesIn(reply.abi ?? []),
      notices: noticesIn(reply.devdoc?.methods, reply.userdoc?.methods),
    }
  })

interface EtherscanReply {
  status: string
  result: { SourceCode?: string; ABI: string; ContractName: string; Implementation?: string }[] | string
}

/** The free plan allows three calls a second. */
const ETHERSCAN_GAP_MS = 350

export function etherscan(host: Host, base: string, key: string): Registry {
  let turn: Promise<unknown> = Promise.resolve()
  let isKeyRefused = false
  return cached(host, async (chainId, contract) => {
    const previous = turn
    turn = previous.then(() => host.sleep(ETHERSCAN_GAP_MS))
    await previous
    // A few more tries with a bad key would get the user's IP address throttled.
    if (isKeyRefused) return undefined
    const query = `chainid=${chainId}&module=contract&action=getsourcecode&address=${contract}&apikey=${encodeURIComponent(key)}`
    const { result = 'no answer' } = (await fetchJson<EtherscanReply>(host, `${base}/v2/api?${query}`)) ?? {}
    if (typeof result === 'string') {
      isKeyRefused = /invalid api key/i.test(result)
      throw new Error(`Etherscan: ${result}`)
    }
    const [found] = result
    if (!found?.SourceCode) return undefined
    const implementation = isAddress(found.Implementation) ? lower(found.Implementation) : undefined
    return {
      source: 'Etherscan',
      name: found.ContractName.slice(0, 64),
      implementation,
      names: namesIn(JSON.parse(found.ABI)),
    }
  })
}

type Candidates = Record<string, { name: string; hasVerifiedContract?: boolean }[] | null>

export function signatureDatabase(host: Host, base: string): NonNullable<Sources['signatures']> {
  const remember = remembering<{ result?: Record<string, Candidates> } | undefined>(host, DAY)
  return async (hashes) => {
    const ofLength = (length: number) =>
      hashes
        .filter((hash) => hash.length === length)
        .slice(0, 40)
        .join(',')
    const query = present(
      [ofLength(10) && `function=${ofLength(10)}`, ofLength(66) && `event=${ofLength(66)}`].map(
        (part) => part || undefined,
      ),
    )
    const url = `${base}/signature-database/v1/lookup?${query.join('&')}&filter=true`
    const { result = {} } = (await remember(url, () => fetchJson(host, url))) ?? {}
    const guesses = Object.entries({ ...result.function, ...result.event }).map(([hash, candidates]) => {
      const genuine = (candidates ?? []).filter(({ name }) => topicOf(name).startsWith(hash))
      const best = genuine.find(({ hasVerifiedContract }) => hasVerifiedContract) ?? genuine[0]
      return best && ([hash, best.name.slice(0, best.name.indexOf('('))] as const)
    })
    return Object.fromEntries(present(guesses))
  }
}

/** Follows a proxy by its bytecode, all through the user's own node. */
export function bytecodeReader(rpc: Rpc): NonNullable<Sources['bytecode']> {
  return async (contract, { seen, state = new RemoteState(rpc, 'latest') } = {}) => {
    const code = await state.code(contract)
    if (code === '0x' || code.startsWith('0xef0100')) return undefined
    if (seen) return seen
    const provider = {
      getAddress: async (name: string) => name,
      getCode: (address: string) => state.code(lower(address)),
      getStorageAt: (address: string, slot: number | string) => state.slot(lower(address), toWord(BigInt(slot))),
      call: (transaction: { to: string; data: string }) => rpc.call<Hex>('eth_call', transaction, 'latest'),
    }
    const { autoload } = await import('@shazow/whatsabi')
    // Its own look-ups are off: those go through our services, each behind its switch.
    const { address } = await autoload(contract, {
      provider,
      abiLoader: false,
      signatureLookup: false,
      followProxies: true,
      onError: () => false,
    })
    return { implementation: [contract, ZERO].includes(lower(address)) ? undefined : lower(address) }
  }
}
