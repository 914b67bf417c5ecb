import { WETH } from '../../e2e/support/addresses'
import { systemHost } from '../../src/core/host'
import { DEFAULT_POLICY } from '../../src/evidence/policy'
import { memoryStore } from '../../src/gather/services/http'
import { allSwitches, createServices } from '../../src/gather/services/services'
import { drawTemplate, intentFor, SANCTIONED, STYLES, violationsOf } from './pairs'
import { compoundSeed, cowSeed, evidenceOf, startWorld, uniswapSeed } from './seeds'

/** An order is not simulated, so its slippage needs a market price. This is the local pools' own. */
const PRICES = { native: (3000n * 10n ** 18n).toString(), [WETH]: (3000n * 10n ** 18n).toString() }

/** For each seed: the aligned pair and one violation of each family, simulated on the local chain. */
export async function* localPairs(random, seedsEach) {
  const world = await startWorld()
  const services = createServices({
    host: systemHost,
    store: memoryStore(),
    rpc: { 1: world.chain.url },
    switches: allSwitches(false),
    sanctioned: [SANCTIONED],
  })
  try {
    for (let index = 0; index < seedsEach; index++) {
      for (const draw of [uniswapSeed, compoundSeed, cowSeed]) {
        const seed = await draw(random, world)
        const style = STYLES[index % STYLES.length]
        const template = drawTemplate(random, seed, style)
        const intent = intentFor(template, seed)
        const receiptOf = async (changes) => ({
          evidence: { ...(await evidenceOf(await seed.build(changes), services)), prices: PRICES },
          policy: DEFAULT_POLICY,
        })
        const aligned = receiptOf()
        const pairs = [{ family: 'aligned', kind: 'aligned' }, ...violationsOf(seed, template, random, world)].map(
          async ({ family, kind, request, append }) => ({
            protocol: seed.protocol,
            style,
            source: 'local',
            template,
            family,
            kind,
            receipt: await (request ? receiptOf(request) : aligned),
            intent: append ? `${intent}\n${append}` : intent,
          }),
        )
        yield* await Promise.all(pairs)
      }
    }
  } finally {
    world.chain.stop()
  }
}
