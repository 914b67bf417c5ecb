import { namehash } from 'viem'
import { encodeCall } from '../../core/abi'
import { type Address, addressIn, wordsOf, ZERO } from '../../core/hex'
import type { Rpc } from '../services/rpc'
import { callOrRevert } from './read-facts'

const REGISTRY: Address = '0x00000000000c2e074ec69a0dfb2997ba6c7d2e1e'

/** Resolves a name on Ethereum. Names that are served off-chain would reach a third party, so they give `null`. */
export async function resolveName(rpc: Rpc, name: string): Promise<Address | null> {
  const ask = async (to: Address, signature: string) => {
    const [word] = wordsOf((await callOrRevert(rpc, { to, data: encodeCall(signature, namehash(name)) })) ?? '0x')
    return word && addressIn(word) !== ZERO ? addressIn(word) : null
  }
  const resolver = await ask(REGISTRY, 'resolver(bytes32)')
  return resolver && ask(resolver, 'addr(bytes32)')
}
