import { MAIN_CHAINS } from '../knowledge/chains'
import { deployed } from './define'
import type { Protocol } from './types'

type Contracts = [chains: number[] | 'all', contracts: Record<string, string>]

const named = (name: string, kind: Protocol['kind'], groups: Contracts[], aliases?: string[]): Protocol => ({
  name,
  kind,
  aliases,
  deployments: groups.flatMap(([chains, contracts]) => deployed(chains, contracts)),
})

const ETHEREUM = [1]

/** Protocols that are known by address alone. What they do is read from their effects. */
export const directory: Protocol[] = [
  named(
    '0x Protocol',
    'exchange',
    [
      [[1, 56, 137, 8453, 42161], { '0x Exchange Proxy': '0xDef1C0ded9bec7F1a1670819833240f027b25EfF' }],
      [MAIN_CHAINS, { '0x AllowanceHolder': '0x0000000000001fF3684f28c67538d4D072C22734' }],
    ],
    ['matcha', 'zeroex'],
  ),
  named(
    'ParaSwap',
    'exchange',
    [
      [
        [1, 10, 56, 137, 42161],
        {
          'ParaSwap V5': '0xDEF171Fe48CF0115B1d80b88dc8eAB59176FEe57',
          'ParaSwap transfer proxy': '0x216B4B4Ba9F3e719726886d34a177484278Bfcae',
        },
      ],
      [[...MAIN_CHAINS, 100], { 'ParaSwap V6': '0x6A000F20005980200259B80c5102003040001068' }],
    ],
    ['velora'],
  ),
  named(
    'KyberSwap',
    'exchange',
    [[MAIN_CHAINS, { 'KyberSwap Router': '0x6131B5fae19EA4f9D964eAc0408E4408b66337b5' }]],
    ['kyber'],
  ),
  named('Odos', 'exchange', [
    [ETHEREUM, { 'Odos Router V2': '0xCf5540fFFCdC3d510B18bFcA6d2b9987b0772559' }],
    [MAIN_CHAINS, { 'Odos Router V3': '0x0D05a7D3448512B78fa8A9e46c4872C88C4a0D05' }],
  ]),
  named('OpenOcean', 'exchange', [
    [MAIN_CHAINS, { 'OpenOcean Exchange': '0x6352a56caadC4F1E25CD6c75970Fa768A3304e64' }],
  ]),
  named(
    'OKX DEX',
    'exchange',
    [[ETHEREUM, { 'OKX approval proxy': '0x40aA958dd87FC8305b97f2BA922CDdCa374bcD7f' }]],
    ['okx'],
  ),
  named('MetaMask Swaps', 'exchange', [[ETHEREUM, { 'MetaMask Swaps': '0x881D40237659C251811CEC9c364ef91dC08D300C' }]]),
  named('Rainbow', 'exchange', [[MAIN_CHAINS, { 'Rainbow Router': '0x00000000009726632680FB29d3F7A9734E3010E2' }]]),
  named(
    'LI.FI',
    'exchange',
    [[[...MAIN_CHAINS, 100], { 'LI.FI Diamond': '0x1231DEB6f5749EF6cE6943a275A1D3E7486F4EaE' }]],
    ['lifi', 'jumper'],
  ),
  named(
    'Socket',
    'exchange',
    [[[...MAIN_CHAINS, 100], { 'Socket Gateway': '0x3a23F943181408EAC424116Af7b7790c94Cb97a5' }]],
    ['bungee'],
  ),
  named('Maestro', 'exchange', [[ETHEREUM, { 'Maestro Router': '0x80a64c6D7f12C47B7c66c5B4E20E72bc1FCd5d9e' }]]),
  named('Banana Gun', 'exchange', [
    [
      ETHEREUM,
      {
        'Banana Gun Router': '0x3328F7f4A1D1C57c35df56bBf0c9dCAFCA309C49',
        'Banana Gun Router (older)': '0xdB5889E35e379Ef0498aaE126fc2CCE1fbD23216',
      },
    ],
  ]),
  named('Curve', 'tool', [
    [
      ETHEREUM,
      {
        'Curve 3pool': '0xbEbc44782C7dB0a1A60Cb6fe97d0b483032FF1C7',
        'Curve stETH pool': '0xDC24316b9AE028F1497c275EB9192a3Ea0f67022',
        'Curve Router': '0x99a58482BD75cbab83b27EC03CA68fF489b5788f',
        'Curve Router NG': '0x16C6521Dff6baB339122a0FE25a9116693265353',
      },
    ],
  ]),
  named('Balancer', 'tool', [
    [[...MAIN_CHAINS, 100], { 'Balancer Vault': '0xBA12222222228d8Ba445958a75a0704d566BF2C8' }],
    [[1, 100, 8453, 42161], { 'Balancer V3 Vault': '0xbA1333333333a1BA1108E8412f11850A5C319bA9' }],
  ]),
  named('Aerodrome', 'tool', [[[8453], { 'Aerodrome Router': '0xcF77a3Ba9A5CA399B7c97c74d54e5b1Beb874E43' }]]),
  named('Velodrome', 'tool', [[[10], { 'Velodrome Router': '0xa062aE8A9c5e11aaA026fc2670B0D65cCc8B2858' }]]),
  named('Pendle', 'tool', [
    [[1, 10, 56, 8453, 42161], { 'Pendle Router': '0x888888888889758F76e7103c6CbF23ABbF58F946' }],
  ]),
  named('Morpho', 'lending', [
    [[1, 8453], { 'Morpho Blue': '0xBBBBBbbBBb9cC5e90e3b3Af64bdAF62C37EEFFCb' }],
    [ETHEREUM, { 'Morpho adapter': '0x4A6c312ec70E8747a587EE860a0353cd42Be0aE0' }],
  ]),
  named('EigenLayer', 'staking', [
    [
      ETHEREUM,
      {
        'EigenLayer StrategyManager': '0x858646372CC42E1A627fcE94aa7A7033e7CF075A',
        'EigenLayer DelegationManager': '0x39053D51B77DC0d36036Fc1fCc8Cb819df8Ef37A',
      },
    ],
  ]),
  named(
    'ether.fi',
    'staking',
    [[ETHEREUM, { 'ether.fi pool': '0x308861A430be4cce5502d0A12724771Fc6DaF216' }]],
    ['etherfi'],
  ),
  named('Ethereum staking', 'staking', [
    [ETHEREUM, { 'Beacon deposit contract': '0x00000000219ab540356cBB839Cbe05303d7705Fa' }],
  ]),
  named('Convex', 'staking', [[ETHEREUM, { 'Convex Booster': '0xF403C135812408BFbE8713b5A23a04b3D48AAE31' }]]),
  named('ENS', 'tool', [
    [
      ETHEREUM,
      {
        'ENS registrar': '0x253553366Da8546fC250F225fe3d25d0C782303b',
        'ENS registrar (older)': '0x283Af0B28c62C092C9727F1Ee09c02CA627EB7F5',
        ENS: '0x57f1887a8BF19b14fC0dF6Fd9B2acc9Af147eA85',
        'ENS NameWrapper': '0xD4416b13d2b3a9aBae7AcD5D6C2BbDBE25686401',
      },
    ],
  ]),
  named('LooksRare', 'market', [
    [
      ETHEREUM,
      {
        'LooksRare Exchange': '0x59728544B08AB483533076417FbBB2fD0B17CE3a',
        'LooksRare ERC-721 manager': '0xf42aa99F011A1fA7CDA90E5E98b277E306BcA83e',
      },
    ],
  ]),
  named('X2Y2', 'market', [
    [
      ETHEREUM,
      {
        'X2Y2 Exchange': '0x74312363e45DCaBA76c59ec49a7Aa8A65a67EeD3',
        'X2Y2 delegate': '0xF849de01B080aDC3A814FaBE1E2087475cF2E354',
      },
    ],
  ]),
  named('Magic Eden', 'market', [
    [[1, 137, 8453], { 'Magic Eden payment processor': '0x9A1D00bEd7CD04BCDA516d721A596eb22Aac6834' }],
  ]),
  named('Disperse', 'tool', [[MAIN_CHAINS, { Disperse: '0xD152f549545093347A162Dce210e7293f1452150' }]]),
]
