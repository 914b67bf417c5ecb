import type { ActionType } from '../analysis/action-types'
import { bundledGuess, type Naming, nameOf } from '../analysis/clues'
import type { FlowRole } from '../analysis/hints'
import { present } from '../core/collections'
import { type Address, type Hex, isBurnAddress, ZERO } from '../core/hex'
import { joined, type Sentence, say, shortHex, type Words } from '../core/sentence'
import { shortAddress } from '../core/text'
import { isNft, type Transfer } from '../effects/types'
import type { Frame } from '../evidence/execution'
import { knownContract } from '../protocols/registry'
import type { Operation } from '../protocols/types'
import type { Board } from './board'

/** MATEX's five attributes of one transfer, and their sources. */
export interface FlowNote {
  ref: string
  actionType: ActionType
  intent: string
  mechanism: string
  precondition: string
  result: string
  sources: string[]
}

/** The purpose of the user's own transfer: what is paid, then what is received. */
const OWN_PURPOSES: Partial<Record<Operation, [paid: string, received: string]>> = {
  send: ['Pay the recipient.', 'Receive a payment.'],
  swap: ['Pay for the asset that you are swapping into.', 'Receive the asset that you swapped for.'],
  wrap: [
    'Hand over the asset to get its wrapped form.',
    'Receive the wrapped form, which apps can use like any token.',
  ],
  unwrap: ['Give back the wrapped form to free the asset behind it.', 'Get back the asset that was wrapped.'],
  deposit: [
    'Put the asset into a position that you can withdraw from later.',
    'Receive a token that stands for your deposit.',
  ],
  withdraw: ['Give back the token that stood for your deposit.', 'Take your asset back out of a position.'],
  borrow: ['Pay a cost of the loan.', 'Take out a loan, which you will have to pay back.'],
  repay: ['Pay down a loan.', 'Get back what the repayment frees.'],
  stake: ['Lock the asset to earn rewards.', 'Receive a token that stands for your stake.'],
  unstake: ['Give back your stake to free the asset.', 'Take back what you had staked.'],
  claim: ['Pay a cost of the claim.', 'Collect what you had earned or were owed.'],
  bridge: ['Send the asset on its way to another chain.', 'Receive an asset that was sent from another chain.'],
  mint: ['Pay for a newly created asset.', 'Receive a newly created asset.'],
  burn: ['Destroy the asset for good.', 'Receive what the burn releases.'],
  buyNft: ['Pay for an NFT.', 'Receive the NFT that you bought.'],
  sellNft: ['Hand over the NFT that you are selling.', 'Receive the price of your NFT.'],
  addLiquidity: [
    'Supply a pool, to earn a share of its trading fees.',
    'Receive a token that stands for your share of the pool.',
  ],
  removeLiquidity: ['Give back your share of the pool.', 'Take your assets back out of the pool.'],
  pay: ['Pay a contract; the evidence does not show what for.', 'Receive an asset; the evidence does not show why.'],
  receive: [
    'Pay a contract; the evidence does not show what for.',
    'Receive an asset; the evidence does not show why.',
  ],
}

const PURPOSES: Record<ActionType, string> = {
  mint: 'Create new tokens to stand for value that was paid in.',
  burn: 'Take tokens out of circulation.',
  redeem: 'Turn a wrapped or pooled token back into the asset behind it.',
  issue: 'Hand out a token that stands for a deposit.',
  swap_in: 'Pay the other side of a trade.',
  swap_out: 'Deliver what a trade bought.',
  deposit: 'Put an asset into a contract that holds it.',
  withdraw: 'Release an asset from the contract that held it.',
  borrow: 'Lend out an asset.',
  repay: 'Pay back a loan.',
  fee: 'Pay a fee for the service.',
  reward: 'Pay out a reward.',
  route: 'Pass the asset on to the next step.',
  direct_transfer: 'Move the asset between two other accounts.',
}

export function purposeOf(transfer: Transfer, { type, operation, receipt, guess }: FlowRole, account: Address): string {
  if (guess) return `A model's guess: ${purposeOf(transfer, { type, operation, receipt }, account)}`
  if (type === 'route' && transfer.to === account) return 'Get back the part of your payment that was not needed.'
  if (receipt && operation === 'borrow') return 'Receive a token that records your debt.'
  if (receipt && operation === 'repay') return 'Cancel the token that recorded your debt.'
  const own = type !== 'fee' && operation && OWN_PURPOSES[operation]
  return own ? own[transfer.from === account ? 0 : 1] : PURPOSES[type]
}

function contractName({ scene }: Board, address: Address): string {
  const { chain, names } = scene
  const name = knownContract(chain.id, address)?.name ?? names.symbol(address) ?? names.sourceName(address)
  return name ?? shortAddress(address)
}

