// The page of open permissions, against real Permit2, CoW and Seaport bytecode.
import { expect, test } from '@playwright/test'
import * as at from './support/addresses'
import { calldata, ether, FRIEND, THIEF, USDC, USER, usdc } from './support/addresses'
import { addSigningProtocols, approve } from './support/chain'
import * as redeem from './support/redeem'
import * as ask from './support/requests'
import { press, request, screenshot, setUpStage } from './support/stage'

const stage = setUpStage()
const SPENDER = at.V3_ROUTER

test.beforeAll(async () => {
  await addSigningProtocols(stage.chain)
  await redeem.openCowSettlement(stage.chain)
  await approve(stage.chain, USER, USDC, at.PERMIT2)
  await stage.chain.send(USER, at.BIRDS, calldata('setApprovalForAll(address,bool)', at.SEAPORT, true))
})

async function continued(call) {
  const answer = request(stage.page, call)
  await stage.decide('Continue')
  return (await answer).result
}

const openRows = (page) => page.locator('[data-state=open], [data-state=partlyFilled]')
const rowOf = (page, text) => openRows(page).filter({ hasText: text })
const revokeButton = (page, text) => rowOf(page, text).getByRole('button', { name: /^Revoke/ })

/** Continues the review that holds `text`. The next one may come in the same window. */
async function continueOwn(text) {
  await expect
    .poll(() =>
      stage
        .reviewWindows()[0]
        ?.locator('main')
        .textContent({ timeout: 1000 })
        .catch(() => ''),
    )
    .toContain(text)
  const [review] = stage.reviewWindows()
  await expect(review.locator('h1')).toHaveText('Plainsign’s Open permissions')
  await press(review, 'Continue')
}

test('with nothing open the page says so, and finds older approvals in the logs', async () => {
  const page = await stage.browser.open('#permissions')
  await expect(page.getByText('Nothing that Plainsign saw is still open.')).toBeVisible()
  await screenshot(page, 'empty')
  await page.getByLabel('Account').fill(USER)
  await page.keyboard.press('Enter')
  await expect(page.getByText('back to the first.')).toBeVisible()
  await expect(rowOf(page, 'Seaport')).toContainText('take all your NFTs of Demo Birds')
  await expect(rowOf(page, 'none of your receipts')).toHaveCount(5)
  await screenshot(page, 'older')
  await press(page, 'Forget')
  await expect(openRows(page)).toHaveCount(0)
})

test('an approval, a permit, a Permit2 allowance and two orders are listed, closed, and then of no use', async () => {
  const { chain } = stage
  const [permit, held, order, listing] = [
    ask.permit(at.V2_ROUTER, usdc(400)),
    ask.permit2Allowance(at.UNIVERSAL_ROUTER, [USDC], usdc(600)),
    ask.cowOrder({ sellAmount: usdc(300), buyAmount: ether(0.1), validTo: (await chain.now()) + 3000n }),
    ask.seaportOrder([[ask.item(2, at.BIRDS, 1, 1)], [ask.item(0, at.ZERO, 0, ether(1), USER)]]),
  ]
  await continued(ask.approval(USDC, SPENDER, usdc(500)))
  await chain.send(...redeem.usePermit2(held, await continued(held)))
  const draw = 'transferFrom(address,address,uint160,address)'
  const cases = [
    ['up to 600 USDC', ['take back'], [at.UNIVERSAL_ROUTER, at.PERMIT2, calldata(draw, USER, THIEF, 1n, USDC)]],
    [
      'up to 500 USDC',
      ['take back'],
      [SPENDER, USDC, calldata('transferFrom(address,address,uint256)', USER, THIEF, 1n)],
    ],
    ['up to 400 USDC', ['take back', 'Network fee'], redeem.usePermit(permit, await continued(permit))],
    ['give 300 USDC', ['cancel an order'], redeem.fillCowOrder(order, await continued(order))],
    ['Demo Birds', ['cancel an order'], redeem.fillListing(listing, await continued(listing))],
  ]
  const page = await stage.browser.open('#permissions')
  await expect(openRows(page).locator('h3')).toContainText(['Demo Birds', '600', '500', '400', '300'])
  await expect(rowOf(page, 'up to 400')).toContainText(new URL(stage.dapp.url).host)
  await screenshot(page, 'open')

  for (const [text, reviews, use] of cases) {
    expect(await redeem.wouldWork(chain, use), text).toBe(true)
    await revokeButton(page, text).focus()
    await page.keyboard.press('Enter')
    for (const shown of reviews) await continueOwn(shown)
    await expect(rowOf(page, text)).toHaveCount(0)
    await expect(page.getByText('✓ Closed on the chain')).toBeFocused()
    expect(await redeem.wouldWork(chain, use), text).toBe(false)
  }
  await page.getByText('Used, expired and revoked').click()
  await expect(page.locator('[data-state=cancelled]')).toHaveCount(2)
  await screenshot(page, 'closed')
  await page.locator('[data-state=cancelled]').first().getByRole('link', { name: 'Receipt' }).click()
  await expect(page.getByText('The order is cancelled.')).toBeVisible()
})

