import type { Role } from './roles'

/**
 * Events of widely used contracts and their forks, by what they mean.
 * In the argument lists, `a` is address, `u` uint256, `i` int256, `h` bytes32, `b` bytes and `s` string.
 */
export const EVENTS: Partial<Record<Role, string>> = {
  swap: `
Swap(a,u,u,u,u,a) Swap(a,a,i,i,uint160,uint128,int24) Swap(a,a,i,i,uint160,uint128,int24,uint128,uint128)
Swap(h,a,int128,int128,uint160,uint128,int24,uint24) Swap(h,a,a,u,u) Swap(a,a,a,u,u,u,u) Swap(a,a,u,u,u,u)
Swap(a,a,i,i,uint160,uint128,int24,uint24,uint24) Swap(bool,u,u,a) LOG_SWAP(a,a,a,u,u)
TokenExchange(a,int128,u,int128,u) TokenExchange(a,u,u,u,u) TokenExchange(a,u,u,u,u,u,u)
TokenExchangeUnderlying(a,int128,u,int128,u) TokenPurchase(a,u,u) EthPurchase(a,u,u) TokenSwap(a,u,u,uint128,uint128)
Trade(a,a,a,u,u,u,b) Swapped(a,a,a,a,u,u) Swapped(a,a,a,u,u,b) Swapped(a,a,a,a,u,u,u,u,u,a) Swap(s,a)
Swapped(b16,a,a,a,a,u,u,u) SwappedV3(b16,a,u,a,a,a,a,u,u,u) BoughtV3(b16,a,u,a,a,a,a,u,u,u) Swapped(a,a,a,a,u,u,u,s)
TransformedERC20(a,a,a,u,u) RfqOrderFilled(h,a,a,a,a,uint128,uint128,h) OtcOrderFilled(h,a,a,a,a,uint128,uint128)
LimitOrderFilled(h,a,a,a,a,a,uint128,uint128,uint128,u,h) OrderFilled(h,u) OrderFilled(a,h,u) OrderFilledRFQ(h,u)
Fill(h,a,a,u) DODOSwap(a,a,u,u,a,a) Conversion(a,a,a,u,u,a) TokensTraded(h,a,a,u,u,u,u,u,a) WooSwap(a,a,u,u,a,a,a,u,u)
Swap(a,u,a,u,a,i,uint32) Route(a,a,a,a,u,u,u) OrderRecord(a,a,a,u,u) LiFiGenericSwapCompleted(h,s,s,a,a,a,u,u)
AssetSwapped(h,a,a,a,u,u,u) SocketSwapTokens(a,a,u,u,h,a) SocketSwapTokens(a,a,u,u,h,a,h) SellGem(a,u,u) BuyGem(a,u,u)
SynthExchange(a,h,u,h,u,a) Trade(a,a,a,a,u,u) ExecuteTrade(a,a,a,u,u) DaiToUsds(a,a,u) UsdsToDai(a,a,u)
MkrToSky(a,a,u,u) MkrToSky(a,a,u,u,u) Migrated(a,u)
OrderPlacement(a,(a,a,a,u,u,uint32,h,u,h,bool,h,h),(uint8,b),b)`,
  nftTrade: `
OrderFulfilled(h,a,a,a,(uint8,a,u,u)[],(uint8,a,u,u,a)[]) OrdersMatched(h,h,a,a,u,h)
OrdersMatched(a,a,(a,uint8,a,a,u,u,a,u,u,u,(uint16,a)[],u,b),h,(a,uint8,a,a,u,u,a,u,u,u,(uint16,a)[],u,b),h)
Execution721Packed(h,u,u) Execution721TakerFeePacked(h,u,u,u) Execution721MakerFeePacked(h,u,u,u)
TakerBid(h,u,a,a,a,a,a,u,u,u) TakerAsk(h,u,a,a,a,a,a,u,u,u) EvProfit(h,a,a,u) PunkBought(u,u,a,a)
NameRegistered(s,h,a,u,u) NameRegistered(s,h,a,u,u,u) NameRegistered(s,h,a,u) NameRegistered(u,a,u)`,
  addLiquidity: `
ModifyLiquidity(h,a,int24,int24,i,h) PoolBalanceChanged(h,a,a[],i[],u[])
Mint(a,a,int24,int24,uint128,u,u) IncreaseLiquidity(u,uint128,u,u) LOG_JOIN(a,a,u) LiquidityAdded(a,a,uint8,u,u[],u[])
AddLiquidity(a,u[2],u[2],u,u) AddLiquidity(a,u[3],u[3],u,u) AddLiquidity(a,u[4],u[4],u,u) AddLiquidity(a,u[],u[],u,u)
AddLiquidity(a,u[2],u,u) AddLiquidity(a,u[3],u,u) AddLiquidity(a,u[2],u,u,u) AddLiquidity(a,u[3],u,u,u)`,
  removeLiquidity: `
Burn(a,u,u,a) Burn(a,a,u,u) Burn(a,int24,int24,uint128,u,u) DecreaseLiquidity(u,uint128,u,u) LOG_EXIT(a,a,u)
LiquidityRemoved(a,a,uint8,u,u[],u[]) RemoveLiquidity(a,u[2],u[2],u) RemoveLiquidity(a,u[3],u[3],u)
RemoveLiquidity(a,u[4],u[4],u) RemoveLiquidity(a,u[],u[],u) RemoveLiquidity(a,u[2],u) RemoveLiquidity(a,u[3],u)
RemoveLiquidityOne(a,u,u) RemoveLiquidityOne(a,u,u,u) RemoveLiquidityOne(a,int128,u,u,u) RemoveLiquidityOne(a,u,u,u,u,u)`,
  deposit: `
Supply(a,a,a,u,uint16) Deposit(a,a,a,u,uint16) Deposit(a,a,u,uint16,u) Supply(h,a,a,u,u) SupplyCollateral(h,a,a,u)
Mint(a,u,u) Deposit(a,u,u,int128,u) Deposit(a,u,uint8,u,u,u) DepositEvent(b,b,b,b,b) UserDepositChanged(a,u)`,
  withdraw: `
Withdraw(h,a,a,a,u,u) WithdrawCollateral(h,a,a,a,u) RedeemUnderlying(a,a,u,u) WithdrawalClaimed(u,a,a,u)
WithdrawalCompleted(h) SlashingWithdrawalCompleted(h)`,
  stake: 'Submitted(a,u,a) StakeDelegated(a,a,u,u)',
  unstake: 'WithdrawalRequested(u,a,a,u,u) StakeDelegatedWithdrawn(a,a,u)',
  claim: `
RewardsClaimed(a,a,a,a,u) RewardsClaimed(h,a,a,a,a,u) DistributedSupplierComp(a,a,u,u) DistributedBorrowerComp(a,a,u,u)
Claimed(a,u,u,a,u) Collect(u,a,u,u) Minted(a,a,u) ClaimFees(a,u,u)
ETHGainWithdrawn(a,u,u) LQTYPaidToDepositor(a,u) StakingGainsWithdrawn(a,u,u) ClaimedVesting(h,a,a) Claimed(a,a,u,u,u,u)`,
  borrow: `
Borrow(a,a,a,u,uint8,u,uint16) Borrow(a,a,a,u,u,u,uint16) Borrow(a,u,u,u) Borrow(h,a,a,a,u,u)
Borrow(a,a,u,u,u,u,u,uint16,u) LoanOfferTaken(h,u,a,a,a,u,u,u,u)`,
  repay: `
Repay(a,a,a,u,bool) RepayBorrow(a,a,u,u,u) Repay(h,a,a,u,u) Repay(a,a,a,u,u,u,u) LiquidationCall(a,a,a,u,u,a,bool)
LiquidateBorrow(a,a,u,a,u)`,
  bridge: `
ETHDepositInitiated(a,a,u,b) ERC20DepositInitiated(a,a,a,a,u,b) ETHBridgeInitiated(a,a,u,b) ETHBridgeFinalized(a,a,u,b)
ERC20BridgeInitiated(a,a,a,a,u,b) ERC20BridgeFinalized(a,a,a,a,u,b) ETHWithdrawalFinalized(a,a,u,b)
ERC20WithdrawalFinalized(a,a,a,a,u,b) DepositFinalized(a,a,a,a,u,b) WithdrawalInitiated(a,a,a,a,u,b)
TransactionDeposited(a,a,u,b) WithdrawalFinalized(h,bool) MessagePassed(u,a,a,u,u,b,h) RelayedMessage(h)
SentMessage(a,a,b,u,u) SentMessage(a,a,u,u,u,b) InboxMessageDelivered(u,b) MessageDelivered(u,h,a,uint8,a,h,u,uint64)
DepositInitiated(a,a,a,u,u) DepositFinalized(a,a,a,u) WithdrawalInitiated(a,a,a,u,u,u) WithdrawalFinalized(a,a,a,u,u)
L2ToL1Tx(a,a,u,u,u,u,u,u,b) OutBoxTransactionExecuted(a,a,u,u) BridgeCallTriggered(a,a,u,b) StateSynced(u,a,b)
LockedEther(a,a,u) LockedERC20(a,a,a,u) ExitedEther(a,u) ExitedERC20(a,a,u) NewDepositBlock(a,a,u,u)
V3FundsDeposited(a,a,u,u,u,uint32,uint32,uint32,uint32,a,a,a,b) FundsDeposited(h,h,u,u,u,u,uint32,uint32,uint32,h,h,h,b)
FundsDeposited(u,u,u,int64,uint32,uint32,a,a,a,b)
FilledV3Relay(a,a,u,u,u,u,uint32,uint32,uint32,a,a,a,a,b,(a,b,u,uint8))
FilledRelay(h,h,u,u,u,u,u,uint32,uint32,h,h,h,h,h,(h,h,u,uint8))
DepositForBurn(uint64,a,u,a,h,uint32,h,h) DepositForBurn(a,u,a,h,uint32,h,h,u,uint32,b) MessageSent(b)
MintAndWithdraw(a,u,a) MintAndWithdraw(a,u,a,u) OFTSent(h,uint32,a,u,u) OFTReceived(h,uint32,a,u) PacketSent(b,b,a)
Packet(b) SendToChain(uint16,a,h,u) SendToChain(uint16,a,b,u) ReceiveFromChain(uint16,a,u) Swap(uint16,u,a,u,u,u,u,u)
LogMessagePublished(a,uint64,uint32,b,uint8) TransferRedeemed(uint16,h,uint64) TransferSentToL2(u,a,u,u,u,a,u)
TransferSent(h,u,a,u,h,u,u,u,u) WithdrawalBonded(h,u) TransferFromL1Completed(a,u,u,u,a,u) Withdrew(h,a,u,h)
TokensBridgingInitiated(a,a,u,h) TokensBridged(a,a,u,h) UserRequestForAffirmation(a,u) UserRequestForAffirmation(h,b)
UserRequestForAffirmation(a,u,h) UserRequestForSignature(a,u) UserRequestForSignature(a,u,h) UserRequestForSignature(h,b)
UserRequestForSignature(a,u,h,a) RelayedMessage(a,u,h) RelayedMessage(a,a,h,bool) AffirmationCompleted(a,u,h)
AffirmationCompleted(a,a,h,bool) LiFiTransferStarted((h,s,s,a,a,a,u,u,bool,bool)) LiFiTransferCompleted(h,a,a,u,u)
SocketBridge(u,a,u,h,a,a,h) Send(h,a,a,a,u,uint64,uint64,uint32) Relay(h,a,a,a,u,uint64,h) MessageSent(a,a,u,u,u,b,h)
MessageClaimed(h) LogMessageToL2(a,u,u,u[],u,u) ConsumedMessageToL1(u,a,u[]) BridgeEvent(uint8,uint32,a,uint32,a,u,b,uint32)
ClaimEvent(u,uint32,a,a,u) TokenSent(a,s,s,s,u) ContractCallWithToken(a,s,s,h,b,s,u) Dispatch(a,uint32,h,b)
SentTransferRemote(uint32,h,u) ReceivedTransferRemote(uint32,h,u) DepositETH(a,a,u,b) WithdrawETH(a,a,u,b)
FinalizeDepositETH(a,a,u,b) FinalizeWithdrawETH(a,a,u,b) NewPriorityRequest(a,uint64,uint8,b,u) LogAnySwapOut(a,a,a,u,u,u)
NewPriorityRequest(u,h,uint64,(u,u,u,u,u,u,u,u,u,u,u[4],b,b,u[],b,b),b[]) EthWithdrawalFinalized(a,u)
RelayNativeDeposit(a,u,h) RelayErc20Deposit(a,a,u,h) TokenDeposit(a,u,a,u) TokenRedeem(a,u,a,u)`,
  flashLoan: 'FlashLoan(a,a,a,u,uint8,u,uint16) FlashLoan(a,a,a,u,u,uint16) Flash(a,a,u,u,u,u)',
  fee: 'NameRenewed(s,h,u,u) NameRenewed(s,h,u,u,h) FeesCollected(a,a,u,u)',
}

