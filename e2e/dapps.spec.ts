import { expect, test } from '@playwright/test'
import { bundled } from './dapp/serve'
import { setUpStage } from './support/stage'

const stage = setUpStage()

const REFUSALS = { viem: 'UserRejectedRequestError', ethers: 'ACTION_REJECTED', wagmi: 'UserRejectedRequestError' }

for (const [library, refusal] of Object.entries(REFUSALS))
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
