import { unique } from '../../core/collections'
import { type Address, type Asset, isAddress } from '../../core/hex'
import { fullHex, listOf, say, shortHex, withoutRepeats } from '../../core/sentence'
import { visible } from '../../core/text'
import { type Context, defineCheck, fail, notice, pass, type Result, skip, worstOf } from '../check'

export const sanctionsScreening = defineCheck(
  {
    id: 'sanctions_screening',
    family: 'legal',
    evidence: ['lists.sanctions'],
    failsWhen: 'any party, token or contract that it touches is on a sanctions list',
  },
  ({ evidence }) => {
    const list = evidence.lists.sanctions
    if (!list) return skip('No sanctions list was at hand.')
    const [hit] = list.hits
    return hit
      ? fail`It involves ${fullHex(hit as Address)}, which is on a sanctions list.`
      : pass('No party is on the sanctions list.')
  },
)

function judgeToken({ names, evidence }: Context, token: Address): Result | undefined {
  const where = shortHex(token)
  if (evidence.lists.scams?.hits.includes(token)) return fail`The token at ${where} is on a list of scams.`
  const imitated = names.imitated(token)
  if (imitated)
    return fail`The token at ${where} calls itself "${visible(names.claimedSymbol(token) ?? '', 24)}", but it is not the real ${imitated}.`
  const { symbol, name } = evidence.facts.tokens[token] ?? {}
  const [namesake] = names.isListed(token) || !symbol ? [] : names.list.named(symbol)
  if (!namesake) return undefined
  // Many honest tokens share a symbol; sharing the full name as well is imitation.
  const text = say`The token at ${where} is not the listed ${namesake.symbol}, though it uses that symbol.`
  return name && name.toLowerCase() === namesake.name?.toLowerCase() ? fail(text) : notice(text)
}

export const tokenLegitimacy = defineCheck(
  {
    id: 'token_legitimacy',
    family: 'legal',
    evidence: ['facts.tokens', 'lists.scams'],
    failsWhen: 'a token is a listed scam or an impostor of a listed token',
  },
  (context) => {
    const { deeds, effects, names, evidence } = context
    const assets: Asset[] = [
      ...deeds.flatMap(({ pay, get }) =>
        [...pay, ...get]
          .filter((leg) => !leg.nft || evidence.lists.scams?.hits.includes(leg.asset))
          .map(({ asset }) => asset),
      ),
      ...effects.grants
        .filter(({ amount, kind }) => amount > 0n && kind !== 'nft' && kind !== 'allNfts')
        .map(({ token }) => token),
    ]
    const tokens = unique(assets).filter(isAddress)
    if (tokens.length === 0) return skip('No token of yours is involved.')
    const unlisted = tokens.filter((token) => !names.isListed(token))
    const said = listOf(
      withoutRepeats(unlisted.slice(0, 3).map((token) => (names.symbol(token) ? names.asset(token) : shortHex(token)))),
    )
    const isUnread = unlisted.some((token) => !evidence.facts.tokens[token])
    const otherwise =
      unlisted.length === 0
        ? pass('Every token is a listed one.')
        : (isUnread || !evidence.lists.scams ? skip : pass)(
            say`Not on the token list: ${said}.${evidence.lists.scams ? '' : ' No list of scams was at hand.'}`,
          )
    return worstOf(
      tokens.map((token) => judgeToken(context, token)),
      otherwise,
    )
  },
)
