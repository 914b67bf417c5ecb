import { present } from '../core/collections'
import { spelled } from '../core/decimal'
import { duration } from '../core/format'
import { capitalized, listed, plural, shortAddress, visible } from '../core/text'
import { chainById } from '../knowledge/chains'
import type { Operation } from '../protocols/types'
import { type Intent, type IntentStep, isNftWish, type Limits, type Party, type Quantity, type Wish } from './types'

const VERB_PHRASES: Partial<Record<Operation, string>> = {
  buyNft: 'buy an NFT',
  sellNft: 'sell an NFT',
  addLiquidity: 'add liquidity',
  removeLiquidity: 'remove liquidity',
  signIn: 'sign in',
  control: 'change control',
}
export const verbPhrase = (operation: Operation): string => VERB_PHRASES[operation] ?? operation

export function quantityPhrase({ kind, value, dollars, keeps }: Quantity, label?: string): string {
  const asset = label ? ` ${visible(label, 24)}` : ''
  if (keeps) return `all but ${spelled(keeps)}${asset}`
  if (kind === 'all') return label ? `all your${asset}` : 'everything'
  if (kind === 'unlimited' || !value) return `unlimited${asset}`
  if (kind === 'share') return `${spelled(value)}% of your${asset || ' balance'}`
  const qualifier = { exact: '', about: 'about ', atMost: 'at most ', atLeast: 'at least ' }[kind]
  return dollars ? `${qualifier}$${spelled(value)}${asset && ` of${asset}`}` : `${qualifier}${spelled(value)}${asset}`
}

export function wishPhrase({ name, quantity, limit, tokenId, nft }: Wish): string {
  if (tokenId !== undefined) return `NFT #${tokenId}`
  if (nft) return quantity?.value ? plural(quantity.value.digits, 'NFT') : 'an NFT'
  const main = quantity ?? limit
  const text = main ? quantityPhrase(main, name?.label) : visible(name?.label ?? '', 24)
  return quantity && limit ? `${text} (${quantityPhrase(limit)})` : text
}

export const partyPhrase = ({ label, address }: Party): string =>
  address && label.startsWith('0') && label.length === 42 ? shortAddress(address) : visible(label, 40)

function stepPhrase({ operation, pay, get, parties, isToSelf }: IntentStep): string {
  const [paid, got] = [listed(pay.map(wishPhrase)), listed(get.map(wishPhrase))]
  const isPriced = operation === 'buyNft' || operation === 'mint'
  const assets = ['swap', 'sellNft', 'wrap', 'unwrap'].includes(operation)
    ? [paid, got && `for ${got}`]
    : isPriced
      ? [got, paid && `for ${paid}`]
      : [paid, got]
  const link = operation === 'approve' || operation === 'revoke' ? 'for' : 'to'
  const namesNft = [...pay, ...get].some(isNftWish)
  const verb = namesNft ? verbPhrase(operation).replace(' an NFT', '') : verbPhrase(operation)
  return [
    verb,
    ...assets,
    parties.length > 0 && `${link} ${listed(parties.map(partyPhrase))}`,
    isToSelf && 'to yourself',
  ]
    .filter(Boolean)
    .join(' ')
}

export function feePhrase({ value, unit }: NonNullable<Limits['fee']>, coin: string): string {
  if (unit === 'dollars') return `$${spelled(value)}`
  return unit === 'percent'
    ? `${spelled(value)}%`
    : `${spelled(value)} ${unit === 'coin' ? coin : visible(unit.label, 24)}`
}

export const deadlinePhrase = ({ seconds, at }: NonNullable<Limits['deadline']>): string =>
  at
    ? `by ${new Date(Number(at) * 1000).toISOString().slice(0, 16).replace('T', ' ')} UTC`
    : `within ${duration(seconds)}`

/** What was understood, to be shown back. */
export function describeIntent(
  { steps, limits, protocols, chainId, destination, refused, background = [] }: Intent,
  coin: string,
): string | undefined {
  if (steps.length === 0) return undefined
  const { slippage, gwei, fee, deadline, price } = limits
  const order = `${steps.map(stepPhrase).join(', then ')}${destination ? ` to ${chainById(destination).name}` : ''}`
  const parts = present([
    `${order}${protocols.length > 0 ? ` on ${listed(protocols, 'or')}` : ''}`,
    chainId && `on ${chainById(chainId).name}`,
    slippage && `slippage at most ${spelled(slippage)}%`,
    gwei && `gas at most ${spelled(gwei)} gwei`,
    fee && `fees at most ${feePhrase(fee, coin)}`,
    price && `at a price of $${spelled(price)} or better`,
    deadline && deadlinePhrase(deadline),
    refused.unlimited && 'no unlimited approval',
    refused.partialFills && 'no partial fills',
  ])
  const aside =
    background.length > 0
      ? ` Not taken as part of it: ${listed(background.slice(0, 4).map((raw) => visible(raw, 24)))}.`
      : ''
  return `${capitalized(parts.join('; '))}.${aside}`
}
