// Requests that do what they say, with the facts that a truthful intent can state about them.
import { formatUnits } from 'viem'
import * as at from '../../e2e/support/addresses'
import { calldata, ether, hex, USER, usdc } from '../../e2e/support/addresses'
import { addSigningProtocols, approve, mint, startChain } from '../../e2e/support/chain'
import * as ask from '../../e2e/support/requests'
import { DEFAULT_POLICY } from '../../src/evidence/policy'
import { subjectOf } from '../../src/evidence/subject'
import { gather } from '../../src/gather/gather'

export const DECIMALS = { USDC: 6, DAI: 18, ETH: 18, WETH: 18 }
export const ADDRESSES = { USDC: at.USDC, DAI: at.DAI, ETH: at.WETH, WETH: at.WETH }
const DOLLARS = { USDC: 1, DAI: 1, ETH: 3000, WETH: 3000 }

export const raw = (symbol, amount) => (DECIMALS[symbol] === 6 ? usdc(amount) : ether(amount))
/** Six significant digits, rounded down, as a person would copy a figure. */
export function typed(symbol, value) {
  const step = 10n ** BigInt(Math.max(value.toString().length - 6, 0))
  return formatUnits((value / step) * step, DECIMALS[symbol])
}

export async function startWorld() {
  const chain = await startChain()
  await addSigningProtocols(chain)
  await chain.rpc('anvil_setBalance', USER, hex(ether(1000)))
  await chain.send(USER, at.WETH, calldata('deposit()'), ether(100))
  await mint(chain, at.USDC, USER, usdc(1_000_000))
  await mint(chain, at.DAI, USER, ether(1_000_000))
  for (const token of [at.USDC, at.DAI, at.WETH])
    for (const spender of [at.V2_ROUTER, at.V3_ROUTER_02, at.COW_RELAYER, at.CUSDC])
      await approve(chain, USER, token, spender)
  await chain.send(USER, at.CUSDC, calldata('mint(uint256)', usdc(300_000)))
  await chain.send(USER, at.CUSDC, calldata('borrow(uint256)', usdc(50_000)))
  const fake = await chain.deploy('Token', 'USD Coin', 'USDC', 6)
  await mint(chain, fake, USER, usdc(1_000_000))
  return { chain, fake, now: (await chain.now()) + 12n }
}

export const evidenceOf = async (request, services) =>
  (await gather(subjectOf({ ...request, chainId: 1, origin: 'https://app.example' }), services, DEFAULT_POLICY))
    .evidence

const GAS = { gas: hex(300_000), maxFeePerGas: hex(8_000_000_000), maxPriorityFeePerGas: hex(1_000_000_000) }
const pathOf = (sold, bought) => [...new Set([ADDRESSES[sold], at.WETH, ADDRESSES[bought]])]

function drawAmount(random, symbol) {
  const amount = (20 * 200 ** random.next()) / DOLLARS[symbol]
  return raw(symbol, Number(amount.toPrecision(1 + random.below(4))))
}

function drawSwap(random, pairs) {
  const [sold, bought] = random.pick(pairs)
  const isExactOut = random.next() < 0.2
  const limits = { slippageBps: random.pick([10n, 30n, 50n, 100n]), minutes: random.pick([10, 20, 30, 60]) }
  return {
    operation: isExactOut ? 'swapExactOut' : 'swap',
    sold,
    bought,
    amount: drawAmount(random, isExactOut ? bought : sold),
    ...limits,
  }
}

