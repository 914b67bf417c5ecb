import { type Asset, lower, MAX_UINT256 } from '../core/hex'
import { act, deployed, granting, leg, onCall, other } from './define'
import { cometLoan, compoundV2Loan } from './loans/compound'
import type { Action, CallContext, CallReader, Operation, Protocol } from './types'

/** Each V2 market with the asset that it holds. */
type Markets = Record<string, [market: string, underlying: string]>

const COIN_MARKET: Markets = { cETH: ['0x4Ddc2D193948926D02f9B1fE9e1daa0718270ED5', 'native'] }
const MARKETS: Markets = {
  cUSDC: ['0x39AA39c021dfbaE8faC545936693aC917d5E7563', '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48'],
  cDAI: ['0x5d3a536E4D6DbD6114cc1Ead35777bAB948E3643', '0x6B175474E89094C44Da98b954EedeAC495271d0F'],
  cUSDT: ['0xf650C3d88D12dB855b8bf7D11Be6C55A4e07dCC9', '0xdAC17F958D2ee523a2206206994597C13D831ec7'],
  cWBTC2: ['0xccF4429DB6322D5C611ee964527D42E5d685DD6a', '0x2260FAC5E5542a773Aa44fBCfeDf7C193bc2C599'],
  cCOMP: ['0x70e36f6BF80a52b3B46b3aF8e106CC0ed743E8e4', '0xc00e94Cb662C3520282E6f5717214004A7f26888'],
  cUNI: ['0x35A18000230DA775CAc24873d00Ff85BccdeD550', '0x1f9840a85d5aF5bf1D1762F925BDADdC4201F984'],
  cLINK: ['0xFAce851a4921ce59e912d19329929CE6da6EB0c7', '0x514910771AF9Ca656af840dff83E8264EcF986CA'],
  cBAT: ['0x6C8c6b02E7b2BE14d4fA6022Dfd6d75921D90E4E', '0x0D8775F648430679A709E98d2b0Cb6250d2887EF'],
  cZRX: ['0xB3319f5D18Bc0D84dD1b4825Dcde5d5f7266d407', '0xE41d2489571d322189246DaFA5ebDe1F4699F498'],
  cAAVE: ['0xe65cdB6479BaC1e22340E4E755fAE7E509EcD06c', '0x7Fc66500c84A76Ad7e9c93437bFc5Ac33E2DDaE9'],
  cMKR: ['0x95b4eF2869eBD94BEb4eEE400a99824BF5DC325b', '0x9f8F72aA9304c8B593d555F12eF6589cC3A579A2'],
  cSUSHI: ['0x4B0181102A0112A2ef11AbEE5563bb4a3176c9d7', '0x6B3595068778DD592e39A122f4f5a5cF09C90fE2'],
  cYFI: ['0x80a2AE356fc9ef4305676f7a3E2Ed04e12C33946', '0x0bc529c00C6401aEF6D220BE8C6Ea1667F6Ad93e'],
  cTUSD: ['0x12392F67bdf24faE0AF363c24aC620a2f67DAd86', '0x0000000000085d4780B73119b644AE5ecd22b376'],
  cUSDP: ['0x041171993284df560249B57358F931D9eB7b925D', '0x8E870D67F660D95d5be530380D0eC0bd388289E1'],
}
const RETIRED_MARKETS: Markets = {
  cSAI: ['0xF5DCe57282A584D2746FaF1593d3121Fcac444dC', '0x89d24A6b4CcB1B6fAA2625fE562bDD9a23260359'],
  cREP: ['0x158079Ee67Fce2f58472A96584A73C7Ab9AC95c1', '0x1985365e9f78359a9B6AD760e32412f4a445E862'],
  cWBTC: ['0xC11b1268C1A384e55C48c2391d8d480264A3A7F4', '0x2260FAC5E5542a773Aa44fBCfeDf7C193bc2C599'],
  cFEI: ['0x7713DD9Ca933848F6819F38B8352D9A15EA73F67', '0x956F47F50A910163D8BF957Cf5846D573E7f87CA'],
}

const byName = (markets: Markets) =>
  Object.fromEntries(Object.entries(markets).map(([name, [address]]) => [`Compound ${name}`, address]))

function underlyingOf({ contract }: CallContext): Asset | undefined {
  const market = Object.values({ ...COIN_MARKET, ...MARKETS, ...RETIRED_MARKETS }).find(
    ([address]) => lower(address) === contract?.address,
  )
  return market && (market[1].toLowerCase() as Asset)
}

/** `amount` is absent for cETH's payable functions, which take the call's value. */
function onMarket(
  operation: Operation,
  call: CallContext,
  amount?: bigint,
  borrower = call.from,
): Action[] | undefined {
  const asset = underlyingOf(call)
  const pays = operation === 'deposit' || operation === 'repay'
  if (!asset || (pays && (asset === 'native') !== (amount === undefined))) return undefined
  const legs = [leg(asset, amount ?? call.value)]
  return [act(operation, pays ? { pay: legs, recipient: other(borrower, call) } : { get: legs })]
}

