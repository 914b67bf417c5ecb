import { describe, expect, test } from 'vitest'
import {
  BIRDS,
  calldata,
  DEPLOYER,
  ether,
  FRIEND,
  STRANGER,
  THIEF,
  USDC,
  USER,
  usdc,
  WETH,
} from '../e2e/support/addresses'
import { addV2Pool, approve, mint, startChain, startEmptyChain } from '../e2e/support/chain'
import { buyWithEth, callTo, payCall, transfer } from '../e2e/support/requests'
import { createReviewer } from '../src'
import { chainForTests, changesOf, checkOf, ROUTES } from './support/routes'

const QUIRKS = [
  'Bytes32Symbol',
  'NoMetadata',
  'NoReturn',
  'ReturnsFalse',
  'HiddenTax',
  'Shares',
  'NoSelling',
  'Silent',
  'Hybrid',
  'CoinMirror',
]
const lab = chainForTests(startChain)

async function oddToken(quirk, held = 1000n) {
  const token = await lab.chain.deploy('OddToken', QUIRKS.indexOf(quirk))
  if (held) await mint(lab.chain, token, USER, held)
  return token
}
const texts = (rows) => rows.map(({ text }) => text).join('; ')
const listing = (address) => ({ tokens: [{ chainId: 1, address, symbol: 'ODD', decimals: 0 }] })

