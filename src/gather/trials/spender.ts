import type { OpenGrant } from '../../analysis/questions'
import type { SpenderTry, Trial } from '../../evidence/trials'
import type { RemoteState } from '../simulate/local/remote-state'
import { nextBlock } from '../simulate/next-block'
import { loadEvm } from '../simulate/route-local'
import type { Head, Node } from '../simulate/types'
import { trialOf } from './trial'

// Can someone else take this allowance? It runs on the built-in EVM whatever the route, so the node sees only reads.

/** One block of one chain, with what has been fetched of it. */
export interface ChainState {
  node: Node
  head: Head
  remote: RemoteState
}

export function trySpenders({ node, head, remote }: ChainState, grants: OpenGrant[]): Promise<Trial<SpenderTry[]>> {
  return trialOf(async (budget) => {
    const [{ searchSpender }, { Sandbox }] = await Promise.all([import('./spender/search'), loadEvm()])
    const sandbox = new Sandbox({ chainId: node.chain.id, head, remote, host: node.host }, nextBlock(head, node.chain))
    const tries: SpenderTry[] = []
    for (const grant of grants) {
      if (budget.isSpent || tries.some(({ taking }) => taking)) break
      tries.push(await searchSpender(sandbox, grant, budget))
    }
    return tries
  })
}
