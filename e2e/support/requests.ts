// Wallet requests as dapps build them, for the demo, the tests and the benchmarks.
import { encodePacked, size, zeroHash } from 'viem'
import * as at from './addresses'
import { calldata, hex, MAX, USER, ZERO } from './addresses'

export const transaction = (to, data, value = 0n, fields = {}) => ({
  method: 'eth_sendTransaction',
  params: [{ from: USER, to, data, value: hex(value), ...fields }],
})
export const callTo = (to, signature, ...args) => transaction(to, calldata(signature, ...args))
export const payCall = (value, to, signature, ...args) => transaction(to, calldata(signature, ...args), value)
export const transfer = (token, to, amount) => callTo(token, 'transfer(address,uint256)', to, amount)
export const approval = (token, spender, amount = MAX) => callTo(token, 'approve(address,uint256)', spender, amount)
export const withFields = ({ method, params }, fields) => ({ method, params: [{ ...params[0], ...fields }] })

export function batch(...requests) {
  const calls = requests.map(({ params: [{ to, data, value }] }) => ({ to, data, value }))
  return {
    method: 'wallet_sendCalls',
    params: [{ version: '2.0.0', from: USER, chainId: '0x1', atomicRequired: true, calls }],
  }
}

export const sellForEth = ({ token = at.USDC, amount, least, to = USER, deadline = MAX, router = at.V2_ROUTER }) =>
  callTo(
    router,
    'swapExactTokensForETH(uint256,uint256,address[],address,uint256)',
    amount,
    least,
    [token, at.WETH],
    to,
    deadline,
  )

export const buyWithEth = ({ token = at.USDC, amount, least, to = USER, deadline = MAX }) =>
  payCall(
    amount,
    at.V2_ROUTER,
    'swapExactETHForTokensSupportingFeeOnTransferTokens(uint256,address[],address,uint256)',
    least,
    [at.WETH, token],
    to,
    deadline,
  )

/** USDC for ETH on V3, as the Uniswap app builds it: a swap into the router, then an unwrap. */
export function sellOnV3({ amount, least, to = USER, deadline = MAX }) {
  const swap = calldata('exactInputSingle((address,address,uint24,address,uint256,uint256,uint160))', [
    at.USDC,
    at.WETH,
    500,
    `0x${'0'.repeat(39)}2`,
    amount,
    least,
    0n,
  ])
  return callTo(at.V3_ROUTER_02, 'multicall(uint256,bytes[])', deadline, [
    swap,
    calldata('unwrapWETH9(uint256,address)', least, to),
  ])
}

export const personalSign = (text) => ({
  method: 'personal_sign',
  params: [
    text.startsWith('0x')
      ? text
      : `0x${[...new TextEncoder().encode(text)].map((byte) => byte.toString(16).padStart(2, '0')).join('')}`,
    USER,
  ],
})

export const signIn = (domain) =>
  personalSign(
    `${domain} wants you to sign in with your Ethereum account:\n${USER}\n\nWelcome back.\n\nURI: https://${domain}\nVersion: 1\nChain ID: 1\nNonce: 32891756\nIssued At: 2026-01-01T00:00:00Z`,
  )

const DOMAIN_TYPES = { name: 'string', version: 'string', chainId: 'uint256', verifyingContract: 'address' }

/** `structs` are signatures such as `Mail(address to,string text)`; the first is the primary one. */
export function typedData(domain, structs, message) {
  const parse = (signature) => [
    signature.split('(')[0],
    signature
      .slice(signature.indexOf('(') + 1, -1)
      .split(',')
      .map((field) => ({ type: field.split(' ')[0], name: field.split(' ')[1] })),
  ]
  const EIP712Domain = Object.entries(DOMAIN_TYPES)
    .filter(([name]) => name in domain)
    .map(([name, type]) => ({ name, type }))
  const data = {
    types: { EIP712Domain, ...Object.fromEntries(structs.map(parse)) },
    primaryType: parse(structs[0])[0],
    domain,
    message,
  }
  return {
    method: 'eth_signTypedData_v4',
    params: [USER, JSON.stringify(data, (_, value) => (typeof value === 'bigint' ? value.toString() : value))],
  }
}

const FAR = 4_000_000_000n
export const USDC_DOMAIN = { name: 'USD Coin', version: '1', chainId: 1, verifyingContract: at.USDC }
export const PERMIT2_DOMAIN = { name: 'Permit2', chainId: 1, verifyingContract: at.PERMIT2 }

export const permit = (spender, value = MAX, { deadline = FAR, domain = USDC_DOMAIN } = {}) =>
  typedData(domain, ['Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)'], {
    owner: USER,
    spender,
    value,
    nonce: 0,
    deadline,
  })