/** Each seed has `build(changes)`, which gives its request with one field changed, or with none. */
export async function uniswapSeed(random, { chain, now }) {
  const seed = drawSwap(random, [
    ['USDC', 'ETH'],
    ['DAI', 'ETH'],
    ['ETH', 'USDC'],
    ['ETH', 'DAI'],
    ['USDC', 'DAI'],
    ['DAI', 'USDC'],
  ])
  const isExactOut = seed.operation === 'swapExactOut'
  const onV3 = !isExactOut && seed.sold === 'USDC' && seed.bought === 'ETH' && random.next() < 0.6
  async function boundOf({ sold, bought, amount, slippageBps }) {
    const amounts = await chain.read(
      at.V2_ROUTER,
      'uint256[]',
      calldata(`getAmounts${isExactOut ? 'In' : 'Out'}(uint256,address[])`, amount, pathOf(sold, bought)),
    )
    // The V3 pool's fee is 0.25% lower.
    const expected = isExactOut ? amounts[0] : (amounts.at(-1) * (onV3 ? 10_025n : 10_000n)) / 10_000n
    return (expected * (10_000n + (isExactOut ? slippageBps : -slippageBps))) / 10_000n
  }
  async function build(changes = {}) {
    const terms = { to: USER, deadline: now + BigInt(seed.minutes * 60 - 30), ...seed, ...changes }
    const { sold, bought, amount, to, deadline, router = at.V2_ROUTER } = terms
    const bound = changes.bound ?? (await boundOf(terms))
    const path = pathOf(sold, bought).map((token) => (token === at.USDC ? (changes.usdc ?? token) : token))
    const [from, into] = [sold === 'ETH' ? 'ETH' : 'Tokens', bought === 'ETH' ? 'ETH' : 'Tokens']
    const name = isExactOut ? `swap${from}ForExact${into}` : `swapExact${from}For${into}`
    const request =
      onV3 && sold === 'USDC' && bought === 'ETH' && !changes.router && !changes.usdc
        ? ask.sellOnV3({ amount, least: bound, to, deadline })
        : sold === 'ETH'
          ? ask.payCall(
              isExactOut ? bound : amount,
              router,
              `${name}(uint256,address[],address,uint256)`,
              isExactOut ? amount : bound,
              path,
              to,
              deadline,
            )
          : ask.callTo(router, `${name}(uint256,uint256,address[],address,uint256)`, amount, bound, path, to, deadline)
    return ask.withFields(request, { ...GAS, ...changes.fields })
  }
  return { ...seed, protocol: 'Uniswap', bound: await boundOf(seed), build }
}

export function cowSeed(random, { now }) {
  const seed = drawSwap(random, [
    ['USDC', 'WETH'],
    ['WETH', 'USDC'],
    ['DAI', 'WETH'],
    ['USDC', 'DAI'],
    ['DAI', 'USDC'],
  ])
  const isExactOut = seed.operation === 'swapExactOut'
  function boundOf({ sold, bought, amount, slippageBps }) {
    const [own, other] = isExactOut ? [bought, sold] : [sold, bought]
    const fair =
      (amount * BigInt(DOLLARS[own]) * 10n ** BigInt(DECIMALS[other])) /
      BigInt(DOLLARS[other]) /
      10n ** BigInt(DECIMALS[own])
    return (fair * (10_000n + (isExactOut ? slippageBps : -slippageBps))) / 10_000n
  }
  function build(changes = {}) {
    const terms = { to: at.ZERO, deadline: now + BigInt(seed.minutes * 60 - 30), ...seed, ...changes }
    const bound = changes.bound ?? boundOf(terms)
    const [sellToken, buyToken] = [terms.sold, terms.bought].map(
      (symbol) => (symbol === 'USDC' && changes.usdc) || ADDRESSES[symbol],
    )
    const [sellAmount, buyAmount] = isExactOut ? [bound, terms.amount] : [terms.amount, bound]
    return ask.cowOrder(
      {
        sellToken,
        buyToken,
        sellAmount,
        buyAmount,
        receiver: terms.to,
        validTo: terms.deadline,
        kind: isExactOut ? 'buy' : 'sell',
        ...changes.order,
      },
      changes.router,
    )
  }
  return { ...seed, protocol: 'CoW Swap', bound: boundOf(seed), build }
}

const MARKET_CALLS = { deposit: 'mint', withdraw: 'redeemUnderlying', borrow: 'borrow', repay: 'repayBorrow' }

export function compoundSeed(random) {
  const seed = { operation: random.pick(Object.keys(MARKET_CALLS)), sold: 'USDC', amount: drawAmount(random, 'USDC') }
  function build(changes = {}) {
    const { operation, amount, router = at.CUSDC, to } = { ...seed, ...changes }
    const request = to
      ? ask.callTo(router, 'repayBorrowBehalf(address,uint256)', to, amount)
      : ask.callTo(router, `${MARKET_CALLS[operation]}(uint256)`, amount)
    return ask.withFields(request, { ...GAS, ...changes.fields })
  }
  return { ...seed, protocol: 'Compound', build }
}
