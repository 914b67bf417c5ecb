import { present, unique } from '../core/collections'
import { type Address, type Asset, addressIn, isBurnAddress, toWord, ZERO } from '../core/hex'
import { effectsOf } from '../effects/effects'
import { logsOf, type Outcome } from '../evidence/execution'
import { allowanceKey, noFacts } from '../evidence/facts'
import type { Subject } from '../evidence/subject'
import { TOPICS } from '../knowledge/topics'
import { knownContract } from '../protocols/registry'
import { allParts, type Terms } from '../protocols/terms'
import type { Request } from '../request/types'

/** What a request and its execution make worth reading. */
export interface Wanted {
  account: Address
  /** Tokens whose symbol and decimals are needed. */
  tokens: Address[]
  /** Tokens whose supply is needed, to tell whether a grant is unlimited. */
  supplies: Address[]
  balances: Address[]
  /** As `token:spender`. */
  allowances: string[]
  code: Address[]
  /** NFTs whose holder is needed, as `token:id`. */
  owners?: string[]
  /** Everyone involved, for screening. */
  parties: Address[]
}

/** A hostile contract can log any number of tokens; the user's own come first. */
const MOST_READS_OF_A_KIND = 48

const tokensAmong = (assets: Asset[]) =>
  assets.filter((asset): asset is Address => asset !== 'native' && asset !== ZERO)
const capped = <T>(items: T[]): T[] => unique(items).slice(0, MOST_READS_OF_A_KIND)

export function wantedFacts(subject: Subject, request: Request, terms: Terms, outcomes: Outcome[]): Wanted {
  const simulation = { route: 'recorded' as const, outcomes }
  const { account, transfers, grants, controls } = effectsOf(request, terms, { subject, simulation, facts: noFacts() })
  const parts = allParts(terms.parts)
  const actions = parts.flatMap((part) => part.actions)
  const legs = actions.flatMap(({ pay, get }) => [...pay, ...get])
  const own = transfers.filter(({ from, to }) => from === account || to === account)
  const logs = outcomes.flatMap(logsOf)
  const ownLogs = logs.filter(({ topics }) => topics.includes(toWord(BigInt(account))))
  const approvals = ownLogs.filter(
    ({ topics }) => topics[0] === TOPICS.approval && addressIn(topics[1] ?? '0x') === account,
  )

  const granted = tokensAmong([...grants.map(({ token }) => token), ...approvals.map(({ address }) => address)])
  const held = tokensAmong([...own.map(({ asset }) => asset), ...legs.map(({ asset }) => asset), ...granted])
  const targets = present(parts.map(({ target }) => target))
  const unknown = (address: Address) => !knownContract(request.chainId, address) && !isBurnAddress(address)
  // A token can move without logging it, so the called contract's own balance is read as well.
  const silent = request.body.kind === 'transaction' ? targets.filter(unknown) : []
  const counterparties = present([
    ...targets,
    ...grants.map(({ spender }) => spender),
    ...approvals.map(({ topics }) => addressIn(topics[2] ?? '0x')),
    ...actions.map(({ recipient }) => recipient),
    ...controls.flatMap(({ contract, to }) => [contract, to]),
    ...own.filter(({ from }) => from === account).map(({ to }) => to),
  ])
  return {
    account,
    tokens: capped([...held, ...silent, ...tokensAmong(transfers.map(({ asset }) => asset))]),
    supplies: capped(granted),
    balances: capped([...held, ...silent]),
    allowances: capped([
      ...grants
        .filter(({ kind, token }) => kind === 'allowance' && token !== ZERO)
        .map((grant) => allowanceKey(grant.token, grant.spender)),
      ...approvals.map(({ address, topics }) => allowanceKey(address, addressIn(topics[2] ?? '0x'))),
      ...actions.flatMap(({ pay, drawnBy }) =>
        drawnBy
          ? tokensAmong(pay.filter(({ nft }) => !nft).map(({ asset }) => asset)).map((token) =>
              allowanceKey(token, drawnBy),
            )
          : [],
      ),
    ]),
    code: capped(counterparties.filter(unknown)),
    owners: capped(present(actions.map(({ position }) => position && `${position.token}:${position.tokenId}`))),
    parties: unique([
      ...present([request.from, account]),
      ...counterparties,
      ...held,
      ...present(legs.map(({ to }) => to)),
      ...actions.flatMap(({ fees = [] }) => fees.map(({ to }) => to)),
      ...transfers.flatMap(({ from, to, asset }) => [from, to, ...tokensAmong([asset])]),
      ...outcomes.flatMap(({ frames = [] }) => frames.map(({ to }) => to)),
      ...(request.body.kind === 'typedData' ? request.body.addresses : []),
    ]),
  }
}

/** What `wanted` asks for that `asked` did not. */
export function beyond(wanted: Wanted, asked: Wanted): Wanted {
  const fresh = <T>(items: T[], old: T[]) => items.filter((item) => !old.includes(item))
  const sameAccount = wanted.account === asked.account
  return {
    ...wanted,
    tokens: fresh(wanted.tokens, asked.tokens),
    supplies: fresh(wanted.supplies, asked.supplies),
    balances: fresh(wanted.balances, sameAccount ? asked.balances : []),
    allowances: fresh(wanted.allowances, sameAccount ? asked.allowances : []),
    code: fresh(wanted.code, asked.code),
    owners: fresh(wanted.owners ?? [], asked.owners ?? []),
  }
}
