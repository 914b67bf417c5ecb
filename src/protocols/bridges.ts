import { bridging } from './crossing'
import { act, deployed, onCall, other } from './define'
import type { Action, CallReader, Decoded, Protocol, Trait } from './types'

const beyondDeposit = (actions: Action[], doesMore: boolean): Decoded => ({
  actions,
  hidden: doesMore ? 'a call from your account on the other chain' : undefined,
})

/** The OP Stack's standard bridge and portal on Ethereum. */
const opStackCalls = (chainId: number): CallReader[] => [
  ...(['deposit', 'bridge'] as const).flatMap((verb) => [
    onCall(`${verb}ETH(uint32,bytes)`, (_, call) => bridging(call, { chainId })),
    onCall(`${verb}ETHTo(address,uint32,bytes)`, ([to], call) => bridging(call, { chainId, to })),
    onCall(`${verb}ERC20(address,address,uint256,uint32,bytes)`, ([asset, , amount], call) =>
      bridging(call, { chainId, asset, amount }),
    ),
    onCall(`${verb}ERC20To(address,address,address,uint256,uint32,bytes)`, ([asset, , to, amount], call) =>
      bridging(call, { chainId, asset, amount, to }),
    ),
  ]),
  // This acts as the signer on the rollup, so any other value or a call there is more than a deposit.
  onCall('depositTransaction(address,uint256,uint64,bool,bytes)', ([to, value, , , data], call) =>
    beyondDeposit(bridging(call, { chainId, to }), value > call.value || data !== '0x'),
  ),
]

const bridge = (
  name: string,
  deployments: Protocol['deployments'],
  calls?: CallReader[],
  aliases?: string[],
): Protocol => ({
  name,
  kind: 'bridge',
  deployments,
  calls,
  aliases,
})

/** A portal or a messenger makes any call that comes from its other chain. It does so after a wait, so no trial shows it. */
const RELAYS: Trait[] = ['obeysAnyone']

const opStack = (name: string, chainId: number, standardBridge: string, portal: string): Protocol =>
  bridge(
    `the ${name} bridge`,
    [
      ...deployed([1], ['spender'], { [`${name} bridge`]: standardBridge }),
      ...deployed([1], RELAYS, { [`${name} portal`]: portal }),
    ],
    opStackCalls(chainId),
  )
const OP_STACK_CHAINS = [10, 130, 480, 1868, 8453, 57073]

