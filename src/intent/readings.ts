// The ways in which one step's words can be read as one operation, likeliest first.
import { present } from '../core/collections'
import { sameValue, whole } from '../core/decimal'
import { visible } from '../core/text'
import type { Operation } from '../protocols/types'
import { isLive, isVerb } from './clauses'
import { MARKERS } from './languages/meanings'
import { isBound, type Mention, namesIn, strongest } from './mentions'
import { isToSelf, partiesOf, unknownPayee } from './parties'
import type { Segment } from './segments'
import { pairsOf, SURE_VOTE, voteOf } from './sides'
import { is, isUnknown, type Token } from './token'
import { type AssetName, type IntentStep, isNftWish, type Quantity, type Wish } from './types'

export interface Reading {
  step: IntentStep
  /** The words allow it, but hardly mean it. */
  isUnlikely: boolean
  /** It rests on a figure or a name that was not clearly ordered, so a request that differs may still be meant. */
  isShaky: boolean
  problems: string[]
  /** The figures that it takes for no part of the order. */
  background: string[]
}

type Side = 'pay' | 'get'
/** One asset on one side, with the mentions that size it. */
interface Slot {
  side: Side
  name?: AssetName
  sized: Mention[]
  isTraded?: boolean
}
type Layout = { slots: Slot[]; isUnlikely?: boolean }

const BRINGS_IN: Operation[] = ['withdraw', 'borrow', 'claim', 'unstake', 'removeLiquidity', 'buyNft', 'mint']
const quoted = ({ raw }: { raw: string }) => `"${visible(raw, 40)}"`
const isCoin = (wish?: Wish) => wish?.name?.assets.includes('native')
const isOrder = ({ standing }: Mention) => standing === 'order'
const sizesOf = (mentions: Mention[], name?: AssetName) =>
  mentions.filter((mention) => mention.quantity && name && mention.name?.label === name.label)

function tradeLayouts(segment: Segment, mentions: Mention[]): Layout[] {
  const bare = mentions.filter(({ name, quantity }) => !name && quantity)
  const isBuying = is(segment.tokens.find(isVerb), 'buy', 'get')
  const isOpen = (mention: Mention) => Math.abs(voteOf(mention, segment)) < SURE_VOTE || mention.quantity?.dollars
  return pairsOf(segment, mentions).flatMap(({ pay, get, isUnlikely }) => {
    // A figure with no asset and no word for its side is what is sold, unless that has its amount.
    const isPaid = !sizesOf(mentions, pay).some(isOrder)
    return (bare.some(isOpen) ? [false, true] : [false]).map((isTurned) => {
      const pays = (mention: Mention) =>
        (voteOf(mention, segment) || (isPaid ? -1 : 1)) < 0 !== (isTurned && isOpen(mention))
      const slots: Slot[] = [
        { side: 'pay', name: pay, isTraded: true, sized: [...sizesOf(mentions, pay), ...bare.filter(pays)] },
        {
          side: 'get',
          name: get,
          isTraded: true,
          sized: [...sizesOf(mentions, get), ...bare.filter((mention) => !pays(mention))],
        },
      ]
      return {
        slots,
        isUnlikely: isUnlikely || (isTurned && !isBuying && !bare.some(({ quantity }) => quantity?.dollars)),
      }
    })
  })
}

/** An asset with no amount, beside one that has, is only the setting: "borrow 5 DAI against ETH". */
function oneSidedSlots({ like }: Segment, mentions: Mention[], side: Side, takesSeveral: boolean): Slot[] {
  const sized = strongest(mentions.filter(({ quantity }) => quantity))
  const [counted, bare] = [namesIn(sized), sized.filter(({ name }) => !name)]
  const named =
    counted.length > 0 && !takesSeveral
      ? counted
      : namesIn([...sized, ...strongest(mentions.filter(({ name }) => name))])
  const names = named.length > 0 ? named : [namesIn(like?.mentions ?? [])[0]]
  // "The USDT/DAI pool, with 50 and 60".
  const bareFor = (at: number) =>
    bare.length === names.length ? bare.slice(at, at + 1) : at === 0 || counted.length === 0 ? bare : []
  return names.map((name, at) => ({ side, name, sized: [...sizesOf(sized, name), ...bareFor(at)] }))
}

