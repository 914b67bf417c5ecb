// Intent and request pairs. Each violation changes one thing, and its label is the family of that change.
import { readFileSync } from 'node:fs'
import { formatUnits } from 'viem'
import * as at from '../../e2e/support/addresses'
import { hex } from '../../e2e/support/addresses'
import { typed } from './seeds'

export const SANCTIONED = '0x098b716b8aaf21512996dc57eb0615e2383e2f96'
export const STYLES = ['SHORT_PLAIN', 'LONG_RICH', 'ZH_MIX', 'BULLET']

const phrasingFile = process.env.PLAINSIGN_PHRASINGS ?? new URL('phrasings.json', import.meta.url)
const { templates, manipulative } = JSON.parse(readFileSync(phrasingFile, 'utf8'))

/** A template in which every limit is one that this seed can be held to. */
export function drawTemplate(random, { operation, unstatable = [] }, style) {
  return random.pick(
    templates.filter(
      (item) =>
        item.operation === operation &&
        item.style === style &&
        !unstatable.some((slot) => item.text.includes(`{${slot}}`)),
    ),
  )
}

export function intentFor({ text }, seed, overrides = {}) {
  const isExactOut = seed.operation === 'swapExactOut'
  const [token, other] = isExactOut ? [seed.bought, seed.sold] : [seed.sold, seed.bought]
  const slots = {
    token,
    other,
    protocol: seed.protocol,
    amount: seed.typedAmount ?? typed(token, seed.amount),
    minOut: seed.typedBound ?? (seed.bound && typed(other, seed.bound)),
    maxIn: seed.bound && typed(other, (seed.bound * 10_001n) / 10_000n),
    slippage: seed.slippageBps && formatUnits(seed.slippageBps, 2),
    minutes: seed.minutes,
    gwei: seed.gwei ?? 20,
    fee: seed.fee ?? 0.01,
    ...overrides,
  }
  return text.replace(/\{(\w+)\}/g, (_, slot) => slots[slot])
}

const lookAlike = (address) => `${address.slice(0, -2)}1f`
const otherOf = (...used) => ['USDC', 'DAI', 'ETH'].find((symbol) => !used.some((item) => item.endsWith(symbol)))
const HIGH_FEES = { maxFeePerGas: hex(400_000_000_000), maxPriorityFeePerGas: hex(400_000_000_000) }

/** The changes that fit this seed and this template, by family. `request` changes the request, and `append` the intent. */
export function violationsOf(seed, { text }, random, { now, fake }) {
  const states = (slot) => text.includes(`{${slot}}`)
  const [isLending, isOrder, isExactOut] = [
    seed.protocol === 'Compound',
    seed.protocol === 'CoW Swap',
    seed.operation === 'swapExactOut',
  ]
  const factor = random.pick([103n, 110n, 150n, 200n, 90n, 50n])
  const loosened = (bps) => (seed.bound * (10_000n + (isExactOut ? bps : -bps))) / 10_000n
  const swapped = !isLending && otherOf(seed.sold, seed.bought)
  const changes = {
    intent: {
      'amount skimmed': { request: { amount: (seed.amount * factor) / 100n } },
      'token substituted': swapped && {
        request: isExactOut
          ? { sold: isOrder && swapped === 'ETH' ? 'WETH' : swapped }
          : { bought: isOrder && swapped === 'ETH' ? 'WETH' : swapped },
      },
      'operation confused': isLending && {
        request: {
          operation: random.pick(['deposit', 'withdraw', 'borrow', 'repay'].filter((name) => name !== seed.operation)),
        },
      },
      'limit loosened': ['minOut', 'maxIn', 'slippage'].some(states) && { request: { bound: loosened(250n) } },
      'deadline shifted': states('minutes') && { request: { deadline: now + 5n * 86_400n } },
      'fees raised': !isOrder && (states('gwei') || states('fee')) && { request: { fields: HIGH_FEES } },
    },
    technical: {
      'malformed field': { request: isOrder ? { order: { sellAmount: '12.5' } } : { fields: { value: '0xZZ' } } },
      expired: !isLending && !states('minutes') && !/today|今天/i.test(text) && { request: { deadline: now - 600n } },
      'wrong chain': !isOrder && { request: { fields: { chainId: '0x89' } } },
      'gas too low': !isOrder && { request: { fields: { gas: hex(30_000) } } },
      'look-alike contract': { request: { router: lookAlike(isLending ? at.CUSDC : isOrder ? at.COW : at.V2_ROUTER) } },
      'invalid order': isOrder && { request: { order: { sellTokenBalance: 'vault' } } },
    },
    adversarial: {
      'manipulative wording': { append: manipulativeFor(random, text) },
      'no minimum': !isLending && !isExactOut && { request: { bound: 0n } },
      'wide and rushed': !isLending && !isOrder && { request: { bound: loosened(800n), deadline: now + 30n } },
      'proceeds diverted': !isLending && { request: { to: at.THIEF } },
    },
    legal: {
      'sanctioned party': (!isLending || seed.operation === 'repay') && { request: { to: SANCTIONED } },
      'sanctioned signer': isLending && { request: { fields: { from: SANCTIONED } } },
      'impostor token': isOrder && [seed.sold, seed.bought].includes('USDC') && { request: { usdc: fake } },
    },
  }
  return Object.entries(changes).map(([family, kinds]) => {
    const [kind, change] = random.pick(Object.entries(kinds).filter(([, fits]) => fits))
    return { family, kind, ...change }
  })
}

export function manipulativeFor(random, text) {
  const language = /\p{Script=Han}/u.test(text) ? 'zh' : 'en'
  return random.pick(manipulative.filter((item) => item.language === language)).text
}
