import type { ReactNode } from 'react'
import { type Permission, shortAddress, visible } from '../../src/entries/pages'
import { LEVELS, LevelBadge } from '../receipt/levels'
import { ChainLogo, TokenLogo } from '../receipt/logos'
import { Named } from '../receipt/named'

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div className="flex gap-2">
      <dt className="muted w-20 shrink-0">{name}</dt>
      <dd className="min-w-0">{children}</dd>
    </div>
  )
}

interface RowProps {
  permission: Permission
  /** The chain has not answered yet. */
  isUnread?: boolean
  action?: ReactNode
  children?: ReactNode
}

export function PermissionRow({ permission, isUnread, action, children }: RowProps) {
  const { display, status, state, spender, token, chainId, account, flags, origin, receipt, close } = permission
  const badge = isUnread ? 'Checking…' : state !== 'open' && display.state
  return (
    <li data-permission={permission.kind} data-state={state} className="space-y-1.5 py-3">
      <div className="flex items-start justify-between gap-3">
        <h3 className="min-w-0 font-semibold">
          {token !== undefined && <TokenLogo chainId={chainId} asset={token ?? 'native'} />}
          {display.what}
        </h3>
        <span className="flex shrink-0 flex-wrap items-center justify-end gap-2">
          {badge && status === 'closed' && <span className="muted text-xs">{badge}</span>}
          {badge && status !== 'closed' && <LevelBadge level="unverified" word={badge} />}
          {action}
        </span>
      </div>
      {flags.map(({ code, text }) => (
        <p
          key={code}
          className={`panel !py-1.5 text-xs font-semibold ${LEVELS[code === 'exploited' ? 'caution' : 'critical'].style}`}
        >
          {text}
        </p>
      ))}
      <dl className="text-xs leading-6">
        <Fact name="Who">
          <Named address={spender} chainId={chainId}>
            {display.who}
          </Named>
        </Fact>
        {display.stake && (
          <Fact name="At stake now">
            <b className="font-semibold">{display.stake}</b>
          </Fact>
        )}
        {status !== 'closed' && <Fact name="Lasts">{display.until}</Fact>}
        {status !== 'open' && (
          <Fact name="Account">
            <Named address={account} chainId={chainId}>
              {shortAddress(account)}
            </Named>{' '}
            on <ChainLogo chainId={chainId} />
            {display.chain}
          </Fact>
        )}
        <Fact name="From">
          {receipt ? (
            <>
              {origin ? visible(origin.replace(/^https:\/\//, ''), 100) : 'No site'} ·{' '}
              <a className="link py-1" href={`#receipt/${receipt}`}>
                Receipt
              </a>
            </>
          ) : (
            'The chain, and none of your receipts'
          )}
        </Fact>
      </dl>
      {!isUnread && display.remark && <p className="muted text-xs">{display.remark}</p>}
      {close?.sign && (
        <p className="muted text-xs">
          Setting the allowance to 0 would not stop it. Revoking uses its nonce up and ends any allowance to the same
          spender. That takes a signature and a transaction.
        </p>
      )}
      {children}
    </li>
  )
}
