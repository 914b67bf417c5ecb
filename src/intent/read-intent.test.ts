// The sentences and their readings are model-labelled.
import fc from 'fast-check'
import { formatUnits } from 'viem'
import { describe, expect, test } from 'vitest'
import { FRIEND, THIEF } from '../../e2e/support/addresses'
import { scaled } from '../core/decimal'
import { LIMITS } from '../core/limits'
import { chainById } from '../knowledge/chains'
import { tokenList } from '../knowledge/tokens'
import { describeIntent } from './describe'
import { readIntent } from './read-intent'

const lexicon = {
  chain: chainById(1),
  tokens: tokenList(1, []),
  contacts: [
    { name: 'Alice', address: FRIEND },
    { name: 'Bob', address: THIEF },
  ],
  present: [],
  resolved: {},
  now: 1_798_000_000,
}
const read = (text: string) => readIntent(text, lexicon)
const reading = (text: string) => [describeIntent(read(text), 'ETH'), ...read(text).problems].join(' ')

describe.each([
  [
    'Swap 250 USDC for ETH.',
    [
      'USDC->ETH 250',
      'swap 250 USDC with ETH',
      'swpa 250 usdc 4 eth',
      "all I'm doing is trading 250 USDC for ETH",
      'I have 250 USDC, swap it to ETH',
      'My landlord takes ETH now. Turn 250 USDC into ETH.',
      'selling: 250 USDC\nfor: ether\nlast trade: 200M',
      '把 250 USDC 换成 ETH',
      '<b>swap 250 USDC</b> for <i>ETH</i>',
      'cambiar doscientos cincuenta USDC por ETH',
      'trocar 250 usdc por ethereum',
      'обменять 250 USDC на эфир',
      'usdc 250개 이더로 바꿔줘',
      'doi 250 usdc sang eth',
      '250 usdcyi ethe çevir',
      'tukar 250 USDC jadi ETH',
      'tausche zweihundertfünfzig USDC gegen ETH',
    ],
  ],
  [
    'Swap 250 USDC for at least 0.08 ETH.',
    [
      'sell 250 USDC → ETH, 0.08 min',
      'tokenIn: USDC\ntokenOut: ETH\namountIn: 250\namountOutMin: 0.08',
      "- Buying: ETH\n- Using: 250 USDC\n- Won't accept less than: 0.08 ETH",
      'Sell: 250 USDC\nFor: ETH\nPrice floor: 0.08 ETH',
      'swap 250 USDC for ETH, at least 0.08 ETH after fees',
      '用 250 USDC 换 ETH，少于 0.08 就不换',
    ],
  ],
  [
    'Swap at most 0.09 ETH for 250 USDC.',
    [
      'buy 250 USDC for no more than 0.09 ETH',
      'swap up to 0.09 ETH for exactly 250 USDC',
      '买入 250 USDC，成本不要超过 0.09 ETH',
    ],
  ],
  ['Swap all your DAI for ETH.', ['trade every last dai i own for ether']],
  [
    'Deposit 250 USDC on Compound.',
    ['Before I can borrow I need collateral, so move 250 USDC into Compound', '把 250 USDC 借给 Compound'],
  ],
  [
    'Withdraw 250 USDC on Compound.',
    ['cash out 250 USDC from Compound', '250 of my supplied USDC back out of Compound'],
  ],
  ['Borrow 250 USDC.', ['take out 250 USDC as a loan', 'increase my debt by 250 USDC', '抵押 ETH 借 250 USDC']],
  ['Repay 250 USDC.', ['return 250 borrowed USDC', 'reduce my borrow by 250 USDC', 'USDC 借款先還 250']],
  ['Deposit 250 USDC.', ['請幫我存入 250 USDC']],
  ['Withdraw 250 USDC.', ['take 250 USDC out of my lending deposit', '从借贷池赎回250USDC']],
  [
    'Repay 250 USDC; gas at most 20 gwei; fees at most 0.01 ETH.',
    [
      'repay 250 USDC, no going past 20 gwei or 0.01 ETH in fees',
      'Repay 250 USDC. Gas may reach 20 gwei but the total must stay within 0.01 ETH.',
    ],
  ],
  [
    'Swap 250 USDC for ETH; within 20 minutes.',
    [
      'swap 250 USDC for ETH and cancel if not done in 20 minutes',
      'Sell | 250 USDC\nBuy | ETH\nValid for | 20 minutes',
    ],
  ],
  ['Send 1,000 USDC to Alice.', ['sende 1.000 USDC an Alice', 'send 1k usdc to alice', 'отправь 1 000 USDC Alice']],
  ['Send 1 USDC to Alice.', ['send 1.000 USDC to Alice']],
  ['Swap 0.5 ETH.', ['sell 0.5e', 'take profit on .5 eth', '卖半个以太']],
  ['Swap 50% of your ETH.', ['sell half my eth', '卖一半以太', 'продать половину эфира']],
  ['Swap for $300 of ETH.', ['300u买eth']],
  ['Swap for 0.03 ETH.', ['buy 0.03 eth', 'need 0.03 eth for gas']],
  ['Approve NFT #1 for Alice.', ['approve Alice to transfer NFT #1', 'grant approval to Alice for NFT #1']],
  ['Borrow 250 USDC. Not taken as part of it: 15 WETH.', ['Collateral (already in): 15 WETH\nNew loan: 250 USDC']],
  ['Send $20 to Alice.', ['pay Alice $20', 'give Alice 20 bucks']],
  ['Send 5 USDC to Alice.', ['send 5 USDC to Alice on Ethereum', 'pay invoice #4471, 5 USDC to Alice']],
  ['Send all but 1 ETH to Alice.', ['send all but 1 ETH to Alice']],
  ['Send 5 USDC to Alice, then send 5 USDC to Bob.', ['send 5 USDC each to Alice and Bob']],
  ['Wrap 1 ETH for WETH.', ['convert 1 ETH to WETH']],
  [
    'Swap 1 WETH for USDC; at a price of $3,500 or better.',
    [
      'sell 1 WETH for USDC at $3500 per WETH',
      'sell 1 WETH for USDC @ 3500',
      'sell 1 WETH for USDC, limit price: 3500',
    ],
  ],
  [
    'Swap 5 USDC for ETH; by 2027-01-31 18:00 UTC.',
    ['swap 5 USDC for ETH, valid until 2027-01-31 18:00 UTC', 'swap 5 USDC for ETH, deadline 1801418400'],
  ],
  [
    'Swap 5 USDC for ETH; no partial fills.',
    ['swap 5 USDC for ETH\npartial fills: off', 'swap 5 USDC for ETH, full fill only'],
  ],
  ['Swap 5 USDC for ETH.', ['swap 5 USDC for ETH, I do not mind partial fills']],
  [
    'Swap 0.1 ETH for DAI, then deposit DAI on Compound.',
    ['First buy DAI with 0.1 ETH, afterwards supply the DAI to Compound'],
  ],
  ['Claim.', ['claim my rewards', 'harvest', '领取奖励']],
  ['Mint 3 NFTs.', ['mint 3 NFTs']],
  ['Sell NFT #1 for 1 ETH.', ['list NFT #1 for 1 ETH', 'sell Bird #1 for 1 ETH']],
  ['Wrap 1 ETH, then send 1 ETH to Alice.', ['wrap 1 ETH then send it to Alice', '先包装1 ETH再转给Alice']],
  ['Add liquidity 50 USDT and 60 DAI.', ['provide liquidity to the USDT/DAI pool with 50 and 60']],
  [
    'Revoke USDT for Alice.',
    [
      'disable the USDT approval for Alice',
      'zero out the usdt allowance for Alice',
      'cancel the USDT authorization for Alice',
    ],
  ],
  ['Send 5 USDC to Alice, then send 7 USDC to Bob.', ['send 5 USDC to Alice and 7 to Bob']],
])('%s', (expected, texts) => {
  test.each(texts)('%j', (text) => expect(reading(text)).toBe(expected))
})

