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
  deployments: [
    ...REACTORS,
    ...deployed(
      [1],
      ROUTER,
      {
        'Uniswap V2 Router': '0x7a250d5630B4cF539739dF2C5dAcb4c659F2488D',
        'Uniswap V2 Router 01': '0xf164fC0Ec4E93095b804a4795bBe1e041497b92a',
      },
      v2RouterCalls,
    ),
    ...deployed([1], ROUTER, { 'Uniswap V4 Positions': '0xbD216513d74C8cf14cf4747E6AaA6420FF64ee9e' }),
    ...deployed(
      [1],
      ROUTER,
      { 'Uniswap Universal Router 1.0': '0xEf1c6E67703c7BD7107eed8303Fbe6EC2554BF6B' },
      universalV1,
    ),
    ...deployed(
      [1],
      ROUTER,
      { 'Uniswap Universal Router 2.0': '0x66a9893cC07D91D95644AEDD05D03f95e1dBA8Af' },
      universalV2,
    ),
    ...deployed(
      [1],
      ROUTER,
      {
        'Uniswap Universal Router 2.1.1': '0x4C82D1fBFe28C977cBB58D8C7FF8FCF9F70a2cCA',
        'Uniswap Universal Router 2.2': '0xCb640A86855f1A828c27241bA364348de28abe66',
      },
      universalV2_1,
    ),
    ...deployed([1], ['onlyTrades'], { 'Uniswap V4 PoolManager': '0x000000000004444c5dc75cB358380D2e3dE08A90' }),
    ...deployed([1], ['spender', 'onlyTrades'], {
      'Uniswap SwapProxy': '0x02E5be68D46DAc0B524905bfF209cf47EE6dB2a9',
      'UniswapX relay reactor': '0x0000000000A4e21E2597DCac987455c48b12edBF',
    }),
    ...deployed(
      [1, 10, 137, 42161],
      ROUTER,
      {
        'Uniswap V3 SwapRouter': '0xE592427A0AEce92De3Edee1F18E0157C05861564',
        'Uniswap SwapRouter02': '0x68b3465833fb72A70ecDF485E0e4C7bD8665Fc45',
      },
      v3RouterCalls,
    ),
    ...deployed(
      [1, 10, 137, 42161],
      ROUTER,
      { 'Uniswap V3 Positions': '0xC36442b4a4522E871399CD717aBDD847Ab11FE88' },
      positionCalls,
    ),
    ...deployed(
      [1, 10, 56, 137, 8453, 42161],
      ROUTER,
      { 'Uniswap Universal Router 1.2': '0x3fC91A3afd70395Cd496C647d5a6CC9D4B2b7FAD' },
      universalV1,
    ),
    ...deployed([10], ROUTER, { 'Uniswap V2 Router': '0x4A7b5Da61326A6379179b40d00F57E5bbDC962c2' }, v2RouterCalls),
    ...deployed([137], ROUTER, { 'Uniswap V2 Router': '0xedf6066a2b290C185783862C7F4776A2C8077AD1' }, v2RouterCalls),
    ...deployed(
      [43114],
      ROUTER,
      { 'Uniswap SwapRouter02': '0xbb00FF08d01D300023C629E8fFfFcb65A5a578cE' },
      v3RouterCalls,
    ),
    ...deployed(
      [43114],
      ROUTER,
      { 'Uniswap V3 Positions': '0x655C406EBFa14EE2006250925e54ec43AD184f8B' },
      positionCalls,
    ),
    ...deployed(
      [56, 8453, 42161, 43114],
      ROUTER,
      { 'Uniswap V2 Router': '0x4752ba5DBc23f44D87826276BF6Fd6b1C372aD24' },
      v2RouterCalls,
    ),
    ...deployed(
      [8453],
      ROUTER,
      { 'Uniswap SwapRouter02': '0x2626664c2603336E57B271c5C0b26F421741e481' },
      v3RouterCalls,
    ),
    ...deployed(
      [8453],
      ROUTER,
      { 'Uniswap V3 Positions': '0x03a520b32C04BF3bEEf7BEb72E919cf822Ed34f1' },
      positionCalls,
    ),
    ...deployed(
      [8453],
      ROUTER,
      { 'Uniswap Universal Router 2.0': '0x6fF5693b99212Da76ad316178A184AB56D299b43' },
      universalV2,
    ),
    ...deployed([56], ROUTER, { 'Uniswap V3 Positions': '0x7b8A01B39D58278b5DE7e48c8449c9f4F5170613' }, positionCalls),
    ...deployed([56], ROUTER, { 'Uniswap SwapRouter02': '0xB971eF87ede563556b2ED4b1C0b0019111Dd85d2' }, v3RouterCalls),
    ...deployed(
      [56],
      ROUTER,
      { 'Uniswap Universal Router 2.0': '0x1906c1d672b88cD1B9aC7593301cA990F94Eae07' },
      universalV2,
    ),
    ...deployed(
      [10],
      ROUTER,
      { 'Uniswap Universal Router 2.0': '0x851116D9223fabED8E56C0E6b8Ad0c31d98B3507' },
      universalV2,
    ),
    ...deployed(
      [137],
      ROUTER,
      { 'Uniswap Universal Router 2.0': '0x1095692A6237d83C6a72F3F5eFEdb9A670C49223' },
      universalV2,
    ),
    ...deployed(
      [42161],
      ROUTER,
      { 'Uniswap Universal Router 2.0': '0xA51afAFe0263b40EdaEf0Df8781eA9aa03E381a3' },
      universalV2,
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
