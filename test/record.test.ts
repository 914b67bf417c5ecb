// What the history and the reports say of mined transactions.
import { checksumAddress, parseSignature } from 'viem'
import { afterAll, expect, test } from 'vitest'
import { rowOf } from '../background/history-row'
import { searchFor } from '../background/search'
import { calldata, DAI, ether, FRIEND, hex, THIEF, USDC, USER, usdc, ZERO } from '../e2e/support/addresses'
import { addV2Pool, approve, mint, startChain } from '../e2e/support/chain'
import * as ask from '../e2e/support/requests'
import * as checks from '../src/arbiter/checks/all'
import { CHECK_TITLES } from '../src/arbiter/titles'
import { DEFAULT_POLICY } from '../src/evidence/policy'
import { createReviewer } from '../src/index'
import { EXPORTS } from '../src/receipt/exports'
import { onChainOf, partiesOf } from '../src/receipt/on-chain'
import { endingOf, mayBeMinedUnseen } from '../src/receipt/outcome'
import { describeAddress } from '../src/review/describe-address'
import { compareWithMined } from '../src/review/mined'
import { verifyReceipt } from '../src/review/verify'
import { freshServices } from './support/open-review'
import { changed } from './support/receipts'

const HIDDEN_TAX = 4
const chain = await startChain()
afterAll(() => chain.stop())
const reviewer = createReviewer({ rpc: { 1: chain.url }, offline: true })
const services = freshServices({ rpc: { 1: chain.url } })
const review = (call) => reviewer.review({ ...call, chainId: 1, origin: 'https://app.example.org' })

async function mine({ params: [fields] }, from = USER) {
  const hash = await chain.rpc('eth_sendTransaction', { ...fields, from, gas: '0x80000' })
  return chain.mined(hash)
}

/** The receipt of `asked`, once the wallet has reported the transactions of `sent` for it. */
async function recordOf(asked, ...sent) {
  const receipt = { ...(await review(asked)), choice: 'continued' }
  const hashes = []
  for (const call of sent) hashes.push((await mine(call)).transactionHash)
  return { ...receipt, ...(await compareWithMined(receipt, hashes, services, DEFAULT_POLICY)) }
}

const csvOf = (...receipts) =>
  EXPORTS.csv
    .write(receipts)
    .trim()
    .split('\r\n')
    .slice(1)
    .map((row) => JSON.parse(`[${row}]`))
const pay = (to, amount) => ask.transfer(USDC, to, usdc(amount))

test.each([
  ['pays someone else', pay(FRIEND, 5), pay(THIEF, 5), /did not get the USDC/],
  ['pays less', pay(FRIEND, 5), pay(FRIEND, 1), /got 1 USDC, not 5 USDC/],
  ['leaves an allowance standing', ask.approval(USDC, THIEF, 0n), ask.transaction(USER, '0x'), /permission/],
  ['allows more', ask.approval(DAI, FRIEND, 5n), ask.approval(DAI, FRIEND), /permission.*another amount/],
])('a transaction that %s is not as forecast', async (_, asked, sent, difference) => {
  const { outcome, mined } = await recordOf(asked, sent)
  expect([outcome.kind, mined.difference]).toEqual(['different', expect.stringMatching(difference)])
})

test('a batch that failed in part keeps what did move, and each fee', async () => {
  const receipt = await recordOf(ask.batch(pay(FRIEND, 1), pay(FRIEND, 2)), pay(FRIEND, 1e9), pay(FRIEND, 2))
  expect(endingOf(receipt).title).toMatch(/A part of it failed: transaction 1 of 2 moved nothing\.$/)
  expect(searchFor('failed')(rowOf('a', receipt))).toBe(true)
  expect(csvOf(receipt).map((row) => row.at(-1))).toEqual(['reverted', 'partly failed'])
  expect(rowOf('a', receipt).instead).toMatch(/^2 USDC to 0x7099/)
  const [failed, paid] = receipt.mined.transactions.map(({ hash }) => hash)
  expect(csvOf(receipt).map((row) => [row[2], row[3], row[7], Number(row[9]) > 0])).toEqual([
    [failed, '', '', true],
    [paid, 'out', '2', true],
  ])
})

test('in a bundle, the fee is not the user’s, and logs that the chain lacks are not believed', async () => {
  await approve(chain, USER, USDC, FRIEND)
  const receipt = await review(ask.batch(pay(THIEF, 3)))
  const relayed = ask.callTo(USDC, 'transferFrom(address,address,uint256)', USER, THIEF, usdc(3))
  const { transactionHash: hash, logs } = await mine(relayed, FRIEND)
  for (const reported of [logs, [{ ...logs.at(-1), data: '0x' }]]) {
    const outcome = { kind: 'pending', hashes: [hash], batch: { status: 200, logs: { [hash]: reported } } }
    const result = await compareWithMined({ ...receipt, outcome }, [hash], services, DEFAULT_POLICY)
    expect(result.outcome.kind).toBe('asForecast')
    expect(csvOf({ ...receipt, ...result }).map((row) => [row[7], row[9]])).toEqual([['3', '']])
  }
})

