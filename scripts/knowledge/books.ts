// Rewrites assets/books.json from the makers' own packages. A protocol's module says what each role may do.
import { readdirSync } from 'node:fs'
import { groupBy } from '../../src/core/collections'
import { isAddress, lower, ZERO } from '../../src/core/hex'
import { isKnownChain } from '../../src/knowledge/chains'
import { readJson, source, writeTable } from './source'

type Entry = [role: string, name: string, chain: number | 'all', address: unknown]
type ByChain<T = string> = Record<string, T>
type Fields = Record<string, string>

const load = (specifier: string, path = '') =>
  source(specifier).require(specifier.slice(0, specifier.lastIndexOf('@')) + path)
const onEach = <T>(byChain: ByChain<T>, entries: (value: T, chain: number) => Entry[]): Entry[] =>
  Object.entries(byChain).flatMap(([chain, value]) => entries(value, Number(chain)))
const everywhere = (role: string, name: string, byChain: ByChain): Entry[] =>
  onEach(byChain, (address, chain) => [[role, name, chain, address]])

/** `names` gives the role and the name of each field that is taken. */
const picked = (names: Record<string, [string, string]>, fields: Fields, chain: number): Entry[] =>
  Object.entries(names).map(([field, [role, name]]) => [role, name, chain, fields[field]])

function uniswap(): Entry[] {
  const core = load('@uniswap/sdk-core@7.22.0')
  const routers = source('@uniswap/universal-router-sdk@5.13.1')
  type Config = { swapProxy?: string; routerConfigs: Record<string, { address: string }> }
  const configs: ByChain<Config> = routers.require(`${routers.folder}/dist/cjs/src/utils/constants.js`).CHAIN_CONFIGS
  const roleOf = (version: string) =>
    version.startsWith('1.') ? 'universalV1' : version === '2.0' ? 'universalV2' : 'universalV2_1'
  return [
    ...everywhere('v2Router', 'Uniswap V2 Router', core.V2_ROUTER_ADDRESSES),
    ...onEach<Fields>(core.CHAIN_TO_ADDRESSES_MAP, (fields, chain) => [
      ['v3Router', 'Uniswap SwapRouter02', chain, core.SWAP_ROUTER_02_ADDRESSES(chain)],
      ...picked(
        {
          nonfungiblePositionManagerAddress: ['v3Positions', 'Uniswap V3 Positions'],
          v4PositionManagerAddress: ['v4Positions', 'Uniswap V4 Positions'],
          v4PoolManagerAddress: ['v4Pools', 'Uniswap V4 PoolManager'],
        },
        fields,
        chain,
      ),
    ]),
    ...onEach(configs, ({ routerConfigs, swapProxy }, chain) => [
      ['swapProxy', 'Uniswap SwapProxy', chain, swapProxy],
      ...Object.entries(routerConfigs).map(
        ([version, { address }]): Entry => [roleOf(version), `Uniswap Universal Router ${version}`, chain, address],
      ),
    ]),
  ]
}

function aave(): Entry[] {
  type Market = Fields & { CHAIN_ID: number; ASSETS: Record<string, Fields> } & Record<
      'SPOKES' | 'POSITION_MANAGERS',
      Fields
    >
  const book: Record<string, Market> = load('@aave-dao/aave-address-book@4.68.1')
  const markets = Object.entries(book).flatMap(([key, market]): Entry[] => {
    const [, version] = /^Aave(V[234])(?!.*(Sepolia|Fuji))/.exec(key) ?? []
    const chain = market.CHAIN_ID
    if (version === 'V4')
      return [
        ...Object.entries(market.SPOKES).flatMap(([name, address]): Entry[] =>
          /(?<!TREASURY)_SPOKE$/.test(name) ? [['spender', 'Aave V4 Spoke', chain, address]] : [],
        ),
        ...picked(
          {
            NATIVE_TOKEN_GATEWAY: ['spender', 'Aave ETH Gateway'],
            SIGNATURE_GATEWAY: ['spender', 'Aave signature gateway'],
          },
          market.POSITION_MANAGERS,
          chain,
        ),
      ]
    if (!version) return []
    const helpers = Object.keys(market).filter((field) =>
      /^(DEBT_SWAP|REPAY_WITH_COLLATERAL|SWAP_COLLATERAL|WITHDRAW_SWAP)_ADAPTER$|^MIGRATION_HELPER$/.test(field),
    )
    return [
      ...picked(
        {
          POOL: ['pool', `Aave ${version} Pool`],
          WETH_GATEWAY: ['gateway', 'Aave ETH Gateway'],
          DEFAULT_INCENTIVES_CONTROLLER: ['other', 'Aave rewards'],
        },
        market,
        chain,
      ),
      ...helpers.map((field): Entry => ['spender', 'Aave adapter', chain, market[field]]),
      ...Object.entries(market.ASSETS).flatMap(([symbol, asset]) =>
        picked(
          { V_TOKEN: ['other', `Aave ${symbol} debt`], STATA_TOKEN: ['spender', `Aave ${symbol} vault`] },
          asset,
          chain,
        ),
      ),
    ]
  })
  return [
    ...markets,
    ...picked({ UMBRELLA_BATCH_HELPER: ['spender', 'Aave Umbrella'] }, book.UmbrellaEthereum as Fields, 1),
    ...picked(
      { STK_AAVE: ['spender', 'Staked AAVE'], STK_GHO: ['spender', 'Staked GHO'] },
      book.AaveSafetyModule as Fields,
      1,
    ),
  ]
}

