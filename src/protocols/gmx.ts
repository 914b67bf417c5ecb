import type { Address } from '../core/hex'
import { say, timeSpan } from '../core/sentence'
import { plural } from '../core/text'
import { deployed, movingNothing, onMessage, undertaking } from './define'
import { becomesKey } from './key-messages'
import type { Protocol } from './types'

// The shapes are those of gmx-io/gmx-synthetics' RelayUtils.sol. Its relay routers are replaced often, so the domain's name tells them.

interface SubaccountApproval {
  subaccount: Address
  expiresAt: bigint
  maxAllowedCount: bigint
}
type Order = { addresses?: { receiver: Address } }

export const gmx: Protocol = {
  name: 'GMX Exchange',
  kind: 'tool',
  sites: ['gmx.io'],
  deployments: [
    ...deployed([42161], ['spender'], { 'GMX Router': '0x7452c558d45f8afC8c83dAe62C3f8A5BE19c71f6' }),
    ...deployed([43114], ['spender'], { 'GMX Router': '0x820F5FfC5b525cD4d88Cd91aCf2c28F16530Cc68' }),
  ],
  texts: becomesKey('GMX', /^Generate a GMX (subaccount|1CT)/),
  domains: {
    GmxBaseGelatoRelayRouter: [
      onMessage<SubaccountApproval>(/^SubaccountApproval\(/, ({ subaccount, expiresAt, maxAllowedCount }) =>
        undertaking(
          'makerWithCare',
          (names, now) =>
            say`let ${names.party(subaccount)} place ${plural(maxAllowedCount, 'order')} on GMX with your funds${expiresAt > now ? say` within ${timeSpan(expiresAt - now)}` : ''}`,
          subaccount,
        ),
      ),
      onMessage(/^RemoveSubaccount\(/, () => movingNothing('anyone', 'take back a trading key on GMX')),
      onMessage<Order & { createOrderParamsList?: Order[] }>(
        /^(Batch|(Create|Update|Cancel)Order)\(/,
        (message, { from }) => {
          const receivers = [message, ...(message.createOrderParamsList ?? [])].map(
            ({ addresses }) => addresses?.receiver,
          )
          const stranger = receivers.find((receiver) => receiver && receiver !== from)
          return stranger
            ? undertaking(
                'nobody',
                (names) => say`place a GMX order whose proceeds go to ${names.party(stranger)}`,
                stranger,
              )
            : undertaking(
                'makerWithCare',
                'place, change or cancel orders on GMX, whose sizes and fees were not checked',
              )
        },
      ),
    ],
  },
}
