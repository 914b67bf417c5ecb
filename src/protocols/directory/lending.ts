import { morphoLoan } from '../loans/morpho'
import { morphoBlueCalls } from '../morpho-blue'
import type { Protocol } from '../types'
import { vaultCalls } from '../vaults'
import { ETHEREUM, named } from './named'

const listed: Protocol[] = [
  {
    ...named('Morpho', 'lending', [
      [
        [8453],
        ['spender'],
        {
          'Gauntlet USDC Prime vault': '0xeE8F4eC5672F09119b96Ab6fB59C27E1b7e44b61',
          'Spark USDC vault': '0x7BfA7C4f149E7415b73bdeDfe609237e29CBF34A',
        },
      ],
    ]),
    sites: ['morpho.org'],
    book: {
      maker: 'morpho',
      roles: { blue: { traits: ['spender'] }, adapter: { traits: ['spender'] }, bundler: { traits: ['obeysAnyone'] } },
    },
    loan: morphoLoan,
    calls: [...morphoBlueCalls, ...vaultCalls],
  },
  named('Spark', 'lending', [
    [
      ETHEREUM,
      ['spender'],
      {
        'Spark Savings USDC': '0x28B3a8fb53B741A8Fd78c0fb9A6B2393d896a43d',
        'Spark Savings USDT': '0xe2e7a17dFf93280dec073C995595155283e3C372',
      },
    ],
    [[8453], ['spender'], { 'Spark sUSDC': '0x3128a0F7f0ea68E7B7c9B00AFa7E41045828e858' }],
  ]),
  named('Fluid Protocol', 'lending', [
    [
      ETHEREUM,
      ['spender'],
      {
        'Fluid fUSDC': '0x9Fb7b4477576Fe5B32be4C1843aFB1e55F251B33',
        'Fluid fUSDT': '0x5C20B550819128074FD538Edf79791733ccEdd18',
        'Fluid fWETH': '0x90551c1795392094FE6D29B758EcCD233cFAa260',
      },
    ],
  ]),
  named('Venus Protocol', 'lending', [
    [
      [56],
      ['spender'],
      {
        'Venus vUSDT': '0xfD5840Cd36d94D7229439859C0112a4185BC0255',
        'Venus vUSDC': '0xecA88125a5ADbe82614ffC12D0DB554E2e2867C8',
        'Venus vBTC': '0x882C173bC7Ff3b7786CA16dfeD3DFFfb9Ee7847B',
        'Venus vETH': '0xf508fCD89b8bd15579dc79A6827cB4686A3592c8',
      },
    ],
  ]),
  named('Moonwell', 'lending', [
    [
      [8453],
      ['spender'],
      {
        'Moonwell mUSDC': '0xEdc817A28E8B93B03976FBd4a3dDBc9f7D176c22',
        'Moonwell mWETH': '0x628ff693426583D9a7FB391E54366292F509D457',
        'Moonwell mcbBTC': '0xF877ACaFA28c19b96727966690b2f44d35aD5976',
      },
    ],
  ]),
  named('Maple Finance', 'lending', [
    [ETHEREUM, ['spender'], { 'Maple syrupUSDC Router': '0x134cCaaA4F1e4552eC8aEcb9E4A2360dDcF8df76' }],
  ]),
  named('Yearn Finance', 'lending', [
    [
      ETHEREUM,
      ['spender'],
      {
        'Yearn USDC vault': '0xBe53A109B494E5c9f97b9Cd39Fe969BE68BF6204',
        'Yearn USDS vault': '0x182863131F9a4630fF9E27830d945B1413e347E8',
      },
    ],
  ]),
]

/** Lending markets and savings vaults. Most of the vaults follow ERC-4626, and the rest revert on its calls. */
export const lending: Protocol[] = listed.map((protocol) => ({ calls: vaultCalls, ...protocol }))
