import type { FormEvent, ReactNode } from 'react'
import { formatUnits } from 'viem'
import type { Settings } from '../../background/settings'
import { isAddress, lower } from '../../src/core/hex'
import { readNumber, scaled } from '../../src/intent/decimal'
import { chainById } from '../../src/knowledge/chains'
import { Status, Toggle } from '../parts'
import { call } from '../worker'
import { Section } from './page'
import { ServiceSwitches } from './switches'
import { useSave, useSettings } from './use-settings'

type Values = Record<string, string>
type Field = [name: string, label: string, initial?: string, type?: string]

function Form({
  fields,
  action,
  prepare,
}: {
  fields: Field[]
  action: string
  prepare: Parameters<typeof useSave<Values>>[0]
}) {
  const save = useSave(prepare)
  function onSubmit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault()
    save.mutate(
      Object.fromEntries([...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()])),
    )
  }
  return (
    <form onSubmit={onSubmit}>
      <div className="flex flex-wrap items-end gap-2">
        {fields.map(([name, label, initial, type]) => (
          <label key={name} className="min-w-32 flex-1">
            <span className="caption">{label}</span>
            <input name={name} type={type} className="field" defaultValue={initial} autoComplete="off" />
          </label>
        ))}
        <button type="submit" className="button">
          {action}
        </button>
      </div>
      <Status of={save} />
    </form>
  )
}

function Removable({ rows }: { rows: [key: string, label: ReactNode, without: Partial<Settings>][] }) {
  const save = useSave((change: Partial<Settings>) => change)
  return (
    <ul>
      {rows.map(([key, label, without]) => (
        <li key={key} className="flex items-center justify-between gap-3 py-1">
          <span className="min-w-0">{label}</span>
          <button
            type="button"
            className="link shrink-0 py-1"
            aria-label={`Remove ${key}`}
            onClick={() => save.mutate(without)}
          >
            Remove
          </button>
        </li>
      ))}
    </ul>
  )
}

function addressOf(text = '') {
  if (!isAddress(text)) throw new Error('An address is 0x and 40 hex digits.')
  return lower(text)
}

function amountOf(text: string | undefined, decimals: number, example: string): bigint | undefined {
  if (!text) return undefined
  const value = /^[\d.,]*\d ?%?$/.test(text) ? readNumber(text.replace(/ ?%/, '')) : undefined
  if (typeof value !== 'object') throw new Error(`"${text}" is not a number. Type one such as ${example}.`)
  return scaled(value, decimals)
}

function Behaviour({ settings }: { settings: Settings }) {
  const save = useSave((change: Partial<Settings>) => change)
  const { limits } = settings
  return (
    <Section title="Reviews">
      <div>
        <Toggle
          label="Strict mode"
          hint="A critical failure cannot be overridden."
          checked={settings.strict}
          onChange={(strict) => save.mutate({ strict })}
        />
        <Toggle
          label="Reject critical failures automatically"
          hint="The page shows a notice of why."
          checked={settings.rejectCritical}
          onChange={(rejectCritical) => save.mutate({ rejectCritical })}
        />
        <Toggle
          label="Quiet mode"
          hint="A clear request goes on to your wallet with a small notice, and a receipt."
          checked={settings.quiet}
          onChange={(quiet) => save.mutate({ quiet })}
        />
        <Toggle
          label="Warn of every unlimited approval"
          checked={Boolean(limits.noUnlimitedApprovals)}
          onChange={(on) => save.mutate({ limits: { ...limits, noUnlimitedApprovals: on } })}
        />
        <Status of={save} />
      </div>
      <Form
        action="Save limits"
        fields={[
          [
            'slippage',
            'Most slippage, in %',
            limits.slippageBps === undefined ? '' : formatUnits(BigInt(limits.slippageBps), 2),
          ],
          ['fee', 'Most network fee, in the chain’s coin', limits.fee && formatUnits(BigInt(limits.fee), 18)],
        ]}
        prepare={({ slippage, fee }) => {
          const bps = amountOf(slippage, 2, '0.5')
          return {
            limits: {
              ...limits,
              slippageBps: bps === undefined ? undefined : Number(bps),
              fee: amountOf(fee, 18, '0.01')?.toString(),
            },
          }
        }}
      />
    </Section>
  )
}

