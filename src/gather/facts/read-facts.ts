import { recoverAuthorizationAddress } from 'viem/utils'
import type { Wanted } from '../../analysis/wanted'
import { decodeText, encodeCall } from '../../core/abi'
import { type Address, addressIn, type Hex, lower, wordsOf } from '../../core/hex'
import { orNothing } from '../../core/host'
import type { CodeKind, Facts, TokenFacts } from '../../evidence/facts'
import type { TokenList } from '../../knowledge/tokens'
import type { Authorization } from '../../request/types'
import { RpcError } from '../services/endpoint'
import type { Rpc } from '../services/rpc'
import { RemoteState } from '../simulate/local/remote-state'
import type { Read } from '../simulate/types'
import { numberIn } from './holdings'

const LONGEST_NAME = 100
const MOST_DECIMALS = 77

/** `undefined` if the call reverts. Any fault of the node's is an error, not a token without a name. */
export async function callOrRevert(rpc: Rpc, read: Read): Promise<Hex | undefined> {
  try {
    return await rpc.call<Hex>('eth_call', { ...read, gas: '0x7a120' }, 'latest')
  } catch (error) {
    if (error instanceof RpcError && error.fault === 'revert') return undefined
    throw error
  }
}

async function readToken(rpc: Rpc, to: Address): Promise<TokenFacts> {
  const ask = (signature: string, ...args: unknown[]) => callOrRevert(rpc, { to, data: encodeCall(signature, ...args) })
  const [symbol, name, decimals, erc721] = await Promise.all([
    ask('symbol()'),
    ask('name()'),
    ask('decimals()'),
    ask('supportsInterface(bytes4)', '0x80ac58cd'),
  ])
  const places = Number(numberIn(decimals) ?? Number.NaN)
  return {
    symbol: symbol && decodeText(symbol)?.slice(0, LONGEST_NAME),
    name: name && decodeText(name)?.slice(0, LONGEST_NAME),
    decimals: places <= MOST_DECIMALS ? places : undefined,
    // A hybrid token has decimals too, and its `approve` takes an amount.
    nft: (numberIn(erc721) === '1' && !(places > 0)) || undefined,
  }
}

export function codeKind(code: Hex): CodeKind {
  if (code === '0x') return 'none'
  if (code.startsWith('0xef0100')) return 'delegated'
  // Multicall's `aggregate` and `getEthBalance`: it makes any call for anyone.
  return code.includes('63252dba42') && code.includes('634d2301cc') ? 'open' : 'contract'
}

/** Reads what does not depend on the simulation into `facts`, all in one round. */
export async function readFacts(
  rpc: Rpc,
  wanted: Pick<Wanted, 'tokens' | 'supplies' | 'code' | 'owners'> & Partial<Pick<Wanted, 'listings'>>,
  list: TokenList,
  facts: Facts,
  state = new RemoteState(rpc, 'latest'),
): Promise<void> {
  const note = (token: Address, found: TokenFacts) => {
    facts.tokens[token] = { ...facts.tokens[token], ...found }
  }
  const reads = await Promise.allSettled([
    ...wanted.tokens.filter((token) => !list.at(token)).map(async (token) => note(token, await readToken(rpc, token))),
    ...wanted.supplies.map(async (to) =>
      note(to, { supply: numberIn(await callOrRevert(rpc, { to, data: encodeCall('totalSupply()') })) }),
    ),
    ...wanted.code.map(async (address) => {
      facts.code[address] = codeKind(await state.code(address))
    }),
    ...wanted.owners.map(async (key) => {
      const [to, tokenId] = key.split(':') as [Address, string?]
      const data = tokenId ? encodeCall('ownerOf(uint256)', BigInt(tokenId)) : encodeCall('owner()')
      const [owner] = wordsOf((await callOrRevert(rpc, { to, data })) ?? '0x')
      facts.owners = { ...facts.owners, [key]: owner ? addressIn(owner) : null }
    }),
    ...(wanted.listings ?? []).flatMap(({ register, spender }) =>
      register.questions(spender).map(async ({ data, yes }) => {
        const answer = numberIn(await callOrRevert(rpc, { to: register.address, data }))
        if (answer === yes.toString()) facts.listedBy = { ...facts.listedBy, [spender]: register.address }
      }),
    ),
  ])
  const failed = reads.find((read) => read.status === 'rejected')
  if (failed) throw failed.reason
}

export async function readSafe(rpc: Rpc, to: Address): Promise<Facts['safe']> {
  const ask = async (signature: string) => numberIn(await callOrRevert(rpc, { to, data: encodeCall(signature) }))
  const [nonce, threshold] = await Promise.all([ask('nonce()'), ask('getThreshold()')])
  return nonce && threshold ? { nonce, threshold } : undefined
}

export function recoverAuthorities(authorizations: Authorization[]): Promise<(Address | null)[]> {
  return Promise.all(
    authorizations.map(async ({ signature, ...authorization }) => {
      const signer = signature && (await orNothing(recoverAuthorizationAddress({ authorization, signature })))
      return signer ? lower(signer) : null
    }),
  )
}
