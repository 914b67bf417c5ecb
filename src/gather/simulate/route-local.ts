import { present } from '../../core/collections'
import { type Host, orNothing } from '../../core/host'
import type { AccessListItem } from '../../request/types'
import type { RpcError } from '../services/endpoint'
import type { Rpc } from '../services/rpc'
import { RemoteState } from './local/remote-state'
import type { Head, Plan, Route, Tx } from './types'
import { wireTx } from './wire'

/** The call alone: fees would make the node check a balance that may not be there. */
function bareCall(tx: Tx) {
  const { from, to, data, value } = wireTx(tx)
  return { from, to, data, value }
}

/** The built-in EVM, over plain state reads. It works on any node. */
export function localRoute(rpc: Rpc, head: Head, chainId: number, host: Host): Route {
  const remote = new RemoteState(rpc, head.number)
  const listed = new Map<string, Promise<unknown>>()

  function prefetchFor(tx: Tx): Promise<unknown> {
    const call = bareCall(tx)
    const fetchListed = async () => {
      const { accessList } = await rpc.call<{ accessList: AccessListItem[] }>('eth_createAccessList', call, head.number)
      await remote.prefetch(accessList)
    }
    const key = JSON.stringify(call)
    if (!listed.has(key)) listed.set(key, orNothing(fetchListed()))
    return listed.get(key) as Promise<unknown>
  }

  function prefetch({ steps, reads, overrides }: Plan): Promise<unknown> {
    const all = [...steps, ...reads]
    const parties = present(all.flatMap(({ tx, env }) => [env.coinbase, tx.from, tx.to]))
    const txs = all.map(({ tx }) => tx).filter(({ to }) => !(to && overrides[to]?.code))
    return Promise.all([
      remote.prefetch(parties.map((address) => ({ address, storageKeys: [] }))),
      ...txs.map(prefetchFor),
    ])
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
    async run(plan) {
      const [{ runLocally }] = await Promise.all([import('./local/run-locally'), prefetch(plan)])
      const result = await runLocally(plan, { chainId, head, remote, host })
      const [first] = plan.steps
      if (chainId !== 1 && first && result.outcomes[0]?.status === 'revert') await confirmRevert(first.tx)
      return result
    },
  }
}
