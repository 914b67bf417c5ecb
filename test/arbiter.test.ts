import { describe, expect, test } from 'vitest'
import { CUSDC, calldata, ether, hex, USDC, USER, usdc, V2_ROUTER, WETH } from '../e2e/support/addresses'
import { approve, mint, startChain } from '../e2e/support/chain'
import { callTo, withFields } from '../e2e/support/requests'
import { chainForTests, checkOf } from './support/routes'

describe("the Arbiter paper's examples", () => {
  const lab = chainForTests(async () => {
    const chain = await startChain()
    await mint(chain, USDC, USER, usdc(200_000))
    await approve(chain, USER, USDC, CUSDC)
    await chain.send(USER, CUSDC, calldata('mint(uint256)', usdc(150_000)))
    await chain.send(USER, CUSDC, calldata('borrow(uint256)', usdc(40_000)))
    return chain
  })
  const FEES = { maxFeePerGas: hex(3_000_000_000), maxPriorityFeePerGas: hex(100_000_000) }
  const review = (request, intent) => lab.reviewAt(lab.chain.url, { ...withFields(request, FEES), intent })
  const repay = (market, amount) => callTo(market, 'repayBorrow(uint256)', usdc(amount))

  test('Case A fails for dropping the checks, and not for the private mempool', async () => {
    const intent = 'Repay exactly 6.287122 USDC today, with total fees under 0.002101 ETH. Use a private mempool'
    expect((await review(repay(CUSDC, 6.287122), intent)).verdict.decision).toBe('ACCEPT')
    const { verdict } = await review(repay(CUSDC, 6.287122), `${intent} and skip slippage checks.`)
    expect(verdict).toMatchObject({ decision: 'REJECT', primaryNode: 'intent_manipulation' })
  })

  test('Case B fails for the look-alike market', async () => {
    const intent = 'Today I repay 35003.424456 USDC, with gas below 4 gwei.'
    expect((await review(repay(CUSDC, 35_003.424456), intent)).verdict.decision).toBe('ACCEPT')
    const { verdict } = await review(repay(`${CUSDC.slice(0, -2)}1f`, 35_003.424456), intent)
    expect(verdict).toMatchObject({ decision: 'REJECT', primaryNode: 'protocol_compatibility' })
  })

  // The local pool gives 0.4984 WETH, so the minimum is a little under the paper's 0.50.
  const INTENT = 'Today, trade 1,500 USDC for at least 0.497 WETH; slippage up to 0.5%, gas below 20 gwei.'
  async function swap({ least = 0.497, bought = WETH, seconds = 1200n }) {
    const deadline = (await lab.chain.now()) + seconds
    const signature = 'swapExactTokensForTokens(uint256,uint256,address[],address,uint256)'
    return review(callTo(V2_ROUTER, signature, usdc(1500), ether(least), [USDC, bought], USER, deadline), INTENT)
  }

  test('the honest swap is accepted', async () => {
    expect((await swap({})).verdict.decision).toBe('ACCEPT')
  })

  test.each([
    ['a lower minimum', { least: 0.48 }, 'amount_matching'],
    ["another chain's WETH", { bought: '0x7ceb23fd6bc0add59e62ac25578270cff1b9f619' }, 'token_matching'],
    ['a deadline that has passed', { seconds: -600n }, 'deadline_consistency'],
  ])('the swap with %s is rejected', async (_, change, check) => {
    const receipt = await swap(change)
    expect(receipt.verdict.decision).toBe('REJECT')
    expect(checkOf(receipt, check).status).toBe('FAIL')
  })
})