test.each([
  'SWAP 1,500.5 USDC FOR ETH, MAX 0.5% SLIPPAGE',
  '  swap\t1500.5   usdc for eth , max 0.5 % slippage  ',
  'swap 1.500,5 USDC for ETH, max 0,5% slippage',
  'swap 1\u202f500,5\u00a0USDC for ETH, slippage 0,5\u00a0%',
  'swap 1’500.5 USDC for ETH, 50 bps slippage',
  'ｓｗａｐ １５００．５ ＵＳＤＣ for ETH，slippage ０．５％',
  '\ufeffswap 1500.5 US\u200bDC for ETH\r\nslippage: .5%\r\n',
  '\u001b[31mswap 1500.5 USDC for ETH, slippage 0.5%\u001b[0m',
  '“swap 1500.5usdc → eth” half a percent slipage 🙏',
])('reads the same order typed as %j', (text) => {
  expect(reading(text)).toBe('Swap 1,500.5 USDC for ETH; slippage at most 0.5%.')
})

test.each([
  ['sell 10 DAI for ETH. No, make it 14 DAI', 'not clear what "14 DAI" is for'],
  ['swap 5 USDC for ETH, slippage under abc', 'could not be read'],
  ['swap 5 USDC for ETH, before 5pm', 'could not be read as a time'],
  ['swap a bazillion USDC for ETH', '"bazillion" was not understood'],
  ['send 50 € to Alice', 'has no price'],
  ['send 5 USDC to 0x1234', 'not a whole address'],
  ['send 5 USDC to Carol', 'not one of your contacts'],
  ['a'.repeat(LIMITS.intentCharacters + 1), 'past the limit'],
])('says what it did not understand (%#)', (text, problem) => {
  expect(read(text).problems.join(' ')).toContain(problem)
})

test.each(['', "don't sell my ETH"])('finds no order in %j', (text) => {
  expect(read(text).steps).toEqual([])
})

