import { type Address, isAddress, isHex, toWord, ZERO } from '../core/hex'
import { isPlausibleAddress } from '../core/look-alike'
import { shortHex } from '../core/sentence'
import type { MessageBody, TypedDataBody, TypedValue } from '../request/types'
import { type Context, fail, notice, type Result } from './check'

// A message that no module reads. Text alone is harmless; a stranger beside an amount or a call may not be.

const MOVES_VALUE =
  /amount|value|price|token|asset|spender|operator|taker|maker|recipient|receiver|allow|delegate|call|data|order/i
const AN_AMOUNT =
  /amount|value|quantity|\b(send|transfer|pay|withdraw|approve|spend)\b.*\d|\d\s?(ETH|USD|DAI|BTC)|\$\s?\d/is

const MAY_BE_A_KEY = /\b(deriv|generat|creat)\w*\b.{0,60}\bkeys?\b|\bkey.derivation|only sign\b.{0,30}\btrusted/i

const leavesOf = (value: TypedValue): TypedValue[] =>
  value && typeof value === 'object' ? Object.values(value).flatMap(leavesOf) : [value]

/** An address may be written as text, as a number, or padded in bytes. */
function addressesIn(value: TypedValue): Address[] {
  const text = typeof value === 'bigint' ? toWord(BigInt.asUintN(256, value)) : String(value).toLowerCase()
  const spelled = text.match(/\b0x[\da-f]{40}\b/g) ?? []
  const padded = isHex(text) ? [...text.matchAll(/0{24}((?!0{8})[\da-f]{40})/g)].map(([, digits]) => `0x${digits}`) : []
  return ([...spelled, ...padded] as Address[]).filter(isPlausibleAddress)
}

export function judgeTypedData({ request, evidence }: Context, body: TypedDataBody): Result | undefined {
  const fields = Object.entries(body.types).flatMap(([name, declared]) => (name === 'EIP712Domain' ? [] : declared))
  const namesOthers = [...body.addresses, ...leavesOf(body.message).flatMap(addressesIn)].some(
    (address) => address !== request.from && address !== ZERO,
  )
  const isData = (value: TypedValue) => isHex(value) && value !== '0x' && !isAddress(value)
  const hasBytes =
    fields.some(({ type }) => type.startsWith('bytes[') || type === 'bytes') && leavesOf(body.message).some(isData)
  // Exchanges with their own ledger take payments as plain strings, with no contract.
  const isPayment = namesOthers && (hasBytes || fields.some(({ name }) => /amount|value|quantity/i.test(name)))
  const isForContract = (body.domain.verifyingContract ?? ZERO) !== ZERO
  const mayMoveValue =
    isPayment || (isForContract && fields.some(({ name, type }) => type !== 'string' && MOVES_VALUE.test(name)))
  if (mayMoveValue && !evidence.research?.description && (namesOthers || hasBytes))
    return fail(
      'Plainsign does not know this kind of message, and it may move assets. Read its fields before you sign.',
    )
  return namesOthers || mayMoveValue
    ? notice('Plainsign cannot tell what this message allows. Read its fields before you sign.')
    : undefined
}

/** Some exchanges and smart accounts take a plain signed message as an order. */
export function judgePlainMessage({ request, names }: Context, { text, bytes }: MessageBody): Result | undefined {
  if (text && MAY_BE_A_KEY.test(text))
    return notice('This signature may become a key to an account. Sign it only on the site that it is for.')
  const stranger = addressesIn(text ?? bytes).find((address) => address !== request.from && !names.contact(address))
  return stranger && (text === undefined || AN_AMOUNT.test(text))
    ? notice`This message names ${shortHex(stranger)} beside ${text === undefined ? 'data that is not readable' : 'an amount'}, and a service may take it as an order.`
    : undefined
}
