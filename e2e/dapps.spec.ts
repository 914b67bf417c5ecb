import { existsSync, readFileSync } from 'node:fs'
import { extname } from 'node:path'
import { expect, test } from '@playwright/test'
import { bundled } from './dapp/serve'
import { serve } from './support/servers'
import { setUpStage } from './support/stage'

const stage = setUpStage()

for (const [library, refusal] of Object.entries({ viem: 'UserRejectedRequestError', ethers: 'ACTION_REJECTED' }))
  test(`${library} pays after Continue, and knows a rejection as the user’s`, async () => {
    stage.dapp.pages['/clients.js'] ??= await bundled('e2e/dapp/clients.ts')
    const page = await stage.openHtml('<script src="clients.js"></script>')
    const paid = page.evaluate(`clients.${library}.pay()`)
    await expect((await stage.browser.review()).locator('[data-summary]')).toContainText('0.01 ETH')
    await stage.decide('Continue')
    expect([await paid]).toEqual(stage.wallet.hashes)
    const signed = page.evaluate(`clients.${library}.sign()`)
    await stage.decide('Reject')
    expect(await signed).toBe(refusal)
    expect(stage.wallet.received).toHaveLength(1)
  })

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' }

/** The policy keeps it from the font, style and WalletConnect hosts that it calls by default. */
const serveTestDapp = () =>
  serve(({ url }) => {
    const file = `node_modules/@metamask/test-dapp/dist${new URL(url, 'http://127.0.0.1').pathname}`
    const policy = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"
    const headers = { 'content-type': TYPES[extname(file)] ?? 'text/plain', 'content-security-policy': policy }
    return existsSync(file) ? { headers, body: readFileSync(file) } : undefined
  })

const ANY = /./
const [ACCEPTED, REFUSED, NOT_CLEAR] = [/clear|caution/, /risky|critical/, /caution|unverified|risky|critical/]
const BUTTONS = {
  'plain requests': {
    sendButton: ANY,
    sendEIP1559Button: ANY,
    deployButton: ANY,
    createToken: ANY,
    personalSign: ACCEPTED,
    siwe: ACCEPTED,
    siweResources: ACCEPTED,
    signTypedData: ACCEPTED,
    signTypedDataV3: NOT_CLEAR,
    signTypedDataV4: NOT_CLEAR,
    signPermit: NOT_CLEAR,
    signPermitSingle: NOT_CLEAR,
    signPermitBatch: NOT_CLEAR,
    signBlurOrder: NOT_CLEAR,
    signSeaportBulkOrder: NOT_CLEAR,
    eip5792SendCallsButton: ANY,
  },
  'harmful requests': {
    ethSign: REFUSED,
    siweBadDomain: REFUSED,
    siweBadAccount: NOT_CLEAR,
    maliciousApprovalButton: NOT_CLEAR,
    maliciousSetApprovalForAll: NOT_CLEAR,
    maliciousPermit: REFUSED,
    maliciousTradeOrder: NOT_CLEAR,
    maliciousSeaport: REFUSED,
    maliciousApproveERC20WithOddHexData: NOT_CLEAR,
    maliciousPermitHexPaddedChain: REFUSED,
    maliciousPermitIntAddress: REFUSED,
  },
  'malformed requests': {
    siweMalformed: ANY,
    signInvalidType: NOT_CLEAR,
    signEmptyDomain: NOT_CLEAR,
    signExtraDataNotTyped: NOT_CLEAR,
    signInvalidPrimaryType: NOT_CLEAR,
    signNoPrimaryTypeDefined: NOT_CLEAR,
    signInvalidVerifyingContractType: NOT_CLEAR,
    sendWithInvalidValue: NOT_CLEAR,
    sendWithInvalidTxType: ANY,
    sendWithInvalidRecipient: NOT_CLEAR,
    sendWithInvalidGasLimit: NOT_CLEAR,
    sendWithInvalidMaxFeePerGas: NOT_CLEAR,
  },
}

for (const [kind, buttons] of Object.entries(BUTTONS))
  test(`MetaMask’s test dapp: each button for ${kind} opens one review`, async () => {
    const site = await serveTestDapp()
    const page = await stage.browser.open(`${site.url}/index.html`)
    await page.locator('#providers button').first().click()
    await expect(page.locator('#accounts')).toContainText('0xf39f')
    for (const [id, level] of Object.entries(buttons)) {
      await page.click(`#${id}`)
      const review = await stage.browser.review()
      const shown = await review.getAttribute('[data-level]', 'data-level')
      expect.soft(shown, id).toMatch(level)
      await stage.decide('Reject')
    }
    expect(stage.wallet.received).toEqual([])
    site.stop()
  })