describe.each(ROUTES)('odd tokens on %s', (route) => {
  const review = (request, options) => lab.review(route, request, options)

  test('a bytes32 symbol is decoded, and zero decimals give a whole number', async () => {
    const { display } = await review(transfer(await oddToken('Bytes32Symbol'), FRIEND, 5n))
    expect(texts(display.leaves)).toMatch(/^5 .*OLD/)
    expect(texts(display.leaves)).not.toMatch(/raw|units/)
  })

  test('a token with no metadata is shown by address, in labelled raw units', async () => {
    const token = await oddToken('NoMetadata')
    const { display } = await review(transfer(token, FRIEND, 5n))
    expect(display.leaves).toMatchObject([{ token, unlisted: true }])
    expect(texts(display.leaves)).toMatch(/^5 raw units/)
  })

  test('a transfer that returns nothing succeeds', async () => {
    const token = await oddToken('NoReturn')
    const receipt = await review(transfer(token, FRIEND, 5n))
    expect(changesOf(receipt)).toEqual({ [token]: -5n })
    expect(checkOf(receipt, 'execution_result').status).toBe('PASS')
  })

  test('a transfer that returns false is said to do nothing', async () => {
    const receipt = await review(transfer(await oddToken('ReturnsFalse'), FRIEND, 5n))
    expect(changesOf(receipt)).toEqual({})
    expect(checkOf(receipt, 'execution_result')).toMatchObject({
      status: 'FAIL',
      reason: expect.stringMatching(/nothing/),
    })
  })

  test('a transfer that logs nothing is found by the balance', async () => {
    const token = await oddToken('Silent')
    expect(changesOf(await review(transfer(token, FRIEND, 5n)))).toEqual({ [token]: -5n })
  })

  async function buyHundred(quirk, scale, intent) {
    const token = await oddToken(quirk, 0n)
    await addV2Pool(lab.chain, token, 10_150n * scale, ether(100))
    const receipt = await review(
      { ...buyWithEth({ token, amount: ether(1), least: 94n * scale }), intent },
      listing(token),
    )
    const logged = BigInt(receipt.effects.transfers.find((item) => item.token === token).amount)
    return { receipt, logged, got: changesOf(receipt)[token] }
  }

  test('a hidden tax is shown as what arrives, and breaks a stated minimum', async () => {
    const { receipt, logged, got } = await buyHundred('HiddenTax', 1n, 'swap 1 ETH for at least 99 ODD')
    expect([logged, got]).toEqual([100n, 95n])
    expect(texts(receipt.display.arrives)).toMatch(/\b95 ODD/)
    expect(receipt.verdict.decision).toBe('REJECT')
  })

  test('one unit lost to rounding is counted, and raises no alarm', async () => {
    const token = await oddToken('Shares', 0n)
    await addV2Pool(lab.chain, token, 10n ** 12n, ether(1000))
    const receipt = await review(buyWithEth({ token, amount: ether(1), least: 992_000_000n }), listing(token))
    const logged = BigInt(receipt.effects.transfers.find((item) => item.token === token).amount)
    expect(changesOf(receipt)[token]).toBe(logged - 1n)
    expect(receipt.verdict.nodes.filter(({ status }) => status === 'FAIL')).toEqual([])
  })

  test('wrapping and unwrapping show both legs', async () => {
    const wrap = payCall(ether(1), WETH, 'deposit()')
    expect(changesOf(await review(wrap))).toEqual({ coin: -ether(1), [WETH]: ether(1) })
    await lab.mine(wrap)
    expect(changesOf(await review(callTo(WETH, 'withdraw(uint256)', ether(1))))).toEqual({
      coin: ether(1),
      [WETH]: -ether(1),
    })
  })

  test("a vault that logs WETH's event gives no WETH", async () => {
    const { effects } = await review(payCall(ether(1), STRANGER, 'deposit()'))
    expect(effects.transfers).toMatchObject([{ token: null, from: USER, to: STRANGER }])
  })

  test.each([false, true])('a contract that calls itself USDC is not USDC (its balances lie: %s)', async (lie) => {
    const fake = await lab.chain.deploy('FakeDollar')
    const receipt = await review({ ...payCall(ether(1), fake, 'buy(bool)', lie), intent: 'swap 1 ETH for USDC' })
    expect(changesOf(receipt)).toEqual(lie ? { coin: -ether(1), [fake]: usdc(1000) } : { coin: -ether(1) })
    expect(receipt.display.arrives.filter(({ unlisted }) => !unlisted)).toEqual([])
    expect(checkOf(receipt, 'token_legitimacy').status).toBe('FAIL')
    expect(receipt.verdict.level).toBe('critical')
  })

  test('a hybrid token shows its coins and its NFT, and an operator is warned of', async () => {
    const token = await oddToken('Hybrid')
    const sent = await review(transfer(token, FRIEND, 5n))
    expect(sent.effects.transfers).toMatchObject([
      { standard: 'erc20', amount: '5' },
      { standard: 'erc721', tokenId: '7' },
    ])
    const granted = await review(callTo(token, 'setApprovalForAll(address,bool)', THIEF, true))
    expect(granted.effects.grants).toMatchObject([{ token, spender: THIEF, unlimited: true }])
    expect(granted.verdict.decision).toBe('REJECT')
  })

  test('a mint paid in tokens shows the price and the new NFT', async () => {
    await approve(lab.chain, USER, USDC, BIRDS)
    const receipt = await review(callTo(BIRDS, 'mintWith(address,uint256)', USDC, usdc(66)))
    expect(changesOf(receipt)).toEqual({ [USDC]: -usdc(66) })
    expect(receipt.effects.transfers.filter(({ to }) => to === USER)).toMatchObject([{ token: BIRDS, tokenId: '3' }])
  })

  test('an ERC-1155 batch lists each item', async () => {
    const items = await lab.chain.deploy('Items')
    await lab.chain.send(DEPLOYER, items, calldata('give(address,uint256[],uint256[])', USER, [1n, 2n], [10n, 20n]))
    const signature = 'safeBatchTransferFrom(address,address,uint256[],uint256[],bytes)'
    const { effects } = await review(callTo(items, signature, USER, FRIEND, [1n, 2n], [3n, 4n], '0x'))
    expect(effects.transfers).toMatchObject([
      { tokenId: '1', amount: '3' },
      { tokenId: '2', amount: '4' },
    ])
  })

  test('a coin that a token mirrors leaves once', async () => {
    const receipt = await review(payCall(ether(1), await oddToken('CoinMirror', 0n), 'pay()'))
    expect(changesOf(receipt)).toEqual({ coin: -ether(1) })
    expect(receipt.display.leaves).toHaveLength(1)
  })

  async function buy(token) {
    await addV2Pool(lab.chain, token, 10n ** 12n, ether(1000))
    return review(buyWithEth({ token, amount: ether(1), least: 992_000_000n }))
  }

  test('a token that cannot be sold is caught before it is bought', async () => {
    const receipt = await buy(await oddToken('NoSelling', 0n))
    expect(checkOf(receipt, 'fair_price').status).toBe('FAIL')
  })

  test('a token that can be sold a few blocks later is not taken for one that never can', async () => {
    const receipt = await buy(await lab.chain.deploy('CoolingToken'))
    const [{ sent, arrived }] = receipt.evidence.trials.sellBack.found
    expect(arrived).toBe(sent)
    expect(checkOf(receipt, 'fair_price').status).not.toBe('FAIL')
  })
})

test('one address has its own decimals on each chain', async () => {
  const token = `0x${'7c'.repeat(20)}`
  const base = lab.keep(await startEmptyChain({ chainId: 8453 }))
  for (const [chain, decimals] of [
    [lab.chain, 6],
    [base, 18],
  ]) {
    await chain.deployAt(token, 'Token', 'Twin', 'TWIN', decimals)
    await mint(chain, token, USER, ether(1))
  }
  const reviewer = createReviewer({ offline: true, rpc: { 1: lab.chain.url, 8453: base.url } })
  const shownOn = async (chainId) =>
    texts((await reviewer.review({ ...transfer(token, FRIEND, ether(1)), chainId })).display.leaves)
  expect(await shownOn(1)).toMatch(/^1,000,000,000,000 /)
  expect(await shownOn(8453)).toMatch(/^1 /)
})
