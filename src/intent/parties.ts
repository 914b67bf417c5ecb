import { present, unique } from '../core/collections'
import type { Operation } from '../protocols/types'
import { isChatty, isLive, isVerb } from './clauses'
import type { Meaning } from './languages/meanings'
import type { Segment } from './segments'
import { is, isUnknown, type Token } from './token'
import type { Party } from './types'

/** Whether "to", or another marker, points at a word. */
export function isMarked(tokens: Token[], token: Token, ...markers: Meaning[]): boolean {
  const words = tokens.filter((word) => word === token || !is(word, 'own', 'plain', 'of'))
  const [before, after] = [words[words.indexOf(token) - 1], words[words.indexOf(token) + 1]]
  return (is(before, ...markers) && !before?.isPostposed) || (is(after, ...markers) && Boolean(after?.isPostposed))
}

/** Who is paid, by a name that is not saved: "send Carol 5 USDC", "5 USDC to my Kraken account". */
export function unknownPayee({ clauses }: Segment): Token | undefined {
  const tokens = clauses.filter((clause) => !isChatty(clause)).flatMap((clause) => clause.tokens.filter(isLive))
  const standsAlone = (token: Token, at: number) =>
    isUnknown(token) &&
    (isMarked(tokens, token, 'send', 'pay') || tokens[at + 1]?.value || (tokens[at - 1]?.name && !tokens[at + 1]))
  return (
    tokens.find(
      (token) =>
        is(token, 'someone') &&
        !tokens.some((other) => isUnknown(other) && /^\p{Lu}/u.test(other.raw) && other !== tokens[0]),
    ) ??
    tokens.find(
      (token) =>
        !token.value &&
        !token.name &&
        !is(token, 'own', 'of', 'plain') &&
        !isVerb(token) &&
        isMarked(tokens, token, 'to', 'into'),
    ) ??
    tokens.find(
      (token, at) => is(token, 'custodian') || (standsAlone(token, at) && !isMarked(tokens, token, 'for', 'on')),
    )
  )
}

/** An address, or a name after "to", is a party for sure. Another name may be there only as part of the story. */
export function partiesOf({ tokens }: Segment, operation: Operation): Party[][] {
  const named = tokens.filter(({ party, isTaken }) => party && !isTaken)
  const addressed = named.filter(
    (token) => isLive(token) && (token.kind !== 'word' || isMarked(tokens, token, 'to', 'into')),
  )
  // "To Alice and Bob".
  for (const token of named) if (addressed.includes(tokens[tokens.indexOf(token) - 1] as Token)) addressed.push(token)
  const found = [addressed, named.filter(isLive), named].find((group) => group.length > 0) ?? []
  const parties = unique(present(found.map(({ party }) => party)))
  const isSure = found === addressed || ['send', 'approve', 'revoke', 'control'].includes(operation)
  return isSure || parties.length === 0 ? [parties] : [[], parties]
}

const TO_SELF = /\b(?:(?:in)?to|keep it in) (?:me|myself|my (?:own )?(?:wallet|address|account))\b/

export const isToSelf = ({ tokens }: Segment): boolean =>
  TO_SELF.test(
    tokens
      .filter(isLive)
      .map(({ word }) => word)
      .join(' '),
  )