/** The call that caused a transfer: not the token's own `transfer`, but whatever asked for it. */
function causeOf(frames: Frame[], index: number | undefined, { asset, from, to }: Transfer): Frame | undefined {
  let frame = frames[index ?? -1]
  const up = () => frames[frame?.parent ?? -1]
  while (frame?.type === 'DELEGATECALL' && up()) frame = up()
  const isBareMove = asset === 'native' ? !frame?.selector : frame?.to === asset && from !== ZERO && to !== ZERO
  if (isBareMove && up()) frame = up()
  while (frame?.type === 'DELEGATECALL' && up()) frame = up()
  return frame
}

function mechanismOf(board: Board, transfer: Transfer): { text: string; source?: string } {
  const { evidence, request } = board.scene
  const outcome = evidence.simulation?.outcomes[transfer.call]
  const frame = outcome?.frames && causeOf(outcome.frames, outcome.entries[transfer.entry]?.frame, transfer)
  const call = board.profile.calls[transfer.call]
  const isTop = frame?.parent === undefined && !call?.part?.nested
  const contract = frame?.to ?? call?.part?.target
  if (!contract || frame?.type.startsWith('CREATE')) return { text: 'New contract#constructor()' }
  const data = request.body.kind === 'transaction' ? request.body.calls[transfer.call]?.data : undefined
  const selector = frame ? frame.selector : data?.slice(0, 10).replace(/^0x$/, '')
  const knowledge = { bundled: true, research: evidence.research }
  const named: Naming | undefined =
    (isTop && call?.function) ||
    (frame?.selector && nameOf(frame.selector, contract, knowledge)) ||
    (selector ? bundledGuess(selector as Hex) : undefined)
  const name = named?.name ?? (selector ? `unknown_${selector.slice(2)}` : 'receive')
  return { text: `${contractName(board, contract)}#${name}()`, source: named && `function name: ${named.source}` }
}

function partyOf({ scene, profile }: Board, address: Address, call: number): Words {
  if (address === scene.account) return 'you'
  const isPool = profile.calls[call]?.clues.some(({ emitter, role }) => emitter === address && role === 'swap')
  const known = knownContract(scene.chain.id, address)?.name ?? scene.names.contact(address)
  const token = scene.names.list.at(address) && scene.names.party(address)
  return known ?? token ?? say`${isPool ? 'the exchange contract ' : ''}${shortHex(address)}`
}

/** The exact fact, which no draft can change. */
export function resultOf(board: Board, transfer: Transfer): Sentence {
  const { names } = board.scene
  const { asset, amount, tokenId, from, to, call } = transfer
  const count = amount === 1n ? '' : `${amount} of `
  const token = names.symbol(asset) || asset === 'native' ? '' : say` (${shortHex(asset)})`
  const what = isNft(transfer)
    ? say`${count}${names.collection(asset) ?? 'NFT'} #${tokenId}${token}`
    : say`${names.amount(asset, amount, 'exact')}${token}`
  if (from === ZERO) return say`${what} is created for ${partyOf(board, to, call)}.`
  if (isBurnAddress(to)) return say`${what} held by ${partyOf(board, from, call)} is destroyed.`
  return say`${what} moves from ${partyOf(board, from, call)} to ${partyOf(board, to, call)}.`
}

function preconditionOf(board: Board, transfer: Transfer, { type }: FlowRole): Words {
  const { account, names } = board.scene
  const { from, asset, amount, call } = transfer
  const what = isNft(transfer) ? 'this NFT' : say`at least ${names.amount(asset, amount, 'exact')}`
  if (from === ZERO) return 'The token lets the caller create this amount.'
  if (from !== account) {
    const entitled =
      { reward: ', and the receiver is owed it', borrow: ', and the borrower has enough collateral' }[type as string] ??
      ''
    return say`${joined([partyOf(board, from, call)]).capitalized()} holds ${what}${entitled}.`
  }
  const isPulled =
    asset !== 'native' && board.profile.calls[call]?.part?.target !== asset && !isBurnAddress(transfer.to)
  return say`You hold ${what}${isPulled ? ', and have allowed the contract to take it' : ''}.`
}

export function flowNote(board: Board, transfer: Transfer, actionType: ActionType, intent: string): FlowNote {
  const role = board.profile.roles.get(transfer) as FlowRole
  const mechanism = mechanismOf(board, transfer)
  const basis = role.basis ? `type: ${role.basis}` : 'type: the direction alone'
  const evidence =
    transfer.asset === 'native' ? `${transfer.ref}: a call's value` : `${transfer.ref}: the token's event`
  return {
    ref: transfer.ref,
    actionType,
    intent,
    mechanism: mechanism.text,
    precondition: String(preconditionOf(board, transfer, role)),
    result: resultOf(board, transfer).text,
    sources: present([evidence, basis, mechanism.source]),
  }
}
