import type { Protocol } from '../types'
import { BUSY_CHAINS, ETHEREUM, named } from './named'

/** Bridges, and further contracts of those in `../bridges`, whose calls no reader covers. */
export const bridges: Protocol[] = [
  named('MetaMask Bridge', 'bridge', [
    [[10], ['spender'], { 'MetaMask Bridge': '0xB90357f2b86dbfD59c3502215d4060f71DF8ca0e' }],
    [[56], ['spender'], { 'MetaMask Bridge': '0xaEc23140408534b378bf5832defc426dF8604B59' }],
    [[137], ['spender'], { 'MetaMask Bridge': '0x3A0b42cE6166abB05d30DdF12E726c95a83D7a16' }],
    [[8453], ['spender'], { 'MetaMask Bridge': '0xa20ECbC821fB54064aa7B5C6aC81173b8b34Df71' }],
    [[42161], ['spender'], { 'MetaMask Bridge': '0x23981fC34e69eeDFE2BD9a0a9fCb0719Fe09DbFC' }],
    [[43114], ['spender'], { 'MetaMask Bridge': '0x29106d08382d3c73bF477A94333C61Db1142E1B6' }],
  ]),
  named('Wormhole', 'bridge', [
    [[10], ['spender'], { 'Wormhole token bridge': '0x1D68124e65faFC907325e3EDbF8c4d84499DAa8b' }],
    [[56], ['spender'], { 'Wormhole token bridge': '0xB6F6D86a8f9879A9c87f643768d9efc38c1Da6E7' }],
    [[137], ['spender'], { 'Wormhole token bridge': '0x5a58505a96D1dbf8dF91cB21B54419FC36e93fdE' }],
    [[8453], ['spender'], { 'Wormhole token bridge': '0x8d2de8d2f73F1F4cAB472AC9A881C9b123C79627' }],
    [[42161], ['spender'], { 'Wormhole token bridge': '0x0b2402144Bb366A632D14B83F244D2e0e21bD39c' }],
    [[43114], ['spender'], { 'Wormhole token bridge': '0x0e082F06FF657D94310cB8cE8B0D9a04541d8052' }],
  ]),
  named('Celer', 'bridge', [
    [[10], ['spender'], { cBridge: '0x9D39Fc627A6d9d9F8C831c16995b209548cc3401' }],
    [[56], ['spender'], { cBridge: '0xdd90E5E87A2081Dcf0391920868eBc2FFB81a1aF' }],
    [[137], ['spender'], { cBridge: '0x88DCDC47D2f83a99CF0000FDF667A468bB958a78' }],
    [[8453], ['spender'], { cBridge: '0x7d43AABC515C356145049227CeE54B608342c0ad' }],
    [[42161], ['spender'], { cBridge: '0x1619DE6B6B20eD217a58d00f37B9d47C7663feca' }],
    [[43114], ['spender'], { cBridge: '0xef3c714c9425a8F3697A9C969Dc1af30ba82e5d4' }],
  ]),
  named(
    'Chainlink CCIP',
    'bridge',
    [
      [ETHEREUM, ['spender'], { 'CCIP Router': '0x80226fc0Ee2b096224EeAc085Bb9a8cba1146f7D' }],
      [[56], ['spender'], { 'CCIP Router': '0x34B03Cb9086d7D758AC55af71584F81A598759FE' }],
      [[137], ['spender'], { 'CCIP Router': '0x849c5ED5a80F5B408Dd4969b78c2C8fdf0565Bfe' }],
      [[8453], ['spender'], { 'CCIP Router': '0x881e3A65B4d4a04dD529061dd0071cf975F58bCD' }],
      [[42161], ['spender'], { 'CCIP Router': '0x141fa059441E0ca23ce184B6A78bafD2A517DdE8' }],
      [[43114], ['spender'], { 'CCIP Router': '0xF4c7E640EdA248ef95972845a62bdC74237805dB' }],
    ],
    ['ccip'],
  ),
  named('Mayan Finance', 'bridge', [
    [BUSY_CHAINS, ['spender'], { 'Mayan Forwarder': '0x337685fdaB40D39bd02028545a4FfA7D287cC3E2' }],
  ]),
  named('the USDT0 bridge', 'bridge', [
    [ETHEREUM, ['spender'], { 'USDT0 adapter': '0x6C96dE32CEa08842dcc4058c14d3aaAD7Fa41dee' }],
  ]),
  named('the Arbitrum bridge', 'bridge', [
    [
      ETHEREUM,
      ['spender'],
      {
        'Arbitrum custom gateway': '0xcEe284F754E854890e311e3280b767F80797180d',
        'Arbitrum WETH gateway': '0xd92023E9d9911199a6711321D1277285e6d4e2db',
      },
    ],
    [[42161], ['spender'], { 'Arbitrum gateway router': '0x5288c571Fd7aD117beA99bF60FE0846C4E84F933' }],
  ]),
]
