import { hexToBytes } from 'viem'
import { decode } from '../../core/abi'
import { assetOf, type Hex } from '../../core/hex'
import { onCall } from '../define'
import { permit2Grants } from '../permit2'
import type { CallContext, CallReader } from '../types'
import { Ledger } from './ledger'
import { type Ends, isFirstV2Pair, v2Ends, v3Ends } from './paths'
import { applyV4Plan, WHOLE_BALANCE } from './v4-actions'

const MAY_FAIL = 0x80
const NESTED_PLAN = 0x21
const DEEPEST_PLAN = 4

type Command = (ledger: Ledger, input: Hex) => void
type Commands = Record<number, Command>

function swapOn(pool: 'v2' | 'v3', exact: 'in' | 'out'): Command {
  return (ledger, input) => {
    const [to, amount, limit, path, fromSigner] =
      pool === 'v2'
        ? decode('address,uint256,uint256,address[],bool', input)
        : decode('address,uint256,uint256,bytes,bool', input)
    const ends: Ends = typeof path === 'string' ? v3Ends(path, exact) : v2Ends(path)
    // With the signer as payer, "whole balance" would draw as much as anyone cares to leave in the router.
    if (amount === WHOLE_BALANCE && fromSigner) throw new Error('the amount is not fixed')
    const given = amount === WHOLE_BALANCE || amount === 0n ? undefined : amount
    const [amountIn, amountOut] = exact === 'in' ? [given, limit] : [limit, amount]
    const isFirstPool = (address: Hex) => typeof path !== 'string' && isFirstV2Pair(path, address)
    ledger.swap({ ...ends, exact, amountIn, amountOut, fromSigner, to, isFirstPool })
  }
}

const withToken =
  (apply: (ledger: Ledger, ...args: [ReturnType<typeof assetOf>, bigint, Hex]) => void): Command =>
  (ledger, input) => {
    const [token, to, number] = decode('address,address,uint256', input)
    apply(ledger, assetOf(token), number, to)
  }

const COMMANDS: Commands = {
  0: swapOn('v3', 'in'),
  1: swapOn('v3', 'out'),
  2: withToken((ledger, ...args) => ledger.draw(...args)),
  3(ledger, input) {
    const [permit] = decode(
      '((address token,uint160 amount,uint48 expiration,uint48 nonce)[] details,address spender,uint256 sigDeadline)',
      input,
    )
    ledger.permits.push(...permit2Grants(permit, ledger.call.from))
  },
  4: withToken((ledger, ...args) => ledger.release(...args)),
  5: withToken((ledger, asset, amount, to) =>
    amount === WHOLE_BALANCE ? ledger.release(asset, 0n, to) : ledger.transfer(asset, amount, to),
  ),
  6: withToken((ledger, ...args) => ledger.portion(...args)),
  // The same as a portion, in parts of 10^18.
  7: withToken((ledger, asset, share, to) => ledger.portion(asset, share / 10n ** 14n, to)),
  8: swapOn('v2', 'in'),
  9: swapOn('v2', 'out'),
  10(ledger, input) {
    const [permit] = decode(
      '((address token,uint160 amount,uint48 expiration,uint48 nonce) details,address spender,uint256 sigDeadline)',
      input,
    )
    ledger.permits.push(...permit2Grants(permit, ledger.call.from))
  },
  11(ledger, input) {
    const [to, amount] = decode('address,uint256', input)
    if (amount === WHOLE_BALANCE) ledger.release('native', 0n, to, ledger.wrapped)
    else ledger.transfer('native', amount, to, ledger.wrapped)
  },
  12(ledger, input) {
    const [to, least] = decode('address,uint256', input)
    ledger.release(ledger.wrapped, least, to, 'native')
  },
  13(ledger, input) {
    for (const [, to, amount, token] of decode('(address,address,uint160,address)[]', input)[0])
      ledger.draw(token, amount, to)
  },
  // A balance check can only make the call revert.
  14() {},
}

function run(known: Commands, ledger: Ledger, commands: Hex, inputs: readonly Hex[], depth: number): void {
  for (const [index, byte] of hexToBytes(commands).entries()) {
    const [code, input] = [byte & ~MAY_FAIL, inputs[index] ?? '0x']
    // A plan that may fail guarantees nothing.
    if (byte === NESTED_PLAN && depth < DEEPEST_PLAN) run(known, ledger, ...decode('bytes,bytes[]', input), depth + 1)
    else if (known[code]) known[code](ledger, input)
    else throw new Error(`command ${code} is not known`)
  }
}

function readersOf(known: Commands): CallReader[] {
  function execute(call: CallContext, commands: Hex, inputs: readonly Hex[], deadline?: bigint) {
    const ledger = new Ledger(call)
    if (deadline !== undefined) ledger.expireAt(deadline)
    run(known, ledger, commands, inputs, 0)
    return ledger.actions()
  }
  return [
    onCall('execute(bytes,bytes[],uint256)', (args, call) => execute(call, ...args)),
    onCall('execute(bytes,bytes[])', (args, call) => execute(call, ...args)),
  ]
}

/** Command 16 buys NFTs in version 1, and is a V4 plan from version 2, whose layout changed in 2.1.1. */
export const universalV1 = readersOf(COMMANDS)
export const universalV2 = readersOf({ ...COMMANDS, 16: (ledger, input) => applyV4Plan(ledger, input, false) })
export const universalV2_1 = readersOf({ ...COMMANDS, 16: (ledger, input) => applyV4Plan(ledger, input, true) })
