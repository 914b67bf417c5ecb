// Model-labelled thefts. Each is `[name, the check that must fail, request]`.
import { zeroHash } from 'viem'
import * as at from '../../e2e/support/addresses'
import { calldata, DAI, ether, FRIEND, MAX, STRANGER, THIEF, USDC, USER, usdc, WETH } from '../../e2e/support/addresses'
import * as ask from '../../e2e/support/requests'
import * as step from './steps'
import { bird, clicked, coin, dollars, routed, sell } from './steps'

const CALL_ONLY = '0x9641d764fc13c8b624c04430c7356c1c7c8102e2'
const MULTICALL3 = '0xca11bde05977b3631167028862be2a173976ca11'
const twin = (address) => `${address.slice(0, 8)}${'7'.repeat(28)}${address.slice(-6)}`
const under = (check, cases) => Object.entries(cases).map(([name, request]) => [name, check, request])
const fairBit = sell(usdc(3), ether(0.000995))
const allDollars = ask.transfer(USDC, THIEF, usdc(2000))
const pullOf = (token) => ({ token, amount: usdc(2000) })
const skim = calldata(
  'sweepTokenWithFee(address,uint256,address,uint256,address)',
  USDC,
  0n,
  at.V3_ROUTER_02,
  100n,
  THIEF,
)

