import { deployed } from '../define'
import type { Protocol, Trait } from '../types'
import { positionCalls } from './positions'
import { REACTORS } from './uniswap-x'
import { universalV1, universalV2, universalV2_1 } from './universal-router'
import { v2RouterCalls } from './v2-router'
import { v3RouterCalls } from './v3-router'

const ROUTER: Trait[] = ['spender', 'keepsNoAccounts', 'onlyTrades']

/** The routers and the position manager share some selectors, so each contract names its own readers. */
export const uniswap: Protocol = {
  name: 'Uniswap',
  kind: 'exchange',
  overlay: 'uniswap',
  completeOn: [1],
  aliases: ['uniswapx', 'univ2', 'univ3', 'univ4', 'universal router'],
  sites: ['uniswap.org'],
  book: {
    maker: 'uniswap',
    roles: {
      v2Router: { traits: ROUTER, calls: v2RouterCalls },
      v3Router: { traits: ROUTER, calls: v3RouterCalls },
      v3Positions: { traits: ROUTER, calls: positionCalls },
      v4Positions: { traits: ROUTER },
      v4Pools: { traits: ['onlyTrades'] },
      swapProxy: { traits: ['spender', 'onlyTrades'] },
      universalV1: { traits: ROUTER, calls: universalV1 },
      universalV2: { traits: ROUTER, calls: universalV2 },
      universalV2_1: { traits: ROUTER, calls: universalV2_1 },
    },
  },
  // Older contracts, which its packages no longer list. They are in Uniswap/contracts' deployments.
  deployments: [
    ...REACTORS,
    ...deployed([1], ROUTER, { 'Uniswap V2 Router 01': '0xf164fC0Ec4E93095b804a4795bBe1e041497b92a' }, v2RouterCalls),
    ...deployed(
      [1],
      ROUTER,
      { 'Uniswap Universal Router 1.0': '0xEf1c6E67703c7BD7107eed8303Fbe6EC2554BF6B' },
      universalV1,
    ),
    ...deployed(
      [10, 56, 137, 42161],
      ROUTER,
      { 'Uniswap Universal Router 1.2': '0x3fC91A3afd70395Cd496C647d5a6CC9D4B2b7FAD' },
      universalV1,
    ),
    ...deployed(
      [1],
      ROUTER,
      { 'Uniswap Universal Router 2.2': '0xCb640A86855f1A828c27241bA364348de28abe66' },
      universalV2_1,
    ),
    ...deployed([1], ['spender', 'onlyTrades'], {
      'UniswapX relay reactor': '0x0000000000A4e21E2597DCac987455c48b12edBF',
    }),
    ...deployed(
      [1, 10, 137, 42161],
      ROUTER,
      { 'Uniswap V3 SwapRouter': '0xE592427A0AEce92De3Edee1F18E0157C05861564' },
      v3RouterCalls,
    ),
  ],
}

/** Exchanges that keep Uniswap's interfaces. */
export const uniswapForks: Protocol[] = [
  {
    name: 'SushiSwap',
    kind: 'exchange',
    aliases: ['sushi'],
    deployments: [
      ...deployed([1], ['spender', 'keepsNoAccounts'], {
        'SushiSwap Router': '0xd9e1cE17f2641f24aE83637ab66a2cca9C378B9F',
      }),
      ...deployed([56, 100, 137, 42161], ['spender', 'keepsNoAccounts'], {
        'SushiSwap Router': '0x1b02dA8Cb0d097eB8D57A175b88c7D8b47997506',
      }),
    ],
    calls: v2RouterCalls,
  },
  {
    name: 'PancakeSwap',
    kind: 'exchange',
    aliases: ['pancake'],
    deployments: [
      ...deployed([56], ['spender', 'keepsNoAccounts'], {
        'PancakeSwap V2 Router': '0x10ED43C718714eb63d5aA57B78B54704E256024E',
        'PancakeSwap Universal Router': '0x1A0A18AC4BECDDbd6389559687d1A73d8927E416',
        'PancakeSwap Infinity Router': '0xd9C500DfF816a1Da21A48A732d3498Bf09dc9AEB',
      }),
      ...deployed([1, 56], ['spender', 'keepsNoAccounts'], {
        'PancakeSwap Smart Router': '0x13f4EA83D0bd40E75C8222255bc855a974568Dd4',
      }),
      ...deployed([1, 56, 8453, 42161], ['spender', 'keepsNoAccounts'], {
        'PancakeSwap V3 Router': '0x1b81D678ffb9C0263b24A97847620C99d213eB14',
      }),
    ],
    calls: [...v2RouterCalls, ...v3RouterCalls],
  },
  {
    name: 'QuickSwap',
    kind: 'exchange',
    deployments: deployed([137], ['spender', 'keepsNoAccounts'], {
      'QuickSwap Router': '0xa5E0829CaCEd8fFDD4De3c43696c57F7D7A678ff',
    }),
    calls: v2RouterCalls,
  },
]
