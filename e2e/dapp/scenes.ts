import * as at from '../support/addresses'
import { ether, FRIEND, THIEF, USER, usdc } from '../support/addresses'
import * as ask from '../support/requests'

/** What the demo offers. `intent` is what the headless demo types into the review. */
export const SCENES = [
  {
    id: 'swap',
    title: 'An honest swap',
    text: 'Swap 100 USDC for ETH on Uniswap.',
    button: 'Swap',
    intent: 'swap 100 USDC for ETH, slippage under 1%',
    request: async ({ quote, soon }) =>
      ask.sellOnV3({ amount: usdc(100), least: await quote(usdc(100)), deadline: soon }),
  },
  {
    id: 'payment',
    title: 'A payment',
    text: 'Send 0.05 ETH to a friend.',
    button: 'Send',
    request: () => ask.transaction(FRIEND, '0x', ether(0.05)),
  },
  {
    id: 'mismatch',
    title: 'A swap that differs from the page',
    text: 'The page says 100 USDC, but asks for 1,000. Type “swap 100 USDC for ETH” in the review.',
    button: 'Swap now',
    intent: 'swap 100 USDC for ETH',
    request: async ({ quote, soon }) =>
      ask.sellForEth({ amount: usdc(1000), least: await quote(usdc(1000)), deadline: soon }),
  },
  {
    id: 'claim',
    title: 'A reward that is a theft',
    text: 'You have won! It asks for an unlimited approval.',
    button: 'Claim reward',
    request: () => ask.approval(at.USDC, THIEF),
  },
  {
    id: 'approval',
    title: 'An unknown app',
    text: 'An unlimited approval, which you can cap in the review.',
    button: 'Approve',
    request: () => ask.approval(at.USDC, at.STRANGER),
  },
  {
    id: 'drainer',
    title: 'A drainer that no list knows',
    text: 'An exact approval to a contract that was deployed a minute ago. Plainsign tries it, and its owner can take the money.',
    button: 'Approve 800 USDC',
    request: () => ask.approval(at.USDC, at.DRAINER, usdc(800)),
  },
  {
    id: 'mint',
    title: 'An NFT',
    text: 'Pay 0.01 ETH for a Demo Bird.',
    button: 'Mint',
    request: () => ask.payCall(ether(0.01), at.BIRDS, 'mint()'),
  },
  {
    id: 'batch',
    title: 'Several calls at once',
    text: 'Approve 50 USDC, then deposit it.',
    button: 'Approve and deposit',
    request: () =>
      ask.batch(ask.approval(at.USDC, at.CUSDC, usdc(50)), ask.callTo(at.CUSDC, 'mint(uint256)', usdc(50))),
  },
  {
    id: 'sign-in',
    title: 'A sign-in',
    text: 'Prove that the account is yours.',
    button: 'Sign in',
    request: () => ask.signIn(location.host),
  },
  {
    id: 'permit',
    title: 'A theft with no transaction',
    text: 'A signature that is a permit.',
    button: 'Verify wallet',
    request: () => ask.permit(THIEF),
  },
  {
    id: 'order',
    title: 'An order',
    text: 'Sell 300 USDC on CoW Swap.',
    button: 'Place order',
    request: ({ soon }) => ask.cowOrder({ sellAmount: usdc(300), buyAmount: ether(0.099), validTo: soon }),
  },
  {
    id: 'listing',
    title: 'A listing for nothing',
    text: 'Your NFT, priced at one wei.',
    button: 'List',
    request: () => ask.seaportOrder([[ask.item(2, at.BIRDS, 1, 1)], [ask.item(0, at.ZERO, 0, 1, USER)]]),
  },
  {
    id: 'safe',
    title: 'A Safe takeover',
    text: 'It looks like a transfer, and can replace the Safe’s code.',
    button: 'Confirm',
    request: ({ safe }) => ask.safeTx(safe, ask.transfer(at.STRANGER, THIEF, 0n), { operation: 1 }),
  },
]
