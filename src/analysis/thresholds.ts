/** The figures that the checks turn on. Shares are in basis points. */
export const THRESHOLDS = {
  /** An exact amount may differ by its last typed digit, but never by more than this. */
  exactAmountBps: 50n,
  aboutAmountBps: 500n,
  dollarAmountBps: 300n,
  /** A stated minimum or maximum may be missed by its rounding, but never by more than this. */
  roundedLimitBps: 5n,
  /** Prices move between a site's quote and our simulation, so a slippage limit may be passed by this share of itself. */
  slippageGraceBps: 500n,
  deadlineGraceSeconds: 90n,
  wideSlippageBps: 550n,
  recklessSlippageBps: 1000n,
  rushedDeadlineSeconds: 60n,
  /** Of what passes through a router, this share or more left behind is a loss and not rounding. */
  leftoverBps: 300n,
  /** A return worth less than this share of the payment is no return. */
  tokenReturnBps: 500n,
  /** "Most of a balance". */
  mostOfBalanceBps: 5000n,
  wholeBalanceBps: 9500n,
  /** A loss counts as material from this share of what is at stake, when the block's environment changes. */
  unstableLossBps: 300n,
  /** The same when only a minute passes, in which honest auctions and streams move too. */
  unstableOverTimeBps: 2000n,
  /** By market prices, getting less than this share back fails, and less than the next is a notice. */
  unfairReturnBps: 7000n,
  poorReturnBps: 9000n,
  /** A swap's price impact is told from the first of these, a notice from the second, and a failure from the third. */
  toldImpactBps: 100n,
  highImpactBps: 1000n,
  ruinousImpactBps: 3000n,
  /** A token cannot be sold if less than this share of it reaches the pool. */
  unsellableBps: 5000n,
  /** An interface fee above this is a notice, and above the next a failure. */
  highFeeBps: 150n,
  hiddenFeeBps: 300n,
  /** A lending call cannot finish on less gas than this, and never needs more than the next. */
  leastLendingGas: 50_000n,
  mostLendingGas: 8_000_000n,
  /** A loan is liquidated at a health of 1. Under this, a usual day's move in prices can take it there. */
  nearLiquidationBps: 11_000n,
  /** A page's quote may be passed by this share before its label counts as false. */
  labelAmountBps: 1000n,
  /** An approval or its cancelling never needs this much gas, nor a plain payment the next. */
  mostApprovalGas: 400_000n,
  mostPaymentGas: 1_500_000n,
  /** A session key is tightly bounded if it can take this much at most, or this share of a balance. */
  tightSessionDollars: 250n,
  tightSessionBps: 1000n,
  /** A contract younger than this is new. */
  newContractSeconds: 30 * 86_400,
  smallFeeDollars: 15n,
  /** A price is pennies if this many of it make only a small fee. */
  penniesInSmallFee: 20n,
  /** A network fee above this many small fees is a notice, and above the next a failure. */
  smallFeesInHighFee: 40n,
  smallFeesInRuinousFee: 100n,
  /** A trade may miss a stated price by this much, for fees and rounding. */
  limitPriceBps: 100n,
  /** A smart account's refund for gas may be this many small fees. */
  smallFeesInGasRefund: 20n,
}

/** With no price to be had: a small fee in each native coin, in millionths of the coin. */
export const SMALL_FEE_MICROS: Record<string, bigint> = {
  ETH: 5000n,
  BNB: 20_000n,
  POL: 30_000_000n,
  XDAI: 15_000_000n,
  AVAX: 500_000n,
}

/** With no price to be had: bounds so wide that only an order that is absurd at any price falls outside them. */
export const ETH_DOLLAR_RANGE = { least: 100n, most: 50_000n }
