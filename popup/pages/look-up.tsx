import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import {
  type Address,
  chainById,
  endingOf,
  type Level,
  MAIN_CHAINS,
  onChainOf,
  partiesOf,
  type Receipt,
  shortAddress,
} from '../../src/entries/pages'
import { InlineForm, Status } from '../parts'
import { LEVELS, LevelMark } from '../receipt/levels'
import { Outcome } from '../receipt/outcome'
import { ReceiptView } from '../receipt/receipt-view'
import { call } from '../worker'
import { HistoryItem } from './history-item'
import { useSettings } from './use-settings'

interface Checked {
  address: Address
  level: Level
  lines: string[]
  chain: string
}

function AddressResult({ address, level, lines: [first, ...rest], chain }: Checked) {
  return (
    <output data-address-level={level} className={`panel flex gap-3 ${LEVELS[level].style}`}>
      <LevelMark level={level} />
      <span className="min-w-0">
        <span className="block font-mono text-[10.5px]">{address}</span>
        <span className="block text-xs">On {chain}:</span>
        <b className="block">{first}</b>
        {rest.join(' ')}
      </span>
    </output>
  )
}

function Story({ receipt, own, onPick }: { receipt: Receipt; own: Address[]; onPick(account: Address): void }) {
  const { account, parties } = receipt.display
  const onChain = onChainOf(receipt)
  const { transfers, grants } = receipt.effects
  const isAtRisk =
    endingOf(receipt)?.level === 'risky' &&
    (grants.length > 0 || transfers.some(({ from, amount }) => from === account && amount !== '0'))
  const nameOf = (party: Address) =>
    [
      own.includes(party) ? `You, ${shortAddress(party)}` : (parties[party] ?? shortAddress(party)),
      party === onChain?.transactions[0]?.sender && '(the sender)',
    ]
      .filter(Boolean)
      .join(' ')
  return (
    <>
      <Outcome receipt={receipt} />
      {isAtRisk && (
        <p className="card">
          <b>
            If {!own.includes(account) && 'this account is yours and '}you did not mean this, the permission behind it
            may still be open, and can take more.
          </b>{' '}
          Go to{' '}
          <a className="link" href="popup.html#permissions" target="_blank" rel="noreferrer">
            your open permissions
          </a>
          , search the logs, and revoke it.
        </p>
      )}
      <label className="card block">
        <span className="caption">Whose story to read</span>
        <select className="field" value={account} onChange={({ target }) => onPick(target.value as Address)}>
          {[...new Set([...(onChain ? partiesOf(onChain) : []), account])].map((party) => (
            <option key={party} value={party}>
              {nameOf(party)}
            </option>
          ))}
        </select>
      </label>
      <ReceiptView receipt={receipt} />
    </>
  )
}

/** Checks a pasted address or transaction hash. The result is always that of the text and the chain on the screen. */
export function LookUp() {
  const [asked, setAsked] = useState<{ chainId: number; text?: string; at?: number; account?: Address }>({ chainId: 1 })
  const { chainId, text, account } = asked
  const own = Object.keys(useSettings()?.rpc ?? {}).map(Number)
  const { data, error, isLoading } = useQuery({
    queryKey: ['look-up', asked],
    queryFn: () => call('lookUp', text ?? '', chainId, account),
    enabled: text !== undefined,
    retry: false,
    refetchOnWindowFocus: false,
  })
  return (
    <>
      <section className="card space-y-2">
        <InlineForm
          label="Check an address or a transaction hash"
          action="Check"
          placeholder="0x…"
          onEdit={() => setAsked({ chainId })}
          onSubmit={(typed) => setAsked({ chainId, text: typed, at: Date.now() })}
        />
        <select
          aria-label="Chain"
          className="field"
          onChange={({ target }) => setAsked({ text, chainId: Number(target.value) })}
        >
          {[...new Set([...MAIN_CHAINS, ...own])].map((id) => (
            <option key={id} value={id}>
              {chainById(id).name}
            </option>
          ))}
        </select>
        <Status of={{ isPending: isLoading, error }} />
      </section>
      {data?.address && data.level && data.lines && (
        <AddressResult address={data.address} level={data.level} lines={data.lines} chain={chainById(chainId).name} />
      )}
      {data?.stored && (
        <ul className="card divided overflow-hidden !p-0">
          <li className="px-3.5 py-3">
            No mined transaction of this hash was found on {chainById(chainId).name}. Your history has it:
          </li>
          <HistoryItem row={data.stored} />
          {data.stored.minedAt &&
            data.stored.chain === chainById(chainId).name &&
            data.stored.ending?.kind === 'asForecast' && (
              <li className="px-3.5 py-3 font-semibold">
                Either your node cannot find it now, or its block was undone. Check it on an explorer.
              </li>
            )}
        </ul>
      )}
      {data?.receipt && (
        <Story
          receipt={data.receipt}
          own={data.own ?? []}
          onPick={(picked) => setAsked({ ...asked, account: picked })}
        />
      )}
    </>
  )
}
