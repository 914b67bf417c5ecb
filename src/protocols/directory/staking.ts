import type { Protocol } from '../types'
import { ETHEREUM, named } from './named'

/** Staking and restaking. */
export const staking: Protocol[] = [
  named('Ethereum staking', 'staking', [
    [ETHEREUM, [], { 'Beacon deposit contract': '0x00000000219ab540356cBB839Cbe05303d7705Fa' }],
  ]),
  named('EigenLayer', 'staking', [
    [ETHEREUM, ['spender'], { 'EigenLayer StrategyManager': '0x858646372CC42E1A627fcE94aa7A7033e7CF075A' }],
    [ETHEREUM, [], { 'EigenLayer DelegationManager': '0x39053D51B77DC0d36036Fc1fCc8Cb819df8Ef37A' }],
  ]),
  named(
    'ether.fi',
    'staking',
    [
      [
        ETHEREUM,
        ['spender'],
        {
          'ether.fi pool': '0x308861A430be4cce5502d0A12724771Fc6DaF216',
          'ether.fi deposit adapter': '0xcfC6d9Bd7411962Bfe7145451A7EF71A24b6A7A2',
          'ether.fi withdrawal queue': '0x7d5706f6ef3F89B3951E23e557CDFBC3239D4E2c',
        },
      ],
    ],
    ['etherfi'],
  ),
  named('Renzo Protocol', 'staking', [
    [
      ETHEREUM,
      ['spender'],
      {
        'Renzo RestakeManager': '0x74a09653A083691711cF8215a6ab074BB4e99ef5',
        'Renzo withdrawal queue': '0x5efc9D10E42FB517456f4ac41EB5e2eBe42C8918',
      },
    ],
  ]),
  named(
    'Kelp DAO',
    'staking',
    [
      [
        ETHEREUM,
        ['spender'],
        {
          'Kelp deposit pool': '0x036676389e48133B63a802f8635AD39E752D375D',
          'Kelp withdrawal manager': '0x62De59c08eB5dAE4b7E6F7a8cAd3006d6965ec16',
        },
      ],
    ],
    ['kelpdao'],
  ),
  named('Symbiotic Protocol', 'staking', [
    [ETHEREUM, ['spender'], { 'Symbiotic wstETH collateral': '0xC329400492c6ff2438472D4651Ad17389fCb843a' }],
  ]),
  named(
    'Rocket Pool',
    'staking',
    [[ETHEREUM, ['spender'], { 'Rocket Pool Router': '0x16D5A408e807db8eF7c578279BEeEe6b228f1c1C' }]],
    ['rocketpool'],
  ),
  named('mETH Protocol', 'staking', [
    [ETHEREUM, ['spender'], { 'mETH staking': '0xe3cBd06D7dadB3F4e6557bAb7EdD924CD1489E8f' }],
  ]),
  named('Frax Finance', 'staking', [[ETHEREUM, [], { 'frxETH minter': '0xbAFA44EFE7901E04E39Dad13167D089C559c1138' }]]),
  named('Stader', 'staking', [[ETHEREUM, [], { 'Stader pool manager': '0xcf5EA1b38380f6aF39068375516Daf40Ed70D299' }]]),
  named('Lista DAO', 'staking', [
    [[56], ['spender'], { 'Lista stake manager': '0x1adB950d8bB3dA4bE104211D5AB038628e477fE6' }],
  ]),
  named('Benqi', 'staking', [[[43114], ['spender'], { 'Benqi sAVAX': '0x2b2C81e08f1Af8835a78Bb2A90AE924ACE0eA4bE' }]]),
  named('Convex', 'staking', [
    [ETHEREUM, ['spender'], { 'Convex Booster': '0xF403C135812408BFbE8713b5A23a04b3D48AAE31' }],
  ]),
]
