import { encodeFunctionData, parseAbiItem } from 'viem'

/** anvil's first accounts, which it can sign for. */
export const USER = '0xf39fd6e51aad88f6f4ce6ab8827279cfffb92266'
export const FRIEND = '0x70997970c51812dc3a010c7d01b50e0d17dc79c8'
export const THIEF = '0x3c44cdddb6a900fa2b585dd299e03d12fa4293bc'
export const DEPLOYER = '0x90f79bf6eb2c4f870365e785982e1f101e93b906'

export const ZERO = `0x${'0'.repeat(40)}`
export const MAX = 2n ** 256n - 1n

/** Mainnet addresses, so that the product needs no test mode. */
export const WETH = '0xc02aaa39b223fe8d0a0e5c4f27ead9083c756cc2'
export const USDC = '0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48'
export const DAI = '0x6b175474e89094c44da98b954eedeac495271d0f'
export const V2_FACTORY = '0x5c69bee701ef814a2b6a3edd4b1652cb9cc5aa6f'
export const V2_ROUTER = '0x7a250d5630b4cf539739df2c5dacb4c659f2488d'
export const V3_FACTORY = '0x1f98431c8ad98523631ae4a59f267346ea31f984'
export const V3_ROUTER = '0xe592427a0aece92de3edee1f18e0157c05861564'
export const V3_ROUTER_02 = '0x68b3465833fb72a70ecdf485e0e4c7bd8665fc45'
export const V3_POSITIONS = '0xc36442b4a4522e871399cd717abdd847ab11fe88'
export const PERMIT2 = '0x000000000022d473030f116ddee9f6b43ac78ba3'
export const UNIVERSAL_ROUTER = '0x66a9893cc07d91d95644aedd05d03f95e1dba8af'
export const COW = '0x9008d19f58aabd9ed0d60971565aa8510560ab41'
export const COW_RELAYER = '0xc92e8bdf79f0507f65a392b0ab4667716bfe0110'
export const SEAPORT = '0x0000000000000068f116a894984e2db1123eb395'
export const SAFE_SINGLETON = '0x41675c099f32341bf84bfc5382af534df5c7461a'
export const MULTI_SEND = '0x38869bf66a61cf6bdb996a6ae40d5853fd43b526'
export const CUSDC = '0x39aa39c021dfbae8fac545936693ac917d5e7563'

/** Demo contracts, which have no mainnet twin. */
export const BIRDS = '0x7e5a1c90d3b24f68a1e07c5d92b83f46e10ad5c7'
export const STRANGER = '0x5d21b8e94f07a3c6d1e82b7f90c45a36e7d1f0b2'
export const DRAINER = '0x9b41c07e62d5a83f1e04b7c9d26a58f03e71c4d8'

export const calldata = (signature, ...args) =>
  encodeFunctionData({ abi: [parseAbiItem(`function ${signature}`)], args })
export const hex = (number) => `0x${BigInt(number).toString(16)}`
export const ether = (amount) => BigInt(Math.round(amount * 1e6)) * 10n ** 12n
export const usdc = (amount) => BigInt(Math.round(amount * 1e6))