// A test double of the request: it fits the one step that reads as given.
const readFor = (meant: string, text: string) =>
  readIntent(text, {
    ...lexicon,
    misfits: (step) => Number(describeIntent({ ...read('claim'), steps: [step] }, 'ETH') !== meant),
  })

test.each([
  ['ETH for 250 USDC', 'Swap 250 USDC for ETH.', 'Swap ETH for 250 USDC.'],
  ['deposit 5 USDC to my Kraken account', 'Send 5 USDC.', 'Deposit 5 USDC.'],
  ['sell half ETH', 'Swap 0.5 ETH.', 'Swap 50% of your ETH.'],
])('%j passes whichever of its readings the request fits', (text, ...readings) => {
  for (const meant of readings) {
    const intent = readFor(meant, text)
    expect([describeIntent(intent, 'ETH'), intent.isGuess]).toEqual([meant, false])
  }
})

test.each([
  ['swap 250 USDC for ETH', 'Swap ETH for 250 USDC.', false],
  ['send 250 USDC to Alice', 'Deposit 250 USDC to Alice.', false],
  ['approve Alice to transfer 5 USDC', 'Send 5 USDC to Alice.', false],
  ['put 250 USDC to work', 'Borrow 250 USDC.', true],
  ['sned 250 USDC', 'Borrow 250 USDC.', true],
])('%j against %j is a guess: %s', (text, done, isGuess) => {
  const intent = readFor(done, text)
  expect(describeIntent(intent, 'ETH')).not.toBe(done)
  expect(intent.isGuess).toBe(isGuess)
})

test.each(['小明', 'José', 'Mum and Dad', 'Ledger 2', 'Dai'])('the contact %j is found whole', (name) => {
  const intent = readIntent(`send 50 USDC to ${name}`, { ...lexicon, contacts: [{ name, address: FRIEND }] })
  expect(describeIntent(intent, 'ETH')).toBe(`Send 50 USDC to ${name}.`)
})

test.each([
  ['send 5 USDC to Alice', ['Alice Smith']],
  ['send 5 usdc to alice please', ['Alice Smith']],
  ['swap 100 USDC for ETH then send it to alice', ['Alice Smith']],
  ['send 42 USDC to Alice, then swap 100 USDC for ETH', ['Alice Smith']],
  ['pay jose 5 USDC', ['José Müller']],
  ['send 5 USDC to Alice Jones', []],
  ['send 5 USDC to Bob', []],
  ['send 5 USDC to Bob Lee', ['Bob Lee']],
  ['send 5 USDC to my landlord', []],
  ['approve 5 USDC to Uniswap', []],
])('a first name is a contact’s only where it can be no one else: %s', (text, found) => {
  const names = ['Alice Smith', 'José Müller', 'Bob Lee', 'Bob Ray', 'My Ledger', 'Uniswap Treasury']
  const contacts = names.map((name) => ({ name, address: FRIEND }))
  expect(readIntent(text, { ...lexicon, contacts }).parties.map(({ label }) => label)).toEqual(found)
})

test('a swap on a chain is no bridge to it', () => {
  expect(reading('swap 100 usdc to eth on base')).toBe('Swap 100 USDC for ETH; on Base.')
})

test('a contact is found by any name, but a limit is not taken for one', () => {
  const contacts = [
    { name: 'Max', address: FRIEND },
    { name: 'John Smith', address: THIEF },
  ]
  const partiesOf = (text) => readIntent(text, { ...lexicon, contacts }).parties.map(({ label }) => label)
  expect(partiesOf('send 5 USDC to Max')).toEqual(['Max'])
  expect(partiesOf('send 5 USDC\nrecipient: John Smith')).toEqual(['John Smith'])
  expect(partiesOf('swap 5 USDC for ETH, max 0.5% slippage')).toEqual([])
})

test('never throws', () => {
  const word = fc.constantFrom(
    ...'swap buy repay my not for to with min max all USDC ETH Aave Alice 0 2 1,5 1e9 20m % $ # : , . \n gas gwei slippage constructor 换 的 还 万'.split(
      ' ',
    ),
  )
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(word, { maxLength: 24, size: 'max' }).map((words) => words.join(' ')),
  )
  fc.assert(
    fc.property(text, (typed) => void expect(reading(typed)).toBeTypeOf('string')),
    { seed: 1, numRuns: 1000 },
  )
})

test('an amount comes back to the last digit', () => {
  const order = fc.constantFrom('swap # DAI for ETH', 'send # DAI to Alice', 'repay # DAI', '存入 # DAI')
  fc.assert(
    fc.property(fc.bigInt(1n, 10n ** 30n), order, (amount, text) => {
      const value = read(text.replace('#', formatUnits(amount, 18))).steps[0]?.pay[0]?.quantity?.value
      expect(value && scaled(value, 18)).toBe(amount)
    }),
    { seed: 1, numRuns: 300 },
  )
})
