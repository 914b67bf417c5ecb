import { topicOf } from '../core/abi'
import { lazy } from '../core/collections'
import { type Address, addressIn, type Hex, toBigInt, toWord, wordsOf, ZERO } from '../core/hex'
import { isPlausibleAddress } from '../core/look-alike'
import type { Log, Outcome } from '../evidence/execution'
import type { Facts } from '../evidence/facts'
import { CONTROL_SLOTS, FIRST_SLOTS } from '../knowledge/slots'
import type { ControlChange, ControlKind } from '../protocols/types'

/**
 * How an event shows that the contract was the signer's to give away. `previous`: it names the old holder first.
 * `called`: the signer called the contract, or its admin, and was obeyed. `own`: only an account of the signer's counts.
 */
type Proof = 'previous' | 'called' | 'own'

const events = lazy(
  () =>
    new Map<Hex, [ControlKind, Proof]>(
      (
        [
          ['OwnershipTransferred(address,address)', 'owner', 'previous'],
          ['OwnershipTransferStarted(address,address)', 'owner', 'previous'],
          ['OwnerChanged(address,address)', 'owner', 'previous'],
          ['AdminChanged(address,address)', 'admin', 'previous'],
          ['LogSetOwner(address)', 'owner', 'called'],
          ['LogSetAuthority(address)', 'admin', 'called'],
          ['AuthorityUpdated(address,address)', 'admin', 'previous'],
          ['Upgraded(address)', 'implementation', 'called'],
          ['BeaconUpgraded(address)', 'implementation', 'called'],
          ['AddedOwner(address)', 'safeOwnerAdded', 'own'],
          ['RemovedOwner(address)', 'safeOwnerRemoved', 'own'],
          ['ChangedThreshold(uint256)', 'threshold', 'own'],
          ['EnabledModule(address)', 'module', 'own'],
          ['ChangedGuard(address)', 'guard', 'own'],
          ['ChangedFallbackHandler(address)', 'fallbackHandler', 'own'],
          ['ChangedMasterCopy(address)', 'singleton', 'own'],
        ] as const
      ).map(([signature, kind, proof]) => [topicOf(signature), [kind, proof]]),
    ),
)
const roleGranted = lazy(() => topicOf('RoleGranted(bytes32,address,address)'))

export interface Standing {
  /** The signer, and the smart accounts that the request drives. */
  own: Address[]
  /** The contracts that those call directly. */
  called: Address[]
  /** Their calldata. */
  inputs: Hex[]
  facts: Facts
}

function changeIn(
  { address: contract, topics: [topic, ...indexed], data }: Log,
  standing: Standing,
): ControlChange | undefined {
  const [first = '0x', second = '0x', third = '0x'] = [...indexed, ...wordsOf(data).slice(0, 2)]
  if (topic === roleGranted() && first === toWord(0n) && standing.own.includes(addressIn(third)))
    return { kind: 'admin', contract, to: addressIn(second) }
  const [kind, proof] = (topic && events().get(topic)) || []
  if (!kind) return undefined
  if (proof === 'previous')
    return [...standing.own].includes(addressIn(first)) ? { kind, contract, to: addressIn(second) } : undefined
  if (!standing.own.includes(contract) && !(proof === 'called' && standing.called.includes(contract))) return undefined
  return kind === 'threshold'
    ? { kind, contract, threshold: toBigInt(first) }
    : { kind, contract, to: addressIn(first) }
}

/** Storage shows a change of code even where no event does, as when a delegatecall overwrites a Safe's singleton. */
function slotChanges({ slots = [], frames = [] }: Outcome, { own, called, inputs }: Standing): ControlChange[] {
  // A contract that runs whatever code the signer names is the signer's own proxy.
  const runsNamedCode = (contract: Address) =>
    called.includes(contract) &&
    frames.some(
      ({ type, from, to }) =>
        type === 'DELEGATECALL' && from === contract && inputs.some((input) => input.includes(to.slice(2))),
    )
  return slots.flatMap(({ address: contract, slot, from, to }): ControlChange[] => {
    const name = Object.entries(CONTROL_SLOTS).find(([, known]) => known === slot)?.[0] as keyof typeof CONTROL_SLOTS
    const isProxySlot = name === 'implementation' || name === 'beacon' || name === 'admin'
    // Slot 0 is an ordinary variable anywhere but in a Safe, where it holds an address.
    const isSafeSlot = name && own.slice(1).includes(contract) && (name !== 'singleton' || toBigInt(from) >> 128n > 0n)
    if (isProxySlot ? [...own, ...called].includes(contract) : isSafeSlot)
      return [{ kind: name === 'beacon' ? 'implementation' : name, contract, to: addressIn(to) }]
    const holder = addressIn(to)
    const isHandedOver = FIRST_SLOTS.includes(slot) && holder !== addressIn(from) && isPlausibleAddress(holder)
    return isHandedOver && runsNamedCode(contract) ? [{ kind: 'admin', contract, to: holder }] : []
  })
}

/** Changes of control that the executions show. Setting up a contract that is new is not one. */
export function loggedControls(outcomes: Outcome[], standing: Standing): ControlChange[] {
  return outcomes.flatMap((outcome) => {
    const created = (outcome.frames ?? []).filter(({ type }) => type.startsWith('CREATE')).map(({ to }) => to)
    const isNew = (contract: Address) =>
      created.includes(contract) || (standing.facts.code[contract] === 'none' && !standing.own.includes(contract))
    const logged = outcome.entries.flatMap((entry) => ('log' in entry && changeIn(entry.log, standing)) || [])
    return [...logged, ...slotChanges(outcome, standing)].filter(({ contract }) => !isNew(contract))
  })
}

/** Drops repeats, and changes that only hand something to the signer. */
export function controlsOf(changes: ControlChange[], signer: Address): ControlChange[] {
  const byKey = new Map(changes.map((change) => [`${change.kind}${change.contract}${change.to}`, change]))
  return [...byKey.values()].filter(({ kind, to }) => to !== signer || to === ZERO || kind === 'safeOwnerRemoved')
}

/** Whether the change gives power to someone, as opposed to only taking some away. */
export const handsOver = ({ kind, to }: ControlChange): boolean =>
  kind === 'singleton' || (to !== undefined && to !== ZERO && kind !== 'safeOwnerRemoved')