function morpho(): Entry[] {
  const registry: ByChain<Fields & { bundler3?: Fields }> = load('@morpho-org/morpho-ts@2.8.0').addressesRegistry
  return onEach(registry, ({ morpho: blue, bundler3 = {} }, chain) => [
    ['blue', 'Morpho Blue', chain, blue],
    ['bundler', 'Morpho bundler', chain, bundler3.bundler3],
    // These draw only on whoever started the bundle.
    ...Object.entries(bundler3).flatMap(([field, address]): Entry[] =>
      /^generalAdapter|MigrationAdapter$/.test(field) ? [['adapter', 'Morpho adapter', chain, address]] : [],
    ),
  ])
}

function balancer(): Entry[] {
  const sdk = load('@balancer/sdk@6.1.1')
  const routers = Object.entries<ByChain>(sdk.balancerV3Contracts).filter(([name]) => name.endsWith('Router'))
  return [
    ...everywhere('spender', 'Balancer Vault', sdk.VAULT_V2),
    ...everywhere('spender', 'Balancer relayer', sdk.BALANCER_RELAYER),
    ...everywhere('spender', 'Balancer V3 Vault', sdk.balancerV3Contracts.Vault),
    ...routers.flatMap(([, byChain]) => everywhere('spender', 'Balancer Router', byChain)),
  ]
}

const SAFE_ROLES: [file: RegExp, role: string, name: string][] = [
  [/^(gnosis_)?safe\./, 'singleton', 'Safe #'],
  [/^(gnosis_)?safe_l2\./, 'singleton', 'Safe # L2'],
  [/^multi_send\./, 'batcher', 'Safe MultiSend #'],
  [/^multi_send_call_only/, 'openBatcher', 'Safe MultiSendCallOnly #'],
  [/migration/, 'migration', 'Safe migration #'],
  [/^sign_message_lib/, 'signer', 'Safe SignMessageLib #'],
  [/handler/, 'handler', 'Safe fallback handler #'],
  [/proxy_factory/, 'factory', 'Safe factory #'],
]

/** Nobody can put other code at these addresses, so they hold on every chain. */
function safe(): Entry[] {
  const folder = `${source('@safe-global/safe-deployments@1.37.63').folder}/dist/assets`
  // Before 1.1.1 a Safe's code had faults that were later fixed, so moving to it is no upgrade.
  const versions = readdirSync(folder).filter((version) => version !== 'v1.0.0')
  return versions.flatMap((version) =>
    readdirSync(`${folder}/${version}`).flatMap((file) => {
      const [, role, name] = SAFE_ROLES.find(([pattern]) => pattern.test(file)) ?? []
      if (!role || !name) return []
      const { deployments } = readJson<{ deployments: Record<string, { address: string }> }>(
        `${folder}/${version}/${file}`,
      )
      return Object.values(deployments).map(
        ({ address }): Entry => [role, name.replace('#', version.slice(1)), 'all', address],
      )
    }),
  )
}

function cow(): Entry[] {
  const config = load('@cowprotocol/sdk-config@2.4.0')
  return [
    ...everywhere('settlement', 'CoW Settlement', config.COW_PROTOCOL_SETTLEMENT_CONTRACT_ADDRESS),
    ...everywhere('relayer', 'CoW VaultRelayer', config.COW_PROTOCOL_VAULT_RELAYER_ADDRESS),
    ...everywhere('ethFlow', 'CoW EthFlow', config.ETH_FLOW_ADDRESSES),
    ...everywhere('handler', 'ComposableCoW', config.COMPOSABLE_COW_CONTRACT_ADDRESS),
    ...everywhere('handler', 'CoW handler for Safes', config.EXTENSIBLE_FALLBACK_HANDLER_CONTRACT_ADDRESS),
  ]
}

function metamask(): Entry[] {
  const onEthereum: Fields = load('@metamask/delegation-deployments@2.0.0').DELEGATOR_CONTRACTS['1.3.0'][1]
  const nameOf = (role: string) => (role.endsWith('Impl') ? 'MetaMask smart account' : `MetaMask ${role}`)
  return Object.entries(onEthereum).map(([role, address]) => [role, nameOf(role), 'all', address])
}

const rows = Object.entries({ uniswap, aave, morpho, balancer, safe, cow, metamask }).flatMap(([maker, read]) => {
  // Packages also list placeholders, and chains that are not Ethereum's kind.
  const real = read().filter(
    ([, , chain, address]) =>
      isAddress(address) && address !== ZERO && !/^0x0{30}/.test(address) && (chain === 'all' || isKnownChain(chain)),
  )
  const places = [...groupBy(real, ([, , chain, address]) => `${chain}${lower(String(address))}`).values()].map(
    ([first]) => first as Entry,
  )
  return [...groupBy(places, ([role, name, , address]) => role + name + lower(String(address))).values()].map(
    (same) => {
      const [role, name, chain, address] = same[0] as Entry
      return [maker, role, name, lower(String(address)), chain === 'all' ? chain : same.map(([, , id]) => id)]
    },
  )
})
writeTable('books', rows)