export const bridges: Protocol[] = [
  // From viem's chains.
  opStack('Unichain', 130, '0x81014F44b0a345033bB2b3B21C7a1A308B35fEeA', '0x0bd48f6B86a26D3a217d0Fa6FfE2B491B956A7a2'),
  opStack(
    'World Chain',
    480,
    '0x470458C91978D2d929704489Ad730DC3E3001113',
    '0xd5ec14a83B7d95BE1E2Ac12523e2dEE12Cbeea6C',
  ),
  opStack('Soneium', 1868, '0xeb9bf100225c214Efc3E7C651ebbaDcF85177607', '0x88e529A6ccd302c948689Cd5156C83D4614FAE92'),
  opStack('Ink', 57073, '0x88FF1e5b602916615391F55854588EFcBB7663f0', '0x5d66C1782664115999C47c9fA5cd031f495D3e4F'),
  bridge(
    'the Optimism bridge',
    [
      ...deployed([1], ['spender'], { 'Optimism bridge': '0x99C9fc46f92E8a1c0deC1b1747d010903E884bE1' }),
      ...deployed([1], RELAYS, {
        'Optimism portal': '0xbEb5Fc579115071764c7423A4f12eDde41f106Ed',
        'Optimism messenger': '0x25ace71c97B33Cc4729CF772ae268934F7ab5fA1',
      }),
    ],
    opStackCalls(10),
  ),
  bridge(
    'the Base bridge',
    [
      ...deployed([1], ['spender'], { 'Base bridge': '0x3154Cf16ccdb4C6d922629664174b904d80F2C35' }),
      ...deployed([1], RELAYS, {
        'Base portal': '0x49048044D57e1C92A77f79988d21Fa8fAF74E97e',
        'Base messenger': '0x866E82a600A1414e583f7F13623F1aC5d58b0Afa',
      }),
    ],
    opStackCalls(8453),
  ),
  bridge(
    'the standard bridge',
    [
      ...deployed(OP_STACK_CHAINS, ['spender'], { 'Standard bridge': '0x4200000000000000000000000000000000000010' }),
      ...deployed(OP_STACK_CHAINS, RELAYS, { Messenger: '0x4200000000000000000000000000000000000007' }),
    ],
    opStackCalls(1),
  ),
  bridge(
    'the Arbitrum bridge',
    [
      ...deployed([1], [], {
        'Arbitrum inbox': '0x4Dbd4fc535Ac27206064B68FfCf827b0A60BAB3f',
        'Arbitrum outbox': '0x0B9857ae2D4A3DBe74ffE1d7DF045bb7F96E4840',
      }),
      ...deployed([1], RELAYS, { 'Arbitrum bridge': '0x8315177aB297bA92A06054cE80a67Ed4DBd7ed3a' }),
      ...deployed([1], ['spender'], {
        'Arbitrum gateway router': '0x72Ce9c846789fdB6fC1f34aC4AD25Dd9ef7031ef',
        'Arbitrum token gateway': '0xa3A7B6F88361F48403514059F1F16C8E78d60EeC',
      }),
    ],
    [
      onCall('depositEth()', (_, call) => bridging(call, { chainId: 42161 })),
      onCall('outboundTransfer(address,address,uint256,uint256,uint256,bytes)', ([asset, to, amount], call) =>
        bridging(call, { chainId: 42161, asset, to, amount }),
      ),
    ],
  ),
  bridge(
    'the Polygon bridge',
    deployed([1], ['spender'], {
      'Polygon bridge': '0xA0c68C638235ee32657e8f720a23ceC1bFc77C77',
      'Polygon token lockbox': '0x40ec5B33f54e0E8A33A975908C5BA1c14e5BbbDf',
      'Polygon plasma bridge': '0x401F6c983eA34274ec46f84D70b31C151321188b',
    }),
    [
      onCall('depositEtherFor(address)', ([to], call) => bridging(call, { chainId: 137, to })),
      onCall('depositFor(address,address,bytes)', ([to], call) => [
        act('bridge', { outline: true, recipient: other(to, call), delivery: { by: 'bridge', chainId: 137 } }),
      ]),
    ],
  ),
  bridge('the ZKsync bridge', deployed([1], [], { 'ZKsync Era': '0x32400084C286CF3E17e7B677ea9583e60a000324' }), [
    onCall('requestL2Transaction(address,uint256,bytes,uint256,uint256,bytes[],address)', ([to, least, data], call) =>
      beyondDeposit(bridging(call, { chainId: 324, to, least }), least > call.value || data !== '0x'),
    ),
  ]),
  bridge(
    'Wormhole',
    deployed([1], ['spender'], { 'Wormhole token bridge': '0x3ee18B2214AFF97000D974cf647E7C347E8fa585' }),
  ),
  bridge('Hop', [
    ...deployed([1], [], { 'Hop ETH bridge': '0xb8901acB165ed027E32754E0FFe830802919727f' }),
    ...deployed([1], ['spender'], { 'Hop USDC bridge': '0x3666f603Cc164936C1b87e207F36BEBa4AC5f18a' }),
  ]),
  bridge(
    'the Gnosis bridge',
    deployed([1], ['spender'], {
      Omnibridge: '0x88ad09518695c6c3712AC10a214bE5109a655671',
      'xDai bridge': '0x4aa42145Aa6Ebf72e164C9bBC74fbD3788045016',
    }),
  ),
  bridge('the Linea bridge', deployed([1], RELAYS, { 'Linea rollup': '0xd19d4B5d358258f05D7B411E21A1460D11B0876F' })),
  bridge('the Scroll bridge', [
    ...deployed([1], ['spender'], { 'Scroll gateway router': '0xF8B1378579659D8F7EE5f3C929c2f3E332E41Fd6' }),
    ...deployed([1], RELAYS, { 'Scroll messenger': '0x6774Bcbd5ceCeF1336b5300fb5186a12DDD8b367' }),
  ]),
  bridge('the Starknet bridge', deployed([1], [], { 'StarkGate ETH': '0xae0Ee0A63A2cE6BaeEFFE56e7714FB4EFE48D419' })),
  bridge('THORChain', deployed([1], ['spender'], { 'THORChain Router': '0xD37BbE5744D730a1d98d8DC97c42F0Ca46aD7146' })),
  bridge('Celer', deployed([1], ['spender'], { cBridge: '0x5427FEFA711Eff984124bFBB1AB6fbf5E3DA1820' })),
  bridge(
    'MetaMask Bridge',
    deployed([1], ['spender'], { 'MetaMask Bridge': '0x0439e60F02a8900a951603950d8D4527f400C3f1' }),
  ),
]
