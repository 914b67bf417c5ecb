import { type Address, type Hex, toBigInt, toWord, wordsOf } from '../core/hex'
import type { Research } from '../evidence/evidence'
import type { Outcome } from '../evidence/execution'
import { guessedName } from '../knowledge/guesses'
import { type Role, roleOfName } from '../knowledge/roles'
import { bundledEvent, bundledFunction, type Named } from '../knowledge/signatures'
import { TOPICS } from '../knowledge/topics'

export interface Naming extends Named {
  source: string
  /** From a signature database, where anyone can submit a name. */
  guess?: boolean
  /** From our own tables. */
  bundled?: boolean
}

/** What the Investigator has found so far. With `bundled` off it knows nothing, which the ablation measures. */
export interface Knowledge {
  bundled: boolean
  research?: Research
  /** A model's reading of names that the rules do not know. It is used for wording, never for the verdict. */
  roles?: Record<string, Role>
}

const isIdentifier = (name: string | undefined): name is string => /^[A-Za-z_]\w{0,63}$/.test(name ?? '')

/** Names a function or an event: from a verified ABI, else bundled signatures, else a database's guess. */
export function nameOf(hash: Hex, contract: Address, { bundled, research, roles }: Knowledge): Naming | undefined {
  const known = bundled ? (hash.length === 10 ? bundledFunction : bundledEvent)(hash) : undefined
  const finding = research?.contracts[contract]
  const [verified, guess] = [finding?.names?.[hash], research?.guesses[hash]]
  const roleOf = (name: string) => roleOfName(name) ?? (roles && Object.hasOwn(roles, name) ? roles[name] : undefined)
  if (isIdentifier(verified))
    return { name: verified, role: known?.role ?? roleOf(verified), source: `verified source on ${finding?.source}` }
  if (known) return { ...known, source: 'bundled signatures', bundled: true }
  return isIdentifier(guess)
    ? { name: guess, role: roleOf(guess), source: 'signature database (a guess)', guess: true }
    : undefined
}

/** The last resort, for a hash that `nameOf` leaves open. It has no role, and is only for wording. */
export function bundledGuess(hash: Hex): Naming | undefined {
  const name = guessedName(hash)
  return name ? { name, source: "other contracts' signatures (a guess)", guess: true } : undefined
}

/** An event that says what some step was for. */
export interface Clue {
  name: string
  role: Role
  emitter: Address
  /** Its topics and data, to find the amounts and parties that it mentions. */
  words: Set<Hex>
  entry: number
}

const MOST_WORDS = 40
/** Each clue is held against each transfer. Clues only choose the words: no stake or ground rests on them. */
const MOST_CLUES = 200

/** Uniswap V4 and Balancer log one event for both directions, with a negative number for the way out. */
function isOutflow(name: string, data: Hex): boolean {
  if (name === 'ModifyLiquidity') return BigInt.asIntN(256, toBigInt(wordsOf(data)[2])) <= 0n
  return name === 'PoolBalanceChanged' && wordsOf(data).some((word) => word.startsWith('0xffffffff'))
}

export function cluesOf({ entries }: Outcome, wrappedCoin: Address | undefined, knowledge: Knowledge): Clue[] {
  let count = 0
  return entries.flatMap((item, entry) => {
    if (!('log' in item) || count >= MOST_CLUES) return []
    const { address: emitter, topics, data } = item.log
    const [topic, ...indexed] = topics
    if (!topic || topic === TOPICS.transfer || emitter === wrappedCoin) return []
    // Maker's contracts log the selector of each function that is called, in place of an event.
    const hash = topic.endsWith('0'.repeat(56)) ? (topic.slice(0, 10) as Hex) : topic
    const { name, role } = nameOf(hash, emitter, knowledge) ?? {}
    const words = () => new Set([...indexed, ...wordsOf(data.slice(0, 2 + MOST_WORDS * 64) as Hex)])
    if (name && role) count++
    return name && role
      ? [{ name, role: isOutflow(name, data) ? 'removeLiquidity' : role, emitter, words: words(), entry }]
      : []
  })
}

/** The words that stand for a value in an event. An amount may also be logged as its negative. */
export const wordsFor = (value: bigint | Address): Hex[] =>
  typeof value === 'bigint' ? [toWord(value), toWord(BigInt.asUintN(256, -value))] : [toWord(BigInt(value))]

export const mentions = ({ words }: Clue, value: bigint | Address): boolean =>
  wordsFor(value).some((word) => words.has(word))
