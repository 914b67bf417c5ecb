// An address or a transaction hash that the user pasted.
import {
  type Address,
  type AddressCheck,
  capitalized,
  describeAddress,
  isAddress,
  onChainOf,
  partiesOf,
  type Receipt,
  Review,
  readPasted,
} from '../src/entries/worker'
import type { HistoryRow } from './database'
import { engine } from './engine'
import { importedAccounts, ownAccounts, searchHistory } from './history'

interface LookedUp extends Partial<AddressCheck> {
  address?: Address
  receipt?: Receipt
  own?: Address[]
  stored?: HistoryRow
}

/** `account` is whose story of a transaction to tell. */
export async function lookUp(text: string, chainId: number, account?: Address): Promise<LookedUp> {
  const pasted = readPasted(text, chainId)
  const { services, policy } = await engine()
  if (isAddress(pasted)) return { ...(await describeAddress(pasted, chainId, services, policy)), address: pasted }
  const own = await ownAccounts()
  const receipt = await Review.ofExecuted(
    { chainId, hash: pasted, account, ownAccounts: own },
    { services, policy },
  ).settled()
  if (receipt.simulation) {
    const [onChain, imported] = [onChainOf(receipt), await importedAccounts()]
    const isStrangers = !account && receipt.evidence.subject.isOthers && !imported.includes(receipt.display.account)
    const familiar = isStrangers && onChain && partiesOf(onChain).find((party) => imported.includes(party))
    return familiar ? lookUp(text, chainId, familiar) : { receipt, own }
  }
  // No node has a transaction that was cancelled, sped up or dropped, but the history does.
  const [stored] = (await searchHistory({ text: pasted, limit: 1 })).rows
  if (stored) return { stored }
  throw new Error(`${capitalized(receipt.evidence.gap ?? receipt.verdict.headline)}.`)
}
