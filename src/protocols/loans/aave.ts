import { topicOf } from '../../core/abi'
import { lazy } from '../../core/collections'
import { bpsOf } from '../../core/math'
import type { LoanReader } from '../types'
import { WAD } from './loan'

/** Only a pool logs these, in V2 and V3 alike. The first comes with every deposit, withdrawal, loan and repayment. */
const poolTopics = lazy(() =>
  [
    'ReserveDataUpdated(address,uint256,uint256,uint256,uint256,uint256)',
    'ReserveUsedAsCollateralEnabled(address,address)',
    'ReserveUsedAsCollateralDisabled(address,address)',
    'UserEModeSet(address,uint8)',
  ].map(topicOf),
)

/** The event need not name the account: a gateway withdraws in its own name. */
export const aaveLoan: LoanReader = ({ address: pool, topics: [topic = '0x'], account }) => {
  if (!poolTopics().includes(topic)) return undefined
  return {
    key: pool,
    health(view) {
      const [, debt, , , , factor] = view(pool, 'getUserAccountData(address)', account)
      if (factor === undefined) return undefined
      return debt === 0n ? 'noDebt' : bpsOf(factor, WAD)
    },
  }
}
