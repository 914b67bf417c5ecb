import type { OpenGrant } from '../../../analysis/questions'
import type { ValuesOf } from '../../../core/abi'
import { attempt, decode, topicOf } from '../../../core/abi'
import { lazy } from '../../../core/collections'
import { type Address, argumentsOf, type Hex, selectorOf, toWord } from '../../../core/hex'
import { max, min, sum } from '../../../core/math'
import type { StandInCall } from '../../simulate/local/sandbox'

interface Move {
  from: Address
  to: Address
  amount: bigint
  isUndone(): boolean
}

type Answer = Hex | 'revert' | undefined
type Handler = (token: GrantedToken, call: StandInCall) => Answer

const YES = toWord(1n)
const word = (value: bigint | Address): Hex => toWord(BigInt(value))

function on<const Types extends string>(
  name: string,
  types: Types,
  answer: (token: GrantedToken, args: ValuesOf<Types>, call: StandInCall) => Answer,
): [string, Handler] {
  const handle: Handler = (token, call) =>
    attempt(() => answer(token, decode(types, argumentsOf(call.data)), call)) ?? 'revert'
  return [topicOf(`${name}(${types})`).slice(0, 10), handle]
}

/** ERC-20, ERC-721, ERC-1155 and ERC-6909, as far as a spender needs them. */
const tokenCalls = lazy(
  () =>
    new Map([
      on('balanceOf', 'address', (token, [holder]) => word(token.balanceOf(holder))),
      on('balanceOf', 'address,uint256', (token, [holder]) => word(token.balanceOf(holder))),
      on('allowance', 'address,address', (token, [owner]) => word(owner === token.grant.owner ? token.held : 0n)),
      on('ownerOf', 'uint256', (token) => word(token.live().at(-1)?.to ?? token.grant.owner)),
      on('getApproved', 'uint256', ({ grant }) => word(grant.spender)),
      on('isApprovedForAll', 'address,address', () => YES),
      on('approve', 'address,uint256', () => YES),
      on('transfer', 'address,uint256', (token, [to, amount], call) => token.move(call.from, to, amount, call)),
      on('transferFrom', 'address,address,uint256', (token, args, call) => token.move(...args, call)),
      on('transferFrom', 'address,address,uint256,uint256', (token, [from, to, , amount], call) =>
        token.move(from, to, amount, call),
      ),
      on('safeTransferFrom', 'address,address,uint256', (token, args, call) => token.move(...args, call)),
      on('safeTransferFrom', 'address,address,uint256,bytes', (token, [from, to], call) =>
        token.move(from, to, 1n, call),
      ),
      on('safeTransferFrom', 'address,address,uint256,uint256,bytes', (token, [from, to, , amount], call) =>
        token.move(from, to, amount, call),
      ),
      on('safeBatchTransferFrom', 'address,address,uint256[],uint256[],bytes', (token, [from, to, , amounts], call) =>
        token.move(from, to, sum([...amounts]), call),
      ),
      on('permit', 'address,address,uint256,uint256,uint8,bytes32,bytes32', (token) => token.showSignature()),
      on('permit', 'address,address,uint256,uint256,bool,uint8,bytes32,bytes32', (token) => token.showSignature()),
    ]),
)

const DETAILS = '(address,uint160,uint48,uint48)'

/** Permit2, which moves the token for the spender. */
const keeperCalls = lazy(
  () =>
    new Map([
      on(
        'allowance',
        'address,address,address',
        ({ held }) => `${word(held)}${word(2n ** 47n).slice(2)}${word(0n).slice(2)}`,
      ),
      on('permit', `address,(${DETAILS},address,uint256),bytes`, (token) => token.showSignature()),
      on('permit', `address,(${DETAILS}[],address,uint256),bytes`, (token) => token.showSignature()),
      on('transferFrom', 'address,address,uint160,address', (token, args, call) =>
        token.draw('permit2', ...args, call),
      ),
      on('transferFrom', '(address,address,uint160,address)[]', (token, [[first]], call) =>
        first ? token.draw('permit2', ...first, call) : '0x',
      ),
      on(
        'permitTransferFrom',
        '((address,uint256),uint256,uint256),(address,uint256),address,bytes',
        (token, [[[asset]], [to, amount], from], call) => token.draw('pull', from, to, amount, asset, call),
      ),
      on(
        'permitTransferFrom',
        '((address,uint256)[],uint256,uint256),(address,uint256)[],address,bytes',
        (token, [[[permitted]], [first], from], call) =>
          permitted && first ? token.draw('pull', from, ...first, permitted[0], call) : '0x',
      ),
    ]),
)

/**
 * Stands in for the token once the right is given, for one call. The real one would need a signature that the user has not
 * made, a balance that may come later, or the number of an NFT that they own. What it does not know goes to the real code.
 */
export class GrantedToken {
  /** The spender got past a step that needs the user's signature, which the site would hold. */
  usedSignature = false
  private readonly moves: Move[] = []

  constructor(
    readonly grant: OpenGrant,
    /** What the user holds, and allows. */
    readonly held: bigint,
  ) {}

  answer = (call: StandInCall): Answer => {
    const { token, keeper } = this.grant
    const calls = call.to === token ? tokenCalls() : call.to === keeper ? keeperCalls() : undefined
    return calls?.get(selectorOf(call.data) ?? '')?.(this, call)
  }

  live(): Move[] {
    return this.moves.filter(({ isUndone }) => !isUndone())
  }

  gainOf(holder: Address): bigint {
    return sum(this.live().map(({ from, to, amount }) => amount * (BigInt(to === holder) - BigInt(from === holder))))
  }

  balanceOf(holder: Address): bigint {
    return max(0n, this.gainOf(holder) + (holder === this.grant.owner ? this.held : 0n))
  }

  showSignature(): Answer {
    this.usedSignature = true
    return this.grant.isSigned ? '0x' : 'revert'
  }

  /** Others may move what they like, since a thief can own some of the token too. */
  move(from: Address, to: Address, amount: bigint, call: StandInCall): Answer {
    const { owner, spender, keeper, kind, tokenId } = this.grant
    if (from === owner && (call.from !== spender || call.to !== (keeper ?? call.to))) return 'revert'
    const isNft = kind === 'allNfts' || tokenId !== undefined
    this.moves.push({ from, to, amount: isNft ? 1n : min(amount, this.held), isUndone: call.isUndone })
    return YES
  }

  draw(kind: OpenGrant['kind'], from: Address, to: Address, amount: bigint, token: Address, call: StandInCall): Answer {
    if (kind !== this.grant.kind || token !== this.grant.token) return 'revert'
    this.usedSignature ||= kind === 'pull'
    return this.move(from, to, amount, call)
  }
}