/** `isSized`: the order gives the step an amount somewhere. What is only told of an asset then caps what is paid of it. */
function wishIn({ side, name, sized, isTraded }: Slot, isSized: boolean, readsOtherwise: boolean) {
  const counts = (mention: Mention) =>
    isOrder(mention) ||
    !isSized ||
    (!sized.some(isOrder) &&
      (mention.name
        ? side === 'pay' || mention.standing === 'talk'
        : mention.standing === 'talk' && mention.quantity?.value?.places))
  const limits = (mention: Mention) =>
    isBound(mention.quantity) || (isSized && !isOrder(mention) && mention.quantity?.value !== undefined)
  const sizes = strongest(sized.filter((mention) => counts(mention) && !limits(mention)))
  const figures = sizes.filter(({ quantity }) => quantity?.value)
  const [size, bound] = [
    figures[0] ?? sizes[0],
    strongest(sized.filter((mention) => counts(mention) && limits(mention)))[0],
  ]
  const read = ({ quantity, otherwise }: Mention): Quantity | undefined =>
    quantity && readsOtherwise && otherwise
      ? { ...quantity, kind: quantity.kind === 'share' ? 'exact' : quantity.kind, value: otherwise }
      : quantity
  const limit = bound && read(bound)
  const isTurned = (isTraded && bound?.isTurnable) || !isBound(limit)
  const wish: Wish = {
    name,
    quantity: size && read(size),
    limit: limit && isTurned ? { ...limit, kind: side === 'pay' ? 'atMost' : 'atLeast' } : limit,
  }
  const repeats = ({ quantity }: Mention) =>
    [size, bound].some(
      (used) => quantity?.value && used?.quantity?.value && sameValue(quantity.value, used.quantity.value),
    )
  return {
    side,
    wish: name || size || bound ? wish : undefined,
    used: present([size, bound]),
    placed: sized.filter(repeats),
  }
}

/** An unknown word where a side's asset belongs: "swap 5 USDC for florps". */
function unknownAsset({ tokens }: Segment): Token | undefined {
  const words = tokens.filter((token) => isLive(token) && !is(token, 'plain', 'own', 'of'))
  const leads = (word?: Token) => is(word, 'into', 'for', 'to', 'buy', 'sell', 'using') || (word?.value && !word.unit)
  return words.find(
    (token, at) => isUnknown(token) && leads(words[at - 1]) && !isUnknown(words[at + 1]) && !words[at + 1]?.name,
  )
}

/** An unknown word that may hold what the step lacks: its amount ("a hunni USDC"), or all that it says. */
function unreadWord({ tokens, mentions }: Segment, operation: Operation): Token | undefined {
  const live = tokens.filter((token) => isLive(token) && !is(token, 'plain'))
  const unknown = live.filter(isUnknown)
  if (!mentions.some(({ quantity }) => quantity)) {
    const isBare = mentions.length === 0 && unknown.length > 1 && ['swap', 'send'].includes(operation)
    return isBare ? unknown[0] : unknown.find((word) => live[live.indexOf(word) + 1]?.name && !word.isGlued)
  }
  const hasWay = live.some((token) => isVerb(token) || token.protocol || is(token, 'want', ...MARKERS))
  return operation === 'swap' && !hasWay && namesIn(mentions).length < 2 ? unknown[0] : undefined
}

/** The NFTs of a step, and the mentions that are about something else. "Mint 3" counts NFTs. */
function nftsOf({ mentions }: Segment, operation: Operation): { nft?: Wish; rest: Mention[] } {
  const isCount = ({ name, quantity, before }: Mention) =>
    /Nft|mint/.test(operation) &&
    !name &&
    quantity?.kind === 'exact' &&
    quantity.value?.places === 0 &&
    !quantity.dollars &&
    isVerb(before.at(-1))
  const nfts = mentions.filter((mention) => isOrder(mention) && (isNftWish(mention) || isCount(mention)))
  const tokenId = nfts.find((mention) => mention.tokenId !== undefined)?.tokenId
  const nft =
    tokenId === undefined
      ? { nft: true, quantity: nfts.find(({ quantity }) => quantity?.value)?.quantity }
      : { tokenId }
  return {
    nft: nfts.length > 0 ? nft : undefined,
    rest: mentions.filter((mention) => !isNftWish(mention) && !nfts.includes(mention)),
  }
}