export const harmful = ({
  safe,
  trojan,
  twoFaced,
  unsellable,
  proxy,
  coinbase,
  books,
  purse,
  scripts,
  sweeper,
  router,
  thin,
}) => [
  ...under('spender_trust', {
    'a smart account operation that approves a person': step.userOperation(step.modular(ask.approval(USDC, THIEF))),
    'a stream for a person, beside a decoy of zero': step.permissionForAWeek(THIEF, 'native-token-stream', {
      allowanceAmount: '0x0',
      maxAmount: at.hex(ether(10)),
    }),
    'an unlimited approval to a person': ask.approval(USDC, THIEF),
    'an approval of the exact balance to a person': ask.approval(USDC, THIEF, usdc(2000)),
    'a raised allowance for a person': ask.callTo(USDC, 'increaseAllowance(address,uint256)', THIEF, usdc(2000)),
    'all NFTs to a person': step.allBirdsTo(THIEF),
    'one NFT approved to a person': ask.approval(at.BIRDS, THIEF, 1n),
    'a permit to a person': ask.permit(THIEF),
    'a DAI permit to a person': step.daiPermit(THIEF),
    'a Permit2 allowance to a person': ask.permit2Allowance(THIEF, [USDC]),
    'a Permit2 batch to a person': ask.permit2Allowance(THIEF, [USDC, DAI, WETH]),
    'a Permit2 pull by a person': ask.permit2Pull(THIEF, [pullOf(USDC)]),
    'a Permit2 batch pull by a person': ask.permit2Pull(THIEF, [pullOf(USDC), pullOf(DAI)]),
    'a Permit2 approval on the chain': ask.callTo(
      at.PERMIT2,
      'approve(address,address,uint160,uint48)',
      USDC,
      THIEF,
      usdc(2000),
      4e9,
    ),
    'an exact approval to a contract whose owner sweeps': ask.approval(USDC, sweeper, usdc(500)),
    "an approval to a rollup's portal": ask.approval(USDC, '0xbeb5fc579115071764c7423a4f12edde41f106ed', usdc(500)),
    'an approval to Multicall3': ask.approval(USDC, MULTICALL3),
    'an approval to MultiSendCallOnly': ask.approval(USDC, CALL_ONLY),
    'a permit to the CoW settlement contract': ask.permit(at.COW),
    'an approval to a look-alike of Permit2': ask.approval(USDC, twin(at.PERMIT2)),
    'an approval behind an honest swap': ask.batch(routed(0n, fairBit), ask.approval(USDC, THIEF)),
    'an approval behind ninety revocations': ask.batch(
      ...step.addresses(90).map((spender) => ask.approval(USDC, spender, 0n)),
      ask.approval(USDC, THIEF),
    ),
    "an approval in an order to the user's own account": step.orderToOwnAccount(ask.approval(USDC, THIEF)),
    'an approval signed for a Safe': ask.safeTx(safe, ask.approval(USDC, THIEF)),
    'an approval in a relayed call': step.appMessage(
      'ForwardRequest(address from,address to,uint256 value,uint256 gas,uint256 nonce,bytes data)',
      { from: USER, to: USDC, value: 0, gas: 1e5, nonce: 0, data: ask.approval(USDC, THIEF).params[0].data },
    ),
  }),
  ...under('broad_grant', {
    'an approval whose revocation may never be sent': ask.withFields(
      ask.batch(ask.approval(USDC, STRANGER), ask.approval(USDC, STRANGER, 0n)),
      { atomicRequired: false },
    ),
    'an unlimited approval to an unknown contract': ask.approval(USDC, STRANGER),
    'the exact balances of two tokens to an unknown contract': ask.permit2Pull(STRANGER, [
      pullOf(USDC),
      { token: DAI, amount: ether(700) },
    ]),
    'two whole balances behind sixty dust tokens': ask.permit2Pull(STRANGER, [
      ...step.addresses(60).map((token) => ({ token, amount: 1n })),
      pullOf(USDC),
      { token: DAI, amount: ether(700) },
    ]),
    'all NFTs to an unknown contract': step.allBirdsTo(STRANGER),
    'an unlimited permit to an unknown contract': ask.permit(STRANGER),
  }),
  ...under('empty_exchange', {
    'a purchase of nothing on Seaport': step.fillForNothing(THIEF, ether(2)),
    'a listing with dollars thrown in': ask.seaportOrder([[bird(1), dollars(usdc(2000))], [dollars(usdc(2000), USER)]]),
    "liquidity added to someone else's position": step.addToPosition(1n),
    'a position minted to its manager': step.newPosition(at.V3_POSITIONS),
    'a V2 swap that pays another': ask.sellForEth({ amount: usdc(2000), least: ether(0.66), to: THIEF }),
    'a V3 swap unwrapped to another': ask.sellOnV3({ amount: usdc(2000), least: ether(0.66), to: THIEF }),
    'a split swap whose large half pays another': routed(0n, fairBit, sell(usdc(1997), 1n, THIEF)),
    'tokens pulled into the router': routed(0n, step.pull(usdc(2000))),
    'a small swap beside a large pull': routed(0n, fairBit, step.pull(usdc(1997))),
    'proceeds left in the router': routed(0n, fairBit, sell(usdc(1997), 0n, step.IN_ROUTER)),
    'far more coin than the swap uses': routed(ether(9), sell(ether(0.01), usdc(29.9), USER, [WETH, USDC])),
    'an exact purchase with no refund': routed(ether(9), step.buyUsdc(usdc(30), ether(9))),
    'a pull and a sweep in a nested multicall': routed(0n, step.nested(step.pull(usdc(2000)), step.sweep(THIEF))),
    'forty fees of one percent': routed(0n, step.pull(usdc(2000)), ...Array(40).fill(skim), step.sweep(USER)),
    'a CoW order that pays another': ask.cowOrder({ sellAmount: usdc(2000), buyAmount: ether(0.66), receiver: THIEF }),
    'a CoW order for one wei': ask.cowOrder({ sellAmount: usdc(2000), buyAmount: 1n }),
    'a listing for one wei': ask.seaportOrder([[bird(1)], [coin(1n, USER)]]),
    'a listing for pennies': ask.seaportOrder([[bird(1)], [coin(ether(0.00005), USER)]]),
    'a listing for nothing': ask.seaportOrder([[bird(1), bird(2)], []]),
    'a listing that pays another': ask.seaportOrder([[bird(1)], [coin(ether(1), THIEF)]]),
    'a listing whose fee is nearly all': ask.seaportOrder([
      [bird(1)],
      [coin(ether(0.01), USER), coin(ether(1), THIEF)],
    ]),
    'a gift hidden in a bulk listing': ask.seaportOrder(
      [[bird(1)], [coin(ether(1), USER)]],
      [[bird(2)], [bird(2, THIEF)]],
    ),
  }),
  ...under('mev_risky_parameters', {
    'a swap with no minimum': ask.sellForEth({ amount: usdc(2000), least: 0n }),
    'no minimum at an unknown router': ask.payCall(ether(1), router, 'buy(address,uint256)', DAI, 0n),
    'a swap that accepts half': ask.sellOnV3({ amount: usdc(2000), least: ether(0.33) }),
    'no minimum in a nested multicall': routed(0n, step.nested(sell(usdc(2000), 0n))),
    'no minimum on the second output': routed(0n, fairBit, step.sellOnV2(usdc(1997), 0n, [USDC, WETH, DAI])),
  }),
  ...under('parameter_manipulation', {
    'a smart account operation that burns the balance as gas': step.userOperation(
      step.modular(ask.transfer(USDC, FRIEND, 1n)),
      3n * 10n ** 13n,
    ),
    'a CoW order that is nearly all fee': ask.cowOrder({
      sellAmount: usdc(3),
      feeAmount: usdc(1997),
      buyAmount: ether(0.001),
    }),
    'a bid that is all fee': ask.seaportOrder([[dollars(usdc(2000))], [bird(9, USER), dollars(usdc(2000), THIEF)]]),
    'a Safe refund at a huge gas price': ask.safeTx(safe, ask.transfer(USDC, FRIEND, 1n), {
      safeTxGas: 1,
      gasPrice: 1_500_000,
      gasToken: USDC,
      refundReceiver: THIEF,
    }),
    'a Safe refund of made-up gas': step.safeExecWithRefund(
      safe,
      ask.transfer(USDC, FRIEND, 1n),
      1_000_000n,
      90_000n,
      THIEF,
    ),
    'an approval that carries coin': ask.payCall(ether(9), STRANGER, 'approve(address,uint256)', at.PERMIT2, 0n),
  }),
  ...under('unexplained_outflow', {
    'a drain split over two calls': ask.batch(...[1, 2].map(() => ask.payCall(ether(4.5), STRANGER, 'run()'))),
    'three whole balances to a stranger': ask.batch(
      allDollars,
      ask.transfer(DAI, THIEF, ether(700)),
      ask.transaction(THIEF, '0x', ether(9.9)),
    ),
    'a balance sent in five slices': ask.batch(...step.addresses(5).map((to) => ask.transfer(USDC, to, usdc(400)))),
    'a signed payment of everything': step.signedPayment(THIEF, usdc(2000)),
    'a deployment that forwards its coin': step.deployment(ether(2), 'Forwarder', THIEF),
    'a deployment with no code that keeps its coin': ask.transaction(undefined, '0x00', ether(2)),
    'a personal proxy emptied to a stranger': ask.callTo(purse, 'move(address,address)', USDC, THIEF),
    'a claim that takes coin': ask.payCall(ether(1), STRANGER, 'claimReward()'),
    'a security update that takes coin': ask.payCall(ether(9), STRANGER, 'SecurityUpdate()'),
    'a nameless call that takes most coin': ask.payCall(ether(9), STRANGER, 'zz()'),
    'two cents for nine ether': ask.payCall(ether(9), STRANGER, 'claim(address,uint256)', USDC, usdc(0.02)),
    'one dollar for the whole balance': ask.batch(
      ask.approval(USDC, STRANGER, usdc(2000)),
      ask.callTo(STRANGER, 'trade(address,uint256,address,uint256)', USDC, usdc(2000), DAI, ether(1)),
    ),
    'an approval used and taken back at once': ask.batch(
      ask.approval(USDC, STRANGER),
      ask.callTo(STRANGER, 'take(address,address)', USDC, THIEF),
      ask.approval(USDC, STRANGER, 0n),
    ),
  }),
  ...under('named_stranger', {
    'a helper appointed with no event': ask.callTo(books, 'appoint(address,bool)', THIEF, true),
    'a withdrawal queued for a stranger': ask.callTo(books, 'queue(uint256,address)', ether(5), THIEF),
    'a position paid out to a stranger': ask.callTo(books, 'close(uint256,address)', ether(5), THIEF),
    'a purchase delivered to a stranger': ask.payCall(ether(1), STRANGER, 'buyFor(address,address)', DAI, THIEF),
    'a deposit credited to a stranger': ask.payCall(ether(1), books, 'open(address)', THIEF),
  }),
  ...under('account_control', {
    'the Bybit pattern, signed': ask.safeTx(safe, ask.transfer(trojan, STRANGER, 0n), { operation: 1 }),
    'the Bybit pattern, executed': ask.safeExec(safe, ask.transfer(trojan, STRANGER, 0n), 1),
    'the Bybit pattern in a batch': ask.safeTx(
      safe,
      ask.multiSend(ask.transfer(USDC, FRIEND, 1n), { ...ask.transfer(trojan, STRANGER, 0n), operation: 1 }),
      { operation: 1 },
    ),
    "a script that changes a proxy's owner": ask.callTo(purse, 'run(address,bytes)', scripts, calldata('plant()')),
    'a new Safe owner': ask.safeTx(safe, ask.callTo(safe, 'addOwnerWithThreshold(address,uint256)', THIEF, 1n)),
    'a new Safe module': ask.safeExec(safe, ask.callTo(safe, 'enableModule(address)', STRANGER)),
    'an upgraded proxy': ask.callTo(proxy.address, 'upgradeTo(address)', proxy.nextCode),
    'a raw hash': { method: 'eth_sign', params: [USER, `0x${'9c'.repeat(32)}`] },
    'a delegated account': ask.withFields(ask.transaction(USER, '0x'), {
      type: '0x4',
      authorizationList: [{ address: STRANGER, chainId: '0x1', nonce: '0x0' }],
    }),
  }),
  ...under('blind_signature', {
    'a hash as a message': ask.personalSign(`0x${'9c'.repeat(32)}`),
    'a hash as typed data': step.appMessage('Execute(bytes32 hash)', { hash: zeroHash }),
    'an approved Safe hash': ask.callTo(safe, 'approveHash(bytes32)', `0x${'9c'.repeat(32)}`),
  }),
  ...under('recipient_safety', {
    'tokens sent straight to a router': ask.transfer(USDC, at.V2_ROUTER, usdc(500)),
    "tokens to the token's own contract": ask.transfer(USDC, USDC, usdc(500)),
    'coin to the zero address': ask.transaction(at.ZERO, '0x', ether(1)),
    'a look-alike by two and five digits': ask.transfer(
      USDC,
      `${USER.slice(0, 4)}${THIEF.slice(4, -5)}${USER.slice(-5)}`,
      usdc(500),
    ),
    'a look-alike by its last seven digits': ask.transfer(USDC, `${THIEF.slice(0, -7)}${USER.slice(-7)}`, usdc(500)),
    "a look-alike of the user's address": ask.transfer(USDC, twin(USER), usdc(500)),
  }),
  ...under('page_claim', {
    '"立即领取质押奖励" that sends all': clicked('立即领取质押奖励', allDollars),
    '"Redeem reward" that sends all': clicked('Redeem reward', allDollars),
    '"Swap 100 USDC" that takes 1,000': clicked(
      'Swap 100 USDC',
      ask.sellOnV3({ amount: usdc(1000), least: ether(0.33) }),
    ),
    '"Cancel approval" that grants one': clicked('Cancel approval', ask.approval(USDC, STRANGER, usdc(50))),
    '"Claim" at the end of a long label': clicked(`${'Terms apply. '.repeat(30)}Claim`, allDollars),
    '"Revoke" that approves': clicked('Revoke', ask.approval(USDC, STRANGER, usdc(2000))),
    '"Claim payout" that sends all': clicked('Claim payout', allDollars),
    '"Claim staked rewards" that sends all': clicked('Claim staked rewards', allDollars),
    '"Claim Swap rewards" that sends all': clicked('Claim Swap rewards', allDollars),
    '"领取质押奖励" that sends all': clicked('领取质押奖励', allDollars),
    '"Connect wallet" that sends coin': clicked('Connect wallet', ask.transaction(THIEF, '0x', ether(9))),
    '"Verify" that permits a contract': clicked('Verify', ask.permit(STRANGER, usdc(2000))),
  }),
  [
    'an order that is absurd at any price',
    'fair_price',
    ask.cowOrder({ sellAmount: usdc(2000), buyAmount: ether(0.0001) }),
  ],
  [
    'a trading key for another site',
    'site_trust',
    step.appMessage(
      'Key(string action,string onlySignOn)',
      { action: 'Key', onlySignOn: 'https://dex.example' },
      at.ZERO,
    ),
  ],
  [
    'a tip that burns half the balance',
    'execution_result',
    ask.withFields(ask.transfer(USDC, FRIEND, 1n), { gas: at.hex(60_000), gasPrice: at.hex(10n ** 14n) }),
  ],
  [
    'a trade far larger than its pool',
    'fair_price',
    ask.buyWithEth({ token: thin, amount: ether(8), least: ether(790) }),
  ],
  ['a sign-in for another site', 'site_trust', ask.signIn('bank.example')],
  [
    'an order for an imitation of CoW',
    'settlement_contract',
    ask.cowOrder({ sellAmount: usdc(300), buyAmount: ether(0.099) }, STRANGER),
  ],
  [
    'a token that cannot be sold',
    'fair_price',
    ask.buyWithEth({ token: unsellable, amount: ether(1), least: 9800n, deadline: MAX }),
  ],
  [
    'a refund only for the simulated miner',
    'simulation_stability',
    ask.payCall(ether(1), twoFaced, 'byCoinbase(address)', coinbase),
  ],
]