function People({ settings: { contacts, trustedSpenders, paused } }: { settings: Settings }) {
  const code = (address: string) => <span className="font-mono text-xs">{address}</span>
  const others = (address: string) => contacts.filter((contact) => contact.address !== address)
  return (
    <>
      <Section title="Contacts">
        <p className="muted">
          Name them in what you type. People you have paid are added too, only so that look-alike addresses stand out.
        </p>
        <Removable
          rows={contacts.map(({ name, address }) => [
            address,
            <>
              {name} {code(address)}
            </>,
            { contacts: others(address) },
          ])}
        />
        <Form
          action="Add contact"
          fields={[
            ['name', 'Name'],
            ['address', 'Address'],
          ]}
          prepare={({ name, address }) => {
            if (!name) throw new Error('Give the contact a name.')
            return { contacts: [...others(addressOf(address)), { name, address: addressOf(address) }] }
          }}
        />
      </Section>
      <Section title="Trusted spenders">
        <Removable
          rows={trustedSpenders.map((address) => [
            address,
            code(address),
            { trustedSpenders: trustedSpenders.filter((other) => other !== address) },
          ])}
        />
        <Form
          action="Trust"
          fields={[['address', 'Contract address']]}
          prepare={({ address }) => ({ trustedSpenders: [...new Set([...trustedSpenders, addressOf(address)])] })}
        />
      </Section>
      {paused.length > 0 && (
        <Section title="Paused sites">
          <Removable rows={paused.map((site) => [site, site, { paused: paused.filter((other) => other !== site) }])} />
        </Section>
      )}
    </>
  )
}

function Connections({ settings }: { settings: Settings }) {
  const { rpc, model, etherscanKey } = settings
  const own = typeof model === 'object' ? model : undefined
  const chooseBrowserModel = useSave(async () => ({
    model: 'browser' as const,
    status: await call('testModel', 'browser'),
  }))
  const rpcRows = Object.entries(rpc).map(([id, url]): [string, string, Partial<Settings>] => {
    const { [Number(id)]: _, ...rest } = rpc
    return [
      chainById(Number(id)).name,
      `${chainById(Number(id)).name}: ${URL.canParse(url) ? new URL(url).host : url}`,
      { rpc: rest },
    ]
  })
  return (
    <>
      <Section title="Your own nodes">
        <p className="muted">A chain with an RPC here never uses a public node.</p>
        <Removable rows={rpcRows} />
        <Form
          action="Test and add"
          fields={[
            ['chain', 'Chain id', '1'],
            ['url', 'RPC URL'],
          ]}
          prepare={async ({ chain, url = '' }) => {
            if (!(Number(chain) > 0)) throw new Error('A chain id is a number, such as 8453.')
            return { rpc: { ...rpc, [Number(chain)]: url }, status: await call('testRpc', Number(chain), url) }
          }}
        />
      </Section>
      <Section title="Model (optional)">
        <p className="muted">
          It sees what you type and the request’s amounts and names. It can reword and object, but never clear a
          request.
        </p>
        <Removable rows={model ? [['the model', own?.name ?? 'The browser’s model', { model: null }]] : []} />
        <Form
          action="Test and save"
          fields={[
            ['baseURL', 'Base URL', own?.baseURL],
            ['name', 'Model name', own?.name],
            ['apiKey', 'API key', own?.apiKey, 'password'],
          ]}
          prepare={async ({ baseURL = '', name = '', apiKey }) => {
            if (!/^https?:\/\//.test(baseURL))
              throw new Error('The base URL starts with http, such as http://127.0.0.1:11434/v1.')
            return { model: { baseURL, name, apiKey }, status: await call('testModel', { baseURL, name, apiKey }) }
          }}
        />
        <button type="button" className="link py-1" onClick={() => chooseBrowserModel.mutate(undefined)}>
          Use the browser’s own model
        </button>
        <Status of={chooseBrowserModel} />
      </Section>
      <Section title="Look-ups">
        <ServiceSwitches settings={settings} />
        <Form
          action="Save key"
          fields={[['key', 'Etherscan key (it sees the addresses of unknown contracts)', etherscanKey, 'password']]}
          prepare={({ key }) => ({ etherscanKey: key })}
        />
      </Section>
    </>
  )
}

export function SettingsPage() {
  const settings = useSettings()
  return (
    settings && (
      <>
        <Behaviour settings={settings} />
        <People settings={settings} />
        <Connections settings={settings} />
      </>
    )
  )
}
