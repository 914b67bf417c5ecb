import { encodeCall } from '../core/abi'
import { type Address, MAX_UINT256 } from '../core/hex'
import { noFacts } from '../evidence/facts'
import { DEFAULT_POLICY } from '../evidence/policy'
import type { Receipt } from '../receipt/types'
import { judgeOf } from './judge'

const USDC: Address = '0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48'
const USER: Address = '0x71c7656ec7ab88b098defb751b7401b5f6d8976f'
const STRANGER: Address = '0x6b3f1e0c9a5d47e28c41f7d09a2be5c83d7f4a19'

/** The first-run page's example: made-up evidence, judged by the real engine. */
export function sampleReceipt(now: Date): Receipt {
  const params = [{ from: USER, to: USDC, data: encodeCall('approve(address,uint256)', STRANGER, MAX_UINT256) }]
  const { judge } = judgeOf(
    {
      subject: {
        method: 'eth_sendTransaction',
        params,
        chainId: 1,
        origin: 'https://rewards.example',
        pageClaim: 'Claim reward',
      },
      time: 0,
      simulation: { route: 'recorded', outcomes: [{ status: 'success', entries: [], output: '0x' }] },
      facts: { ...noFacts(), code: { [STRANGER]: 'none' }, balances: { [USDC]: { before: '2000000000' } } },
      lists: {},
    },
    DEFAULT_POLICY,
  )
  return judge({ createdAt: now.toISOString() })
}
