import { type Address, type Asset, addressIn, assetOf, type Hex, toWord } from '../core/hex'
import { near } from '../core/math'
import { MAIN_CHAINS } from '../knowledge/chains'
import { act, deployed, onCall, other } from './define'
import type { Action, CallContext, CallReader, Decoded, Leg, Protocol, Trait } from './types'

interface Crossing {
  chainId?: number
  to?: Address
  asset?: Asset
  amount?: bigint
  /** The least that is promised on the other chain, in the units of what is paid. */
  least?: bigint
}

function bridging(
  call: CallContext,
  { chainId, to = call.from, asset = 'native', amount = call.value, least }: Crossing,
): Action[] {
  const get: Leg[] = least === undefined ? [] : [{ asset, limit: least }]
  return [
    act('bridge', { pay: [{ asset, amount }], get, recipient: other(to, call), delivery: { by: 'bridge', chainId } }),
  ]
}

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

/** An address on another chain comes as 32 bytes. One that is not an EVM address cannot be shown as one. */
function evmAddress(word: Hex): Address {
  if (toWord(BigInt(addressIn(word))) !== word) throw new Error('not an EVM address')
  return addressIn(word)
}

function across(
  call: CallContext,
  to: Address,
  token: Address,
  amount: bigint,
  out: bigint | undefined,
  chainId: bigint,
) {
  // The two chains may give the token different decimals; then the amounts cannot be compared.
  const isCoin = token === call.chain.wrappedCoin
  const isRescaled = (figure: bigint) => figure > amount || (!isCoin && near(figure * 10n ** 12n, amount, 5000n))
  const least = out === undefined || isRescaled(out) ? undefined : out
  return bridging(call, { chainId: Number(chainId), to, asset: call.value > 0n ? 'native' : token, amount, least })
}

const CCTP_CHAINS: Record<number, number> = { 0: 1, 1: 43114, 2: 10, 3: 42161, 6: 8453, 7: 137, 10: 130, 11: 59144 }
const cctp = (call: CallContext, amount: bigint, domain: number, to: Hex, asset: Address) =>
  bridging(call, { chainId: CCTP_CHAINS[domain], to: evmAddress(to), asset, amount })

/** A portal or a messenger makes any call that comes from its other chain. It does so after a wait, so no trial shows it. */
const RELAYS: Trait[] = ['obeysAnyone']

export const bridges: Protocol[] = [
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
      ...deployed([10, 8453], ['spender'], { 'Standard bridge': '0x4200000000000000000000000000000000000010' }),
      ...deployed([10, 8453], RELAYS, { Messenger: '0x4200000000000000000000000000000000000007' }),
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
    'Across',
    [
      ...deployed([1], ['spender'], { 'Across SpokePool': '0x5c7BCd6E7De5423a257D81B442095A1a6ced35C5' }),
      ...deployed([10], ['spender'], { 'Across SpokePool': '0x6f26Bf09B1C792e3228e5467807a900A503c0281' }),
      ...deployed([137], ['spender'], { 'Across SpokePool': '0x9295ee1d8C5b022Be115A2AD3c30C72E34e7F096' }),
      ...deployed([8453], ['spender'], { 'Across SpokePool': '0x09aea4b2242abC8bb4BB78D537A67a245A7bEC64' }),
      ...deployed([42161], ['spender'], { 'Across SpokePool': '0xe35e9842fceaCA96570B734083f4a58e8F7C5f2A' }),
    ],
    [
      onCall(
        'depositV3(address,address,address,address,uint256,uint256,uint256,address,uint32,uint32,uint32,bytes)',
        ([, to, token, , amount, out, chainId], call) => across(call, to, token, amount, out, chainId),
      ),
      onCall(
        'deposit(bytes32,bytes32,bytes32,bytes32,uint256,uint256,uint256,bytes32,uint32,uint32,uint32,bytes)',
        ([, to, token, , amount, out, chainId], call) =>
          across(call, evmAddress(to), evmAddress(token), amount, out, chainId),
      ),
      onCall(
        'deposit(address,address,uint256,uint256,int64,uint32,bytes,uint256)',
        ([to, token, amount, chainId], call) => across(call, to, assetOf(token) as Address, amount, undefined, chainId),
      ),
    ],
  ),
  bridge(
    "Circle's bridge",
    [
      ...deployed([1], ['spender'], { 'CCTP TokenMessenger': '0xBd3fa81B58Ba92a82136038B25aDec7066af3155' }),
      ...deployed([1, 10, 137, 8453, 42161], ['spender'], {
        'CCTP TokenMessenger V2': '0x28b5a0e9C621a5BadaA536219b3a228C8168cf5d',
      }),
    ],
    [
      onCall('depositForBurn(uint256,uint32,bytes32,address)', (args, call) => cctp(call, ...args)),
      onCall(
        'depositForBurn(uint256,uint32,bytes32,address,bytes32,uint256,uint32)',
        ([amount, domain, to, asset], call) => cctp(call, amount, domain, to, asset),
      ),
    ],
    ['cctp', 'circle'],
  ),
  bridge('Stargate', [
    ...deployed([1], ['spender'], {
      'Stargate Router': '0x8731d54E9D02c286767d56ac03e8037C07e01e98',
      'Stargate USDC pool': '0xc026395860Db2d07ee33e05fE50ed7bD583189C7',
    }),
    ...deployed([1], [], {
      'Stargate ETH Router': '0x150f94B44927F078737562f0fcF3C95c01Cc2376',
      'Stargate ETH pool': '0x77b2043768d28E9C9aB44E1aBfC95944bcE57931',
    }),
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
    'deBridge',
    deployed(MAIN_CHAINS, ['spender'], { 'deBridge DLN': '0xeF4fB24aD0916217251F553c0596F8Edc630EB66' }),
  ),
  bridge(
    'MetaMask Bridge',
    deployed([1], ['spender'], { 'MetaMask Bridge': '0x0439e60F02a8900a951603950d8D4527f400C3f1' }),
  ),
]
