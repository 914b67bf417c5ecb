import { ZERO } from '../core/hex'
import { onMessage, undertaking } from './define'
import type { Decoded, Protocol } from './types'

// Fixed messages whose signature is the seed of a key. Whoever gets the signature has that key for good.

const asKey = (maker: string): Decoded => undertaking('maker', `give this site the key to your ${maker} account`)

export const becomesKey =
  (maker: string, pattern: RegExp) =>
  (text: string): Decoded | undefined =>
    pattern.test(text) ? asKey(maker) : undefined

function keyMaker(
  maker: string,
  sites: string[],
  { text, domains = [] }: { text?: RegExp; domains?: string[] },
): Protocol {
  return {
    // The intent reader passes over a name that starts with "the".
    name: `the ${maker} app`,
    kind: 'tool',
    sites,
    deployments: [],
    texts: text && becomesKey(maker, text),
    domains: Object.fromEntries(
      domains.map((name) => [name, [onMessage(/^/, (_, { to }) => (to === ZERO ? asKey(maker) : undefined))]]),
    ),
  }
}

/** Each text or domain is as its maker's own client sends it. A token of the same name has a contract in its domain. */
export const keyMakers: Protocol[] = [
  keyMaker('dYdX', ['dydx.trade', 'dydx.exchange'], { domains: ['dYdX', 'dYdX Chain', 'dYdX V4'] }),
  keyMaker('Paradex', ['paradex.trade'], { domains: ['Paradex'] }),
  keyMaker('Extended', ['extended.exchange'], { domains: ['extended.exchange', 'x10.exchange'] }),
  keyMaker('Lighter', ['lighter.xyz'], { text: /^(Register|Access) Lighter account/i }),
  keyMaker('edgeX', ['edgex.exchange'], { text: /^(name: edgeX|action: edgeX)/, domains: ['edgeX'] }),
  keyMaker('ApeX', ['apex.exchange'], { text: /^(name: ApeX|ApeX Omni)/, domains: ['ApeX'] }),
  keyMaker('Loopring', ['loopring.io'], { text: /^Sign this message to access Loopring Exchange/ }),
  keyMaker('ZKsync Lite', ['zksync.io'], { text: /^Access zkSync account\./ }),
  keyMaker('Immutable X', ['immutable.com'], {
    text: /^Only sign this request if you.ve initiated an action with Immutable X/,
  }),
  keyMaker('Umbra', ['umbra.cash'], { text: /^Sign this message to access your Umbra account/ }),
  keyMaker('Fluidkey', ['fluidkey.com'], { text: /^Sign this message to generate your Fluidkey private payment keys/ }),
]