/** Names that contracts give to their own events. Each is tried with every common argument list. */
export const EVENT_NAMES = `
Deposit Deposited Deposits TokenDeposited TokensDeposited DepositMade DepositReceived LogDeposit NewDeposit UserDeposit
Supply Supplied SupplyCollateral AddCollateral CollateralAdded CollateralDeposited Wrap Wrapped Enter Join
Withdraw Withdrawn Withdrawal Withdrew TokenWithdrawn TokensWithdrawn LogWithdraw LogWithdrawal WithdrawCollateral
RemoveCollateral CollateralWithdrawn EmergencyWithdraw WithdrawalClaimed WithdrawalCompleted Redeem Redeemed Unwrap Exit
Stake Staked StakeAdded TokensStaked Lock Locked TokensLocked Bonded
Unstake Unstaked UnStaked StakeWithdrawn Unlock Unlocked Unbonded Cooldown
Claim Claimed TokenClaimed TokensClaimed ClaimReward ClaimRewards ClaimedReward RewardClaimed RewardsClaimed RewardPaid
RewardsPaid Reward Rewarded Harvest Harvested AirdropClaimed Airdrop Released Vested RewardsDistributed HasClaimed
Borrow Borrowed Repay Repaid Repayment Payback Liquidate
Swap Swapped Trade Buy Sell Bought Sold Purchase Exchange Convert Converted Migrated
AddLiquidity RemoveLiquidity LiquidityAdded LiquidityRemoved FlashLoan
Mint Minted Burn Burned FeePaid FeeCollected Donation DonationMade Donated Bridged`
