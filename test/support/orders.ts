import { pad, zeroHash } from 'viem'
import { ether, MAX, USDC, USER, usdc, WETH, ZERO } from '../../e2e/support/addresses'
import { PERMIT2_DOMAIN, payCall, typedData } from '../../e2e/support/requests'
import { DEADLINE } from './terms'

// Orders and crossings that both a module's test and a whole review use.

export const GATEWAY = '0x77777777dcc4d5a8b6e418fd04d8997ef11000ee'
export const X402_PROXY = '0x402085c248eea27d92e8b30b2c58ed07f9e20001'
export const LOOKS_RARE = '0x59728544b08ab483533076417fbbb2fd0b17ce3a'

/** A pull of 300 USDC. `field` is the name that the spender gives its witness. */
export const witnessed = (spender, struct, witness, field = 'witness') =>
  typedData(
    { ...PERMIT2_DOMAIN, chainId: 1 },
    [
      `PermitWitnessTransferFrom(TokenPermissions permitted,address spender,uint256 nonce,uint256 deadline,${struct.split('(')[0]} ${field})`,
      'TokenPermissions(address token,uint256 amount)',
      struct,
    ],
    { permitted: { token: USDC, amount: usdc(300) }, spender, nonce: 0, deadline: DEADLINE, [field]: witness },
  )

export const gaslessSwap = (spender, recipient = USER, minAmountOut = ether(0.099)) =>
  witnessed(
    spender,
    'SlippageAndActions(address recipient,address buyToken,uint256 minAmountOut,bytes[] actions)',
    { recipient, buyToken: WETH, minAmountOut, actions: [] },
    'slippageAndActions',
  )

export const x402Payment = (to, spender = X402_PROXY) =>
  witnessed(spender, 'Witness(address to,uint256 validAfter)', { to, validAfter: 0 })

export const looksRareOrder = (fields, verifyingContract = LOOKS_RARE) =>
  typedData(
    { name: 'LooksRareExchange', version: '1', chainId: 1, verifyingContract },
    [
      'MakerOrder(bool isOrderAsk,address signer,address collection,uint256 price,uint256 tokenId,uint256 amount,address strategy,address currency,uint256 nonce,uint256 startTime,uint256 endTime,uint256 minPercentageToAsk,bytes params)',
    ],
    {
      isOrderAsk: true,
      signer: USER,
      price: ether(2),
      tokenId: 7,
      amount: 1,
      strategy: ZERO,
      currency: WETH,
      nonce: 0,
      startTime: 0,
      endTime: DEADLINE,
      minPercentageToAsk: 9800,
      params: '0x',
      ...fields,
    },
  )

/** 300 USDC from Ethereum to Base, for each of `changes`. More than one make a set. */
export function burnIntents(...changes) {
  const intents = changes.map(({ to = USER, ...spec }) => ({
    maxBlockHeight: MAX,
    maxFee: usdc(2),
    spec: {
      version: 1,
      sourceDomain: 0,
      destinationDomain: 6,
      sourceContract: pad(GATEWAY),
      destinationContract: zeroHash,
      sourceToken: pad(USDC),
      destinationToken: zeroHash,
      sourceDepositor: pad(USER),
      destinationRecipient: pad(to),
      sourceSigner: pad(USER),
      destinationCaller: zeroHash,
      value: usdc(300),
      salt: zeroHash,
      hookData: '0x',
      ...spec,
    },
  }))
  const structs = [
    'BurnIntent(uint256 maxBlockHeight,uint256 maxFee,TransferSpec spec)',
    'TransferSpec(uint32 version,uint32 sourceDomain,uint32 destinationDomain,bytes32 sourceContract,bytes32 destinationContract,bytes32 sourceToken,bytes32 destinationToken,bytes32 sourceDepositor,bytes32 destinationRecipient,bytes32 sourceSigner,bytes32 destinationCaller,uint256 value,bytes32 salt,bytes hookData)',
  ]
  const domain = { name: 'GatewayWallet', version: '1' }
  return intents.length === 1
    ? typedData(domain, structs, intents[0])
    : typedData(domain, ['BurnIntentSet(BurnIntent[] intents)', ...structs], { intents })
}

export const fusionOrder = (fields) =>
  typedData(
    {
      name: '1inch Aggregation Router',
      version: '6',
      chainId: 1,
      verifyingContract: '0x111111125421ca6dc452d289314280a0f8842a65',
    },
    [
      'Order(uint256 salt,address maker,address receiver,address makerAsset,address takerAsset,uint256 makingAmount,uint256 takingAmount,uint256 makerTraits)',
    ],
    {
      salt: 1,
      maker: USER,
      receiver: ZERO,
      makerAsset: USDC,
      takerAsset: WETH,
      makingAmount: usdc(300),
      takingAmount: ether(0.099),
      makerTraits: 1n << 249n,
      ...fields,
    },
  )

export const relayDeposit = (depositor) =>
  payCall(ether(1), '0x4cd00e387622c35bddb9b4c962c136462338bc31', 'depositNative(address,bytes32)', depositor, zeroHash)

export const acrossDeposit = ({
  depositor = USER,
  farToken = '0x4200000000000000000000000000000000000006',
  least = ether(0.999),
}) =>
  payCall(
    ether(1),
    '0x5c7bcd6e7de5423a257d81b442095a1a6ced35c5',
    'depositV3(address,address,address,address,uint256,uint256,uint256,address,uint32,uint32,uint32,bytes)',
    ...[depositor, USER, WETH, farToken, ether(1), least, 8453n, ZERO, 0, 0, 0, '0x'],
  )