export function permit2Allowance(spender, tokens, amount = 2n ** 160n - 1n) {
  const details = tokens.map((token) => ({ token, amount, expiration: FAR, nonce: 0 }))
  const primary = tokens.length > 1 ? 'PermitBatch(PermitDetails[] details,' : 'PermitSingle(PermitDetails details,'
  const structs = [
    `${primary}address spender,uint256 sigDeadline)`,
    'PermitDetails(address token,uint160 amount,uint48 expiration,uint48 nonce)',
  ]
  return typedData(PERMIT2_DOMAIN, structs, {
    details: tokens.length > 1 ? details : details[0],
    spender,
    sigDeadline: FAR,
  })
}

export function permit2Pull(spender, permitted) {
  const primary =
    permitted.length > 1 ? 'PermitBatchTransferFrom(TokenPermissions[]' : 'PermitTransferFrom(TokenPermissions'
  const structs = [
    `${primary} permitted,address spender,uint256 nonce,uint256 deadline)`,
    'TokenPermissions(address token,uint256 amount)',
  ]
  return typedData(PERMIT2_DOMAIN, structs, {
    permitted: permitted.length > 1 ? permitted : permitted[0],
    spender,
    nonce: 0,
    deadline: FAR,
  })
}

export const cowOrder = (order, verifyingContract = at.COW) =>
  typedData(
    { name: 'Gnosis Protocol', version: 'v2', chainId: 1, verifyingContract },
    [
      'Order(address sellToken,address buyToken,address receiver,uint256 sellAmount,uint256 buyAmount,uint32 validTo,bytes32 appData,uint256 feeAmount,string kind,bool partiallyFillable,string sellTokenBalance,string buyTokenBalance)',
    ],
    {
      sellToken: at.USDC,
      buyToken: at.WETH,
      receiver: ZERO,
      validTo: FAR,
      appData: zeroHash,
      feeAmount: 0,
      kind: 'sell',
      partiallyFillable: false,
      sellTokenBalance: 'erc20',
      buyTokenBalance: 'erc20',
      ...order,
    },
  )

const ITEM = 'uint8 itemType,address token,uint256 identifierOrCriteria,uint256 startAmount,uint256 endAmount'
const SEAPORT_STRUCTS = [
  'OrderComponents(address offerer,address zone,OfferItem[] offer,ConsiderationItem[] consideration,uint8 orderType,uint256 startTime,uint256 endTime,bytes32 zoneHash,uint256 salt,bytes32 conduitKey,uint256 counter)',
  `OfferItem(${ITEM})`,
  `ConsiderationItem(${ITEM},address recipient)`,
]
export const item = (itemType, token, id, amount, recipient) => ({
  itemType,
  token,
  identifierOrCriteria: id,
  startAmount: amount,
  endAmount: amount,
  recipient,
})

/** One order, or a bulk order of two. Each is `[offer, consideration]`. */
export function seaportOrder(...orders) {
  const domain = { name: 'Seaport', version: '1.6', chainId: 1, verifyingContract: at.SEAPORT }
  const tree = orders.map(([offer, consideration]) => ({
    offerer: USER,
    zone: ZERO,
    offer,
    consideration,
    orderType: 0,
    startTime: 0,
    endTime: FAR,
    zoneHash: zeroHash,
    salt: 1,
    conduitKey: zeroHash,
    counter: 0,
  }))
  return orders.length > 1
    ? typedData(domain, ['BulkOrder(OrderComponents[2] tree)', ...SEAPORT_STRUCTS], { tree })
    : typedData(domain, SEAPORT_STRUCTS, tree[0])
}

export const safeTx = (safe, { params: [{ to, data = '0x', value }] }, fields = {}) =>
  typedData(
    { chainId: 1, verifyingContract: safe },
    [
      'SafeTx(address to,uint256 value,bytes data,uint8 operation,uint256 safeTxGas,uint256 baseGas,uint256 gasPrice,address gasToken,address refundReceiver,uint256 nonce)',
    ],
    {
      to,
      value,
      data,
      operation: 0,
      safeTxGas: 0,
      baseGas: 0,
      gasPrice: 0,
      gasToken: ZERO,
      refundReceiver: ZERO,
      nonce: 0,
      ...fields,
    },
  )

/** The owner runs it in person, so the signature is only the owner's address. */
export function safeExec(safe, { params: [{ to, data = '0x', value }] }, operation = 0) {
  const signature = encodePacked(['uint256', 'uint256', 'uint8'], [BigInt(USER), 0n, 1])
  return callTo(
    safe,
    'execTransaction(address,uint256,bytes,uint8,uint256,uint256,uint256,address,address,bytes)',
    to,
    BigInt(value),
    data,
    operation,
    0n,
    0n,
    0n,
    ZERO,
    ZERO,
    signature,
  )
}

/** To be run by delegatecall. A request with `operation: 1` is delegated in turn. */
export function multiSend(...requests) {
  const pack = ({ operation = 0, params: [{ to, data = '0x', value }] }) =>
    encodePacked(
      ['uint8', 'address', 'uint256', 'uint256', 'bytes'],
      [operation, to, BigInt(value), BigInt(size(data)), data],
    ).slice(2)
  return callTo(at.MULTI_SEND, 'multiSend(bytes)', `0x${requests.map(pack).join('')}`)
}