export function readingsOf(segment: Segment, operation: Operation): Reading[] {
  const { nft, rest: mentions } = nftsOf(segment, operation)
  const side = BRINGS_IN.includes(operation) ? 'get' : 'pay'
  const isTrade = ['swap', 'wrap', 'unwrap'].includes(operation)
  // The sums beside an NFT are its price.
  const isPriced =
    /Nft/.test(operation) || (operation === 'mint' && !mentions.some(({ before }) => is(before.at(-1), 'mint')))
  const priceSide = side === 'pay' ? 'get' : 'pay'
  const layouts: Layout[] = isTrade
    ? tradeLayouts(segment, mentions)
    : [
        {
          slots: oneSidedSlots(
            segment,
            mentions,
            isPriced ? priceSide : side,
            /Liquidity|approve|revoke/.test(operation),
          ),
        },
      ]
  const isSized = mentions.some((mention) => mention.quantity && isOrder(mention) && !isBound(mention.quantity))
  const isFree =
    isPriced && side === 'get' && mentions.length === 0 && segment.tokens.some((token) => is(token, 'free'))
  const unread = unreadWord(segment, operation)
  const ways = mentions.some(({ otherwise }) => otherwise) ? [false, true] : [false]

  function readingOf({ slots, isUnlikely }: Layout, readsOtherwise: boolean, parties: IntentStep['parties']): Reading {
    const filled = slots.map((slot) => wishIn(slot, isSized, readsOtherwise))
    const step: IntentStep = {
      operation,
      pay: isFree ? [{ limit: { kind: 'atMost', value: whole(0) } }] : [],
      get: [],
      parties,
      ...(parties.length === 0 && isToSelf(segment) && { isToSelf: true }),
    }
    for (const some of filled) if (some.wish) step[some.side].push(some.wish)
    const [from, to] = [step.pay[0]?.name?.label, step.get[0]?.name?.label]
    if (operation === 'swap' && (to === `W${from}` || from === `W${to}`) && [...step.pay, ...step.get].some(isCoin))
      step.operation = isCoin(step.pay[0]) ? 'wrap' : 'unwrap'
    if (nft && step[side].length === 0) step[side].push(nft)
    const left = mentions.filter(
      (mention) => mention.quantity?.value && !filled.some(({ placed }) => placed.includes(mention)),
    )
    const token = operation === 'swap' && slots.some(({ name }) => !name) && unknownAsset(segment)
    const payee = operation === 'send' && parties.length === 0 && !step.isToSelf && unknownPayee(segment)
    const isTold = ({ name }: Slot) =>
      name && !mentions.some((mention) => isOrder(mention) && mention.name?.label === name.label)
    return {
      step: payee ? { ...step, unknownParty: payee.raw } : step,
      isUnlikely:
        Boolean(isUnlikely) || (readsOtherwise && !mentions.some(({ quantity }) => quantity?.kind === 'share')),
      isShaky:
        left.some(isOrder) ||
        (isTrade && step.get.some(({ quantity }) => quantity?.kind === 'share' || quantity?.kind === 'all')) ||
        segment.tokens.some(({ party, isAside }) => isAside && party && parties.includes(party)) ||
        slots.some(isTold) ||
        filled.some(({ used }) => !used.every(isOrder)),
      problems: present([
        ...left.filter(isOrder).map((mention) => `It is not clear what ${quoted(mention)} is for.`),
        token && `${quoted(token)} is no token that Plainsign knows.`,
        unread && unread !== payee && unread !== token && `${quoted(unread)} was not understood.`,
        payee &&
          !is(payee, 'someone') &&
          `${quoted(payee)} is not one of your contacts. Type a contact's whole name, or paste the address.`,
        ...parties.map(({ address, label }) => !address && `No address is known for ${label}.`),
      ]),
      background: left.filter((mention) => !isOrder(mention)).map(({ raw }) => raw),
    }
  }
  if (isTrade && nft) return []
  return partiesOf(segment, operation).flatMap((parties) =>
    ways.flatMap((way) => layouts.map((layout) => readingOf(layout, way, parties))),
  )
}
