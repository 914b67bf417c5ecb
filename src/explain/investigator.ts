import { bundledGuess, nameOf } from '../analysis/clues'
import type { Observed } from '../analysis/observed'
import { present, unique } from '../core/collections'
import type { Address } from '../core/hex'
import { listed } from '../core/text'
import { knownContract } from '../protocols/registry'
import type { Ticket } from './profiler'

/** The answer to one ticket. */
export interface Patch {
  contract: Address
  question: Ticket['reason']
  status: 'verified' | 'nothing verifiable'
  answer: string
  source?: string
  block?: string
}

export function patchesOf({ evidence, chain, names }: Observed, tickets: Ticket[]): Patch[] {
  const { research } = evidence
  return tickets.map(({ contract, reason, hashes }): Patch => {
    const finding = research?.contracts[contract]
    const named = present(hashes.map((hash) => nameOf(hash, contract, { bundled: true, research })))
    const sure = unique(named.filter(({ guess }) => !guess).map(({ name }) => name))
    const open = hashes.filter((hash) => !nameOf(hash, contract, { bundled: true, research }))
    const guesses = [...named.filter(({ guess }) => guess), ...present(open.map(bundledGuess))]
    const guessed = unique(guesses.map(({ name }) => name))
    const label = names.label(contract)
    const known = knownContract(chain.id, contract)?.name ?? names.list.at(contract)?.symbol
    const source = finding?.source ?? (known && named.length === hashes.length ? 'bundled knowledge' : undefined)
    const facts = present([
      source
        ? `It is ${known ?? names.sourceName(contract) ?? 'a contract with published source code'}.`
        : 'Plainsign has no verified source for it.',
      !known && label && `It is labelled "${label.name}" (by ${label.source}).`,
      finding?.implementation && `It is a proxy for ${finding.implementation}.`,
      sure.length > 0 && `Its functions and events include ${listed(sure)}.`,
      guessed.length > 0 && `A signature database guesses ${listed(guessed)}.`,
    ])
    const block = source && (finding?.block ?? evidence.simulation?.block)
    return {
      contract,
      question: reason,
      status: source ? 'verified' : 'nothing verifiable',
      answer: facts.join(' '),
      source,
      block,
    }
  })
}
