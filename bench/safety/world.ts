import { calldata, DAI, DEPLOYER, ether, USDC, USER, usdc } from '../../e2e/support/addresses'
import { addSigningProtocols, addV2Pool, mint, startChain } from '../../e2e/support/chain'
import { createReviewer } from '../../src'

const [HIDDEN_TAX, NO_SELLING] = [4, 6]

/** The local chain, with every contract that the safety cases call. Nothing is sent, so the cases share it. */
export async function startSafetyWorld() {
  const chain = await startChain()
  const safe = await addSigningProtocols(chain)
  const [taxed, unsellable] = [await chain.deploy('OddToken', HIDDEN_TAX), await chain.deploy('OddToken', NO_SELLING)]
  for (const token of [taxed, unsellable]) await addV2Pool(chain, token, 10_000_000n, ether(1000))
  await mint(chain, DAI, USER, ether(700))
  const thin = await chain.deploy('Token', 'Thin', 'THIN', 18)
  await addV2Pool(chain, thin, ether(1000), ether(2))
  const [books, purse] = [await chain.deploy('Books'), await chain.deploy('Purse', USER)]
  await chain.send(DEPLOYER, books, calldata('open(address)', USER), ether(5))
  await mint(chain, USDC, purse, usdc(9000))
  const contracts = {
    books,
    purse,
    vault: await chain.deploy('Vault'),
    sweeper: await chain.deploy('OwnedSweeper'),
    router: await chain.deploy('OddRouter'),
    thin,
    scripts: await chain.deploy('Scripts'),
    greedy: await chain.deploy('GreedyToken'),
    safe,
    taxed,
    unsellable,
    trojan: await chain.deploy('Trojan'),
    twoFaced: await chain.deploy('TwoFaced'),
    auction: await chain.deploy('Auction'),
    proxy: {
      address: await chain.deploy('Proxied', await chain.deploy('Upgradeable')),
      nextCode: await chain.deploy('Upgradeable'),
    },
    coinbase: (await chain.rpc('eth_getBlockByNumber', 'latest', false)).miner,
  }
  const reviewer = createReviewer({ offline: true, rpc: { 1: chain.url } })
  const review = (request) => reviewer.review({ ...request, chainId: 1, origin: 'https://app.example' })
  return { chain, contracts, review }
}

export const isRejected = ({ verdict }) => ['risky', 'critical'].includes(verdict.level)
export const failedChecks = ({ verdict }) => verdict.nodes.filter(({ status }) => status === 'FAIL').map(({ id }) => id)
