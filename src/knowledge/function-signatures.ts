/** Functions of widely used contracts, in the short notation of `event-signatures.ts`. */
export const FUNCTIONS = `
transfer(a,u) transferFrom(a,a,u) approve(a,u) safeTransferFrom(a,a,u) safeTransferFrom(a,a,u,b) setApprovalForAll(a,bool)
safeTransferFrom(a,a,u,u,b) safeBatchTransferFrom(a,a,u[],u[],b) transferFrom(a,a,uint160,a) transferAndCall(a,u,b)
permit(a,a,u,u,uint8,h,h) multicall(b[]) multicall(u,b[]) execute(b,b[]) execute(b,b[],u) execute(a,b) execute(a,u,b)
execute(h,b) executeBatch((a,u,b)[]) aggregate((a,b)[]) aggregate3((a,bool,b)[]) aggregate3Value((a,bool,u,b)[])
multiSend(b) execTransaction(a,u,b,uint8,u,u,u,a,a,b) execTransactionFromModule(a,u,b,uint8)
handleOps((a,u,b,b,u,u,u,u,u,b,b)[],a) handleOps((a,u,b,b,h,u,h,b,b)[],a) createProxyWithNonce(a,b,u)
swap(u,u,a,b) swap(a,bool,i,uint160,b) swap(s,a,u,b) swap(a,(a,a,a,a,u,u,u),b,b) swap(a,(a,a,a,a,u,u,u),b)
swap(a,(a,a,a,a,u,u,u,b),b) swap((h,uint8,a,a,u,b),(a,bool,a,bool),u,u) swap((a,a,uint24,int24,a),(bool,i,uint160),b)
swap((a,a,b,(a,a,a[],u[],a[],u[],a,u,u,u,b),b)) batchSwap(uint8,(h,u,u,u,b)[],a[],(a,bool,a,bool),i[],u)
uniswapV3SwapCallback(i,i,b) pancakeV3SwapCallback(i,i,b) uniswapV3MintCallback(u,u,b) uniswapV2Call(a,u,u,b)
unlockCallback(b) take(a,a,u) settle() unoswap(a,u,u,h[]) unoswap(a,u,u,u[]) uniswapV3Swap(u,u,u[])
sellToUniswap(a[],u,u,bool) transformERC20(a,a,u,u,(uint32,b)[]) exchange(int128,int128,u,u) exchange(u,u,u,u,bool)
exchange_underlying(int128,int128,u,u) add_liquidity(u[2],u) add_liquidity(u[3],u) add_liquidity(u[],u)
remove_liquidity(u,u[2]) remove_liquidity(u,u[3]) remove_liquidity(u,u[]) remove_liquidity_one_coin(u,int128,u)
joinPool(h,a,a,(a[],u[],b,bool)) exitPool(h,a,a,(a[],u[],b,bool)) modifyLiquidities(b,u)
settle(a[],u[],(u,u,a,u,u,uint32,h,u,u,u,b)[],(a,u,b)[][3]) swapExactTokensForTokens(u,u,a[],a,u)
swapExactETHForTokens(u,a[],a,u) swapExactTokensForETH(u,u,a[],a,u) swapTokensForExactTokens(u,u,a[],a,u)
swapETHForExactTokens(u,a[],a,u) swapTokensForExactETH(u,u,a[],a,u)
swapExactTokensForETHSupportingFeeOnTransferTokens(u,u,a[],a,u) swapExactETHForTokensSupportingFeeOnTransferTokens(u,a[],a,u)
swapExactTokensForTokensSupportingFeeOnTransferTokens(u,u,a[],a,u) addLiquidity(a,a,u,u,u,u,a,u) addLiquidityETH(a,u,u,u,a,u)
removeLiquidity(a,a,u,u,u,a,u) removeLiquidityETH(a,u,u,u,a,u) exactInput((b,a,u,u,u)) exactInput((b,a,u,u))
exactInputSingle((a,a,uint24,a,u,u,u,uint160)) exactInputSingle((a,a,uint24,a,u,u,uint160))
fulfillBasicOrder((a,u,u,a,a,a,u,u,uint8,u,u,h,u,h,h,u,(u,a)[],b))
flashLoan(a,a[],u[],b) flashLoan(a,a,u,b) flashLoan(a,u,b) flashLoanSimple(a,a,u,b,uint16) flashLoan(a,a[],u[],u[],a,b,uint16)
supply(a,u,a,uint16) deposit(a,u,a,uint16) borrow(a,u,u,uint16,a) depositETH(a,a,uint16) borrowETH(a,u,uint16)
borrowETH(a,u,u,uint16) claimRewards(a[],u,a) claimRewards(a[],u,a,a) claimAllRewards(a[],a) claimAllRewardsToSelf(a[])
claimComp(a) claim(u,a,u,h[]) claim(a,u,u,h[]) claim(a,a,u,h[]) claim(a[],a[],u[],h[][]) claim(a,u,a,u,h[]) claim(a,a,bool)
claim(a,u,a,u,(h[],u,u,a),b) claimTokens(u,a,h[]) claimMulti(a,(a,u,u,h[])[]) deposit(b,b,b,h) mintPublic(a,a,a,u)
depositIntoStrategy(a,a,u) create_loan(u,u,u) borrow_more(u,u) add_collateral(u) remove_collateral(u)
disperseEther(a[],u[]) disperseToken(a,a[],u[]) depositTransaction(a,u,uint64,bool,b) depositETH(uint32,b)
relayMessage(u,a,a,u,u,b) relayMessage(a,a,b,u) finalizeWithdrawalTransaction((u,a,a,u,u,b)) relayTokens(a) relayTokens(a,u)
relayTokens(a,a,u) receiveMessage(b,b) sendMessage(a,u,b,u) executeTransaction(h[],u,a,a,u,u,u,u,b)
renew(s,u) commit(h) setName(s) setText(h,s,s) setAddr(h,a) delegate(a) castVote(u,uint8) castVoteWithReason(u,uint8,s)
SecurityUpdate() securityUpdate() Claim() ClaimRewards() ClaimReward() Connect() connect() Verify() verify() Confirm()
NetworkMerge() Execute() Multicall() Airdrop() CheckIn() checkIn()`

/** Names that contracts give to their own functions. Each is tried with every common argument list. */
export const FUNCTION_NAMES = `
deposit depositETH depositFor depositAll depositToken depositTo supply enter join wrap submit addCollateral provideToSP
withdraw withdrawETH withdrawAll withdrawTo withdrawToken withdrawFromSP withdrawAndUnwrap emergencyWithdraw redeem redeemUnderlying exit
leave unwrap completeWithdrawal claimWithdrawal
stake stakeFor stakeETH lock create_lock createLock increase_amount bond unstake unlock unbond cooldown undelegate
claim claimFor claimAll claimReward claimRewards claim_rewards claimTokens claimToken claimAirdrop claimFees getReward
getRewards harvest collect release airdrop
borrow repay repayBorrow repayETH liquidate swap buy sell purchase exchange trade convert migrate buyTokens
mint mintTo publicMint safeMint burn burnFrom addLiquidity removeLiquidity bridge donate`
