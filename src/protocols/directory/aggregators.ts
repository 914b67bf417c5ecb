import { MAIN_CHAINS } from '../../knowledge/chains'
import type { Protocol } from '../types'
import { BUSY_CHAINS, ETHEREUM, named } from './named'

/** Routers that trade through other exchanges: aggregators, wallets' own swaps and trading bots. */
export const aggregators: Protocol[] = [
  named(
    'ParaSwap',
    'exchange',
    [
      [
        [1, 10, 56, 137, 42161],
        ['spender'],
        {
          'ParaSwap V5': '0xDEF171Fe48CF0115B1d80b88dc8eAB59176FEe57',
          'ParaSwap transfer proxy': '0x216B4B4Ba9F3e719726886d34a177484278Bfcae',
        },
      ],
      [[...BUSY_CHAINS, 100], ['spender'], { 'ParaSwap V6': '0x6A000F20005980200259B80c5102003040001068' }],
    ],
    ['velora'],
  ),
  named(
    'KyberSwap',
    'exchange',
    [[BUSY_CHAINS, ['spender'], { 'KyberSwap Router': '0x6131B5fae19EA4f9D964eAc0408E4408b66337b5' }]],
    ['kyber'],
  ),
  named('Odos', 'exchange', [
    [ETHEREUM, ['spender'], { 'Odos Router V2': '0xCf5540fFFCdC3d510B18bFcA6d2b9987b0772559' }],
    [MAIN_CHAINS, ['spender'], { 'Odos Router V3': '0x0D05a7D3448512B78fa8A9e46c4872C88C4a0D05' }],
  ]),
  named('OpenOcean', 'exchange', [
    [MAIN_CHAINS, ['spender'], { 'OpenOcean Exchange': '0x6352a56caadC4F1E25CD6c75970Fa768A3304e64' }],
  ]),
  named(
    'OKX DEX',
    'exchange',
    [
      [[1, 43114], ['spender'], { 'OKX approval proxy': '0x40aA958dd87FC8305b97f2BA922CDdCa374bcD7f' }],
      [[10], ['spender'], { 'OKX approval proxy': '0x68D6B739D2020067D1e2F713b999dA97E4d54812' }],
      [[56], ['spender'], { 'OKX approval proxy': '0x2c34A2Fb1d0b4f55de51E1d0bDEfaDDce6b7cDD6' }],
      [[137], ['spender'], { 'OKX approval proxy': '0x3B86917369B83a6892f553609F3c2F439C184e31' }],
      [[8453], ['spender'], { 'OKX approval proxy': '0x57df6092665eb6058DE53939612413ff4B09114E' }],
      [[42161], ['spender'], { 'OKX approval proxy': '0x70cBb871E8f30Fc8Ce23609E9E0Ea87B6b222F58' }],
    ],
    ['okx'],
  ),
  named('DODO Exchange', 'exchange', [
    [ETHEREUM, ['spender'], { 'DODO approval proxy': '0xCB859eA579b28e02B87A1FDE08d087ab9dbE5149' }],
    [[56], ['spender'], { 'DODO approval proxy': '0xa128Ba44B2738A558A1fdC06d6303d52D3Cef8c1' }],
    [[137], ['spender'], { 'DODO approval proxy': '0x6D310348d5c12009854DFCf72e0DF9027e8cb4f4' }],
    [[42161], ['spender'], { 'DODO approval proxy': '0xA867241cDC8d3b0C07C85cC06F25a0cD3b5474d8' }],
  ]),
  named(
    'LI.FI',
    'exchange',
    [[[...BUSY_CHAINS, 100], ['spender'], { 'LI.FI Diamond': '0x1231DEB6f5749EF6cE6943a275A1D3E7486F4EaE' }]],
    ['lifi', 'jumper'],
  ),
  named(
    'Socket',
    'exchange',
    [[[...BUSY_CHAINS, 100], ['spender'], { 'Socket Gateway': '0x3a23F943181408EAC424116Af7b7790c94Cb97a5' }]],
    ['bungee'],
  ),
  named('Squid Router', 'exchange', [
    [BUSY_CHAINS, ['spender'], { 'Squid Router': '0xce16F69375520ab01377ce7B88f5BA8C48F8D666' }],
  ]),
  named('MetaMask Swaps', 'exchange', [
    [ETHEREUM, ['spender'], { 'MetaMask Swaps': '0x881D40237659C251811CEC9c364ef91dC08D300C' }],
    [[56, 137, 43114], ['spender'], { 'MetaMask Swaps': '0x1a1ec25DC08e98e5E93F1104B5e5cdD298707d31' }],
    [[10, 8453, 42161], ['spender'], { 'MetaMask Swaps': '0x9dDA6Ef3D919c9bC8885D5560999A3640431e8e6' }],
  ]),
  named('Rainbow', 'exchange', [
    [BUSY_CHAINS, ['spender'], { 'Rainbow Router': '0x00000000009726632680FB29d3F7A9734E3010E2' }],
  ]),
  named('Binance DEX Router', 'exchange', [
    [BUSY_CHAINS, ['spender'], { 'Binance DEX Router': '0xb300000b72DEAEb607a12d5f54773D1C19c7028d' }],
  ]),
  named('Zerion Router', 'exchange', [
    [[10, 56, 137, 8453, 42161, 43114], ['spender'], { 'Zerion Router': '0xd7F1Dd5D49206349CaE8b585fcB0Ce3D96f1696F' }],
  ]),
  named('Maestro', 'exchange', [
    [ETHEREUM, ['spender'], { 'Maestro Router': '0x80a64c6D7f12C47B7c66c5B4E20E72bc1FCd5d9e' }],
  ]),
  named('Banana Gun', 'exchange', [
    [
      ETHEREUM,
      ['spender'],
      {
        'Banana Gun Router': '0x3328F7f4A1D1C57c35df56bBf0c9dCAFCA309C49',
        'Banana Gun Router (older)': '0xdB5889E35e379Ef0498aaE126fc2CCE1fbD23216',
      },
    ],
    [[56], ['spender'], { 'Banana Gun Router': '0x461EFe0100BE0682545972EBfC8B4a13253bD602' }],
    [[8453], ['spender'], { 'Banana Gun Router': '0x1Fba6b0BBae2B74586fBA407Fb45Bd4788B7b130' }],
  ]),
]