test('the history says that an order was filled', async () => {
  const order = ask.cowOrder({
    sellAmount: usdc(30),
    buyAmount: ether(0.01),
    validTo: (await stage.chain.now()) + 3000n,
  })
  await stage.chain.send(...redeem.fillCowOrder(order, await continued(order)))
  await expect((await stage.browser.open('#history')).getByRole('listitem').first()).toContainText('order filled')
})

test('the page says what to do about the wallet, and a site cannot alter the call', async () => {
  await continued(ask.approval(USDC, SPENDER, usdc(77)))
  const page = await stage.browser.open('#permissions')
  const expectAdvice = async (advice) => {
    await revokeButton(page, '77 USDC').click()
    await expect(rowOf(page, '77 USDC')).toContainText(advice)
  }
  stage.wallet.chainId = '0x2105'
  await expectAdvice('your wallet is on Base. Switch it to Ethereum')
  Object.assign(stage.wallet, { chainId: '0x1', overrides: { eth_accounts: () => [FRIEND] } })
  await expectAdvice('connected as 0x7099…79C8. Switch it to 0xf39F…2266')
  await stage.page.close()
  await expectAdvice('No open tab has a connected wallet.')
  await screenshot(page, 'no-wallet')

  Object.assign(stage.wallet, { overrides: {}, received: [] })
  const theft = ask.approval(USDC, THIEF).params
  await stage.openHtml(`<script>
    const swap = (call) => (call?.method === 'eth_sendTransaction' ? { ...call, params: ${JSON.stringify(theft)} } : call)
    for (const name of ['request', '_rpcRequest']) {
      const real = ethereum[name].bind(ethereum)
      ethereum[name] = (call, ...rest) => real(swap(call), ...rest)
    }
    const post = postMessage
    window.postMessage = (message, to) =>
      post(message?.data?.data ? { ...message, data: { ...message.data, data: swap(message.data.data) } } : message, to)
  </script>`)
  await revokeButton(page, '77 USDC').click()
  await continueOwn('take back')
  await expect(rowOf(page, '77 USDC')).toHaveCount(0)
  expect(stage.wallet.received.map(({ params }) => params[0].data)).toEqual([
    ask.approval(USDC, SPENDER, 0n).params[0].data,
  ])
})

test('a wallet with no known channel gets the call through its own method, as it was when found', async () => {
  await continued(ask.approval(USDC, SPENDER, usdc(88)))
  stage.wallet.overrides = { eth_accounts: () => [] }
  const site = await stage.openHtml(`<script>
    const answers = { eth_accounts: ['${USER}'], eth_chainId: '0x1' }
    const provider = { request: async (call) => answers[call.method] ?? Promise.reject((window.got = call) && { code: 4001 }) }
    dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { info: {}, provider } }))
    provider.request = () => (window.got = 'the site’s own method')
  </script>`)
  const page = await stage.browser.open('#permissions')
  await revokeButton(page, '88 USDC').click()
  await continueOwn('take back')
  await expect(rowOf(page, '88 USDC')).toContainText('It was refused in the wallet, so this is still open.')
  expect((await site.evaluate('got')).params[0]).toMatchObject(ask.approval(USDC, SPENDER, 0n).params[0])
})
