import { exactAmount } from '../core/format'
import { type Address, type Hex, lower, ZERO } from '../core/hex'
import { LIMITS } from '../core/limits'
import { say } from '../core/sentence'
import { deployed, movingNothing, onMessage, undertaking } from './define'
import { callsOf } from './smart-accounts'
import type { Decoded, MessageContext, Protocol } from './types'

// The shapes and addresses are those of @polymarket/clob-client-v2 and @polymarket/builder-relayer-client.

const FIRST_EXCHANGES = {
  'Polymarket Exchange V1': '0x4bFb41d5B3570DeFd03C39a9A4D8dE6Bd8B8982E',
  'Polymarket multi-outcome Exchange V1': '0xC5d563A36AE78145C45a50134d48A1215220f80a',
}
/** Dollars and shares both have six places, and a share that wins pays one dollar. */
const PLACES = 6
const ORDER =
  /^Order\(uint256 salt,address maker,address signer,(address taker,)?uint256 tokenId,uint256 makerAmount,uint256 takerAmount,/

interface Order {
  makerAmount: bigint
  takerAmount: bigint
  side: bigint
  taker?: Address
}

/** Only a market's own page says what a share is a share of, so no other site may ask for an order. */
function readOrder({ makerAmount, takerAmount, side, taker = ZERO }: Order, { to }: MessageContext): Decoded {
  const isPurchase = Number(side) === 0
  const [dollars, shares] = isPurchase ? [makerAmount, takerAmount] : [takerAmount, makerAmount]
  const money = Object.values(FIRST_EXCHANGES).map(lower).includes(to) ? 'USDC.e' : 'pUSD'
  const trade = `offer to ${isPurchase ? 'buy' : 'sell'} ${exactAmount(shares, PLACES)} outcome shares on Polymarket for ${exactAmount(dollars, PLACES)} ${money}`
  // Its prices run from a tenth of a cent to just under a dollar.
  const isAbsurd = isPurchase ? dollars > shares : dollars * 2000n < shares
  return taker === ZERO
    ? undertaking(isAbsurd ? 'nobody' : 'maker', trade)
    : undertaking('nobody', (names) => say`${trade}, to ${names.party(taker)} alone`, taker)
}

export const polymarket: Protocol = {
  name: 'Polymarket',
  kind: 'tool',
  sites: ['polymarket.com'],
  signsHashes: true,
  deployments: deployed([137], ['spender'], {
    ...FIRST_EXCHANGES,
    'Polymarket Exchange': '0xE111180000d2663C0091e4f400237545B87B996B',
    'Polymarket multi-outcome Exchange': '0xe2222d279d744050d28e00520010520000310F59',
    'Polymarket multi-outcome adapter': '0xd91E80cF2E7be2e162c6513ceD06f1dD0dA35296',
    'Polymarket conditional tokens': '0x4D97DCd97eC945f40cF65F87097ACe5EA0476045',
    'Polymarket collateral onramp': '0x93070a847efEf7F70739046A929D47a521F5B8ee',
    'Polymarket collateral offramp': '0x2957922Eb93258b93368531d39fAcCA3B4dC5854',
  }),
  domains: {
    'Polymarket CTF Exchange': [
      onMessage<Order>(ORDER, readOrder),
      // A deposit wallet signs its orders in ERC-7739's wrapping.
      onMessage<{ contents: Order }>(/^TypedDataSign\(Order contents,/, ({ contents }, context) =>
        readOrder(contents, context),
      ),
    ],
    ClobAuthDomain: [onMessage(/^ClobAuth\(/, () => movingNothing('maker', "log in to Polymarket's order book"))],
    'Polymarket Contract Proxy Factory': [
      onMessage<{ payment: bigint }>(/^CreateProxy\(/, ({ payment }) =>
        payment === 0n ? movingNothing('anyone', 'create your Polymarket wallet') : undefined,
      ),
    ],
    DepositWallet: [
      onMessage<{ wallet: Address; calls: { target: Address; value: bigint; data: Hex }[] }>(
        'Batch(address wallet,uint256 nonce,uint256 deadline,Call[] calls)',
        ({ wallet, calls }, { to }) =>
          wallet === to && calls.length <= LIMITS.callsInBatch
            ? callsOf(
                wallet,
                calls.map(({ target, value, data }) => [target, value, data] as const),
              )
            : undefined,
      ),
    ],
  },
}
