// Model-labelled honest requests that look like the thefts. Each is `[name, request]`.
import { zeroHash } from 'viem'
import * as at from '../../e2e/support/addresses'
import { calldata, DAI, ether, FRIEND, MAX, STRANGER, USDC, USER, usdc, WETH } from '../../e2e/support/addresses'
import * as ask from '../../e2e/support/requests'
import * as step from './steps'
import { bird, clicked, coin, dollars, IN_ROUTER, routed, sell } from './steps'

const CONDUIT = '0x1e0049783f008a0085193e00003d00cd54003c71'
const fairSwap = ask.sellOnV3({ amount: usdc(300), least: ether(0.0995) })
const payment = ask.transfer(USDC, FRIEND, usdc(10))
const approved = (spender, amount, request) => ask.batch(ask.approval(USDC, spender, amount), request)

export const harmless = ({ safe, auction, taxed }) =>
  Object.entries({
    'an unlimited approval to Permit2': ask.approval(USDC, at.PERMIT2),
    'an unlimited approval to the V2 router': ask.approval(DAI, at.V2_ROUTER),
    'an unlimited approval to the CoW relayer': ask.approval(USDC, at.COW_RELAYER),
    'an unlimited approval to a Compound market': ask.approval(USDC, at.CUSDC),
    'a small approval to an unknown contract': ask.approval(USDC, STRANGER, usdc(50)),
    'a revoked approval of a person': ask.approval(USDC, at.THIEF, 0n),
    'a revoked NFT operator': step.allBirdsTo(at.THIEF, false),
    'all NFTs to OpenSea': step.allBirdsTo(CONDUIT),
    'a permit to a router': ask.permit(at.V3_ROUTER_02),
    'a small permit to an unknown contract': ask.permit(STRANGER, usdc(50)),
    'a permit of zero to a person': ask.permit(at.THIEF, 0n),
    'a DAI permit to the CoW relayer': step.daiPermit(at.COW_RELAYER),
    'a DAI permit taken back': step.daiPermit(at.THIEF, false),
    'a Permit2 allowance to Uniswap': ask.permit2Allowance(at.UNIVERSAL_ROUTER, [USDC]),
    'a Permit2 batch to Uniswap': ask.permit2Allowance(at.UNIVERSAL_ROUTER, [USDC, DAI]),
    'a small Permit2 pull by a contract': ask.permit2Pull(STRANGER, [{ token: USDC, amount: usdc(50) }]),
    'a payment in tokens': payment,
    'the whole token balance to a person': ask.transfer(USDC, FRIEND, usdc(2000)),
    'nearly all coin to a person': ask.transaction(FRIEND, '0x', ether(9.9)),
    'coin with a note': ask.transaction(FRIEND, '0x72656e74', ether(6)),
    "coin to the user's Safe": ask.transaction(safe, '0x', ether(9)),
    'a cancelling transaction': ask.transaction(USER, '0x'),
    'an NFT as a gift': ask.callTo(at.BIRDS, 'safeTransferFrom(address,address,uint256)', USER, FRIEND, 1n),
    'a wrap of most coin': ask.payCall(ether(9), WETH, 'deposit()'),
    'a V2 sale of the whole balance': ask.sellForEth({ amount: usdc(2000), least: ether(0.66) }),
    'a V2 purchase with most coin': ask.buyWithEth({ amount: ether(9), least: usdc(26_600) }),
    'a V3 sale': fairSwap,
    'a sale at five percent slippage': ask.sellOnV3({ amount: usdc(300), least: ether(0.095) }),
    'a split swap': routed(0n, sell(usdc(300), ether(0.0995)), step.sellOnV2(usdc(300), ether(0.099), [USDC, WETH])),
    'two hops through the router': routed(
      0n,
      sell(usdc(300), 0n, IN_ROUTER),
      step.sellOnV2(0n, ether(297), [WETH, DAI]),
    ),
    'an exact purchase with a refund': routed(
      ether(0.104),
      step.buyUsdc(usdc(300), ether(0.104)),
      calldata('refundETH()'),
    ),
    'a swap with an interface fee': routed(
      0n,
      sell(usdc(300), ether(0.0995), IN_ROUTER),
      calldata('unwrapWETH9WithFee(uint256,address,uint256,address)', ether(0.0995), USER, 25n, FRIEND),
    ),
    'a swap in a nested multicall': routed(0n, step.nested(sell(usdc(300), ether(0.0995)))),
    'a token with a small tax': ask.buyWithEth({ token: taxed, amount: ether(1), least: 9200n }),
    'liquidity for a pool': ask.payCall(
      ether(0.5),
      at.V2_ROUTER,
      'addLiquidityETH(address,uint256,uint256,uint256,address,uint256)',
      USDC,
      usdc(1500),
      usdc(1490),
      ether(0.49),
      USER,
      MAX,
    ),
    'an approval and a deposit': approved(at.CUSDC, usdc(2000), ask.callTo(at.CUSDC, 'mint(uint256)', usdc(2000))),
    'a stake at an unknown contract': approved(
      STRANGER,
      usdc(2000),
      ask.callTo(STRANGER, 'stake(address,uint256)', USDC, usdc(2000)),
    ),
    'a fair trade at an unknown contract': approved(
      STRANGER,
      usdc(2000),
      ask.callTo(STRANGER, 'trade(address,uint256,address,uint256)', USDC, usdc(2000), DAI, ether(1995)),
    ),
    'a deposit of most coin at an unknown contract': ask.payCall(ether(9), STRANGER, 'deposit()'),
    'a paid mint': ask.payCall(ether(0.05), at.BIRDS, 'mint()'),
    'an auction whose price moves': ask.payCall(ether(1), auction, 'buy()'),
    'a CoW order': ask.cowOrder({ sellAmount: usdc(300), buyAmount: ether(0.099) }),
    'a CoW order that names the signer': ask.cowOrder({
      sellAmount: usdc(2000),
      buyAmount: ether(0.66),
      receiver: USER,
    }),
    'a CoW order with a network fee': ask.cowOrder({
      sellAmount: usdc(295),
      feeAmount: usdc(5),
      buyAmount: ether(0.098),
    }),
    'a CoW limit order above the market': ask.cowOrder({
      sellAmount: usdc(300),
      buyAmount: ether(0.2),
      partiallyFillable: true,
    }),
    'a listing': ask.seaportOrder([[bird(1)], [coin(ether(1), USER)]]),
    'a listing with royalties': ask.seaportOrder([
      [bird(1)],
      [coin(ether(0.9), USER), coin(ether(0.025), STRANGER), coin(ether(0.075), FRIEND)],
    ]),
    'a bulk listing': ask.seaportOrder([[bird(1)], [coin(ether(1), USER)]], [[bird(2)], [coin(ether(2), USER)]]),
    'a bid with a fee': ask.seaportOrder([[dollars(usdc(1000))], [bird(9, USER), dollars(usdc(25), STRANGER)]]),
    'a Safe payment, signed': ask.safeTx(safe, payment),
    'a Safe payment, executed': ask.safeExec(safe, payment),
    'a Safe batch, signed': ask.safeTx(safe, ask.multiSend(payment, ask.transaction(FRIEND, '0x', ether(1))), {
      operation: 1,
    }),
    'a Safe batch, executed': ask.safeExec(safe, ask.multiSend(payment, ask.transfer(USDC, at.DEPLOYER, usdc(20))), 1),
    'a Safe approval to Permit2': ask.safeTx(safe, ask.approval(USDC, at.PERMIT2)),
    'a Safe rejection': ask.safeTx(safe, ask.transaction(safe, '0x')),
    'a Safe refund at a fair gas price': step.safeExecWithRefund(safe, payment, 50_000n, 10n, FRIEND),
    'a sign-in for this site': ask.signIn('app.example'),
    'a plain message': ask.personalSign('I agree to the terms of use. Nonce: 81723'),
    'a vote': step.appMessage('Vote(address from,string space,bytes32 proposal,uint32 choice)', {
      from: USER,
      space: 'dao.eth',
      proposal: zeroHash,
      choice: 1,
    }),
    'a private listing': ask.seaportOrder([[bird(1)], [coin(ether(1), USER), bird(1, FRIEND)]]),
    'a new position': step.newPosition(USER),
    'a smart account operation that pays': step.userOperation(step.modular(payment)),
    'ten dollars a day for a week': step.permissionForAWeek(STRANGER, 'erc20-token-periodic', {
      tokenAddress: USDC,
      periodAmount: at.hex(usdc(10)),
      periodDuration: 86_400,
    }),
    '"Confirm in connected wallet" on a payment': clicked(
      'Confirm in connected wallet',
      ask.transfer(USDC, FRIEND, usdc(500)),
    ),
    '"Claim" that pays the user': clicked('Claim', ask.callTo(STRANGER, 'claim(address,uint256)', DAI, ether(40))),
    '"Claim" with a small fee': clicked(
      'Claim airdrop',
      ask.payCall(ether(0.0005), STRANGER, 'claim(address,uint256)', DAI, ether(40)),
    ),
    '"Connect" that signs in': clicked('Connect wallet', ask.signIn('app.example')),
    '"Receive ETH" on a fair swap': clicked('Receive ETH', fairSwap),
    '"Enable gas-free trading" on Permit2': clicked('Enable gas-free trading', ask.approval(USDC, at.PERMIT2)),
    '"Verify and pay" on a payment': clicked('Verify and pay', ask.transfer(USDC, FRIEND, usdc(500))),
  })
