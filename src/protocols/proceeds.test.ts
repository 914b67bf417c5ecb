import { expect, test } from 'vitest'
import { BIRDS, DAI, FRIEND, THIEF, USDC, USER } from '../../e2e/support/addresses'
import { merged, ROYALTY_CEILING_BPS, sizeOf, splitProceeds } from './proceeds'

const share = (to, amount, asset = USDC) => ({ asset, amount, to })
const bird = (to, tokenId, amount = 1n) => ({ asset: BIRDS, nft: true, tokenId, amount, to })

test.each([
  ['its amount before its limit', { amount: 3n, limit: 9n }, 3n],
  ['its amount, even if zero', { amount: 0n, limit: 9n }, 0n],
  ['its limit, if it has no amount', { limit: 9n }, 9n],
  ['zero, if it has neither', {}, 0n],
])('the size of a leg is %s', (_, leg, size) => {
  expect(sizeOf({ asset: USDC, ...leg })).toBe(size)
})

test('fixed legs add up to an amount, and to a limit once one of them is open', () => {
  expect(merged([share(USER, 3n), share(USER, 4n)])).toEqual([share(USER, 7n)])
  expect(merged([share(USER, 3n), { asset: USDC, limit: 4n, to: USER }])).toEqual([
    { asset: USDC, limit: 7n, to: USER },
  ])
})

test('legs of another asset, token id or recipient stay apart', () => {
  const legs = [share(USER, 1n), share(USER, 1n, DAI), share(THIEF, 1n), bird(USER, 1n), bird(USER, 2n)]
  expect(merged(legs)).toEqual(legs)
})

test.each([
  ['all goes to the signer', [share(USER, 100n)], [share(undefined, 100n)], [], undefined],
  ['all goes to a stranger', [share(THIEF, 100n)], [share(THIEF, 100n)], [], THIEF],
  ['nothing goes to anyone', [], [], [], undefined],
  [
    '5% is a fee',
    [share(FRIEND, 500n), share(USER, 9500n)],
    [share(undefined, 9500n)],
    [{ to: FRIEND, bps: 500n }],
    undefined,
  ],
  [
    'more than 5% is a payment',
    [share(USER, 9499n), share(THIEF, 501n)],
    [share(undefined, 9499n), share(THIEF, 501n)],
    [],
    THIEF,
  ],
  [
    'small cuts count together',
    [share(USER, 94n), share(THIEF, 3n), share(FRIEND, 3n)],
    [share(undefined, 94n), share(THIEF, 3n), share(FRIEND, 3n)],
    [],
    THIEF,
  ],
  [
    "a stranger's proceeds can bear a fee",
    [share(FRIEND, 1n), share(THIEF, 99n)],
    [share(THIEF, 99n)],
    [{ to: FRIEND, bps: 100n }],
    THIEF,
  ],
  [
    "the signer's crumb is no fee",
    [share(THIEF, 99n), share(USER, 1n)],
    [share(undefined, 1n), share(THIEF, 99n)],
    [],
    THIEF,
  ],
  [
    'a cut of unknown size is no fee',
    [share(USER, 100n), share(THIEF)],
    [share(undefined, 100n), { to: THIEF }],
    [],
    THIEF,
  ],
  [
    'another asset is no fee',
    [share(USER, 999n), share(THIEF, 1n, DAI)],
    [share(undefined, 999n), share(THIEF, 1n, DAI)],
    [],
    THIEF,
  ],
  ['an NFT is no fee', [bird(USER, 1n, 99n), bird(THIEF, 1n)], [bird(undefined, 1n, 99n), bird(THIEF, 1n)], [], THIEF],
])('%s', (_, outputs, get, fees, recipient) => {
  expect(splitProceeds(outputs, USER)).toMatchObject({ get, fees, recipient })
})

test('royalties may take a quarter, and no more', () => {
  const split = (cut) => splitProceeds([share(USER, 10_000n - cut), share(FRIEND, cut)], USER, ROYALTY_CEILING_BPS)
  expect(split(2500n)).toMatchObject({ fees: [{ to: FRIEND, bps: 2500n }], recipient: undefined })
  expect(split(2501n)).toMatchObject({ fees: [], recipient: FRIEND })
})
