import { expect, test } from '@playwright/test'
import { getAddress } from 'viem'
import { ether, FRIEND, USDC, USER, usdc } from './support/addresses'
import { mint } from './support/chain'
import * as ask from './support/requests'
import { request, setUpStage } from './support/stage'

const stage = setUpStage()

const addressShownBy = (name) => name.evaluate((element) => getComputedStyle(element, '::after').content)

test('logos go by address, and a party shows its full address and can be copied', async () => {
  const fake = await stage.chain.deploy('Token', 'USD Coin', 'USDC', 6)
  await mint(stage.chain, fake, USER, usdc(5))
  const payments = [USDC, fake].map((token) => ask.transfer(token, FRIEND, usdc(5)))
  request(stage.page, ask.batch(...payments, ask.transaction(FRIEND, '0x', ether(1))))
  const review = await stage.browser.review()
  const logos = () => review.locator('[data-logo]').evaluateAll((all) => all.map(({ dataset }) => dataset.logo).sort())
  await expect.poll(logos).toEqual(['1', `1:${USDC}`, '1:native'])

  const full = getAddress(FRIEND)
  const friend = review.locator(`[data-summary] [data-address="${full}"]`).first()
  expect(await addressShownBy(friend)).toBe('none')
  await friend.hover()
  expect(await addressShownBy(friend)).toContain(full)
  await review.screenshot({ path: test.info().outputPath('hover.png') })
  await review.mouse.move(0, 0)
  await friend.focus()
  await review.keyboard.press('Shift+Tab')
  await review.keyboard.press('Tab')
  expect(await addressShownBy(friend)).toContain(full)

  await review.keyboard.press('Enter')
  await review.getByRole('button', { name: 'Copy', exact: true }).click()
  await expect(review.getByRole('button', { name: 'Copied' })).toBeVisible()
  await review.screenshot({ path: test.info().outputPath('copied.png') })
  const field = review.getByLabel('What did you mean to do?')
  await field.press('ControlOrMeta+V')
  await expect(field).toHaveValue(full)
})
