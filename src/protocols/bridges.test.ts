import { pad, toHex, zeroHash } from 'viem'
import { expect, test } from 'vitest'
import { DAI, ether, MAX, STRANGER, THIEF, USDC, USER, usdc, WETH, ZERO } from '../../e2e/support/addresses'
import { callTo, payCall, transaction } from '../../e2e/support/requests'
import { read, UNREAD } from '../../test/support/terms'

const OPTIMISM = '0x99c9fc46f92e8a1c0dec1b1747d010903e884be1'
const BASE = '0x3154cf16ccdb4c6d922629664174b904d80f2c35'
const BASE_PORTAL = '0x49048044d57e1c92a77f79988d21fa8faf74e97e'
const L2_BRIDGE = '0x4200000000000000000000000000000000000010'
const ARBITRUM_INBOX = '0x4dbd4fc535ac27206064b68ffcf827b0a60bab3f'
const ARBITRUM_ROUTER = '0x72ce9c846789fdb6fc1f34ac4ad25dd9ef7031ef'
const POLYGON = '0xa0c68c638235ee32657e8f720a23cec1bfc77c77'
const ZKSYNC = '0x32400084c286cf3e17e7b677ea9583e60a000324'
const ACROSS = '0x5c7bcd6e7de5423a257d81b442095a1a6ced35c5'
const CCTP = '0xbd3fa81b58ba92a82136038b25adec7066af3155'
const CCTP_V2 = '0x28b5a0e9c621a5badaa536219b3a228c8168cf5d'
const BASE_USDC = '0x833589fcd6edb6e08f4c7c32d4f71b54bda02913'
const BASE_WETH = '0x4200000000000000000000000000000000000006'
const BNB_USDC = '0x8ac76a51cc950d9822d68b83fe1ad97b32cd580d'
const OPTIMISM_USDC = '0x7f5c764cbc14f9669b88837ca1490cca17c31607'
const SOLANA_ACCOUNT = `0x${'c6fa7af3'.repeat(8)}`
const GAS = 200_000
const [TOKENS, COINS] = [
  { asset: USDC, amount: usdc(500) },
  { asset: 'native', amount: ether(2) },
]

const acrossV3 = ({
  to = USER,
  tokens = [USDC, BASE_USDC],
  amounts = [usdc(500), usdc(499)],
  chainId = 8453n,
  value = 0n,
}) =>
  payCall(
    value,
    ACROSS,
    'depositV3(address,address,address,address,uint256,uint256,uint256,address,uint32,uint32,uint32,bytes)',
    USER,
    to,
    ...tokens,
    ...amounts,
    chainId,
    ZERO,
    0,
    0,
    0,
    '0x',
  )
const acrossInWords = (to) =>
  callTo(
    ACROSS,
    'deposit(bytes32,bytes32,bytes32,bytes32,uint256,uint256,uint256,bytes32,uint32,uint32,uint32,bytes)',
    ...[USER, to, USDC, BASE_USDC].map((address) => pad(address)),
    usdc(500),
    usdc(499),
    8453n,
    zeroHash,
    0,
    0,
    0,
    '0x',
  )
const burn = (to, domain) =>
  callTo(CCTP, 'depositForBurn(uint256,uint32,bytes32,address)', usdc(500), domain, pad(to), USDC)
const toZksync = (to) =>
  payCall(
    ether(2),
    ZKSYNC,
    'requestL2Transaction(address,uint256,bytes,uint256,uint256,bytes[],address)',
    to,
    ether(1.99),
    '0x',
    GAS,
    800n,
    [],
    USER,
  )

test.each([
  ['depositETH', payCall(ether(2), OPTIMISM, 'depositETH(uint32,bytes)', GAS, '0x'), COINS, 1, 10],
  ['bridgeETH', payCall(ether(2), BASE, 'bridgeETH(uint32,bytes)', GAS, '0x'), COINS, 1, 8453],
  ['bridgeETH from Base', payCall(ether(2), L2_BRIDGE, 'bridgeETH(uint32,bytes)', GAS, '0x'), COINS, 8453, 1],
  [
    'depositERC20',
    callTo(OPTIMISM, 'depositERC20(address,address,uint256,uint32,bytes)', USDC, OPTIMISM_USDC, usdc(500), GAS, '0x'),
    TOKENS,
    1,
    10,
  ],
  ["Arbitrum's depositEth", payCall(ether(2), ARBITRUM_INBOX, 'depositEth()'), COINS, 1, 42161],
])("%s goes to the signer's own address", (_, request, paid, origin, chainId) => {
  expect(read(request, origin).actions).toMatchObject([
    { operation: 'bridge', pay: [paid], recipient: undefined, delivery: { by: 'bridge', chainId } },
  ])
})

