// An intent that is stated ahead, and stands for a site until a request fulfils it.
import { sceneOf } from '../analysis/scene'
import { pairWithIntent } from '../arbiter/pairing'
import { perObject } from '../core/collections'
import { visible } from '../core/text'
import { chosenContacts, type Policy } from '../evidence/policy'
import { readSubject, type Subject } from '../evidence/subject'
import { lateNames } from '../gather/late'
import type { Services } from '../gather/services/services'
import { describeIntent } from '../intent/describe'
import { ensNamesIn, readIntent } from '../intent/read-intent'
import type { Intent } from '../intent/types'
import { chainById, MAIN_CHAINS } from '../knowledge/chains'
import { tokenList } from '../knowledge/tokens'
import type { Operation } from '../protocols/types'
import type { Receipt } from '../receipt/types'
import { intentOf } from './judge'

export interface StandingIntent {
  text: string
  understood: string
  /** Whether it is about signing in. Any other leaves a sign-in alone. */
  signsIn: boolean
  /** The steps that must be done before it ends, by their place. */
  due: number[]
}

function faultOf({ steps, problems, isVague, parties }: Intent): string | undefined {
  const stranger = steps.find(({ unknownParty }) => unknownParty)?.unknownParty
  const unresolved = parties.find(({ address }) => !address)?.label
  if (steps.length === 0 || isVague) return 'No action was understood. Try one such as "swap 100 USDC for ETH".'
  if (stranger)
    return `"${visible(stranger, 40)}" is not one of your contacts. Type a contact's whole name, or paste the address.`
  if (unresolved) return `"${visible(unresolved, 40)}" could not be resolved. Type the address.`
  return problems[0]
}

/** A site may not need these on the way to a later step. */
const OPTIONAL: Operation[] = ['signIn', 'approve', 'wrap']

const dueSteps = ({ steps }: Intent): number[] =>
  steps.flatMap(({ operation }, index) => (OPTIONAL.includes(operation) && index < steps.length - 1 ? [] : index))

/** Throws what could not be read. No request has named a chain yet, so the words may fit any of the main ones. */
export async function readStandingIntent(text: string, services: Services, policy: Policy): Promise<StandingIntent> {
  const now = Math.floor(services.host.now() / 1000)
  const { names: resolved = {} } = (await lateNames(ensNamesIn(text), {}, services)) ?? {}
  const faults: string[] = []
  for (const chain of MAIN_CHAINS.map(chainById)) {
    const tokens = tokenList(chain.id, policy.tokens)
    const intent = readIntent(text, { chain, tokens, contacts: chosenContacts(policy), present: [], resolved, now })
    const [fault, understood = ''] = [faultOf(intent), describeIntent(intent, chain.coin.symbol)]
    if (!fault)
      return {
        text,
        understood,
        signsIn: intent.steps.some(({ operation }) => operation === 'signIn'),
        due: dueSteps(intent),
      }
    faults.push(fault)
  }
  throw new Error(faults[0])
}

/** A site may ask for a sign-in, or for its terms to be signed, on the way to anything. */
export function appliesTo({ signsIn }: StandingIntent, subject: Subject): boolean {
  const {
    request: { body },
    terms,
  } = readSubject(subject)
  const actions = terms.parts.flatMap((part) => part.actions)
  const isText = body.kind === 'message' && body.text !== undefined
  const onlySignsIn = actions.every(({ operation }) => operation === 'signIn') && (isText || actions.length > 0)
  return signsIn || !onlySignsIn
}

/** The steps of its intent that a request does, by their place. An approval or a wrap on the way to one does none. */
export const stepsDoneBy = perObject(({ evidence, policy, intent, verdict, effects }: Receipt): number[] => {
  const isMismatch = verdict.nodes.some(({ family, status }) => family === 'intent' && status === 'FAIL')
  if (isMismatch || effects.status === 'revert') return []
  const scene = sceneOf(evidence, policy)
  const meant = intentOf(scene, intent?.text)
  const pairings = (meant && pairWithIntent(scene, meant)) ?? []
  // Many a site signs one in by a text of its own making.
  const isPlainText = pairings.length === 0 && scene.request.body.kind === 'message'
  return (meant?.steps ?? []).flatMap((wanted, index) =>
    (isPlainText && wanted.operation === 'signIn') ||
    pairings.some(({ role, step }) => role === 'answers' && step === wanted)
      ? index
      : [],
  )
})
