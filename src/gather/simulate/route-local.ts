import { addressesInCall } from '../../analysis/mentions'
import { present } from '../../core/collections'
import { lower } from '../../core/hex'
import { orNothing } from '../../core/host'
import type { RpcError } from '../services/endpoint'
import type { RemoteState } from './local/remote-state'
import type { Finished } from './local/run-locally'
import type { Survey } from './survey'
import { accessListOf } from './survey'
import type { Node, Plan, Route, Step, Tx } from './types'
import { wireTx } from './wire'

/** The call alone: fees would make the node check a balance that may not be there. */
function bareCall(tx: Tx) {
  const { from, to, data, value } = wireTx(tx)
  return { from, to, data, value }
}

const MOST_NAMED = 8

export const loadEvm = () => import('./local/built-in-evm')

export interface LocalRoute extends Route {
  prefetch(steps: Step[]): Promise<unknown>
}

/** The built-in EVM, over plain state reads. It works on any node. */
export function localRoute(
  { rpc, chain: { id: chainId }, host }: Node,
  { head, listed, preview }: Pick<Survey, 'head' | 'listed' | 'preview'>,
  remote: RemoteState,
): LocalRoute {
  const finished: Finished[] = []
  const fetched = new Map<string, Promise<unknown>>()

  function prefetchFor(tx: Tx): Promise<unknown> {
    const call = bareCall(tx)
    const key = JSON.stringify(call)
    async function fetchState(): Promise<unknown> {
      if (rpc.supports('debug_traceCall') && !(listed?.key === key && (await listed.items)))
        return remote.learn(await rpc.call('debug_traceCall', call, head.number, { tracer: 'prestateTracer' }))
      return remote.prefetch((await (listed?.key === key ? listed.items : accessListOf(rpc, call, head.number))) ?? [])
    }
    if (!fetched.has(key)) fetched.set(key, orNothing(fetchState()))
    return fetched.get(key) as Promise<unknown>
  }

  /** An access list leaves out accounts that are only paid, and those are mostly named in the call. */
  function prefetch(steps: Step[]): Promise<unknown> {
    const named = steps.flatMap(({ tx }) => addressesInCall(tx.data)).slice(0, MOST_NAMED)
    const paid = (preview?.entries ?? [])
      .flatMap((entry) => ('move' in entry ? [entry.move.to] : []))
      .slice(0, MOST_NAMED)
    const parties = present([...steps.flatMap(({ tx, env }) => [env.coinbase, tx.from, tx.to]), ...named, ...paid])
    return Promise.all([
      remote.prefetch(parties.map((address) => ({ address, storageKeys: [] }))),
      ...steps.map(({ tx }) => prefetchFor(tx)),
    ])
  }

  /** A token that the job itself touches has most of what a read needs fetched already. */
  async function prefetchReads({ reads, overrides }: Plan): Promise<unknown> {
    const touched = ((await listed?.items) ?? []).map(({ address }) => lower(address))
    const isNew = ({ tx: { to } }: Step) => to && !overrides[to]?.code && !touched.includes(to)
    return prefetch(reads.filter(isNew))
  }

  /** Off Ethereum the rules may differ from ours, so a revert counts only if the node's own call reverts too. */
  async function confirmRevert(tx: Tx): Promise<void> {
    const call = { ...bareCall(tx), gas: wireTx(tx).gas }
    const fault = await rpc.call('eth_call', call, head.number).then(
      () => undefined,
      (error: RpcError) => error,
    )
    if (!fault) throw new Error('the built-in EVM and the node disagree on it')
    if (fault.fault !== 'revert' && fault.fault !== 'refused') throw fault
  }

  return {
    name: 'local-evm',
    prefetch,
    async run(plan) {
      const { steps, reading } = plan
      // A changed request reads much the same state as the real one, which is on its way.
      const fetching = Promise.all(reading ? fetched.values() : [prefetch(steps), prefetchReads(plan)])
      const [{ runLocally }] = await Promise.all([loadEvm(), fetching])
      const isClosed = reading === 'fetchedOnly'
      const result = await runLocally(plan, {
        chainId,
        head,
        remote: isClosed ? remote.closed() : remote,
        host,
        finished,
      })
      const [first] = steps
      if (chainId !== 1 && !isClosed && first && result.outcomes[0]?.status === 'revert') await confirmRevert(first.tx)
      return result
    },
  }
}