test('a token whose events disagree with the balance is flagged in the reports, and an honest one is not', async () => {
  const token = await chain.deploy('OddToken', HIDDEN_TAX)
  await addV2Pool(chain, token, ether(1_000_000), ether(10))
  const buy = ask.buyWithEth({ token, amount: ether(0.1), least: 1n })
  const [taxed, honest] = [await recordOf(buy, buy), await recordOf(pay(FRIEND, 1.234567), pay(FRIEND, 1.234567))]
  expect(csvOf(taxed, honest).map((row) => row[3])).toEqual(['out', 'in', 'unconfirmed', 'out'])
  expect(EXPORTS.md.write([taxed])).toContain('Do not rely on the figures for ODD')
  expect(EXPORTS.md.write([honest])).toMatch(/What was mined\n\n- 1\.234567 USDC from[^#]*Network fee/)
})

test('a limit that was changed in the wallet is in the list, and a payment from another account is shown', async () => {
  const row = rowOf('a', await recordOf(ask.approval(DAI, THIEF, 601n), ask.approval(DAI, THIEF)))
  expect([row.instead, searchFor('unlimited')(row)]).toEqual([expect.stringContaining('spend all your DAI'), true])
  const payment = ask.transaction(THIEF, '0x', ether(0.07))
  const [receipt, { transactionHash }] = [await review(payment), await mine(payment, FRIEND)]
  const result = await compareWithMined(receipt, [transactionHash], services, DEFAULT_POLICY)
  expect(EXPORTS.md.write([{ ...receipt, ...result }])).toContain(`0.07 ETH from ${FRIEND}`)
})

test('a signed order may have moved assets unseen, unless it ended unfilled', async () => {
  const signed = async (call) => ({ ...(await review(call)), choice: 'continued', outcome: { kind: 'signed' } })
  const order = await signed(ask.cowOrder({ sellAmount: usdc(300), buyAmount: ether(0.1) }))
  const [filled, expired] = ['filled', 'expired'].map((state) => ({ ...order, orders: [{ state }] }))
  const receipts = [order, filled, expired, await signed(ask.personalSign('a'))]
  expect(receipts.map(mayBeMinedUnseen)).toEqual([true, true, false, false])
})

test('each of the user’s accounts has its rows, and the fee is its payer’s', async () => {
  const receipt = await recordOf(pay(FRIEND, 1), pay(FRIEND, 1))
  // Told as a smart account's story, as that of a Safe is.
  const driven = { ...receipt, display: { ...receipt.display, account: FRIEND } }
  const told = (...receipts) => csvOf(...receipts).map((row) => [row[12], row[3], Number(row[9]) > 0])
  expect(told(driven)).toEqual([
    [FRIEND, 'in', false],
    [USER, 'out', true],
  ])
  // With both in the file, both are the user's, whichever receipt has the transaction.
  const other = { ...driven, mined: { ...driven.mined, transactions: [] } }
  expect(told(receipt, other)).toEqual(told(receipt, driven))
  expect(told(receipt, driven)).toEqual([
    [USER, 'out', true],
    [FRIEND, 'in', false],
  ])
})

test('a wallet’s error leaves a payment in doubt, and a refusal or a signature does not', async () => {
  const titleOf = async (call, errorCode) =>
    endingOf({ ...(await review(call)), choice: 'continued', outcome: { kind: 'refused', errorCode } }).title
  expect(await titleOf(pay(FRIEND, 1), -32603)).toContain('may have sent it')
  expect(await titleOf(pay(FRIEND, 1), 4001)).not.toContain('may have')
  expect(await titleOf(ask.personalSign('a'), -32603)).not.toContain('may have')
})

test('dust from a contact’s look-alike is told as a planted address, and the contact’s own payment is not', async () => {
  const twin = `${FRIEND.slice(0, 8)}${'0'.repeat(28)}${FRIEND.slice(-6)}`
  const knowing = createReviewer({
    rpc: { 1: chain.url },
    offline: true,
    contacts: [{ name: 'Alice', address: FRIEND }],
  })
  await chain.rpc('anvil_setBalance', twin, hex(ether(1)))
  await chain.rpc('anvil_impersonateAccount', twin)
  async function titleOf(from) {
    const { transactionHash: hash } = await chain.send(from, USER, '0x', 1000n)
    return endingOf(await knowing.explain({ chainId: 1, hash, ownAccounts: [USER] })).title
  }
  expect(await titleOf(twin)).toContain('looks like Alice')
  expect(await titleOf(FRIEND)).toBe('This transaction was mined.')
})

test('a send to oneself sums to nothing, and a transaction in two receipts is listed once', async () => {
  const receipt = await recordOf(pay(USER, 7), pay(USER, 7))
  expect(csvOf(receipt, receipt).map((row) => [row[3], row[7]])).toEqual([
    ['out', '7'],
    ['in', '7'],
  ])
})

test('a CSV row names its account and outcome, and a replacement is listed for the request that asked for it', async () => {
  const own = await recordOf(pay(FRIEND, 8), pay(FRIEND, 8))
  const displaced = { ...own, outcome: { kind: 'replaced' } }
  for (const receipts of [
    [own, displaced],
    [displaced, own],
  ])
    expect(csvOf(...receipts).map((row) => row.slice(-2))).toEqual([[USER, 'mined as forecast']])
})

test('a word for an outcome finds what ended so, whatever the summaries say', async () => {
  const swap = await review(ask.sellForEth({ amount: usdc(100), least: ether(0.0331) }))
  expect(swap.explanation.summary).toContain('cancelled')
  const kinds = ['asForecast', 'cancelled', 'reverted']
  const rows = kinds.map((kind) => rowOf(kind, { ...swap, choice: 'continued', outcome: { kind } }))
  const found = (text) => rows.filter(searchFor(text)).map(({ id }) => id)
  expect(['Cancelled', 'canceled swap', 'failed'].map(found)).toEqual([['cancelled'], ['cancelled'], ['reverted']])
})

test('a search for an outcome does not find its opposite', async () => {
  const receipt = { ...(await review(pay(FRIEND, 1))), choice: 'continued' }
  const outcomes = {
    good: { kind: 'asForecast' },
    other: { kind: 'different' },
    waiting: { kind: 'pending' },
    no: { kind: 'refused', errorCode: 4001 },
    error: { kind: 'refused', errorCode: -32603 },
  }
  const rows = Object.entries(outcomes).map(([id, outcome]) => rowOf(id, { ...receipt, outcome }))
  const found = (text) =>
    rows
      .filter(searchFor(text))
      .map(({ id }) => id)
      .join()
  expect(['USDC not mined', 'mined', 'mined as forecast', 'mined, but not as forecast', 'rejected'].map(found)).toEqual(
    ['waiting,no,error', 'good,other', 'good', 'other', 'no'],
  )
})

test('a search goes by the day that it was mined, and by whole numbers', async () => {
  const receipt = await recordOf(pay(FRIEND, 0.5), pay(FRIEND, 0.5))
  receipt.mined.transactions[0].time = Date.UTC(2031, 5, 15, 12) / 1000
  const row = rowOf('a', { ...receipt, createdAt: '2030-06-15T12:00:00.000Z' })
  const finds = (text) => searchFor(text)(row)
  expect(['2031', 'paid 0.50 usdc', '79C8'].filter(finds)).toHaveLength(3)
  expect(['2030', '79 usdc'].filter(finds)).toEqual([])
})

test('a cancel that release 7f0a6e6 stored as a match is not shown as one', () => {
  const old = changed((receipt) => {
    receipt.mined = { hash: '0x', matched: true, time: 1, effects: { ...receipt.effects, transfers: [], grants: [] } }
  })
  expect(endingOf(old).kind).toBe('different')
})

test('someone else’s story has no "you" in it, and verifies', async () => {
  await mint(chain, DAI, FRIEND, ether(1000))
  await approve(chain, FRIEND, DAI, THIEF)
  const theft = await chain.send(
    THIEF,
    DAI,
    calldata('transferFrom(address,address,uint256)', FRIEND, THIEF, ether(1000)),
  )
  const swap = await mine(ask.sellOnV3({ amount: usdc(100), least: 0n }))
  for (const { transactionHash: hash } of [theft, swap]) {
    const receipt = await reviewer.explain({ chainId: 1, hash, ownAccounts: [] })
    const { explanation, display, verdict, stakes } = receipt
    expect(JSON.stringify([explanation, display, verdict, stakes])).not.toMatch(/\b(your?|(to|for|from) they)\b/i)
    expect(verifyReceipt(receipt).result).toBe('verified')
  }
  const own = await reviewer.explain({ chainId: 1, hash: theft.transactionHash, ownAccounts: [FRIEND] })
  expect(endingOf(own).title).toContain('took assets from your account')
  expect(own.explanation.summary).not.toMatch(/You send/)
})

test('what someone else’s transaction did to the user is not told as the user’s doing', async () => {
  async function toldOf(token, signature, ...args) {
    const { transactionHash: hash } = await chain.send(THIEF, token, calldata(signature, ...args))
    const [own, senders] = await Promise.all(
      [[USER], []].map((ownAccounts) => reviewer.explain({ chainId: 1, hash, ownAccounts })),
    )
    expect(verifyReceipt(own).result).toBe('verified')
    expect(own.explanation.summary).toMatch(/someone else sent/i)
    expect(own.explanation.summary).not.toMatch(/you ask|network fee/i)
    return { ...own, senders, title: endingOf(own).title }
  }
  const { params } = ask.permit(THIEF)
  const { v, r, s } = parseSignature(await chain.rpc('eth_signTypedData_v4', USER, JSON.parse(params[1])))
  const { value, deadline } = JSON.parse(params[1]).message
  const permit = await toldOf(
    USDC,
    'permit(address,address,uint256,uint256,uint8,bytes32,bytes32)',
    ...[USER, THIEF, BigInt(value), BigInt(deadline), Number(v), r, s],
  )
  expect(permit.title).toContain('gave a right over your assets')
  expect(permit.stakes).toMatchObject([{ kind: 'right', ground: null }])
  expect(permit.senders.stakes).toEqual([])
  expect(EXPORTS.md.write([permit.senders])).toMatch(/For 0xf39F…2266: they let 0x3C44…93BC spend all their USDC/)
  expect(partiesOf(onChainOf(permit.senders))).toEqual([THIEF, USER])

  const theft = await toldOf(USDC, 'transferFrom(address,address,uint256)', USER, THIEF, usdc(200))
  expect(theft.stakes).toMatchObject([{ kind: 'assets', ground: null }])
  expect(theft.verdict.headline).toMatch(/gives 200 USDC to a stranger.*nothing comes back/)
  const poison = await toldOf(USDC, 'transferFrom(address,address,uint256)', USER, FRIEND, 0n)
  expect(poison.title).toContain('false address')
})

test('a search finds a receipt by what people paste', async () => {
  const rows = {
    permit: rowOf('a', await review(ask.permit(THIEF))),
    coin: rowOf('b', await review(ask.transaction(FRIEND, '0x', ether(1)))),
    text: rowOf('c', await review(ask.personalSign('hi'))),
  }
  const found = (text) => Object.keys(rows).filter((name) => searchFor(text)(rows[name]))
  const short = (dots) => checksumAddress(THIEF).replace(/(.{6}).*(.{4})/, `$1${dots}$2`)
  for (const text of [USDC, short('…'), short('...'), `https://etherscan.io/address/${THIEF}#code`, 'usdc'])
    expect(found(text), text).toEqual(['permit'])
  for (const text of [USER, 'https://app.example.org/swap?a=1', 'app.example.org/', 'examp', 'Ethereum'])
    expect(found(text), text).toHaveLength(3)
  expect(found('ETH')).toEqual(['coin'])
  expect(found('(')).toEqual([])
})

test('a search finds a receipt by what people remember', async () => {
  const contacts = [{ name: 'José Müller', address: FRIEND }]
  const paid = await createReviewer({ rpc: { 1: chain.url }, offline: true, contacts }).review({
    ...ask.transfer(USDC, FRIEND, 1234_557_001n),
    chainId: 1,
  })
  const rows = {
    paid: rowOf('a', { ...paid, createdAt: '2025-03-14T12:00:00.000Z' }),
    permit: rowOf('b', { ...(await review(ask.permit(THIEF))), createdAt: '2025-07-02T12:00:00.000Z' }),
  }
  const found = (text) => Object.keys(rows).filter((name) => searchFor(text)(rows[name]))
  for (const text of ['1234.557001', '$1,234.56', 'muller', 'JOSÉ', FRIEND.slice(-4), '2025-03-14'])
    expect(found(text), text).toEqual(['paid'])
  for (const text of ['approve', 'unlimited permit', 'signature']) expect(found(text), text).toEqual(['permit'])
  expect(Object.values(rows).filter(searchFor('dan', [{ name: 'Dan Lee', address: THIEF }]))).toEqual([rows.permit])
})

test('an address on a sanctions list is critical, and a burn address is no personal account', async () => {
  const listing = freshServices({ rpc: { 1: chain.url }, sanctioned: [THIEF] })
  const check = (address) => describeAddress(address, 1, listing, DEFAULT_POLICY)
  expect(await check(THIEF)).toMatchObject({ level: 'critical' })
  for (const burn of [ZERO, ZERO.replace(/0{4}$/, 'dead')])
    expect((await check(burn)).lines.join()).toMatch(/^It is a burn address(?!.*personal)/)
})

test('every check has a title', () => {
  expect(Object.keys(CHECK_TITLES).sort()).toEqual(
    Object.values(checks)
      .flatMap(({ id }) => id ?? [])
      .sort(),
  )
})