test.each([
  ['bridgeETHTo', (to) => payCall(ether(2), BASE, 'bridgeETHTo(address,uint32,bytes)', to, GAS, '0x'), COINS, 8453],
  [
    'depositERC20To',
    (to) =>
      callTo(
        OPTIMISM,
        'depositERC20To(address,address,address,uint256,uint32,bytes)',
        USDC,
        OPTIMISM_USDC,
        to,
        usdc(500),
        GAS,
        '0x',
      ),
    TOKENS,
    10,
  ],
  [
    "a portal's deposit",
    (to) =>
      payCall(
        ether(2),
        BASE_PORTAL,
        'depositTransaction(address,uint256,uint64,bool,bytes)',
        to,
        ether(2),
        GAS,
        false,
        '0x',
      ),
    COINS,
    8453,
  ],
  [
    'outboundTransfer',
    (to) =>
      callTo(
        ARBITRUM_ROUTER,
        'outboundTransfer(address,address,uint256,uint256,uint256,bytes)',
        USDC,
        to,
        usdc(500),
        GAS,
        1n,
        '0x',
      ),
    TOKENS,
    42161,
  ],
  ['depositEtherFor', (to) => payCall(ether(2), POLYGON, 'depositEtherFor(address)', to), COINS, 137],
  ['requestL2Transaction', toZksync, COINS, 324],
  ["Across's depositV3", (to) => acrossV3({ to }), TOKENS, 8453],
  ["Across's deposit", acrossInWords, TOKENS, 8453],
  [
    "Across's first deposit",
    (to) =>
      callTo(
        ACROSS,
        'deposit(address,address,uint256,uint256,int64,uint32,bytes,uint256)',
        to,
        USDC,
        usdc(500),
        10n,
        0n,
        0,
        '0x',
        MAX,
      ),
    TOKENS,
    10,
  ],
  ['a CCTP burn for domain 3', (to) => burn(to, 3), TOKENS, 42161],
  [
    'a CCTP V2 burn for domain 6',
    (to) =>
      callTo(
        CCTP_V2,
        'depositForBurn(uint256,uint32,bytes32,address,bytes32,uint256,uint32)',
        usdc(500),
        6,
        pad(to),
        USDC,
        zeroHash,
        0n,
        2000,
      ),
    TOKENS,
    8453,
  ],
])('%s goes to whoever it names', (_, build, paid, chainId) => {
  const crossing = { operation: 'bridge', pay: [paid], delivery: { by: 'bridge', chainId } }
  expect(read(build(USER)).actions).toMatchObject([{ ...crossing, recipient: undefined }])
  expect(read(build(THIEF)).actions).toMatchObject([{ ...crossing, recipient: THIEF }])
})

test.each([
  ["Across's output", acrossV3({}), { asset: USDC, limit: usdc(499) }],
  [
    "Across's output in the coin",
    acrossV3({ tokens: [WETH, BASE_WETH], amounts: [ether(2), ether(1.99)], value: ether(2) }),
    { asset: 'native', limit: ether(1.99) },
  ],
  ["Across's output, however small,", acrossV3({ amounts: [usdc(500), 1n] }), { asset: USDC, limit: 1n }],
  ["ZKsync's L2 value", toZksync(USER), { asset: 'native', limit: ether(1.99) }],
])('%s is the least that arrives', (_, request, got) => {
  expect(read(request).actions).toMatchObject([{ get: [got] }])
})

test.each([
  ['with more decimals', { tokens: [USDC, BNB_USDC], amounts: [usdc(500), ether(499)], chainId: 56n }],
  ['in another listed token', { tokens: [DAI, BASE_USDC], amounts: [ether(500), usdc(499)] }],
])("an output %s is told in this chain's units", (_, deposit) => {
  expect(read(acrossV3(deposit)).actions).toMatchObject([{ get: [{ asset: USDC, limit: usdc(499) }] }])
})

test.each([
  ['an unlisted token', STRANGER],
  ["this chain's address of the token", USDC],
])('an output in %s promises nothing', (_, unknownToken) => {
  expect(read(acrossV3({ tokens: [USDC, unknownToken] })).actions).toMatchObject([
    { get: [], delivery: { unknownToken } },
  ])
})

test("CCTP's highest fee comes out of what arrives", () => {
  const signature = 'depositForBurn(uint256,uint32,bytes32,address,bytes32,uint256,uint32)'
  const request = callTo(CCTP_V2, signature, usdc(500), 19, pad(USER), USDC, zeroHash, usdc(450), 1000)
  expect(read(request).actions).toMatchObject([{ get: [{ asset: USDC, limit: usdc(50) }], delivery: { chainId: 999 } }])
})

test("Polygon's token deposit names its recipient, and leaves the amount to its effects", () => {
  const deposit = callTo(POLYGON, 'depositFor(address,address,bytes)', THIEF, USDC, pad(toHex(usdc(500))))
  expect(read(deposit).actions).toMatchObject([{ outline: true, recipient: THIEF, delivery: { chainId: 137 } }])
})

test.each([
  ['a CCTP burn for a Solana account', burn(SOLANA_ACCOUNT, 5)],
  ['an Across deposit for a Solana account', acrossInWords(SOLANA_ACCOUNT)],
  ['a bare payment to a bridge', transaction(OPTIMISM, '0x', ether(2))],
  ['a deposit to an unknown contract', payCall(ether(2), STRANGER, 'depositETH(uint32,bytes)', GAS, '0x')],
])('%s stays unread', (_, request) => {
  expect(read(request)).toMatchObject(UNREAD)
})