const v2Calls: CallReader[] = [
  onCall('mint(uint256)', ([amount], call) => onMarket('deposit', call, amount)),
  onCall('mint()', (_, call) => onMarket('deposit', call)),
  onCall('redeemUnderlying(uint256)', ([amount], call) => onMarket('withdraw', call, amount)),
  onCall('redeem(uint256)', ([amount], call) => {
    const asset = underlyingOf(call)
    return asset && [act('withdraw', { pay: [leg(call.to, amount)], get: [{ asset }] })]
  }),
  onCall('borrow(uint256)', ([amount], call) => onMarket('borrow', call, amount)),
  onCall('repayBorrow(uint256)', ([amount], call) => onMarket('repay', call, amount)),
  onCall('repayBorrow()', (_, call) => onMarket('repay', call)),
  onCall('repayBorrowBehalf(address,uint256)', ([borrower, amount], call) => onMarket('repay', call, amount, borrower)),
  onCall('repayBorrowBehalf(address)', ([borrower], call) => onMarket('repay', call, undefined, borrower)),
  onCall('repayBehalf(address)', ([borrower], call) => [
    act('repay', { pay: [{ asset: 'native', limit: call.value }], recipient: other(borrower, call) }),
  ]),
  onCall('enterMarkets(address[])', () => ({ purpose: 'use your deposits as collateral' })),
  onCall('exitMarket(address)', () => ({ purpose: 'stop using a deposit as collateral' })),
  onCall('claimComp(address)', () => [act('claim', { outline: true })]),
  onCall('claimComp(address,address[])', () => [act('claim', { outline: true })]),
]

export const compoundV2: Protocol = {
  name: 'Compound',
  kind: 'lending',
  overlay: 'compound',
  completeOn: [1],
  sites: ['compound.finance'],
  deployments: [
    ...deployed([1], ['spender'], byName(MARKETS)),
    ...deployed([1], ['spender', 'retired'], byName(RETIRED_MARKETS)),
    ...deployed([1], [], {
      ...byName(COIN_MARKET),
      'Compound Comptroller': '0x3d9819210A31b4961b30EF54bE2aeD79B9c9Cd3B',
      'Compound Maximillion': '0xf859A1AD94BcF445A406B892eF0d3082f4174088',
    }),
  ],
  loan: compoundV2Loan,
  calls: v2Calls,
}

const inComet = (operation: Operation, call: CallContext, to = call.from) => [
  act(operation, { outline: true, recipient: other(to, call) }),
]

/** Comet. Its `supply` also repays and its `withdraw` also borrows; only the effects tell which. */
export const compoundV3: Protocol = {
  name: 'Compound',
  kind: 'lending',
  overlay: 'compound',
  completeOn: [1],
  aliases: ['comet'],
  sites: ['compound.finance'],
  deployments: [
    ...deployed([1], ['spender', 'netsLoans'], {
      'Compound V3 USDC': '0xc3d688B66703497DAA19211EEdff47f25384cdc3',
      'Compound V3 WETH': '0xA17581A9E3356d9A858b789D68B4d866e593aE94',
      'Compound V3 USDT': '0x3Afdc9BCA9213A35503b077a6072F3D0d5AB0840',
      'Compound V3 wstETH': '0x3D0bb1ccaB520A66e607822fC55BC921738fAFE3',
      'Compound V3 USDS': '0x5D409e56D886231aDAf00c8775665AD0f9897b56',
      'Compound V3 WBTC': '0xe85Dc543813B8c2CFEaAc371517b925a166a9293',
      'Compound Bulker': '0xa397a8C2086C554B531c02E29f3291c9704B00c7',
      'Compound wstETH Bulker': '0x2c776041CCFe903071AF44aa147368a9c8EEA518',
    }),
    ...deployed([1], [], { 'Compound Rewards': '0x1B0e765F6224C21223AeA2af16c1C46E38885a40' }),
    ...deployed([8453], ['spender', 'netsLoans'], { 'Compound V3 USDC': '0xb125E6687d4313864e53df431d5425969c15Eb2F' }),
    ...deployed([42161], ['spender', 'netsLoans'], {
      'Compound V3 USDC': '0x9c4ec768c28520B50860ea7a15bd7213a9fF58bf',
    }),
    ...deployed([137], ['spender', 'netsLoans'], { 'Compound V3 USDC': '0xF25212E676D1F7F89Cd72fFEe66158f541246445' }),
    ...deployed([10], ['spender', 'netsLoans'], { 'Compound V3 USDC': '0x2e44e174f7D53F0212823acC11C01A11d58c5bCB' }),
  ],
  loan: cometLoan,
  calls: [
    onCall('supply(address,uint256)', (_, call) => inComet('deposit', call)),
    onCall('supplyTo(address,address,uint256)', ([to], call) => inComet('deposit', call, to)),
    onCall('withdraw(address,uint256)', (_, call) => inComet('withdraw', call)),
    onCall('withdrawTo(address,address,uint256)', ([to], call) => inComet('withdraw', call, to)),
    onCall('transferAsset(address,address,uint256)', ([to, asset, amount]) => [
      act('send', { pay: [leg(asset, amount)], recipient: to }),
    ]),
    // On a Comet market this hands over the whole position.
    onCall('approve(address,uint256)', ([spender, amount], { from, to }) => [
      granting({ kind: 'manager', token: to, owner: from, spender, amount: amount > 0n ? MAX_UINT256 : 0n }),
    ]),
  ],
}
